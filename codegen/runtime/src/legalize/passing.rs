//! Calling conventions: the registers that one value travels in.

use super::{Action, Legalizer, TypeError};
use crate::{ClassId, ConventionId, Type};

/// The registers that one value travels in, where `C` is the target's `RegisterClass`.
///
/// Two are equal only if they also put each lane in the same place, so a caller and a callee agree exactly when
/// theirs are equal.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Passing<C> {
    /// How many registers.
    pub count: u32,
    /// Their class.
    pub class: C,
    /// The bits from the start of one lane to the next, or the width of a scalar's own representation.
    pub lane_bits: u32,
}

impl<C> Passing<C> {
    #[doc(hidden)]
    pub fn map_class<D>(self, convert: impl FnOnce(C) -> D) -> Passing<D> {
        Passing { count: self.count, class: convert(self.class), lane_bits: self.lane_bits }
    }
}

impl Legalizer<'_> {
    /// Whether the features allow this convention.
    pub fn has_convention(&self, convention: ConventionId) -> bool {
        self.rules.legal.guards.hold(self.tables.conventions[usize::from(convention.0)].guard)
    }

    /// The registers that a value travels in: by a convention, or else those that it legalizes to.
    pub fn passing(&self, convention: Option<ConventionId>, ty: Type) -> Result<Passing<ClassId>, TypeError> {
        let (rules, applies_to_parts) = match convention {
            Some(id) if !self.has_convention(id) => return Err(TypeError::ConventionUnavailable),
            Some(id) => {
                let convention = &self.tables.conventions[usize::from(id.0)];
                (convention.rules, convention.applies_to_parts)
            }
            None => (&[][..], false),
        };
        let by_rule = |ty: Type| {
            let class = rules[rules.binary_search_by_key(&ty, |rule| rule.0).ok()?].1;
            Some((ty.bits().div_ceil(self.class_bits(class)), class))
        };
        if let Some((count, class)) = by_rule(ty) {
            return Ok(Passing { count, class, lane_bits: ty.element_bits() });
        }

        let legalized = self.legalize(ty)?;
        let register = legalized.register_type;
        let (each, class) = by_rule(register)
            .filter(|_| applies_to_parts)
            .unwrap_or_else(|| (1, self.class_of(register).expect("a register's type is legal")));
        let count = legalized.register_count.saturating_mul(each);
        let lane_bits = if ty.lanes() == 1 && !ty.is_scalable() {
            let promoted = !register.is_vector() && self.step(ty.element())?.0 == Action::PromoteFloat;
            if promoted { Type::F32.bits() } else { ty.bits() }
        } else if register.lanes() > 1 || register.is_scalable() {
            register.element_bits()
        } else {
            (count / ty.lanes()).saturating_mul(self.class_bits(class))
        };
        Ok(Passing { count, class, lane_bits })
    }

    /// Whether both can pass the type, and put it in the same place.
    pub fn passes_alike(&self, other: &Self, convention: Option<ConventionId>, ty: Type) -> bool {
        self.passing(convention, ty).is_ok_and(|own| other.passing(convention, ty) == Ok(own))
    }
}
