//! Writes out the terms of a pattern that follow its source. The selector and the prover both read a rule with this.

use core::cmp::Ordering;

use super::tables::{Fact, MAX_ARGS, Number, Term, TermKind, TermType};
use crate::semantics::{NARROW_BITS, Number as _, integer};
use crate::{Op, OpShape, Role, Type};

/// What terms are written out into. Where a method gives `None`, the rule does not apply.
pub trait Writer {
    /// What a term gives.
    type Value: Copy;

    /// The value and the type of a term that has them already, as those of the source do.
    fn known(&self, term: u8) -> Option<(Self::Value, Type)>;
    /// This number in every lane, sign-extended or cut to the lane's width.
    fn number(&mut self, ty: Type, number: i64) -> Option<Self::Value>;
    /// An operation on operands that suit it, of which the first has the type `operand`.
    fn apply(&mut self, op: Op, args: &[Self::Value], operand: Type, result: Type) -> Option<Self::Value>;
    /// What is known of a term of the source.
    fn fact(&mut self, fact: Fact, term: u8) -> Option<Self::Value>;
}

/// The value of a term, and its type.
#[inline(always)]
pub fn write<W: Writer>(writer: &mut W, terms: &[Term], at: u8) -> Option<(W::Value, Type)> {
    match writer.known(at) {
        None => write_new(writer, terms, at),
        known => known,
    }
}

fn write_new<W: Writer>(writer: &mut W, terms: &[Term], at: u8) -> Option<(W::Value, Type)> {
    let term = &terms[usize::from(at)];
    match *term {
        // Guards are nearly all made of these, whose typing is simple.
        Term(TermKind::Apply(op), TermType::Free, [a, b, ..])
            if let shape @ (OpShape::IntBinary | OpShape::IntCompare) = op.shape()
                && op.integer().is_some() =>
        {
            let ((a, operand), (b, other)) = (write(writer, terms, a)?, write(writer, terms, b)?);
            let ty = if shape == OpShape::IntCompare { operand.with_element(Type::I1) } else { operand };
            (operand.is_int() && operand == other).then_some(())?;
            return Some((writer.apply(op, &[a, b], operand, ty)?, ty));
        }
        Term(TermKind::Apply(op), ..) => return write_operation(writer, terms, op, term),
        _ => {}
    }
    let ty = stated_type(writer, terms, term)?;
    let value = match term.0 {
        TermKind::Number(Number::WidthOf(other)) => {
            writer.number(ty, type_of(writer, terms, other)?.element_bits().into())
        }
        TermKind::Number(number) => writer.number(ty, value_of(number, ty)?),
        TermKind::Fact(fact) => writer.fact(fact, term.2[0]),
        _ => None,
    };
    Some((value?, ty))
}

#[inline(never)]
fn write_operation<W: Writer>(writer: &mut W, terms: &[Term], op: Op, term: &Term) -> Option<(W::Value, Type)> {
    let (first, first_type) = write(writer, terms, *term.args().first()?)?;
    let (mut args, mut types, count) = ([first; MAX_ARGS], [first_type; MAX_ARGS], term.args().len());
    for position in 1..count {
        (args[position], types[position]) = write(writer, terms, term.2[position])?;
    }
    let ty = match term.1 {
        TermType::Free => op.result_role().of(types[named_position(op)?])?,
        _ => stated_type(writer, terms, term)?,
    };
    // An extension to lanes that are no wider keeps them, or cuts them down.
    let op = match (op, ty.element_bits().cmp(&first_type.element_bits())) {
        (Op::SExt | Op::ZExt | Op::Trunc, Ordering::Equal) => return (ty == first_type).then_some((first, ty)),
        (Op::SExt | Op::ZExt, Ordering::Less) => Op::Trunc,
        _ => op,
    };
    suits(op, &types[..count], ty).then_some(())?;
    Some((writer.apply(op, &args[..count], first_type, ty)?, ty))
}

fn type_of<W: Writer>(writer: &W, terms: &[Term], at: u8) -> Option<Type> {
    match terms[usize::from(at)] {
        Term(_, TermType::Is(ty), _) => Some(ty),
        _ if let Some((_, ty)) = writer.known(at) => Some(ty),
        Term(_, TermType::Like(other), _) => type_of(writer, terms, other),
        Term(TermKind::Apply(op), _, args) => op.result_role().of(type_of(writer, terms, args[named_position(op)?])?),
        _ => None,
    }
}

/// The type of a term that gives one, or that names another term for it.
#[inline(always)]
fn stated_type<W: Writer>(writer: &W, terms: &[Term], term: &Term) -> Option<Type> {
    match term.1 {
        TermType::Is(ty) => Some(ty),
        TermType::Like(other) if let Some((_, ty)) = writer.known(other) => Some(ty),
        TermType::Like(other) => type_of(writer, terms, other),
        TermType::Free => None,
    }
}

