//! The short forms in which strategies write their recipes.

use super::emitter::{Emitted, Emitter};
use super::placement;
use crate::lower::ir::bits::Bits;
use crate::lower::ir::key::Key;
use crate::lower::ir::step::Step;
use crate::lower::ir::stop::Stop;
use crate::lower::ir::value::{Piece, Value};
use crate::parts::Layout;
use crate::{Assumptions, Op, Type};

impl Emitter<'_, '_> {
    /// This number in every lane.
    pub(crate) fn constant(&self, ty: Type, number: impl Into<u128>) -> Emitted {
        let number = number.into();
        self.literal(ty, Bits::from_lanes(ty, |_| number))
    }

    pub(crate) fn zero(&self, ty: Type) -> Emitted {
        self.literal(ty, Bits::zero(ty.bits()))
    }

    /// `count` ones from bit `lowest` on, in every lane.
    pub(crate) fn ones(&self, ty: Type, lowest: u32, count: u32) -> Emitted {
        self.literal(ty, Bits::ones(ty, lowest, count))
    }

    /// The key's own operation on other values, with the key's assumptions.
    pub(crate) fn apply_key_to(&self, key: &Key, args: &[Value], result: Type) -> Emitted {
        self.apply(key.op, &args.iter().collect::<alloc::vec::Vec<_>>(), result, key.assumptions)
    }

    pub(crate) fn unary(&self, op: Op, a: &Value) -> Emitted {
        self.apply(op, &[a], a.operand_type(), Assumptions::NONE)
    }

    /// A binary operation or a comparison.
    pub(crate) fn binary(&self, op: impl Into<Op>, a: &Value, b: &Value) -> Emitted {
        let op = op.into();
        let result = if op.is_comparison() { a.ty().with_element(Type::I1) } else { a.operand_type() };
        self.apply(op, &[a, b], result, Assumptions::NONE)
    }

    /// A binary operation or a comparison, with a number as its second operand.
    pub(crate) fn binary_with_number(&self, op: impl Into<Op>, a: &Value, number: u32) -> Emitted {
        self.binary(op, a, &self.constant(a.operand_type(), number)?)
    }

    pub(crate) fn negate(&self, a: &Value) -> Emitted {
        self.binary(Op::Sub, &self.zero(a.ty())?, a)
    }

    /// All ones in each negative lane, and zero in the others.
    pub(crate) fn sign_mask(&self, a: &Value) -> Emitted {
        self.binary_with_number(Op::AShr, a, a.ty().element_bits() - 1)
    }

    /// `-a` where the mask is all ones, and `a` where it is zero.
    pub(crate) fn negate_where(&self, mask: &Value, a: &Value) -> Emitted {
        self.binary(Op::Sub, &self.binary(Op::Xor, a, mask)?, mask)
    }

    pub(crate) fn select(&self, condition: &Value, a: &Value, b: &Value) -> Emitted {
        self.apply(Op::Select, &[condition, a, b], a.operand_type(), Assumptions::NONE)
    }

    /// A conversion of each lane to the element of `to`.
    pub(crate) fn convert(&self, op: Op, a: &Value, to: Type) -> Emitted {
        self.apply(op, &[a], a.ty().with_element(to), Assumptions::NONE)
    }

    /// Integer lanes at the width of `to`, widened by `extension` if that is more.
    pub(crate) fn resize(&self, extension: Op, a: &Value, to: Type) -> Emitted {
        match to.element_bits().cmp(&a.operand_type().element_bits()) {
            core::cmp::Ordering::Less => self.convert(Op::Trunc, a, to),
            core::cmp::Ordering::Equal => Ok(a.clone()),
            core::cmp::Ordering::Greater => self.convert(extension, a, to),
        }
    }

    /// Wider integer lanes, whose new bits may hold anything.
    pub(crate) fn any_extend(&self, a: &Value, to: Type) -> Emitted {
        let wide = self.layout(a.ty().with_element(to))?;
        let stays = wide.register == a.layout.register || !wide.register.ty.is_vector();
        match self.constant_of(a) {
            // Immediates are mostly signed.
            Some(_) => self.convert(Op::SExt, a, to),
            None if stays => placement::low_bits(self, a, wide.ty),
            None => self.convert(Op::ZExt, a, to),
        }
    }

    pub(crate) fn bitcast(&self, a: &Value, to: Type) -> Emitted {
        self.apply(Op::Bitcast, &[a], to, Assumptions::NONE)
    }

    pub(crate) fn lane(&self, vector: &Value, index: u32) -> Emitted {
        let lane = self.gather(vector.ty().element(), [Piece::lanes(vector, index, 0, 1)])?;
        Ok(lane.extended_by(vector.extension))
    }

    /// `count` lanes from `first` on, as a vector. Those past the end may hold anything.
    pub(crate) fn lanes(&self, vector: &Value, first: u32, count: u32) -> Emitted {
        if vector.ty().is_scalable() && count < vector.ty().lanes().min(vector.layout.register.ty.lanes()) {
            let bits = vector.clone().extended_by(None);
            return Ok(self.scalable_half(&bits, first, count)?.extended_by(vector.extension));
        }
        if vector.ty().is_scalable() && !self.have_same_registers(vector.ty(), vector_of(vector.ty(), count)?)? {
            return Err(Stop::Scalable);
        }
        let present = count.min(vector.ty().lanes() - first);
        let mut lanes = self.gather(vector_of(vector.ty(), count)?, [Piece::lanes(vector, first, 0, present)])?;
        let (register, in_use) = (
            lanes.layout.register,
            Layout::in_register(vector_of(vector.ty(), present)?, lanes.layout.register).count(),
        );
        lanes.parts[in_use as usize..].fill_with(|| self.graph().add(Some(register), Step::Padding));
        Ok(lanes.extended_by(vector.extension))
    }

    /// The lanes of these vectors or scalars, one after another. They have one element, and one form if conditions.
    pub(crate) fn join(&self, values: &[Value]) -> Emitted {
        let ty = vector_of(values[0].ty(), values.iter().map(|value| value.ty().lanes()).sum())?;
        let joined =
            if ty.is_scalable() { self.scalable_join(values, ty) } else { placement::concat(self, values, ty) };
        Ok(joined?.extended_by(values[0].extension))
    }
}

/// The vector of this type's element, which is scalable if this type is.
pub(crate) fn vector_of(element: Type, lanes: u32) -> Emitted<Type> {
    element.with_lanes(lanes).ok_or(Stop::TooLarge)
}

pub(crate) fn int(bits: u32) -> Emitted<Type> {
    Type::int(bits).ok_or(Stop::TooLarge)
}
