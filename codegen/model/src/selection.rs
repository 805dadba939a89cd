//! What selection over many operations reads: simplifications, patterns, control instructions and frames.

mod frames;
mod instances;
mod meanings;
mod normal;
mod patterns;
mod pools;
mod simplifications;

use std::collections::BTreeSet;

use bumpalo::Bump;
use rustc_hash::FxHashSet;
use tdgen_dsl::{Diagnostic, Records};
use tdgen_runtime::select::tables::{ControlRow, Index, SelectionTables};
use tdgen_runtime::{ClassId, InstId};

use crate::lowering::{Instruction, InstructionId, Lowerings, Rule, Transfer};
use crate::registers::Registers;
use crate::types::Types;
use frames::Frame;
use pools::Pools;
use simplifications::Simplification;

/// The prelude's simplifications, and the description's frames.
#[derive(Clone, Debug, Default)]
pub struct Selection {
    simplifications: Vec<Simplification>,
    frames: Vec<Frame>,
}

impl Selection {
    /// Reads every simplification and frame, going on after an error.
    pub(crate) fn read(
        records: &Records,
        (types, registers, lowerings): (&Types, &Registers, &Lowerings),
        errors: &mut Vec<Diagnostic>,
    ) -> Self {
        let mut selection = Self::default();
        for record in records.derived_from("tdgen.Simplification") {
            if !records.is_bundled(record) {
                let error = record.origin().error("only the prelude declares simplifications");
                errors.push(error.with_help("write a `Lowering`, whose source may have several operations"));
            } else if selects(lowerings) {
                Simplification::read(record)
                    .map_or_else(|error| errors.push(error), |it| selection.simplifications.push(it));
            }
        }
        for record in records.derived_from("tdgen.Frame") {
            Frame::read(record, types, registers)
                .map_or_else(|error| errors.push(error), |it| selection.frames.push(it));
        }
        selection
    }

    /// A rule for each simplification on each choice of types that it is made on. The reverse of an exact one is too.
    pub fn obligations(&self) -> Vec<Rule> {
        self.simplifications.iter().flat_map(instances::rules).collect()
    }

    /// Those of the instructions in question whose semantics gives a pattern.
    pub(crate) fn matched_instructions(
        &self,
        lowerings: &Lowerings,
        is_in_question: impl Fn(InstructionId) -> bool,
    ) -> FxHashSet<InstructionId> {
        let (mut pools, arena) = (Pools::default(), Bump::new());
        let simplifying = self.simplifying(&mut pools, &arena).0;
        patterns::matched_instructions(lowerings, is_in_question, &simplifying, &mut pools)
    }

    /// Tables with only the rewrites, which put semantics in normal form, and then the alternatives.
    fn simplifying<'a>(&self, pools: &mut Pools, arena: &'a Bump) -> (SelectionTables<'a>, Index<'a>) {
        let [rewrites, alternatives] = [false, true].map(|is_alternative| {
            let chosen = self.simplifications.iter().filter(|it| it.is_alternative == is_alternative);
            let patterns = chosen.map(|it| pools.pattern(&it.terms, it.pattern)).collect();
            pools.index(patterns, false, arena)
        });
        let simplifying =
            SelectionTables { rewrites, terms: arena.alloc_slice_copy(&pools.terms.items), ..<_>::default() };
        (simplifying, alternatives)
    }

    /// The tables that the runtime reads.
    pub fn tables<'a>(
        &'a self,
        (types, registers, lowerings): (&Types, &Registers, &Lowerings),
        arena: &'a Bump,
    ) -> SelectionTables<'a> {
        let mut pools = Pools::default();
        let (simplifying, alternatives) = self.simplifying(&mut pools, arena);
        let rewrites = simplifying.rewrites;
        let patterns = if selects(lowerings) { patterns::all(lowerings, &simplifying, &mut pools) } else { Vec::new() };

        let control = |(id, instruction): (usize, &Instruction)| match instruction.transfer {
            Some(Transfer::Control(control)) => Some(ControlRow(InstId(id as u16), control)),
            _ => None,
        };
        let controls: Vec<_> = lowerings.instructions.iter().enumerate().filter_map(control).collect();
        let transfers =
            lowerings.instructions.iter().filter(|it| matches!(it.transfer, Some(Transfer::Move | Transfer::Load)));
        let changed = transfers.flat_map(|it| it.sets.iter().map(|&(id, _)| id).chain(it.clobbers.iter().copied()));
        let meanings = if selects(lowerings) { meanings::all(lowerings) } else { Vec::new() };
        SelectionTables {
            rewrites,
            alternatives,
            patterns: pools.index(patterns, true, arena),
            terms: arena.alloc_slice_copy(&pools.terms.items),
            numbers: arena.alloc_slice_copy(&pools.numbers.items),
            meanings: arena.alloc_slice_copy(&meanings),
            files: arena.alloc_slice_copy(&files(types, registers)),
            flags_of_transfers: changed.fold(0, |set, id| set | 1 << id),
            controls: arena.alloc_slice_copy(&controls),
            frames: arena.alloc_slice_fill_iter(self.frames.iter().map(Frame::row)),
        }
    }
}

/// A description with no instructions has no use for simplifications, which would be most of its code.
fn selects(lowerings: &Lowerings) -> bool {
    !lowerings.instructions.is_empty()
}

/// For each class, the first whose registers start at the same places. That of a fixed register is its home's.
fn files(types: &Types, registers: &Registers) -> Vec<ClassId> {
    let all = (0..types.classes.len() as u16).map(ClassId);
    let starts = |class: ClassId| {
        let wider = all.clone().filter(|&outer| registers.is_subclass(class, outer));
        let home = wider.max_by_key(|&outer| registers.of_class(outer).len()).unwrap_or(class);
        registers.of_class(home).iter().map(|&id| registers.get(id).start.0).collect::<BTreeSet<_>>()
    };
    let starts: Vec<_> = all.clone().map(starts).collect();
    let first_alike = |class: ClassId| {
        let own = &starts[usize::from(class.0)];
        all.clone().find(|other| !own.is_empty() && starts[usize::from(other.0)] == *own).unwrap_or(class)
    };
    all.clone().map(first_alike).collect()
}
