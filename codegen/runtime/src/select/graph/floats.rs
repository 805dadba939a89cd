//! Float operations with constant operands. Each result is just what the machine would compute.

use smallvec::SmallVec;

use super::nodes::{Graph, Id};
use crate::select::terms::signed;
use crate::{Op, Type};

type Lanes = SmallVec<[i64; 16]>;

/// A lane as a number. A NaN and a denormal have none, since machines differ on those.
fn number_of(bits: u64, ty: Type) -> Option<f64> {
    match ty.element() {
        Type::F32 => Some(f32::from_bits(bits as u32)).filter(|it| !it.is_nan() && !it.is_subnormal()).map(f64::from),
        Type::F64 => Some(f64::from_bits(bits)).filter(|it| !it.is_nan() && !it.is_subnormal()),
        _ => None,
    }
}

/// The nearest lane. For a sum, a product or a quotient of two `f32`, rounding twice is the same as rounding once.
fn lane_of(number: f64, ty: Type) -> Option<i64> {
    let bits = if ty.element() == Type::F32 { (number as f32).to_bits().into() } else { number.to_bits() };
    number_of(bits, ty).map(|_| bits as i64)
}

/// An integer near a number, by a rule that says from the cut-off fraction whether to go one further from zero.
fn rounded(number: f64, goes_further: impl Fn(f64, i64) -> bool) -> f64 {
    const WHOLE_FROM: f64 = (1_u64 << 52) as f64;
    if number.abs() >= WHOLE_FROM {
        return number;
    }
    let whole = number.abs() as i64;
    ((whole + i64::from(goes_further(number.abs() - whole as f64, whole))) as f64).copysign(number)
}

fn on_lane(op: Op, [first, last]: [u64; 2], operand: Type, result: Type) -> Option<i64> {
    if let Op::SiToFp | Op::UiToFp = op {
        let whole = if op == Op::SiToFp { signed(first, operand.element_bits()).into() } else { i128::from(first) };
        return lane_of(if result.element() == Type::F32 { (whole as f32).into() } else { whole as f64 }, result);
    }
    let (a, b, width) = (number_of(first, operand)?, number_of(last, operand)?, result.element_bits());
    let number = match op {
        Op::FAdd => a + b,
        Op::FSub => a - b,
        Op::FMul => a * b,
        Op::FDiv => a / b,
        Op::FNeg => -a,
        Op::FAbs => a.abs(),
        Op::FCopySign => a.copysign(b),
        Op::FpExt | Op::FpTrunc => a,
        Op::FTrunc => rounded(a, |_, _| false),
        Op::FFloor => rounded(a, |fraction, _| fraction > 0.0 && a < 0.0),
        Op::FCeil => rounded(a, |fraction, _| fraction > 0.0 && a > 0.0),
        Op::FRound => rounded(a, |fraction, _| fraction >= 0.5),
        Op::FRoundEven => rounded(a, |fraction, whole| fraction > 0.5 || fraction == 0.5 && whole % 2 == 1),
        Op::FpToSi => return Some(a as i128).filter(|it| matches!(it >> (width - 1), -1 | 0)).map(|it| it as i64),
        Op::FpToUi => return Some(a as i128).filter(|it| it >> width == 0).map(|it| it as i64),
        Op::FCmpOeq | Op::FCmpUeq => return Some((a == b).into()),
        Op::FCmpOne | Op::FCmpUne => return Some((a != b).into()),
        Op::FCmpOlt | Op::FCmpUlt => return Some((a < b).into()),
        Op::FCmpOle | Op::FCmpUle => return Some((a <= b).into()),
        Op::FCmpOgt | Op::FCmpUgt => return Some((a > b).into()),
        Op::FCmpOge | Op::FCmpUge => return Some((a >= b).into()),
        _ => return None,
    };
    lane_of(number, result)
}

impl Graph<'_> {
    /// The constant that a float operation on constants gives.
    pub(super) fn fold_floats(&mut self, op: Op, args: &[Id], ty: Type) -> Option<Id> {
        let (first, last) = (args[0], args[args.len() - 1]);
        (ty.element_bits() <= 64 && self.ty(first).lanes() == ty.lanes()).then_some(())?;
        let lane = |at| on_lane(op, [self.lane(first, at)?, self.lane(last, at)?], self.ty(first), ty);
        let lanes: Lanes = (0..ty.lanes()).map(lane).collect::<Option<_>>()?;
        Some(self.numbers(ty, &lanes))
    }

    /// The lanes of a float constant, if each is a number.
    fn float_lanes(&self, id: Id) -> Option<SmallVec<[f64; 16]>> {
        (0..self.ty(id).lanes()).map(|at| number_of(self.lane(id, at)?, self.ty(id))).collect()
    }

    /// A simpler node for a float operation whose second operand is a constant.
    pub(super) fn simpler_float(&mut self, op: Op, [a, constant]: [Id; 2], ty: Type) -> Option<Id> {
        let lanes = self.float_lanes(constant)?;
        let are_all = |number: f64| lanes.iter().all(|&lane| lane == number);
        match op {
            Op::FMul if are_all(1.0) => Some(a),
            Op::FMul if are_all(-1.0) => Some(self.apply(Op::FNeg, &[a], ty)),
            Op::FMul if are_all(2.0) => Some(self.apply(Op::FAdd, &[a, a], ty)),
            Op::FDiv => {
                // Only a power of two has an exact reciprocal.
                let is_power = |lane: &f64| lane.is_normal() && lane.to_bits() << 12 == 0;
                let reciprocal = |lane: &f64| lane_of(1.0 / lane, ty).filter(|_| is_power(lane));
                let reciprocals = self.numbers(ty, &lanes.iter().map(reciprocal).collect::<Option<Lanes>>()?);
                Some(self.apply(Op::FMul, &[a, reciprocals], ty))
            }
            Op::FCopySign if lanes.iter().all(|lane| lane.is_sign_negative() == lanes[0].is_sign_negative()) => {
                let size = self.apply(Op::FAbs, &[a], ty);
                Some(if lanes[0].is_sign_negative() { self.apply(Op::FNeg, &[size], ty) } else { size })
            }
            Op::FCmpOrd | Op::FCmpUno if a != constant => Some(self.apply(op, &[a, a], ty)),
            _ => None,
        }
    }

    /// A minimum or a maximum with a constant, as one comparison. That gives the constant for a NaN, or else the NaN.
    pub(super) fn bounded_by_constant(&mut self, id: Id, op: Op) -> Option<Id> {
        let (pick, keeps_nan) = match op {
            Op::FMinimum => (Op::FPMin, true),
            Op::FMaximum => (Op::FPMax, true),
            Op::FMinimumNum | Op::FMinNum => (Op::FPMin, false),
            Op::FMaximumNum | Op::FMaxNum => (Op::FPMax, false),
            _ => return None,
        };
        let (&[a, b], ty) = (self.args(id), self.ty(id)) else { return None };
        let (other, constant) = if self.bytes(a).is_some() { (b, a) } else { (a, b) };
        // Of two zeros it gives the first operand, which must be the right one whatever the other's sign.
        let is_decided = |lane: &f64| *lane != 0.0 || (lane.is_sign_negative() == (pick == Op::FPMin)) != keeps_nan;
        self.float_lanes(constant)?.iter().all(is_decided).then_some(())?;
        Some(self.apply(pick, &if keeps_nan { [other, constant] } else { [constant, other] }, ty))
    }
}
