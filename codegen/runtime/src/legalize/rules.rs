//! The rules that take any type one step toward legal ones, and that count its registers.
//!
//! Every chain of steps ends. A vector first reaches a power of two of lanes; from there a step either lands on a
//! legal type or has fewer lanes. A float becomes an integer or `f32`, and an integer reaches a power of two and
//! halves.

use super::legal_set::LegalSet;
use super::tables::{Declared, Preference};
use super::{Action, Legalization, TypeError};
use crate::{Type, TypeKind};

/// The legal types and preferences of one feature set.
#[derive(Clone, Debug)]
pub(super) struct Rules<'a> {
    pub(super) legal: LegalSet<'a>,
    preferences: &'a [Declared<Preference>],
    /// A bit for each common type that has a preference, and a last one for all other types.
    preferring: [u64; Type::SLOTS / 64 + 1],
    /// The register of each common element, where it has one.
    element_registers: [Option<Type>; Type::ROWS.len()],
}

/// A number of registers, and the legal type of each.
type Registers = (u32, Type);

impl<'a> Rules<'a> {
    pub(super) fn new(legal: LegalSet<'a>, preferences: &'a [Declared<Preference>]) -> Self {
        let mut rules = Self { legal, preferences, preferring: [0; _], element_registers: [None; _] };
        for entry in preferences {
            let bit = entry.ty.slot().min(Type::SLOTS);
            rules.preferring[bit / 64] |= u64::from(rules.legal.guards.hold(entry.guard)) << (bit % 64);
        }
        rules.element_registers = Type::ROWS.map(|element| Some(rules.scalar_registers(element).ok()?.1));
        rules
    }

    pub(super) fn step(&self, ty: Type) -> Result<(Action, Type), TypeError> {
        if self.legal.contains(ty) {
            Ok((Action::Legal, ty))
        } else if ty.is_vector() {
            self.fit_one_register(ty).map_or_else(|| self.break_up(ty), Ok)
        } else if ty.is_int() {
            self.integer_step(ty)
        } else {
            Ok(self.float_step(ty))
        }
    }

    pub(super) fn legalize(&self, ty: Type) -> Result<Legalization, TypeError> {
        let ((action, next), (register_count, register_type)) = if self.legal.contains(ty) {
            ((Action::Legal, ty), (1, ty))
        } else if !ty.is_vector() {
            (self.step(ty)?, self.scalar_registers(ty)?)
        } else if let Some((action, next)) = self.fit_one_register(ty) {
            ((action, next), (1, next))
        } else if ty.is_scalable() {
            (self.break_up(ty)?, self.scalable_registers(ty)?)
        } else {
            (self.break_up(ty)?, self.vector_registers(ty)?)
        };
        Ok(Legalization { action, next, register_count, register_type })
    }

    #[inline]
    fn preference(&self, ty: Type) -> Option<Preference> {
        let bit = ty.slot().min(Type::SLOTS);
        if self.preferring[bit / 64] >> (bit % 64) & 1 == 0 {
            None
        } else {
            self.legal.guards.find(self.preferences, ty)
        }
    }

    fn integer_step(&self, ty: Type) -> Result<(Action, Type), TypeError> {
        let bits = ty.element_bits();
        if let Some(wider) = self.legal.with_wider_lanes(ty) {
            Ok((Action::PromoteInteger, wider))
        } else if self.legal.widest_integer().is_none() {
            Err(TypeError::NoLegalInteger(ty))
        } else if bits.is_power_of_two() {
            Ok((Action::ExpandInteger, Type::scalar(TypeKind::Int, bits / 2)))
        } else {
            Ok((Action::PromoteInteger, Type::scalar(TypeKind::Int, bits.next_power_of_two())))
        }
    }

    fn float_step(&self, ty: Type) -> (Action, Type) {
        match self.preference(ty) {
            _ if ty.element_bits() > 16 => (Action::SoftenFloat, ty.as_int()),
            Some(Preference::Soften) => (Action::SoftenFloat, ty.as_int()),
            Some(Preference::Promote) => (Action::PromoteFloat, Type::F32),
            _ => (Action::SoftPromoteHalf, Type::F32),
        }
    }

