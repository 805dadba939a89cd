//! Integer operations and tests on the lanes of constants. The search and a replay compute with the same code.

use core::ops::RangeInclusive;

use num_bigint::{BigInt, Sign};

use super::bits::{self, Bits, Word};
use crate::semantics::{NARROW_BITS, Number, integer, narrow_reciprocal, wide_reciprocal};
use crate::{IntegerOp, Op, Type};

/// How many lanes are computed at a time.
const BATCH: usize = 16;

/// What is computed on each lane.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Function {
    Integer(IntegerOp),
    SignExtend,
    /// Widens with zeros, or narrows.
    Resize,
    Select,
    /// `2^(width + b) / a`.
    Reciprocal,
}

impl Function {
    const OTHERS: [Self; 4] = [Self::SignExtend, Self::Resize, Self::Select, Self::Reciprocal];

    pub(crate) fn code(self) -> u32 {
        let other = || IntegerOp::ALL.len() + Self::OTHERS.iter().take_while(|&&other| other != self).count();
        (if let Self::Integer(op) = self { op as usize } else { other() }) as u32
    }

    #[inline]
    pub(crate) fn from_code(code: usize) -> Self {
        IntegerOp::ALL.get(code).map_or_else(|| Self::OTHERS[code - IntegerOp::ALL.len()], |&op| Self::Integer(op))
    }
}

/// A function, and the shape of what it works on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Computation {
    pub function: Function,
    pub lanes: u32,
    /// The width of a lane of the first operand.
    pub operand_bits: u32,
    pub result_bits: u32,
}

impl Computation {
    /// `None` if the operation is not one that is folded.
    pub(crate) fn new(op: Op, operand: Type, result: Type) -> Option<Self> {
        let function = match op {
            Op::SExt => Function::SignExtend,
            Op::ZExt | Op::Trunc => Function::Resize,
            Op::Select => Function::Select,
            _ => Function::Integer(op.integer()?),
        };
        Some(Self::of(function, operand, result))
    }

    pub(crate) fn of(function: Function, operand: Type, result: Type) -> Self {
        let (lanes, operand_bits, result_bits) = (result.lanes(), operand.element_bits(), result.element_bits());
        Self { function, lanes, operand_bits, result_bits }
    }

    /// Whether [`on_numbers`] does all of it.
    pub(crate) fn is_on_one_number(self) -> bool {
        self.lanes == 1 && self.function != Function::Select && self.operand_bits.max(self.result_bits) <= NARROW_BITS
    }

    /// Writes the result over zeros. A lane that is poison stays zero. Operands that the operation lacks are not read.
    pub(crate) fn run(self, [a, b, c]: [&[Word]; 3], out: &mut [Word]) {
        let Self { function, lanes, operand_bits, result_bits } = self;
        if function == Function::Select {
            return self.select(a, b, c, out);
        }
        if operand_bits.max(result_bits) > NARROW_BITS {
            return self.on_wide_lanes(a, b, out);
        }
        let (mut left, mut right) = ([0; BATCH], [0; BATCH]);
        for first in (0..lanes).step_by(BATCH) {
            let count = BATCH.min((lanes - first) as usize);
            let (left, right) = (&mut left[..count], &mut right[..count]);
            bits::unpack(a, operand_bits, first, left);
            bits::unpack(b, operand_bits, first, right);
            on_batch(function, left, right, operand_bits);
            bits::pack(out, result_bits, first, left);
        }
    }

    fn select(self, condition: &[Word], a: &[Word], b: &[Word], out: &mut [Word]) {
        for lane in 0..self.lanes {
            let taken = if bits::get(condition, lane * self.operand_bits, 1) == 1 { a } else { b };
            bits::copy(out, lane * self.result_bits, taken, lane * self.result_bits, self.result_bits);
        }
    }

    #[cold]
    fn on_wide_lanes(self, a: &[Word], b: &[Word], out: &mut [Word]) {
        let Self { function, lanes, operand_bits, result_bits } = self;
        for lane in 0..lanes {
            let [a, b] = [a, b].map(|operand| {
                let mut own = Bits::zero(operand_bits);
                bits::copy(own.words_mut(), 0, operand, lane * operand_bits, operand_bits);
                BigInt::from_bytes_le(Sign::Plus, own.bytes())
            });
            let result = match function {
                Function::Integer(op) => integer(op, a, b, operand_bits).unwrap_or_default(),
                Function::SignExtend => a.signed(operand_bits),
                Function::Resize | Function::Select => a,
                Function::Reciprocal => wide_reciprocal(a, b, operand_bits),
            };
            let mut bytes = result.to_signed_bytes_le();
            bytes
                .resize(bits::words_for(result_bits) * size_of::<Word>(), if result < BigInt::ZERO { 0xff } else { 0 });
            bits::copy(out, lane * result_bits, bytes.as_chunks().0, 0, result_bits);
        }
    }
}

