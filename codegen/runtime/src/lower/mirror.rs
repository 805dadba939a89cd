//! Lowering for a big-endian platform, where lane 0 is the highest of a vector.
//!
//! Rules and tables count lanes from the lowest. So a caller's vector is, to them, the same register with its lanes in
//! reverse. Lane-wise operations and bitcasts cannot tell, and each other operation becomes its mirror image.

use alloc::vec::Vec;

use smallvec::SmallVec;

use super::api::builder::{Arg, Values};
use super::api::error::LowerError;
use super::api::operation::{Operation, Options};
use super::ir::bits::{self, Bits};
use super::ir::machine::Machine;
use super::ir::signature::Signature;
use crate::parts::Layout;
use crate::{Op, OpShape, Type};

type Lowered<V> = Result<Values<V>, LowerError>;

/// Lowers one operation with lane 0 lowest.
pub(super) type Lower<'l, V> = dyn FnMut(Operation<'_>, Type, &[Arg<'_, V>]) -> Lowered<V> + 'l;

/// What an operation is on vectors whose lanes are in reverse.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Image {
    /// This operation.
    Is(Op),
    /// The same operation, with its operands in reverse.
    Reordered,
    /// The same operation, on the lane as far from the other end as this option says.
    AtLane(u32),
    /// The same operation, where the operand at this position counts lanes from the other end.
    Indexed(usize),
    Shuffle,
    /// None is known, so the lanes are really reversed, before and after. That is right for any operation.
    Unknown,
}

fn image(machine: Machine<'_>, operation: Operation<'_>, ty: Type) -> Image {
    use Op::*;
    const HALVES: [[Op; 2]; 4] = [[SExtLow, SExtHigh], [ZExtLow, ZExtHigh], [SMulLow, SMulHigh], [UMulLow, UMulHigh]];
    let op = operation.op();
    if let Some(&[low, high]) = HALVES.iter().find(|pair| pair.contains(&op)) {
        return Image::Is(if op == low { high } else { low });
    }
    if let Some(position) = op.index_operand() {
        return operation.options.lane.map_or(Image::Indexed(position), Image::AtLane);
    }
    match op {
        Shuffle => Image::Shuffle,
        Swizzle if u64::from(ty.lanes()) <= 1 << ty.element_bits().min(32) => Image::Indexed(1),
        Concat if !ty.is_vector() => Image::Is(op),
        Concat | BuildVector | NarrowSSat | NarrowSSatU => Image::Reordered,
        Splat | AnyTrue | AllTrue | ShlScalar | LShrScalar | AShrScalar | SAddPairs | UAddPairs | SDot2 | SDot2Add
        | SDot4Add | UDot4Add | USDot4Add => Image::Is(op),
        Intrinsic(_) if machine.intrinsic(op).is_some_and(|row| row.any_lanes) => Image::Is(op),
        ReduceFAdd => Image::Unknown,
        _ if matches!(op.shape(), OpShape::Lanes | OpShape::Across | OpShape::Intrinsic) => Image::Unknown,
        _ => Image::Is(op),
    }
}

/// Whether [`lower`] may ask for more than one operation.
pub(super) fn takes_several_operations(machine: Machine<'_>, operation: Operation<'_>, ty: Type) -> bool {
    matches!(image(machine, operation, ty), Image::Indexed(_) | Image::Unknown)
}