/// The position of the operand from whose type that of the result follows.
#[inline(always)]
fn named_position(op: Op) -> Option<usize> {
    op.operand_roles().iter().position(|role| matches!(role, Role::Same))
}

#[inline]
fn suits(op: Op, operands: &[Type], result: Type) -> bool {
    match op {
        // The model has checked its types.
        Op::Intrinsic(_) => true,
        _ if op.integer().is_some() && op != Op::BSwap => {
            operands[0].is_int() && operands.iter().all(|&ty| ty == operands[0])
        }
        _ => op.accepts(operands, result),
    }
}

/// Whether simplifications are proved on lanes of this type, and so are made on them.
#[inline]
pub fn is_proved_on(ty: Type, widest: u32) -> bool {
    match ty.element_bits() {
        width @ (32 | 64) => width <= widest,
        width @ (1 | 8 | 16 | 128) => ty.is_int() && width <= widest,
        _ => false,
    }
}

/// A number as a lane of this type, unless it needs more than 64 bits or another term.
pub fn value_of(number: Number, ty: Type) -> Option<i64> {
    let width = ty.element_bits();
    match number {
        Number::Bits(bits) => Some(bits),
        Number::Width => Some(width.into()),
        Number::Top => Some((width - 1).into()),
        Number::Least => (-1_i64).checked_shl(width - 1),
        Number::Greatest => (-1_i64).checked_shl(width - 1).map(|least| !least),
        Number::WidthOf(_) => None,
    }
}

/// The bits of a lane of this width, or all 64 if it is wider.
#[inline]
pub(super) fn lane_mask(width: u32) -> u64 {
    u64::MAX >> NARROW_BITS.saturating_sub(width)
}

/// A lane as a signed number. One of over 64 bits must be small and positive.
#[inline]
pub(super) fn signed(lane: u64, width: u32) -> i64 {
    i128::from(lane).signed(width.min(NARROW_BITS)) as i64
}

/// A lane as an immediate of this range, which is signed only if `lo` is negative.
#[inline]
pub(super) fn as_immediate(lane: u64, width: u32, lo: i64, hi: i64) -> Option<i64> {
    Some(if lo < 0 { signed(lane, width) } else { lane as i64 }).filter(|number| (lo..=hi).contains(number))
}

/// Whether [`on_lane`] computes this operation.
#[inline]
pub(super) fn is_computed(op: Op, operand: Type, result: Type) -> bool {
    let is_known = op.integer().is_some() || matches!(op, Op::SExt | Op::ZExt | Op::Trunc | Op::Select);
    is_known && result.element_bits() <= NARROW_BITS && (operand.element_bits() <= NARROW_BITS || op == Op::Trunc)
}

/// One lane of an operation that [`is_computed`], unless it is poison or undefined.
#[inline]
pub(super) fn on_lane(op: Op, args: &[u64], operand: Type, result: Type) -> Option<u64> {
    let (first, last, width) = (args[0], args[args.len() - 1], operand.element_bits());
    let lane = match (op, op.integer()) {
        // Guards mostly have these, and they need no wider arithmetic.
        (Op::And, _) => first & last,
        (Op::Or, _) => first | last,
        (Op::ICmpEq, _) => u64::from(first == last),
        (_, Some(op)) => integer::<i128>(op, first.into(), last.into(), width)? as u64,
        (Op::SExt, _) => signed(first, width) as u64,
        (Op::Select, _) => args[if first == 1 { 1 } else { 2 }],
        _ => first,
    };
    Some(lane & lane_mask(result.element_bits()))
}

/// Computes one lane of terms on constants. The functions give the known terms, and the facts about them.
pub(super) struct OneLane<Known, Facts>(pub Known, pub Facts);

impl<Known, Facts> Writer for OneLane<Known, Facts>
where
    Known: Fn(u8) -> Option<(Option<u64>, Type)>,
    Facts: Fn(Fact, u8) -> Option<u64>,
{
    /// A term that is no constant has a type, and no value.
    type Value = Option<u64>;

    #[inline(always)]
    fn known(&self, term: u8) -> Option<(Option<u64>, Type)> {
        self.0(term)
    }

    #[inline]
    fn number(&mut self, ty: Type, number: i64) -> Option<Option<u64>> {
        (ty.element_bits() <= NARROW_BITS).then(|| Some(number as u64 & lane_mask(ty.element_bits())))
    }

    #[inline(always)]
    fn apply(&mut self, op: Op, args: &[Option<u64>], operand: Type, result: Type) -> Option<Option<u64>> {
        is_computed(op, operand, result).then_some(())?;
        let mut lanes = [0; 3];
        for (lane, arg) in lanes.iter_mut().zip(args) {
            *lane = (*arg)?;
        }
        on_lane(op, &lanes[..args.len()], operand, result).map(Some)
    }

    #[inline]
    fn fact(&mut self, fact: Fact, term: u8) -> Option<Option<u64>> {
        self.1(fact, term).map(Some)
    }
}
