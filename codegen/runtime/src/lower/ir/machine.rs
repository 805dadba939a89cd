//! A target's lowering tables under one feature set.

use alloc::vec;
use alloc::vec::Vec;
use core::cell::Cell;
use core::fmt;

use crate::abi::Linkage;
use crate::condition::{ConditionId, Truths};
use crate::isa::tables::{IntrinsicRow, LoweringTables, SlotRow, Term};
use crate::lower::api::error::{LowerError, LowerErrorKind};
use crate::parts::Layout;
use crate::{Legalizer, Op, Type, TypeError};

/// All that a search may read.
#[derive(Clone, Copy)]
pub struct Machine<'a> {
    pub tables: &'a LoweringTables<'a>,
    pub legalizer: &'a Legalizer<'a>,
    pub truths: Truths<'a>,
    /// The platform. No search reads it, so all platforms share one table.
    pub linkage: &'a Linkage<'a>,
    /// Where to note what the search reads and how long it works, for a table.
    pub(crate) consulted: Option<&'a Consulted>,
}

/// The conditions that some searches asked about, and how much work they did.
///
/// Any feature set that agrees on those conditions, and on the conditions of types, leads to the same result.
#[derive(Clone, Debug)]
pub struct Consulted {
    conditions: Vec<Cell<u64>>,
    work: Cell<u64>,
}

impl Consulted {
    pub(crate) fn new(truths: Truths<'_>) -> Self {
        Self { conditions: vec![Cell::new(0); truths.0.len()], work: Cell::new(0) }
    }

    /// A bit for each condition.
    pub fn conditions(&self) -> impl Iterator<Item = u64> {
        self.conditions.iter().map(Cell::get)
    }

    /// How many inner operations were asked for, which is the same on every host.
    pub fn work(&self) -> u64 {
        self.work.get()
    }
}

impl<'a> Machine<'a> {
    #[inline]
    pub fn new(tables: &'a LoweringTables<'a>, legalizer: &'a Legalizer<'a>, truths: Truths<'a>) -> Self {
        Self { tables, legalizer, truths, linkage: &Linkage::NONE, consulted: None }
    }

    /// The same machine on a platform.
    #[inline]
    pub fn linked(self, linkage: &'a Linkage<'a>) -> Self {
        Self { linkage, ..self }
    }

    /// Whether a load puts the byte at the lowest address highest.
    pub fn loads_big_endian(self) -> bool {
        self.tables.transfers.is_big_endian || self.linkage.is_big_endian
    }

    pub(crate) fn holds(self, condition: ConditionId) -> bool {
        if let Some(consulted) = self.consulted {
            consulted.conditions[usize::from(condition.0 / 64)].update(|word| word | 1 << (condition.0 % 64));
        }
        self.truths.hold(condition)
    }

    /// Counts the conditions of another search as consulted, since its result is being used.
    pub(crate) fn consult_like(self, other: &[u64]) {
        let own = self.consulted.iter().flat_map(|consulted| &consulted.conditions);
        own.zip(other).for_each(|(own, other)| own.update(|word| word | other));
    }

    pub(crate) fn count_work(self, amount: u64) {
        if let Some(consulted) = self.consulted {
            consulted.work.update(|work| work + amount);
        }
    }

    /// The width of the widest vector that an instruction gives, or zero if none gives a vector.
    pub(crate) fn widest_vector_result(self) -> u32 {
        self.tables.vector_results.iter().find(|&&(_, when)| self.holds(when)).map_or(0, |&(bits, _)| bits)
    }

    pub(crate) fn intrinsic(self, op: Op) -> Option<&'a IntrinsicRow<'a>> {
        if let Op::Intrinsic(id) = op { self.tables.intrinsics.get(usize::from(id.0)) } else { None }
    }

    /// The operands of an intrinsic, or none for any other operation.
    pub(crate) fn intrinsic_operands(self, op: Op) -> &'a [SlotRow<'a>] {
        self.intrinsic(op).map_or(&[], |row| row.operands.of(self.tables.slots))
    }

    /// The terms of a derived operation's definition.
    pub(crate) fn definition(self, op: Op) -> Option<&'a [Term]> {
        self.tables.definitions.get(op.derived_position()?).copied()
    }

    pub(crate) fn name(self, op: Op) -> &'a str {
        self.intrinsic(op).map_or(op.name(), |row| row.name)
    }

    pub(crate) fn error(self, kind: LowerErrorKind, op: Op, ty: Type, reason: impl fmt::Display) -> LowerError {
        LowerError::new(kind, self.name(op), ty, reason)
    }

    /// The type that holds a comparison of `ty`, and how its lanes extend the truth unless they are `i1`.
    pub(crate) fn condition_form(self, ty: Type) -> Result<(Type, Option<Op>), TypeError> {
        // A type that is not named follows the registers that it ends in, where it is compared.
        let decider =
            if self.legalizer.booleans(ty).is_some() { ty } else { Layout::new(self.legalizer, ty)?.register.ty };
        let extension = self.legalizer.booleans(decider).filter(|_| decider.element_bits() > 1);
        let Some(extension) = extension else { return Ok((ty.with_element(Type::I1), None)) };
        let lane = if decider.is_vector() {
            decider.as_int()
        } else {
            // The whole of one register: more would be wasted, and less would leave its upper bits unknown.
            Layout::new(self.legalizer, decider.as_int())?.register.ty
        };
        Ok((ty.with_element(lane), Some(extension)))
    }
}