/// Lowers an operation whose lane 0 is the highest, through operations whose lane 0 is the lowest.
pub(super) fn lower<V: Copy>(
    machine: Machine<'_>,
    operation: Operation<'_>,
    ty: Type,
    args: &[Arg<'_, V>],
    lower: &mut Lower<'_, V>,
) -> Lowered<V> {
    let image = image(machine, operation, ty);
    let as_op = |op| Operation { options: Options { op, ..operation.options }, ..operation };
    if let Image::Is(op) = image
        && op == operation.op()
        && !args.iter().any(|arg| matches!(arg, Arg::Constant(_)))
    {
        return lower(operation, ty, args);
    }

    // Checking first makes an error speak of what the caller asked for.
    let (constants, signature) = (machine.checked_constants(operation, ty, args)?, machine.signature(operation, ty)?);
    let mut reversed: Vec<_> =
        constants.iter().zip(&signature.operands).map(|(bits, &ty)| Some(reverse(bits.as_ref()?, ty))).collect();
    let last = ty.lanes() - 1;
    let mut index = None;
    if let Image::Indexed(position) = image {
        let index_type = signature.operands[position];
        match &mut reversed[position] {
            Some(bits) => *bits = subtract_from(last, bits, index_type),
            None => {
                let flipped = lower(Op::Sub.into(), index_type, &[Arg::Splat(last.into()), args[position]])?;
                index = Some((position, flipped));
            }
        }
    }
    let in_mirror =
        args.iter().zip(&reversed).map(|(&arg, bits)| bits.as_ref().map_or(arg, |it| Arg::Constant(it.bytes())));
    let mut own_args: SmallVec<[_; 4]> = in_mirror.collect();
    if let Some((position, flipped)) = &index {
        own_args[*position] = flipped.into();
    }
    match image {
        Image::Is(op) => lower(as_op(op), ty, &own_args),
        Image::Indexed(_) => lower(operation, ty, &own_args),
        Image::AtLane(lane) => lower(operation.lane(last - lane), ty, &own_args),
        Image::Reordered => {
            own_args.reverse();
            lower(operation, ty, &own_args)
        }
        Image::Shuffle => {
            let flip = |lane: u32| if lane <= last { last - lane } else { 3 * last + 2 - lane };
            let mask: Vec<_> = operation.mask.unwrap_or_default().iter().rev().map(|lane| lane.map(flip)).collect();
            lower(Operation { mask: Some(&mask), ..operation }, ty, &own_args)
        }
        Image::Unknown => between_reversals(machine, operation, ty, &signature, args, lower),
    }
}

fn between_reversals<V: Copy>(
    machine: Machine<'_>,
    operation: Operation<'_>,
    ty: Type,
    signature: &Signature,
    args: &[Arg<'_, V>],
    lower: &mut Lower<'_, V>,
) -> Lowered<V> {
    let mut operands = Vec::new();
    for (arg, &ty) in args.iter().zip(&signature.operands) {
        operands.push(arg.registers().map(|parts| reverse_registers(parts, ty, lower)).transpose()?);
    }
    let own_args = args.iter().zip(&operands).map(|(&arg, parts)| parts.as_ref().map_or(arg, Arg::from));
    let results = lower(operation, ty, &own_args.collect::<SmallVec<[_; 4]>>())?;

    let (mut rest, mut reversed) = (&results[..], Vec::new());
    for &ty in [&signature.result].into_iter().chain(&signature.further_results) {
        let parts;
        (parts, rest) = rest.split_at(Layout::new(machine.legalizer, ty).map_or(0, Layout::count) as usize);
        reversed.extend_from_slice(&reverse_registers(parts, ty, lower)?);
    }
    Ok(reversed.into_iter().collect())
}

fn reverse_registers<V: Copy>(parts: &[V], ty: Type, lower: &mut Lower<'_, V>) -> Lowered<V> {
    if ty.lanes() == 1 {
        return Ok(parts.iter().copied().collect());
    }
    let mask: Vec<_> = (0..ty.lanes()).rev().map(Some).collect();
    lower(Operation::shuffle(&mask), ty, &[Arg::Registers(parts); 2])
}

/// A constant with its lanes in reverse.
fn reverse(constant: &Bits, ty: Type) -> Bits {
    let (mut reversed, width) = (Bits::zero(ty.bits()), ty.element_bits());
    for lane in 0..ty.lanes() {
        bits::copy(reversed.words_mut(), lane * width, constant.words(), (ty.lanes() - 1 - lane) * width, width);
    }
    reversed
}

/// Each index counted from the other end. One that is out of range stays as it is.
fn subtract_from(last: u32, indices: &Bits, ty: Type) -> Bits {
    let mut flipped = indices.clone();
    for lane in 0..ty.lanes() {
        if let Some(index) = indices.lane(ty, lane).and_then(|index| u128::from(last).checked_sub(index)) {
            flipped.set(lane * ty.element_bits(), ty.element_bits().min(u32::BITS), index);
        }
    }
    flipped
}
