//! Which sequences are to be proved.

use bumpalo::Bump;
use fastrand::Rng;
use rustc_hash::FxHashSet;
use tdgen_model::{Target, coverage};
use tdgen_runtime::condition::Truths;
use tdgen_runtime::lower::{Lowerer, Machine, Query};
use tdgen_runtime::{Legalizer, Op, OpShape, ProgramCache, ProgramTable};

use crate::layout::parts_of;

/// How many masks stand for all, on a type that has no matchers.
const MASKS: u64 = 4;

/// Sequences of one description, grouped by the feature set that they are for.
#[derive(Clone)]
pub struct Tasks<'a> {
    pub(super) target: &'a Target,
    pub(super) table: &'a [u8],
    pub(super) groups: Vec<Group>,
}

#[derive(Clone)]
pub(super) struct Group {
    /// Which conditions hold.
    pub truths: Vec<u64>,
    /// The class whose entries are taken from the table. Without one, each task is searched for.
    pub class: Option<u32>,
    pub tasks: Vec<Task>,
}

#[derive(Clone)]
pub(super) struct Task {
    pub query: Query,
    /// The mask of a shuffle that is searched for.
    pub mask: Vec<Option<u32>>,
    /// Its operation and types, as the output gives them.
    pub name: String,
}

impl<'a> Tasks<'a> {
    /// No task yet, for a description with this table.
    pub fn new(target: &'a Target, table: &'a [u8]) -> Self {
        Self { target, table, groups: Vec::new() }
    }

    /// Adds each distinct entry that the table has for these classes, each given with the conditions that hold in it.
    pub fn add_table<'c>(&mut self, classes: impl IntoIterator<Item = (u32, &'c [u64])>) {
        let (target, arena, cache) = (self.target, Bump::new(), ProgramCache::default());
        let (types, lowering) = (target.types.tables(&arena), target.lowerings.tables(&target.types, &arena));
        let (table, mut seen) = (ProgramTable::new(self.table), FxHashSet::default());
        for (class, truths) in classes {
            let legalizer = Legalizer::new(&types, |guard| Truths(truths).hold(guard));
            let machine = Machine::new(&lowering, &legalizer, Truths(truths));
            let lowerer = Lowerer { machine, table: &table, class: Some(class), cache: &cache };
            let mut is_new = |query: &Query| {
                // Equal programs mean different things where the types are held differently.
                let signature = machine.signature(query.operation(), query.ty).ok();
                let types = signature.iter().flat_map(|it| it.operands.iter().chain([&it.result]));
                let held: Vec<_> = types.map(|&ty| (ty, parts_of(machine, ty)[0])).collect();
                let extension = signature.and_then(|it| it.extension);
                lowerer.place_in_table(query).is_some_and(|place| seen.insert((*query, place, held, extension)))
            };
            let queries = machine.table_queries().into_iter().filter(|query| is_new(query));
            let tasks = queries.map(|query| self.task(machine, query, Vec::new())).collect();
            self.groups.push(Group { truths: truths.to_vec(), class: Some(class), tasks });
        }
    }

    /// Adds what a table would hold for a feature set that has none.
    pub fn add_searched(&mut self, features: &[u64]) {
        let arena = Bump::new();
        let machine = self.target.machine(features, &arena);
        let tasks = machine.answerable_queries(&self.target.types.tables(&arena));
        let tasks = tasks.into_iter().map(|query| self.task(machine, query, Vec::new())).collect();
        self.groups.push(Group { truths: self.target.conditions.truths(features), class: None, tasks });
    }

    /// Adds what the guarantees promise under a feature set, beyond all that a table can hold.
    pub fn add_guaranteed(&mut self, features: &[u64]) {
        let arena = Bump::new();
        let machine = self.target.machine(features, &arena);
        let guarantees = self.target.lowerings.guarantees.iter().filter(|it| machine.truths.hold(it.when));
        let mut seen: FxHashSet<Query> = machine.table_queries().into_iter().collect();
        let mut calls = Vec::new();
        for (operation, ty) in guarantees.flat_map(coverage::promised) {
            if operation.op() == Op::Shuffle && seen.insert(Query::plain(operation, ty)) {
                calls.extend((0..MASKS).map(|kind| (operation, ty, mask(ty.lanes(), kind))));
            } else if machine.signature(operation, ty).is_ok() && seen.insert(Query::plain(operation, ty)) {
                calls.push((operation, ty, Vec::new()));
            }
        }
        let task = |(operation, ty, mask)| self.task(machine, Query::plain(operation, ty), mask);
        let tasks = calls.into_iter().map(task).collect();
        self.groups.push(Group { truths: self.target.conditions.truths(features), class: None, tasks });
    }

    /// Keeps the tasks whose name passes a test. A name starts with the operation and its type: `add v4i32`.
    pub fn retain(&mut self, mut is_wanted: impl FnMut(&str) -> bool) {
        self.groups.iter_mut().for_each(|group| group.tasks.retain(|task| is_wanted(&task.name)));
    }

    /// How many there are. One task may have many templates or matchers.
    pub fn count(&self) -> usize {
        self.groups.iter().map(|group| group.tasks.len()).sum()
    }

    fn task(&self, machine: Machine<'_>, query: Query, mask: Vec<Option<u32>>) -> Task {
        let operation = query.operation();
        let mut name = format!("{} {}", self.target.lowerings.name_of(operation.op()), query.ty);
        if let Ok(signature) = machine.signature(operation, query.ty)
            && operation.op().shape() == OpShape::Conversion
        {
            name += &format!(" to {}", signature.written_result);
        }
        name.extend(operation.fixed_lane().map(|lane| format!(", lane {lane}")));
        name.extend(operation.is_in_flag().then_some(", in a flag"));
        name.extend((operation == operation.in_lanes()).then_some(", in lanes"));
        let kind = if query.has_splats() { "splat" } else { "constant" };
        name.extend((0..8).filter(|&at| query.is_constant(at)).map(|at| format!(", operand {at} a {kind}")));
        if !mask.is_empty() {
            let lanes: Vec<_> = mask.iter().map(|lane| lane.map_or("?".to_owned(), |lane| lane.to_string())).collect();
            name += &format!(", mask {}", lanes.join(","));
        }
        Task { query, mask, name }
    }
}

/// A splat, a blend, a permutation of one source, or any lanes of two.
fn mask(lanes: u32, kind: u64) -> Vec<Option<u32>> {
    let mut rng = Rng::with_seed(kind);
    let lane = |at: u32| match kind {
        0 => lanes - 1,
        1 => at + lanes * rng.u32(..2),
        2 => rng.u32(..lanes),
        _ => rng.u32(..2 * lanes),
    };
    (0..lanes).map(lane).map(Some).collect()
}
