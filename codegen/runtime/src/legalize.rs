//! The type legalizer: how any type fits the registers of one feature set.

mod answers;
mod grid;
mod groups;
mod legal_set;
mod passing;
mod rules;
mod tables;
#[cfg(test)]
mod tests;

use core::fmt;

pub use answers::{Action, Legalization, Step, TypeError};
use grid::Grid;
pub use groups::TypeGroups;
use legal_set::LegalSet;
pub use passing::Passing;
use rules::Rules;
use tables::Guards;
pub use tables::{ClassKind, Convention, Declared, MAX_GUARDS, Preference, TypeTables};

use crate::condition::ConditionId;
use crate::{ClassId, Op, Type};

/// Answers questions about types under one feature set, without allocating.
#[derive(Clone)]
pub struct Legalizer<'a> {
    tables: &'a TypeTables<'a>,
    rules: Rules<'a>,
    answers: Grid,
    /// The class of each common type that is legal.
    classes: [Option<ClassId>; Type::SLOTS],
}

impl<'a> Legalizer<'a> {
    /// The legalizer for a feature set under which these conditions hold.
    #[inline]
    pub fn new(tables: &'a TypeTables<'a>, holds: impl FnMut(ConditionId) -> bool) -> Self {
        let legal = LegalSet::new(tables.legal, Guards::new(tables, holds));
        let mut classes = [None; Type::SLOTS];
        for entry in tables.legal {
            if entry.ty.slot() < Type::SLOTS && legal.guards.hold(entry.guard) {
                classes[entry.ty.slot()] = Some(entry.value);
            }
        }
        Self { tables, rules: Rules::new(legal, tables.preferences), answers: Grid::new(), classes }
    }

    /// A type's first step, and the registers that it is passed in.
    #[inline]
    pub fn legalize(&self, ty: Type) -> Result<Legalization, TypeError> {
        self.answers.get(ty).map_or_else(|| self.work_out(ty), Ok)
    }

    #[inline(never)]
    fn work_out(&self, ty: Type) -> Result<Legalization, TypeError> {
        self.rules.legalize(ty).inspect(|&answer| self.answers.remember(ty, answer))
    }

    /// A type's first step and the type that it gives, even if a later step fails. A legal type gives itself.
    #[inline]
    pub fn step(&self, ty: Type) -> Result<(Action, Type), TypeError> {
        self.answers.get(ty).map_or_else(|| self.rules.step(ty), |answer| Ok((answer.action, answer.next)))
    }

    /// Each step from a type to a legal one.
    pub fn steps(&self, ty: Type) -> Steps<'_> {
        Steps { legalizer: self, at: Some((ty, 1)) }
    }

    /// Whether a register class holds the type as it is.
    #[inline]
    pub fn is_legal(&self, ty: Type) -> bool {
        self.class_of(ty).is_some()
    }

    /// The register class of a legal type.
    #[inline]
    pub fn class_of(&self, ty: Type) -> Option<ClassId> {
        let slot = ty.slot();
        if slot < Type::SLOTS { self.classes[slot] } else { self.rules.legal.guards.find(self.tables.legal, ty) }
    }

    /// The width of a register class.
    pub fn class_bits(&self, class: ClassId) -> u32 {
        self.tables.class_bits[usize::from(class.0)]
    }

    /// How a register class holds vectors.
    #[inline]
    pub fn class_kind(&self, class: ClassId) -> ClassKind {
        self.tables.class_kinds.get(usize::from(class.0)).copied().unwrap_or_default()
    }

    /// Each legal type once, in the order of [`Type`].
    pub fn legal_types(&self) -> impl Iterator<Item = Type> + Clone + '_ {
        let declarations = self.tables.legal.chunk_by(|a, b| a.ty == b.ty);
        declarations.map(|alike| alike[0].ty).filter(|&ty| self.is_legal(ty))
    }

    /// How a register holds a comparison of this type, where a `Booleans` says: `Op::SExt` or `Op::ZExt`.
    pub fn booleans(&self, ty: Type) -> Option<Op> {
        self.rules.legal.guards.find(self.tables.booleans, ty)
    }
}

impl fmt::Debug for Legalizer<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_set().entries(self.legal_types()).finish()
    }
}

/// The steps from a type to a legal one: none for a legal type, and ending in an error if no register can hold it.
#[derive(Clone, Debug)]
pub struct Steps<'a> {
    legalizer: &'a Legalizer<'a>,
    at: Option<(Type, u32)>,
}

impl Iterator for Steps<'_> {
    type Item = Result<Step, TypeError>;

    fn next(&mut self) -> Option<Self::Item> {
        let (ty, count) = self.at.take()?;
        let (action, next) = match self.legalizer.step(ty) {
            Ok(step) => step,
            Err(error) => return Some(Err(error)),
        };
        let count = match action {
            Action::Legal => return None,
            Action::ExpandInteger | Action::SplitVector => count * 2,
            Action::ScalarizeVector => count * ty.lanes(),
            _ => count,
        };
        self.at = Some((next, count));
        Some(Ok(Step { action, next, count }))
    }
}

impl core::iter::FusedIterator for Steps<'_> {}
