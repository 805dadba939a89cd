//! Arithmetic on words of wires, lowest bit first.

use super::circuit::{Circuit, Wire};

pub(super) type Word = Vec<Wire>;

pub(super) fn complement(word: &[Wire]) -> Word {
    word.iter().map(|&wire| !wire).collect()
}

impl Circuit {
    pub(super) fn zip(&mut self, a: &[Wire], b: &[Wire], gate: fn(&mut Self, Wire, Wire) -> Wire) -> Word {
        a.iter().zip(b).map(|(&a, &b)| gate(self, a, b)).collect()
    }

    pub(super) fn choose(&mut self, select: Wire, a: &[Wire], b: &[Wire]) -> Word {
        a.iter().zip(b).map(|(&a, &b)| self.mux(select, a, b)).collect()
    }

    pub(super) fn any(&mut self, wires: &[Wire]) -> Wire {
        wires.iter().fold(Wire::FALSE, |any, &wire| self.or(any, wire))
    }

    pub(super) fn equal(&mut self, a: &[Wire], b: &[Wire]) -> Wire {
        let differences = self.zip(a, b, Self::xor);
        !self.any(&differences)
    }

    /// The sum, and the carry out of it.
    pub(super) fn add(&mut self, a: &[Wire], b: &[Wire], mut carry: Wire) -> (Word, Wire) {
        let add_bit = |(&a, &b): (&Wire, &Wire)| {
            let differ = self.xor(a, b);
            let sum = self.xor(differ, carry);
            carry = match a.min(b).constant() {
                Some(true) => self.or(a.max(b), carry),
                Some(false) => self.and(a.max(b), carry),
                None => self.mux(differ, carry, a.min(b)),
            };
            sum
        };
        (a.iter().zip(b).map(add_bit).collect(), carry)
    }

    /// The difference, and whether it borrows. As the complement of a sum, it shares its gates with `less`.
    pub(super) fn subtract(&mut self, a: &[Wire], b: &[Wire]) -> (Word, Wire) {
        let (sum, borrow) = self.add(&complement(a), b, Wire::FALSE);
        (complement(&sum), borrow)
    }

    pub(super) fn less(&mut self, a: &[Wire], b: &[Wire], is_signed: bool) -> Wire {
        let [a, b] = [a, b].map(|word| {
            let mut word = word.to_vec();
            word.last_mut().into_iter().for_each(|top| *top = top.invert_if(is_signed));
            word
        });
        self.subtract(&a, &b).1
    }

    pub(super) fn multiply(&mut self, a: &[Wire], b: &[Wire]) -> Word {
        // The same rows in whichever order the operands come, and few of them where one is a constant.
        let rank = |word: &[Wire]| (word.iter().any(|wire| wire.constant().is_none()), word.to_vec());
        let (rows, row) = if rank(a) < rank(b) { (a, b) } else { (b, a) };
        let mut product = vec![Wire::FALSE; a.len()];
        for (shift, &bit) in rows.iter().enumerate().filter(|(_, bit)| **bit != Wire::FALSE) {
            let addend: Word = row[..a.len() - shift].iter().map(|&wire| self.and(bit, wire)).collect();
            let (sum, _) = self.add(&product[shift..], &addend, Wire::FALSE);
            product[shift..].copy_from_slice(&sum);
        }
        product
    }

    /// A zero divisor gives zero.
    pub(super) fn divide(&mut self, a: &[Wire], b: &[Wire]) -> Word {
        let (mut quotient, mut rest, is_nonzero) = (vec![Wire::FALSE; a.len()], Vec::new(), self.any(b));
        for index in (0..a.len()).rev() {
            rest.insert(0, a[index]);
            let (low, high) = b.split_at(rest.len());
            let ((reduced, borrows), is_great) = (self.subtract(&rest, low), self.any(high));
            let fits = !self.or(borrows, is_great);
            rest = self.choose(fits, &reduced, &rest);
            quotient[index] = self.and(fits, is_nonzero);
        }
        quotient
    }

    pub(super) fn shift_right(&mut self, value: &[Wire], count: &[Wire], fill: Wire) -> Word {
        let (low, high) = count.split_at(count.len().min(value.len().next_power_of_two().ilog2() as usize));
        self.selectors.extend(low);
        let mut word = value.to_vec();
        for (power, &select) in low.iter().enumerate() {
            let shifted: Word =
                (0..word.len()).map(|bit| word.get(bit + (1 << power)).copied().unwrap_or(fill)).collect();
            word = self.choose(select, &shifted, &word);
        }
        let is_great = self.any(high);
        self.choose(is_great, &vec![fill; word.len()], &word)
    }

    pub(super) fn pick(&mut self, index: &[Wire], options: &[Word]) -> Word {
        let (last, listed) = options.split_last().expect("an option");
        let (low, high) = index.split_at(index.len().min(listed.len().next_power_of_two().ilog2() as usize));
        self.selectors.extend(low);
        let mut level: Vec<Word> = (0..1 << low.len()).map(|index| listed.get(index).unwrap_or(last).clone()).collect();
        for &select in low {
            level = level.chunks(2).map(|pair| self.choose(select, &pair[1], &pair[0])).collect();
        }
        let is_great = self.any(high);
        self.choose(is_great, last, &level[0])
    }
}
