//! Writes templates, with the formulas and tests that they need.

use alloc::collections::BTreeSet;
use alloc::vec::Vec;

use super::pools::{Bytes, Encoder};
use super::programs::Slots;
use crate::lower::ir::bits::words_for;
use crate::lower::ir::compute::Check;
use crate::lower::ir::constant::{FormulaId, Stretch};
use crate::lower::ir::format::formula_kind;
use crate::lower::ir::formula::{Formula, Test, sources_first};
use crate::lower::prepare::entry::{Template, Templates};

impl Encoder {
    /// Adds templates, and gives their offset.
    pub(super) fn templates(&mut self, templates: &Templates) -> u32 {
        let mut writer = Writer::new(self, templates);
        let pieces: Vec<Bytes> = templates.list.iter().map(|template| writer.template(template)).collect();
        let mut out = Bytes::default();
        pieces.iter().fold(out.number(writer.words).count(pieces.len()), Bytes::piece);
        self.code(out)
    }
}

struct Writer<'a> {
    encoder: &'a mut Encoder,
    formulas: &'a [Formula],
    slots: Slots,
    /// How many words of scratch have been handed out.
    words: u32,
}

impl<'a> Writer<'a> {
    fn new(encoder: &'a mut Encoder, templates: &'a Templates) -> Self {
        let words_before = |input: usize| templates.inputs[..input].iter().map(|&width| words_for(width) as u32).sum();
        let slot = |(id, formula): (FormulaId, &Formula)| match *formula {
            Formula::Input(position, width) => Some((id, (words_before(position as usize), width))),
            _ => None,
        };
        let slots = (0..).zip(&templates.formulas).filter_map(slot).collect();
        Self { encoder, formulas: &templates.formulas, slots, words: words_before(templates.inputs.len()) }
    }

    fn template(&mut self, template: &Template) -> Bytes {
        let (mut guard, mut filled) = (Vec::new(), BTreeSet::new());
        for test in &template.guard {
            self.fill([test.formula], &mut filled, &mut guard);
            guard.push(self.test(test));
        }
        // A shuffle chooses its template on one scratch and runs it on another, so the body relies on no guard.
        let mut body = Vec::new();
        self.fill(template.sequence.formulas(), &mut BTreeSet::new(), &mut body);
        let program = self.encoder.shared_program(&template.sequence, &self.slots);
        let mut out = Bytes::default();
        out.numbers([template.sequence.cost, template.sequence.loads]).records(&guard).records(&body).number(program);
        out
    }

    /// Adds to `list` the records that fill these formulas' slots.
    fn fill(
        &mut self,
        wanted: impl IntoIterator<Item = FormulaId>,
        filled: &mut BTreeSet<FormulaId>,
        list: &mut Vec<u32>,
    ) {
        let formulas = self.formulas;
        let is_at_hand = |id| matches!(formulas[id as usize], Formula::Input(..)) || filled.contains(&id);
        for id in sources_first(formulas, wanted, is_at_hand) {
            filled.insert(id);
            list.push(self.formula(id));
        }
    }

    fn formula(&mut self, id: FormulaId) -> u32 {
        let formula = &self.formulas[id as usize];
        let (slot, _) = *self.slots.entry(id).or_insert_with(|| {
            let slot = self.words;
            self.words += words_for(formula.width()) as u32;
            (slot, formula.width())
        });
        if let Some(block) = self.short_formula(formula, slot) {
            return self.encoder.record(block);
        }
        let mut out;
        match formula {
            Formula::Input(..) => unreachable!("the caller fills the inputs"),
            Formula::Assembled(background, stretches) => {
                let words = if background.is_zero() { &[] } else { background.words() };
                out = Bytes::of_kind(formula_kind::ASSEMBLED);
                out.number(slot).count(words.len()).bytes(words.as_flattened()).count(stretches.len());
                for it in stretches {
                    out.numbers([it.at, it.width, self.slots[&it.formula].0, it.period, it.phase]);
                }
            }
            Formula::Computed(it, operands) => {
                out = Bytes::of_kind(formula_kind::COMPUTED);
                out.numbers([slot, it.function.code(), it.lanes, it.operand_bits, it.result_bits]);
                out.numbers(operands.map(|operand| self.slots[&operand].0));
            }
        }
        self.encoder.record(out)
    }

    /// The formula in one block, if it has a short form and each field fits in a byte.
    fn short_formula(&self, formula: &Formula, slot: u32) -> Option<Bytes> {
        let slot_of = |id: FormulaId| self.slots[&id].0;
        match *formula {
            Formula::Computed(it, [a, b, _]) if it.is_on_one_number() => {
                let fields = [slot, it.function.code(), it.operand_bits, it.result_bits, slot_of(a), slot_of(b)];
                Bytes::block(formula_kind::NUMBER, fields)
            }
            Formula::Assembled(ref background, ref stretches) => {
                let [Stretch { at: 0, width, formula: source, period, phase: 0 }] = stretches[..] else { return None };
                let fills_words = width == background.width() && width.is_multiple_of(u128::BITS);
                let fields = [slot, slot_of(source), period, width / u128::BITS];
                Bytes::block(formula_kind::SPLAT, fields).filter(|_| fills_words && u64::BITS.is_multiple_of(period))
            }
            Formula::Computed(..) | Formula::Input(..) => None,
        }
    }

    fn test(&mut self, test: &Test) -> u32 {
        let ((slot, _), wanted) = (self.slots[&test.formula], u8::from(test.passes));
        let mut out;
        match test.check {
            Check::Within { lane_bits: lane_bits @ ..=64, lanes: 1, needed: 1, lo, hi } => {
                out = Bytes::of_kind(formula_kind::NUMBER_WITHIN);
                out.bytes(&[wanted, (64 - lane_bits) as u8, 0]).word(slot).signed(lo).signed(hi);
            }
            Check::Within { lane_bits, lanes, needed, lo, hi } => {
                out = Bytes::of_kind(formula_kind::LANES_WITHIN);
                out.numbers([slot, lane_bits, lanes, needed]).signed(lo).signed(hi).byte(wanted);
            }
            Check::Repeats { period, width } => {
                out = Bytes::of_kind(formula_kind::REPEATS);
                out.numbers([slot, period, width]).byte(wanted);
            }
            Check::Distinct { lane_bits, lanes } => {
                out = Bytes::of_kind(formula_kind::DISTINCT);
                out.numbers([slot, lane_bits, lanes]).byte(wanted);
            }
        }
        self.encoder.record(out)
    }
}
