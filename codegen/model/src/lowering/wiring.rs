//! Follows each bit through an instruction's semantics, to find where the bits of its result come from.

use tdgen_runtime::isa::transfers::{Fill, Piece, Supply};
use tdgen_runtime::{Op, Type};

use super::{Expr, Node, NodeId, NodeKind};

/// What one bit of a value is.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Bit {
    Known(bool),
    /// This bit of a supply, and whether it is inverted.
    Taken(Supply, u32, bool),
    /// It is poison, or depends on several bits.
    Unknown,
}

/// The bits of a number in each lane of a type.
pub(super) fn known(ty: Type, numbers: &[i64]) -> Vec<Bit> {
    let bit = |lane: u32, at: u32| Bit::Known(numbers[lane as usize % numbers.len()] >> at.min(63) & 1 != 0);
    (0..ty.lanes()).flat_map(|lane| (0..ty.element_bits()).map(move |at| bit(lane, at))).collect()
}

/// The pieces of a node's value, given the bits of each operand. It is `None` if a step does more than move bits.
pub(super) fn pieces(expr: &Expr, result: NodeId, operands: &[Vec<Bit>]) -> Option<Vec<Piece>> {
    let mut values: Vec<Option<Vec<Bit>>> = Vec::new();
    for node in &expr.nodes[..=result] {
        let args: Option<Vec<&[Bit]>> = node.args.iter().map(|&arg| values[arg].as_deref()).collect();
        values.push(match &node.kind {
            NodeKind::Operand(position) => Some(operands[*position].clone()),
            NodeKind::Constant(lanes) => Some(known(node.ty, lanes)),
            _ => args.and_then(|args| step(node, &args, expr.nodes[*node.args.first()?].ty)),
        });
    }
    Some(joined(&values.pop()??))
}

/// `source` is the type of the first argument.
fn step(node: &Node, args: &[&[Bit]], source: Type) -> Option<Vec<Bit>> {
    let (width, source_width) = (node.ty.element_bits() as usize, source.element_bits() as usize);
    let lanes = || args[0].chunks(source_width);
    let bitwise = |combine: fn(Bit, Bit) -> Bit| args[0].iter().zip(args[1]).map(|(&a, &b)| combine(a, b)).collect();
    let op = match &node.kind {
        NodeKind::Operation(op) => *op,
        NodeKind::Shuffle(mask) => {
            let both = args.concat();
            let picked = |lane: &Option<u32>| lane.and_then(|lane| both.chunks(width).nth(lane as usize));
            return Some(
                mask.iter().flat_map(|lane| picked(lane).map_or(vec![Bit::Unknown; width], Vec::from)).collect(),
            );
        }
        _ => return None,
    };
    Some(match op {
        Op::Bitcast | Op::Freeze | Op::Concat | Op::BuildVector => args.concat(),
        Op::Splat => args[0].repeat(node.ty.lanes() as usize),
        Op::Trunc => lanes().flat_map(|lane| &lane[..width]).copied().collect(),
        Op::ZExt | Op::SExt => {
            let above = |lane: &[Bit]| if op == Op::SExt { lane[source_width - 1] } else { Bit::Known(false) };
            lanes().flat_map(|lane| (0..width).map(move |at| lane.get(at).copied().unwrap_or(above(lane)))).collect()
        }
        Op::ExtractLane => lanes().nth(number(args[1])?)?.to_vec(),
        Op::InsertLane => {
            let mut bits = args[0].to_vec();
            bits.chunks_mut(width).nth(number(args[2])?)?.copy_from_slice(args[1]);
            bits
        }
        Op::And => bitwise(and),
        Op::Or => bitwise(|a, b| not(and(not(a), not(b)))),
        Op::Xor => bitwise(xor),
        Op::Shl | Op::LShr | Op::AShr | Op::RotL | Op::RotR => {
            let shifted = lanes().zip(args[1].chunks(width)).map(|(lane, count)| shift(op, lane, number(count)?));
            shifted.collect::<Option<Vec<_>>>()?.concat()
        }
        _ => return None,
    })
}

fn number(bits: &[Bit]) -> Option<usize> {
    let digit = |bit: &Bit| if let &Bit::Known(is_set) = bit { Some(usize::from(is_set)) } else { None };
    bits.iter().rev().try_fold(0_usize, |number, bit| number.checked_mul(2)?.checked_add(digit(bit)?))
}

fn shift(op: Op, lane: &[Bit], count: usize) -> Option<Vec<Bit>> {
    let (width, zero) = (lane.len(), Bit::Known(false));
    let bit = |at: usize| match op {
        Op::Shl => at.checked_sub(count).map_or(zero, |from| lane[from]),
        Op::LShr => lane.get(at + count).copied().unwrap_or(zero),
        Op::AShr => lane[(at + count).min(width - 1)],
        Op::RotL => lane[(at + width - count) % width],
        _ => lane[(at + count) % width],
    };
    (count < width).then(|| (0..width).map(bit).collect())
}

fn not(bit: Bit) -> Bit {
    match bit {
        Bit::Known(is_set) => Bit::Known(!is_set),
        Bit::Taken(supply, from, is_inverted) => Bit::Taken(supply, from, !is_inverted),
        Bit::Unknown => Bit::Unknown,
    }
}

/// Poison spreads even through a zero, so an unknown bit stays unknown.
fn and(a: Bit, b: Bit) -> Bit {
    match (a, b) {
        (Bit::Unknown, _) | (_, Bit::Unknown) => Bit::Unknown,
        (Bit::Known(false), _) | (_, Bit::Known(false)) => Bit::Known(false),
        (Bit::Known(true), other) | (other, Bit::Known(true)) => other,
        _ if a == b => a,
        _ => Bit::Unknown,
    }
}

fn xor(a: Bit, b: Bit) -> Bit {
    match (a, b) {
        (Bit::Known(false), other) | (other, Bit::Known(false)) => other,
        (Bit::Known(true), other) | (other, Bit::Known(true)) => not(other),
        _ => Bit::Unknown,
    }
}

/// Joins neighbouring bits into pieces, and leaves out those that are unknown.
fn joined(bits: &[Bit]) -> Vec<Piece> {
    let mut pieces: Vec<Piece> = Vec::new();
    for (to, &bit) in (0..).zip(bits) {
        let fill = match bit {
            Bit::Known(false) => Fill::Zeros,
            Bit::Known(true) => Fill::Ones,
            Bit::Taken(supply, from, false) if to > 0 && bits[to as usize - 1] == bit => Fill::Repeat(supply, from),
            Bit::Taken(supply, from, false) => Fill::Copy(supply, from),
            Bit::Taken(supply, from, true) => Fill::Inverse(supply, from),
            Bit::Unknown => continue,
        };
        let continued = |last: &Piece| match last.fill {
            Fill::Copy(supply, from) => Fill::Copy(supply, from + last.width),
            Fill::Inverse(supply, from) => Fill::Inverse(supply, from + last.width),
            same @ (Fill::Zeros | Fill::Ones | Fill::Repeat(..)) => same,
        };
        match pieces.last_mut().filter(|last| last.to + last.width == to && continued(last) == fill) {
            Some(last) => last.width += 1,
            None => pieces.push(Piece { to, width: 1, fill }),
        }
    }
    pieces
}
