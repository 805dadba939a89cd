//! Writes a derived operation out as its definition, for particular types.
//!
//! The search lowers what this gives, the verifier evaluates it, and a guarantee lists its operations.

use alloc::vec::Vec;
use core::cmp::Ordering;

use crate::isa::tables::{Half, Lanes, Number, Term};
use crate::{Op, Role, Type};

/// What a definition is written out into.
pub trait Sink {
    /// What a term gives.
    type Value: Clone;
    /// Why a term gives nothing.
    type Error;

    /// The error for a term whose type would pass the limit on types.
    fn too_large() -> Self::Error;
    /// The type of a value. That of a condition has `i1` lanes.
    fn ty(&self, value: &Self::Value) -> Type;
    /// This number in every lane, sign-extended or cut to the lane's width.
    fn constant(&mut self, ty: Type, number: i64) -> Result<Self::Value, Self::Error>;
    /// An operation other than a shuffle.
    fn apply(&mut self, op: Op, args: &[&Self::Value], result: Type) -> Result<Self::Value, Self::Error>;
    /// These lanes of a vector.
    fn pick(&mut self, vector: &Self::Value, lanes: &[u32]) -> Result<Self::Value, Self::Error>;
}

/// The value of a definition on these operands.
pub fn write_out<S: Sink>(sink: &mut S, terms: &[Term], args: &[S::Value], result: Type) -> Result<S::Value, S::Error> {
    let mut writer = Writer { operand: sink.ty(&args[0]), result, sink };
    let mut values: Vec<S::Value> = Vec::with_capacity(terms.len());
    for &term in terms {
        let value = |position: u8| &values[usize::from(position)];
        let next = match term {
            Term::Operand(position) => args[usize::from(position)].clone(),
            Term::Constant(number, like) => {
                writer.constant(number, like.map_or(result, |like| writer.sink.ty(value(like))))?
            }
            Term::Apply(op, None, links) => writer.apply(op, links.map(value))?,
            Term::Apply(op, Some(lanes), [link, ..]) => writer.convert(op, lanes, value(link))?,
            Term::Pick(half, link) => writer.pick(half, value(link))?,
        };
        values.push(next);
    }
    Ok(values.pop().expect("a definition has a term"))
}

struct Writer<'s, S> {
    sink: &'s mut S,
    /// The type of the first operand.
    operand: Type,
    result: Type,
}

impl<S: Sink> Writer<'_, S> {
    fn constant(&mut self, number: Number, ty: Type) -> Result<S::Value, S::Error> {
        let result_bits = self.result.element_bits();
        match (number, ty.fraction_bits()) {
            (Number::Bits(bits), _) => self.sink.constant(ty, bits),
            (Number::Width, _) => self.sink.constant(ty, self.operand.element_bits().into()),
            (Number::Least, Some(fraction)) => self.power_of_two(ty, fraction, true, result_bits - 1),
            (Number::Greatest, Some(fraction)) => self.power_of_two(ty, fraction, false, result_bits - 1),
            (Number::UnsignedBound, Some(fraction)) => self.power_of_two(ty, fraction, false, result_bits),
            (Number::UnsignedBound, None) => unreachable!("no integer passes its own range"),
            (Number::Least, None) => self.shifted(ty, -1, ty.element_bits() - 1),
            (Number::Greatest, None) => {
                let (least, ones) = (self.constant(Number::Least, ty)?, self.sink.constant(ty, -1)?);
                self.sink.apply(Op::Xor, &[&least, &ones], ty)
            }
        }
    }

    /// A sink's numbers have 64 bits, so a wider constant is computed.
    fn shifted(&mut self, ty: Type, number: i64, count: u32) -> Result<S::Value, S::Error> {
        if ty.element_bits() <= i64::BITS {
            return self.sink.constant(ty, number << count);
        }
        let (number, count) = (self.sink.constant(ty, number)?, self.sink.constant(ty, count.into())?);
        self.sink.apply(Op::Shl, &[&number, &count], ty)
    }

    /// A power of two as a float, or an infinity if it does not fit.
    fn power_of_two(&mut self, ty: Type, fraction: u32, is_negative: bool, power: u32) -> Result<S::Value, S::Error> {
        let infinite = (1i64 << (ty.element_bits() - 1 - fraction)) - 1;
        let field = (infinite / 2 + i64::from(power)).min(infinite);
        let bits = self.shifted(ty.as_int(), if is_negative { field | !infinite } else { field }, fraction)?;
        self.sink.apply(Op::Bitcast, &[&bits], ty)
    }

    fn apply(&mut self, op: Op, args: [&S::Value; 3]) -> Result<S::Value, S::Error> {
        let (roles, first) = (op.operand_roles(), self.sink.ty(args[0]));
        let (count, result) = match op {
            Op::Concat => (2, first.with_lanes(first.lanes() * 2)),
            Op::Splat => (1, Some(self.operand.with_element(first))),
            _ => {
                let named = roles.iter().position(|&role| role == Role::Same).unwrap_or(0);
                (roles.len(), op.result_role().of(self.sink.ty(args[named])))
            }
        };
        self.sink.apply(op, &args[..count], result.ok_or_else(S::too_large)?)
    }

    /// An extension to lanes that are no wider keeps them, or cuts them down.
    fn convert(&mut self, op: Op, lanes: Lanes, value: &S::Value) -> Result<S::Value, S::Error> {
        let from = self.sink.ty(value);
        let like = match lanes {
            Lanes::Operand => Some(self.operand),
            Lanes::Result => Some(self.result),
            Lanes::Wide => Role::Wide.of(self.operand),
            Lanes::Integer => Type::int(from.bits()),
        };
        let like = like.ok_or_else(S::too_large)?;
        let to = if op == Op::Bitcast { like } else { from.with_element(like) };
        match (op, to.element_bits().cmp(&from.element_bits())) {
            (Op::SExt | Op::ZExt, Ordering::Equal) => Ok(value.clone()),
            (Op::SExt | Op::ZExt, Ordering::Less) => self.sink.apply(Op::Trunc, &[value], to),
            _ => self.sink.apply(op, &[value], to),
        }
    }

    fn pick(&mut self, half: Half, vector: &S::Value) -> Result<S::Value, S::Error> {
        let count = self.sink.ty(vector).lanes() / 2;
        let lane = |at: u32| match half {
            Half::Low => at,
            Half::High => count + at,
            Half::Even => 2 * at,
            Half::Odd => 2 * at + 1,
        };
        self.sink.pick(vector, &(0..count).map(lane).collect::<Vec<_>>())
    }
}
