//! What each lane-by-lane operation computes, as a term.

use tdgen_runtime::{IntegerOp, Op, Type};

use super::{Kind, Term, Terms};
use crate::format::Format;

impl Terms {
    /// The bits of the result, wherever it is defined. A NaN from arithmetic is the positive quiet one.
    pub(crate) fn operation(&mut self, op: Op, args: &[Term], from: Type, to: Type) -> Term {
        let (a, width) = (args[0], to.element_bits());
        if let Some(op) = op.integer() {
            return self.integer_operation(op, a, args[args.len() - 1], width);
        }
        match op {
            Op::SExt => self.sext(a, width),
            Op::ZExt | Op::Trunc => self.resize(a, width),
            Op::FNeg => self.negate_float(a),
            Op::FAbs | Op::FCopySign => {
                let sign = if op == Op::FAbs { self.truth(false) } else { self.top_bit(args[1]) };
                self.with_sign(a, sign)
            }
            Op::FpExt | Op::FpTrunc => self.make(Kind::Convert(Format::of(from), Format::of(to)), width, args),
            _ => self.make(Kind::Float(op, Format::of(if from.is_float() { from } else { to })), width, args),
        }
    }

    /// Whether the operation gives poison on operands that are not.
    pub(crate) fn makes_poison(&mut self, op: Op, args: &[Term], from: Type, to: Type) -> Term {
        match op {
            Op::Shl | Op::LShr | Op::AShr => self.is_at_least(args[1], to.element_bits().into()),
            Op::FpToSi | Op::FpToUi => {
                let fits = self.fits_integer(Format::of(from), args[0], to.element_bits(), op == Op::FpToSi);
                self.not(fits)
            }
            _ => self.truth(false),
        }
    }

    /// The least signed number.
    pub(crate) fn least_integer(&mut self, width: u32) -> Term {
        let one = self.truth(true);
        self.pad(one, width - 1)
    }

    fn integer_operation(&mut self, op: IntegerOp, a: Term, b: Term, width: u32) -> Term {
        use IntegerOp::*;
        let kind = match op {
            And => Kind::And,
            Or => Kind::Or,
            Xor => Kind::Xor,
            Add => Kind::Add,
            Sub => Kind::Sub,
            Mul => Kind::Mul,
            UDiv => Kind::UDiv,
            URem => Kind::URem,
            SDiv => Kind::SDiv,
            SRem => Kind::SRem,
            Shl => Kind::Shl,
            LShr => Kind::LShr,
            AShr => Kind::AShr,
            UMin | UMax | SMin | SMax => Kind::Least(op.into()),
            Abs => return self.make(Kind::Abs, width, &[a]),
            UMulH | SMulH => return self.high_product(a, b, op == SMulH),
            RotL | RotR => return self.rotate(a, b, op == RotL),
            UAddSat | USubSat | SAddSat | SSubSat => return self.saturate(op.into(), a, b),
            Ctlz | Cttz => return self.count_zeros(a, op == Ctlz),
            Ctpop => {
                let count = self.count_ones(a);
                return self.resize(count, width);
            }
            BSwap | BitReverse => {
                let unit = if op == BSwap { 8 } else { 1 };
                let parts: Vec<_> = (0..width / unit).rev().map(|index| self.slice(a, index * unit, unit)).collect();
                return self.concat(&parts);
            }
            ICmpEq | ICmpNe => return self.compare(Kind::Eq, [a, b], op == ICmpNe),
            ICmpUlt | ICmpUge => return self.compare(Kind::Ult, [a, b], op == ICmpUge),
            ICmpUgt | ICmpUle => return self.compare(Kind::Ult, [b, a], op == ICmpUle),
            ICmpSlt | ICmpSge => return self.compare(Kind::Slt, [a, b], op == ICmpSge),
            ICmpSgt | ICmpSle => return self.compare(Kind::Slt, [b, a], op == ICmpSle),
        };
        self.make(kind, width, &[a, b])
    }

    fn compare(&mut self, relation: Kind, args: [Term; 2], is_inverse: bool) -> Term {
        let holds = self.make(relation, 1, &args);
        if is_inverse { self.not(holds) } else { holds }
    }

    fn high_product(&mut self, a: Term, b: Term, is_signed: bool) -> Term {
        let width = self.width(a);
        let [a, b] = [a, b].map(|arg| if is_signed { self.sext(arg, 2 * width) } else { self.resize(arg, 2 * width) });
        let product = self.mul(a, b);
        self.above(product, width)
    }

    fn rotate(&mut self, a: Term, count: Term, left: bool) -> Term {
        let width = self.width(a);
        let count = match width {
            1 => return a,
            _ if width.is_power_of_two() => self.resize(count, width.ilog2()),
            _ => {
                let modulus = self.like(count, width.into());
                self.make(Kind::URem, width, &[count, modulus])
            }
        };
        let twice = self.concat(&[a, a]);
        let shifted = if left { self.shl(twice, count) } else { self.lshr(twice, count) };
        self.slice(shifted, if left { width } else { 0 }, width)
    }

    fn saturate(&mut self, op: Op, a: Term, b: Term) -> Term {
        let (width, is_signed) = (self.width(a), matches!(op, Op::SAddSat | Op::SSubSat));
        let [a, b] = [a, b].map(|arg| if is_signed { self.sext(arg, width + 1) } else { self.resize(arg, width + 1) });
        let exact = if matches!(op, Op::UAddSat | Op::SAddSat) { self.add(a, b) } else { self.sub(a, b) };
        let (top, wrapped) = (self.top_bit(exact), self.resize(exact, width));
        if !is_signed {
            let limit = self.like(wrapped, if op == Op::UAddSat { -1 } else { 0 });
            return self.ite(top, limit, wrapped);
        }
        let (sign, least) = (self.top_bit(wrapped), self.least_integer(width));
        let (overflows, greatest) = (self.xor(top, sign), self.not(least));
        let limit = self.ite(top, least, greatest);
        self.ite(overflows, limit, wrapped)
    }

    /// A sum by halves, no wider than it needs to be.
    fn count_ones(&mut self, a: Term) -> Term {
        let width = self.width(a);
        if width == 1 {
            return a;
        }
        let [low, high] = [self.resize(a, width / 2), self.above(a, width / 2)].map(|half| {
            let count = self.count_ones(half);
            self.resize(count, width.ilog2() + 1)
        });
        self.add(low, high)
    }

    fn count_zeros(&mut self, a: Term, leading: bool) -> Term {
        let width = self.width(a);
        let mut count = self.constant(width.ilog2() + 1, width.into());
        for zeros in (0..width).rev() {
            let (is_set, here) =
                (self.bit(a, if leading { width - 1 - zeros } else { zeros }), self.like(count, zeros.into()));
            count = self.ite(is_set, here, count);
        }
        self.resize(count, width)
    }
}
