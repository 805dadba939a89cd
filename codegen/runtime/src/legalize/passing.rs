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
    /// How many registers. It is zero for a value that is always on the stack.
    pub count: u32,
    /// Their class, or that of an address if there are none.
    pub class: C,
    /// The bits from the start of one lane to the next, or the width of a scalar's own representation.
    pub lane_bits: u32,
    /// Whether they hold only the address of a copy in memory.
    pub by_reference: bool,
}

impl<C> Passing<C> {
    pub(crate) fn new(count: u32, class: C, lane_bits: u32) -> Self {
        Self { count, class, lane_bits, by_reference: false }
    }

    #[doc(hidden)]
    pub fn map_class<D>(self, convert: impl FnOnce(C) -> D) -> Passing<D> {
        Passing {
            count: self.count,
            class: convert(self.class),
            lane_bits: self.lane_bits,
            by_reference: self.by_reference,
        }
    }
}

impl Legalizer<'_> {
    /// Whether the features allow this convention.
    pub fn has_convention(&self, convention: ConventionId) -> bool {
        self.rules.legal.guards.hold(self.tables.conventions[usize::from(convention.0)].guard)
    }

    /// The number and the type of the registers that LLVM passes a value in. They are those that it legalizes to,
    /// unless a `PassedAs` names it.
    pub fn passed_as(&self, ty: Type) -> Result<(u32, Type), TypeError> {
        let like = self.rules.legal.guards.find(self.tables.passed_as, ty).unwrap_or(ty);
        let legalized = self.legalize(like)?;
        Ok((legalized.register_count.saturating_mul(ty.lanes().div_ceil(like.lanes())), legalized.register_type))
    }

    /// The registers that a value travels in: by the `PassIn` rules of a convention, or else as LLVM passes it.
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
            return Ok(Passing::new(count, class, ty.element_bits()));
        }

        let (count, register) = self.passed_as(ty)?;
        let (each, class) = by_rule(register)
            .filter(|_| applies_to_parts)
            .unwrap_or_else(|| (1, self.class_of(register).expect("a register's type is legal")));
        let count = count.saturating_mul(each);
        let lane_bits = if ty.lanes() == 1 && !ty.is_scalable() {
            let promoted = !register.is_vector() && self.step(ty.element())?.0 == Action::PromoteFloat;
            if promoted { Type::F32.bits() } else { ty.bits() }
        } else if register.lanes() > 1 || register.is_scalable() {
            register.element_bits()
        } else {
            (count / ty.lanes()).saturating_mul(self.class_bits(class))
        };
        let most = self.rules.legal.guards.find(self.tables.most_parts, register);
        if convention.is_none() && most.is_some_and(|most| count > most) {
            let of_address = self.class_of(self.legalize(Type::I8)?.register_type).expect("a register's type is legal");
            return Ok(Passing { by_reference: true, ..Passing::new(1, of_address, ty.element_bits()) });
        }
        Ok(Passing::new(count, class, lane_bits))
    }
}
