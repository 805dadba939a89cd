//! Takes a value apart into what a convention's places hold, and puts one together from those.

use tdgen_runtime::{Extension, Node, Op, Operation, Place, RegId, Type};

use super::writer::Selector;
use crate::error::{CompileError, Result};

/// A selection, with the conversions that passing a value needs.
pub(super) struct Converter<'c, 'a>(pub &'c mut Selector<'a>);

fn integer(bits: u32) -> Result<Type> {
    Type::int(bits).ok_or_else(|| CompileError::of_limit("a value of over 8,192 bits cannot be passed in pieces"))
}

/// The type of the bits of a value that a place has, and the type that it holds them as.
fn piece_types(ty: Type, place: &Place<RegId>) -> Result<(Type, Type)> {
    let bits = place.bits.len() as u32;
    if !ty.is_vector() || !bits.is_multiple_of(ty.element_bits()) || !place.bits.start.is_multiple_of(ty.element_bits())
    {
        let own = if bits == ty.bits() { ty } else { integer(bits)? };
        return Ok((own, own));
    }
    let own = ty.vector(bits / ty.element_bits()).expect("it has no more lanes than the whole");
    let is_spread = place.lane_stride > ty.element_bits() && own.lanes() > 1;
    Ok((own, if is_spread { own.with_element(integer(place.lane_stride)?) } else { own }))
}

/// The type that a place holds, before it is extended.
pub(super) fn placed_type(ty: Type, place: &Place<RegId>) -> Result<Type> {
    Ok(piece_types(ty, place)?.1)
}

impl Converter<'_, '_> {
    pub(super) fn ty(&self, node: Node) -> Type {
        self.0.ty(node).expect("it is of the current block")
    }

    pub(super) fn convert(&mut self, op: Op, node: Node, ty: Type) -> Result<Node> {
        if self.ty(node) == ty { Ok(node) } else { Ok(self.0.apply(Operation::new(op).to(ty), &[node])?) }
    }

    pub(super) fn with_number(&mut self, op: Op, node: Node, number: u128) -> Result<Node> {
        if number == 0 {
            return Ok(node);
        }
        let number = self.0.splat(self.ty(node), number)?;
        Ok(self.0.apply(op, &[node, number])?)
    }

    /// The bits of a value from `start` on, as another type. If that is wider, `extension` gives its other bits.
    pub(super) fn bits(&mut self, node: Node, start: u32, extension: Op, ty: Type) -> Result<Node> {
        let own = self.ty(node);
        if own.bits() == ty.bits() && start == 0 {
            return self.convert(Op::Bitcast, node, ty);
        }
        // Whole lanes stay in vector registers.
        let width = own.element_bits();
        if own.is_vector() && ty.is_vector() && start.is_multiple_of(width) && ty.bits().is_multiple_of(width) {
            let lanes = (start / width..(start + ty.bits()) / width).map(|lane| (lane < own.lanes()).then_some(lane));
            let moved = self.0.apply(Operation::shuffle(&lanes.collect::<Vec<_>>()), &[node, node])?;
            return self.convert(Op::Bitcast, moved, ty);
        }
        let whole = self.convert(Op::Bitcast, node, integer(own.bits())?)?;
        let shifted = self.with_number(Op::LShr, whole, start.into())?;
        let resized =
            self.convert(if ty.bits() < own.bits() { Op::Trunc } else { extension }, shifted, integer(ty.bits())?)?;
        self.convert(Op::Bitcast, resized, ty)
    }

    /// What a place holds of a value, once it is extended.
    pub(super) fn piece(&mut self, value: Node, place: &Place<RegId>) -> Result<Node> {
        let (own, held) = piece_types(self.ty(value), place)?;
        let mut piece = self.bits(value, place.bits.start, Op::ZExt, own)?;
        if own != held {
            let lanes = self.convert(Op::Bitcast, piece, own.as_int())?;
            piece = self.convert(Op::SExt, lanes, held)?;
        }
        match place.extension {
            extension if extension.bits() <= held.bits() => Ok(piece),
            Extension::Sign(bits) => self.bits(piece, 0, Op::SExt, integer(bits)?),
            extension => {
                let wide = self.bits(piece, 0, Op::ZExt, integer(extension.bits())?)?;
                let ones = matches!(extension, Extension::Ones(_)).then(|| u128::MAX.unbounded_shl(held.bits()));
                self.with_number(Op::Or, wide, ones.unwrap_or(0))
            }
        }
    }

    /// A piece in a register of this type, from the bit `start` on.
    pub(super) fn in_register(&mut self, piece: Node, start: u32, ty: Type) -> Result<Node> {
        if start == 0 {
            return self.bits(piece, 0, Op::ZExt, ty);
        }
        let wide = self.bits(piece, 0, Op::ZExt, integer(ty.bits())?)?;
        let shifted = self.with_number(Op::Shl, wide, start.into())?;
        self.convert(Op::Bitcast, shifted, ty)
    }

    /// The value of which each place holds a piece, as its [`placed_type`].
    pub(super) fn join(&mut self, ty: Type, pieces: &[(Node, &Place<RegId>)]) -> Result<Node> {
        let mut parts = Vec::new();
        for &(mut piece, place) in pieces {
            let (own, held) = piece_types(ty, place)?;
            if own != held {
                let lanes = self.convert(Op::Trunc, piece, own.as_int())?;
                piece = self.convert(Op::Bitcast, lanes, own)?;
            }
            parts.push(piece);
        }
        if parts.iter().any(|&part| !self.ty(part).is_vector()) {
            parts = parts
                .into_iter()
                .map(|part| self.bits(part, 0, Op::ZExt, integer(self.ty(part).bits())?))
                .collect::<Result<_>>()?;
        }
        let joined = if let [only] = parts[..] { only } else { self.0.apply(Op::Concat, &parts)? };
        self.convert(Op::Bitcast, joined, ty)
    }
}