    /// The step that takes a vector straight to a legal one, where its preference allows one.
    #[inline]
    fn fit_one_register(&self, ty: Type) -> Option<(Action, Type)> {
        let promote = || {
            let wider = if ty.is_int() { self.legal.with_wider_lanes(ty) } else { None };
            wider.map(|wider| (Action::PromoteInteger, wider))
        };
        let widen = || {
            let longer = if ty.lanes().is_power_of_two() {
                self.legal.with_more_lanes(ty)
            } else {
                Some(padded(ty)).filter(|&padded| self.legal.contains(padded))
            };
            longer.map(|longer| (Action::WidenVector, longer))
        };
        match self.preference(ty) {
            Some(Preference::Soften) if self.legal.contains(ty.as_int()) => Some((Action::SoftenFloat, ty.as_int())),
            Some(Preference::Promote) => promote().or_else(widen),
            Some(Preference::Widen) => widen(),
            Some(Preference::Split | Preference::Scalarize) => None,
            _ if ty.lanes() == 1 && !ty.is_scalable() => None,
            _ if ty.lanes().is_power_of_two() => promote().or_else(widen),
            _ => widen(),
        }
    }

    /// The step for a vector that does not go into one register.
    #[inline]
    fn break_up(&self, ty: Type) -> Result<(Action, Type), TypeError> {
        match (ty.lanes(), ty.is_scalable()) {
            (1, true) => Err(TypeError::NoScalableRegister(ty)),
            (1, false) => Ok((Action::ScalarizeVector, ty.element())),
            (lanes, _) if !lanes.is_power_of_two() => Ok((Action::WidenVector, padded(ty))),
            (_, false) if self.preference(ty) == Some(Preference::Scalarize) => {
                Ok((Action::ScalarizeVector, ty.element()))
            }
            (lanes, scalable) => Ok((Action::SplitVector, ty.shaped(lanes / 2, scalable))),
        }
    }

    fn scalar_registers(&self, ty: Type) -> Result<Registers, TypeError> {
        if self.legal.contains(ty) {
            return Ok((1, ty));
        }
        if ty.is_float() {
            let in_f32 =
                matches!(self.preference(ty), Some(Preference::Promote | Preference::SoftPromoteInFloatRegister));
            let as_bits = ty == Type::F16 && !in_f32;
            return self.scalar_registers(if as_bits { Type::I16 } else { self.float_step(ty).1 });
        }
        match (self.legal.with_wider_lanes(ty), self.legal.widest_integer()) {
            (Some(wider), _) => Ok((1, wider)),
            (None, Some(widest)) => Ok((ty.element_bits().div_ceil(widest.element_bits()), widest)),
            (None, None) => Err(TypeError::NoLegalInteger(ty)),
        }
    }

    /// A fixed vector is passed in pieces that are legal as they stand, or else lane by lane. Unlike the chain of
    /// steps, this neither pads nor promotes a piece.
    #[inline]
    fn vector_registers(&self, ty: Type) -> Result<Registers, TypeError> {
        if let Some(piece) = self.legal.even_piece(ty) {
            return Ok((ty.lanes() >> piece.lanes().trailing_zeros(), piece));
        }
        let register = match self.element_registers.get(ty.row()) {
            Some(&Some(register)) => register,
            _ => self.scalar_registers(ty.element())?.1,
        };
        let (lane_bits, register_bits) = (ty.element_bits(), register.element_bits());
        let each = if lane_bits <= register_bits { 1 } else { lane_bits.next_power_of_two().div_ceil(register_bits) };
        Ok((ty.lanes() * each, register))
    }

    /// A scalable vector cannot be passed lane by lane, so it takes the registers where its chain ends.
    fn scalable_registers(&self, ty: Type) -> Result<Registers, TypeError> {
        let mut part = ty;
        loop {
            match self.step(part)? {
                (Action::Legal, _) => return Ok((ty.lanes().div_ceil(part.lanes()), part)),
                (_, next) => part = next,
            }
        }
    }
}

fn padded(ty: Type) -> Type {
    ty.shaped(ty.lanes().next_power_of_two(), ty.is_scalable())
}
