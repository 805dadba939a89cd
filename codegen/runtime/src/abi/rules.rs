//! Which rules of a convention apply to a value, and what they say of it alone.

use super::linkage::Linkage;
use super::prototype::{Extension, Parameter};
use super::tables::{Fill, Role, Rule, SignatureRules, Types, Way};
use crate::condition::Truths;
use crate::{ClassId, ConventionId, Legalizer, Passing, Type, TypeError};

/// Answers questions about calls, under one feature set and platform.
#[derive(Clone, Copy)]
#[allow(missing_docs)]
pub struct Abi<'a> {
    pub linkage: &'a Linkage<'a>,
    pub legalizer: &'a Legalizer<'a>,
    pub truths: Truths<'a>,
}

/// The bits that C gives a value in memory.
pub(super) fn stored_bits(ty: Type) -> u32 {
    match ty.bits() {
        bits @ 129.. if !ty.is_vector() => bits.next_multiple_of(64),
        bits => bits.next_power_of_two().max(8),
    }
}

impl Types {
    fn has(self, ty: Type) -> bool {
        let (is_kind, least, most) = match self {
            Self::Just(own) => return own == ty,
            Self::Integers(least, most) => (ty.is_int() && !ty.is_vector(), least, most),
            Self::Floats(least, most) => (ty.is_float() && !ty.is_vector(), least, most),
            Self::Vectors(least, most) => (ty.is_vector() && !ty.is_scalable(), least, most),
            Self::OddVectors(least, most) => (!ty.lanes().is_power_of_two() && !ty.is_scalable(), least, most),
        };
        is_kind && (least..=most).contains(&stored_bits(ty))
    }
}

/// What the rules are asked to place.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Kind {
    Whole,
    Part,
    Address,
}

impl Rule<'_> {
    /// No part is taken apart again, and no address is passed by reference, so placing a value ends.
    fn is_for(&self, kind: Kind) -> bool {
        match self.way {
            _ if self.only_parts && kind != Kind::Part => false,
            Way::InParts(_) => kind == Kind::Whole,
            Way::ByReference => kind != Kind::Address,
            Way::InRegisters(_) | Way::OnStack(..) => true,
        }
    }

    /// How a value that this rule places is extended.
    pub(super) fn extension(&self, Parameter { ty, is_signed }: Parameter) -> Extension {
        let bits = if ty == Type::I1 { self.extend_to.max(8) } else { self.extend_to };
        match self.fill {
            _ if ty.is_vector() || bits <= ty.bits() => Extension::None,
            Fill::Ones => Extension::Ones(bits),
            _ if ty.is_float() => Extension::None,
            _ if ty == Type::I1 => Extension::Zero(bits),
            Fill::BySignedness if !is_signed => Extension::Zero(bits),
            Fill::BySignedness | Fill::Sign => Extension::Sign(bits),
        }
    }
}

impl<'a> Abi<'a> {
    /// The platform's C convention, if there is a platform and the features allow one of its conventions.
    pub fn c_convention(self) -> Option<ConventionId> {
        self.linkage.platform?.conventions.iter().copied().find(|&id| self.legalizer.has_convention(id))
    }

    /// A convention's rules for whole signatures, if it has any.
    pub fn signature_rules(self, convention: ConventionId) -> Option<&'a SignatureRules<'a>> {
        self.linkage.tables.conventions.get(usize::from(convention.0))?.as_ref()
    }

    /// Those of the rules that apply to a value, in order.
    pub(super) fn applying(
        self,
        rules: &'a [Rule<'a>],
        ty: Type,
        role: Role,
        kind: Kind,
    ) -> impl Iterator<Item = &'a Rule<'a>> {
        rules.iter().filter(move |rule| {
            rule.roles & role as u8 != 0
                && rule.is_for(kind)
                && rule.types.iter().any(|types| types.has(ty))
                && self.truths.hold(rule.when)
        })
    }

    /// How a first argument is extended. With no convention, it is as in the first that the features allow.
    pub fn extension(self, convention: Option<ConventionId>, parameter: Parameter) -> Extension {
        let all = (0..self.linkage.tables.conventions.len()).map(|id| ConventionId(id as u16));
        let mut allowed = convention.into_iter().chain(all.filter(|&id| self.legalizer.has_convention(id)));
        let rules = allowed.find_map(|id| self.signature_rules(id));
        let rule =
            rules.and_then(|rules| self.applying(rules.arguments, parameter.ty, Role::Fixed, Kind::Whole).next());
        rule.map_or(Extension::None, |rule| rule.extension(parameter))
    }

    /// The registers that one value travels in, as long as registers are free.
    pub fn passing(self, convention: Option<ConventionId>, ty: Type) -> Result<Passing<ClassId>, TypeError> {
        let allowed = convention.filter(|&id| self.legalizer.has_convention(id));
        match allowed.and_then(|id| self.signature_rules(id)).and_then(|rules| self.by_rules(rules, ty, Kind::Whole)) {
            Some(passing) => passing,
            None => self.legalizer.passing(convention, ty),
        }
    }

    /// Whether both can pass the type, and put it in the same place.
    pub fn passes_alike(self, other: Self, convention: Option<ConventionId>, ty: Type) -> bool {
        self.passing(convention, ty).is_ok_and(|own| other.passing(convention, ty) == Ok(own))
    }

    fn by_rules(
        self,
        rules: &'a SignatureRules<'a>,
        ty: Type,
        kind: Kind,
    ) -> Option<Result<Passing<ClassId>, TypeError>> {
        let (address, address_class) = rules.address;
        let rule = self.applying(rules.arguments, ty, Role::Fixed, kind).next()?;
        let direct = |count, class| Passing::new(count, class, ty.element_bits());
        Some(Ok(match rule.way {
            Way::InRegisters(registers) => direct(stored_bits(ty).div_ceil(registers.bits), registers.class),
            Way::OnStack(..) => direct(0, address_class),
            Way::ByReference => {
                let of_address = self.by_rules(rules, address, Kind::Address)?.ok()?;
                Passing { by_reference: true, ..direct(of_address.count, of_address.class) }
            }
            Way::InParts(_) => {
                let (count, part) = match self.legalizer.passed_as(ty) {
                    Ok(parts) => parts,
                    Err(error) => return Some(Err(error)),
                };
                let each = self.by_rules(rules, part, Kind::Part)?.ok()?;
                let lane_bits = match part.is_vector() {
                    true => part.element_bits(),
                    false => (count / ty.lanes()).saturating_mul(self.legalizer.class_bits(each.class)),
                };
                Passing { count: count.saturating_mul(each.count), lane_bits, ..each }
            }
        }))
    }
}
