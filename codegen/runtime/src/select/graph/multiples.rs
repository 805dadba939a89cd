//! Quotients and remainders that need no division.

use smallvec::SmallVec;

use super::nodes::{Graph, Id};
use crate::select::terms::{lane_mask, signed};
use crate::{Op, Type};

/// `x` is a multiple if `x * factor + offset`, rotated right by `rotation`, is at most `bound`.
#[derive(Clone, Copy)]
struct Test {
    factor: u64,
    offset: u64,
    rotation: u64,
    bound: u64,
}

impl Test {
    /// Multiplying by the inverse of an odd divisor maps its multiples, and only those, to their quotients.
    fn new(divisor: u64, width: u32, is_signed: bool) -> Option<Self> {
        let size = if is_signed { signed(divisor, width).unsigned_abs() } else { divisor };
        let rotation = Some(size.trailing_zeros()).filter(|_| size != 0)?;
        let (odd, greatest) = (size >> rotation, lane_mask(width));
        // Each step doubles the number of bits that are right, from three.
        let factor = (0..5).fold(odd, |it, _| it.wrapping_mul(2_u64.wrapping_sub(odd.wrapping_mul(it))));
        let (offset, bound) = if is_signed && odd > 1 {
            let each_side = greatest / 2 / size;
            (each_side << rotation, 2 * each_side)
        } else {
            (0, greatest / size)
        };
        Some(Self { factor, offset, rotation: rotation.into(), bound })
    }
}

impl Graph<'_> {
    /// A quotient or a remainder whose divisor is a power of two that is shifted left.
    pub(super) fn by_shifted_power(&mut self, op: Op, [value, divisor]: [Id; 2]) -> Option<Id> {
        let (Op::Shl, &[power, count], ty) = (self.op(divisor)?, self.args(divisor), self.ty(value)) else {
            return None;
        };
        (0..ty.lanes()).all(|at| self.lane(power, at).is_some_and(u64::is_power_of_two)).then_some(())?;
        self.has_refined = true;
        if op == Op::URem {
            let below = self.with_number(Op::Add, divisor, -1);
            return Some(self.apply(Op::And, &[value, below], ty));
        }
        let exponent = self.apply(Op::Cttz, &[power], ty);
        let partly = self.apply(Op::LShr, &[value, exponent], ty);
        Some(self.apply(Op::LShr, &[partly, count], ty))
    }

    /// A comparison of a remainder with zero, if the divisor is a constant.
    pub(super) fn multiple_test(&mut self, op: Op, [remainder, zero]: [Id; 2]) -> Option<Id> {
        let (division @ (Op::URem | Op::SRem), &[value, divisor]) = (self.op(remainder)?, self.args(remainder)) else {
            return None;
        };
        let ty = Some(self.ty(value)).filter(|ty| ty.element_bits() <= 64 && self.splat(zero) == Some(0))?;
        let test = |at| Test::new(self.lane(divisor, at)?, ty.element_bits(), division == Op::SRem);
        let tests: SmallVec<[Test; 16]> = (0..ty.lanes()).map(test).collect::<Option<_>>()?;
        if tests.iter().all(|test| test.factor & lane_mask(ty.element_bits()) == 1) {
            let masks: SmallVec<[i64; 16]> = tests.iter().map(|test| !(-1 << test.rotation)).collect();
            let masks = self.numbers(ty, &masks);
            let low_bits = self.apply(Op::And, &[value, masks], ty);
            return Some(self.with_number(op, low_bits, 0));
        }
        let mut with = |op: Op, value: Id, number: fn(&Test) -> u64| {
            let numbers: SmallVec<[i64; 16]> = tests.iter().map(|test| number(test) as i64).collect();
            let constant = self.numbers(ty, &numbers);
            self.apply(op, &[value, constant], if op.is_comparison() { ty.with_element(Type::I1) } else { ty })
        };
        let product = with(Op::Mul, value, |test| test.factor);
        let sum = with(Op::Add, product, |test| test.offset);
        let rotated = with(Op::RotR, sum, |test| test.rotation);
        Some(with(if op == Op::ICmpEq { Op::ICmpUle } else { Op::ICmpUgt }, rotated, |test| test.bound))
    }
}

#[cfg(test)]
mod tests {
    use super::Test;

    #[test]
    fn finds_just_the_multiples_among_bytes() {
        for (divisor, value) in (1..=u8::MAX).flat_map(|divisor| (0..=u8::MAX).map(move |value| (divisor, value))) {
            let passes = |is_signed: bool| {
                let test = Test::new(divisor.into(), 8, is_signed).unwrap();
                let sum = value.wrapping_mul(test.factor as u8).wrapping_add(test.offset as u8);
                u64::from(sum.rotate_right(test.rotation as u32)) <= test.bound
            };
            assert_eq!(passes(false), value % divisor == 0, "{value} % {divisor}");
            assert_eq!(passes(true), (value as i8).wrapping_rem(divisor as i8) == 0, "signed {value} % {divisor}");
        }
    }
}