/// One lane of the function with this code.
#[inline(always)]
pub(crate) fn on_numbers(code: u8, a: u64, b: u64, operand_bits: u32, result_bits: u32) -> u64 {
    #[inline(never)]
    fn unusual(code: u8, a: u64, b: u64, width: u32) -> u64 {
        narrow(Function::from_code(code.into()), a, b, width)
    }
    // The usual operations are one jump from their code, and need no call.
    macro_rules! dispatch {
        ($($usual:ident)*) => {
            match code {
                $(_ if code == IntegerOp::$usual as u8 => {
                    narrow(Function::Integer(IntegerOp::$usual), a, b, operand_bits)
                })*
                _ => unusual(code, a, b, operand_bits),
            }
        };
    }
    dispatch!(And Or Xor Add Sub Mul Shl LShr AShr URem UMin Abs Ctlz Cttz ICmpEq ICmpNe ICmpUlt ICmpUge ICmpSlt)
        & u64::MAX >> (NARROW_BITS - result_bits)
}

/// Replaces each lane of `a` by the result.
fn on_batch(function: Function, a: &mut [u64], b: &[u64], width: u32) {
    let lanes = a.iter_mut().zip(b);
    // Each of the usual operations gets a loop of its own, with no branch on the operation inside.
    macro_rules! loops {
        ($($usual:ident)*) => {
            match function {
                $(Function::Integer(IntegerOp::$usual) => {
                    lanes.for_each(|(a, &b)| *a = narrow(Function::Integer(IntegerOp::$usual), *a, b, width));
                })*
                Function::Resize => {}
                _ => lanes.for_each(|(a, &b)| *a = narrow(function, *a, b, width)),
            }
        };
    }
    loops!(And Or Xor Add Sub Mul Shl LShr UMin ICmpEq ICmpUlt ICmpUge ICmpUgt);
}

#[inline(always)]
fn narrow(function: Function, a: u64, b: u64, width: u32) -> u64 {
    match function {
        Function::Integer(op) => integer::<i128>(op, a.into(), b.into(), width).unwrap_or(0) as u64,
        Function::SignExtend => i128::from(a).signed(width) as u64,
        Function::Resize | Function::Select => a,
        Function::Reciprocal => narrow_reciprocal(a, b, width),
    }
}

/// A question about a constant.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Check {
    /// Whether at least `needed` of its lanes lie from `lo` to `hi`. They are signed only if `lo` is negative.
    Within { lane_bits: u32, lanes: u32, needed: u32, lo: i64, hi: i64 },
    /// Whether its `width` bits are their first `period` over and over.
    Repeats { period: u32, width: u32 },
    /// Whether no two of its lanes are equal.
    Distinct { lane_bits: u32, lanes: u32 },
}

impl Check {
    #[inline]
    pub(crate) fn passes(self, words: &[Word]) -> bool {
        match self {
            Self::Within { lane_bits, lanes, needed, lo, hi } => {
                count_within(words, lane_bits, lanes, lo..=hi) >= needed as usize
            }
            Self::Repeats { period, width } => bits::repeats(words, period, width),
            Self::Distinct { lane_bits, lanes } => {
                let lane = |index| bits::lane(words, lane_bits, index);
                (1..lanes).all(|later| (0..later).all(|earlier| lane(earlier) != lane(later)))
            }
        }
    }
}

fn count_within(words: &[Word], lane_bits: u32, lanes: u32, range: RangeInclusive<i64>) -> usize {
    let is_signed = *range.start() < 0;
    if lane_bits > NARROW_BITS {
        return (0..lanes)
            .filter_map(|lane| number(words, lane_bits, lane, is_signed))
            .filter(|it| range.contains(it))
            .count();
    }
    // An unsigned lane that does not fit is negative here, and so out of range.
    let (mut batch, unused_bits) = ([0; BATCH], if is_signed { NARROW_BITS - lane_bits } else { 0 });
    let in_batch = |first: u32| {
        let batch = &mut batch[..BATCH.min((lanes - first) as usize)];
        bits::unpack(words, lane_bits, first, batch);
        batch.iter().filter(|&&lane| range.contains(&((lane as i64) << unused_bits >> unused_bits))).count()
    };
    (0..lanes).step_by(BATCH).map(in_batch).sum()
}

/// One lane as an immediate, if it fits in one.
#[inline]
pub(crate) fn number(words: &[Word], lane_bits: u32, lane: u32, is_signed: bool) -> Option<i64> {
    let value = bits::lane(words, lane_bits, lane)?;
    if is_signed && lane_bits <= 128 { bits::signed(value, lane_bits).try_into().ok() } else { value.try_into().ok() }
}

/// One lane of an integer operation on constants, for the model to trace a shuffle's immediate with.
///
/// It is `None` if the operation is not folded, and `Some(None)` if the lane is poison or undefined.
pub fn fold_lane(op: Op, operands: &[(Type, u128)], result: Type) -> Option<Option<u128>> {
    let (ty, result) = (operands.first()?.0.element(), result.element());
    let computation = Computation::new(op, ty, result)?;
    let number = |position: usize| operands[position % operands.len()].1;
    if let Function::Integer(op) = computation.function
        && integer::<BigInt>(op, number(0).into(), number(1).into(), ty.bits()).is_none()
    {
        return Some(None);
    }
    let bits = [0, 1, 2].map(|position| Bits::from_lanes(ty, |_| number(position)));
    let mut folded = Bits::zero(result.bits());
    computation.run(bits.each_ref().map(Bits::words), folded.words_mut());
    folded.lane(result, 0).map(Some)
}
