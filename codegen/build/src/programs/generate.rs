//! Makes a table by running the search for each class of feature sets.

use std::collections::BTreeMap;
use std::num::NonZero;
use std::sync::Mutex;
use std::thread;

use bumpalo::Bump;
use tdgen_model::Target;
use tdgen_runtime::condition::Truths;
use tdgen_runtime::isa::tables::LoweringTables;
use tdgen_runtime::lower::{Entry, Findings, Generator, Machine, Probe, Query, TableWriter};
use tdgen_runtime::{Legalizer, Op, TypeTables};

use super::classes::{Asked, ConditionSet, intersection, left_out};
use super::file::{Programs, fingerprint};

/// The table for these feature sets. It uses every processor, and the result does not depend on their number.
pub fn generate(target: &Target, sets: &[Vec<u64>]) -> Result<Programs, String> {
    let arena = Bump::new();
    let tables = Tables::new(target, &arena);
    let asked = Asked::new(target, &tables.types, &tables.lowering);
    let mut work = BTreeMap::<ConditionSet, (Vec<ConditionSet>, Family)>::new();
    for class in asked.classes(target, sets) {
        work.entry(intersection(&class, &asked.of_types)).or_default().0.push(class);
    }

    // Later families have more legal types. They take longest, so they start first.
    let (workers, pending) = (work.len(), Mutex::new(work.values_mut().rev()));
    let next = || pending.lock().expect("no worker panics while it holds the lock").next();
    thread::scope(|scope| {
        for _ in 0..thread::available_parallelism().map_or(1, NonZero::get).min(workers) {
            scope.spawn(|| {
                while let Some((classes, family)) = next() {
                    for class in classes.drain(..) {
                        family.add(&tables, class, u64::MAX);
                    }
                }
            });
        }
    });
    let families = work.into_values().map(|(_, family)| family).collect();
    write(target, asked, families).ok_or_else(|| "the table would pass its limit of 16 MiB: name fewer sets".to_owned())
}

/// The table for as many of these sets, from the first on, as this much work allows.
pub(super) fn generate_within(target: &Target, sets: &[Vec<u64>], mut budget: u64) -> Programs {
    let arena = Bump::new();
    let tables = Tables::new(target, &arena);
    let asked = Asked::new(target, &tables.types, &tables.lowering);
    let mut families = BTreeMap::<ConditionSet, Family>::new();
    for class in asked.classes(target, sets) {
        let family = families.entry(intersection(&class, &asked.of_types)).or_default();
        let Some(work) = family.add(&tables, class, budget) else { break };
        budget -= work;
    }
    write(target, asked, families.into_values().collect()).unwrap_or_else(Programs::none)
}

/// What the searches read.
struct Tables<'a> {
    types: TypeTables<'a>,
    lowering: LoweringTables<'a>,
    /// The operations that get no entries.
    left_out: Vec<Op>,
}

impl<'a> Tables<'a> {
    fn new(target: &'a Target, arena: &'a Bump) -> Self {
        let Target { types, lowerings, .. } = target;
        Self { types: types.tables(arena), lowering: lowerings.tables(types, arena), left_out: left_out(target) }
    }
}

/// Classes that hold every type alike. They have the same queries, and mostly the same entries.
#[derive(Default)]
struct Family {
    /// The queries, each with the outcomes of its searches so far.
    queries: Vec<(Query, Vec<Outcome>)>,
    /// The finished classes.
    classes: Vec<ConditionSet>,
}

/// What one search found. Every class that agrees on the conditions that it consulted would find the same.
struct Outcome {
    consulted: ConditionSet,
    held: ConditionSet,
    entry: Option<Entry>,
}

impl Outcome {
    fn serves(&self, class: &[u64]) -> bool {
        class.iter().zip(&self.consulted).map(|(holds, consulted)| holds & consulted).eq(self.held.iter().copied())
    }
}

impl Family {
    /// Searches for what a class lacks, and gives the work done. It gives up, and leaves the class out, past `budget`.
    fn add(&mut self, tables: &Tables<'_>, class: ConditionSet, budget: u64) -> Option<u64> {
        let Tables { types, lowering, left_out } = tables;
        let truths = Truths(&class);
        let legalizer = Legalizer::new(types, |guard| truths.hold(guard));
        let machine = Machine::new(lowering, &legalizer, truths);
        if self.queries.is_empty() {
            let queries =
                machine.table_queries().into_iter().filter(|query| !left_out.contains(&query.operation().op()));
            self.queries = queries.map(|query| (query, Vec::new())).collect();
        }
        let (generator, mut probe, mut work) = (Generator::default(), Probe::new(machine, &Findings::new(types)), 0);
        for (query, outcomes) in &mut self.queries {
            if outcomes.iter().any(|outcome| outcome.serves(&class)) || !probe.may_answer(*query) {
                continue;
            }
            let (entry, searched) = generator.watched_entry(machine, *query);
            work += searched.work();
            if work > budget {
                return None;
            }
            let consulted: ConditionSet = searched.conditions().collect();
            outcomes.push(Outcome { held: intersection(&class, &consulted), consulted, entry });
        }
        drop(probe);
        self.classes.push(class);
        Some(work)
    }
}

/// Lays the families out as one table, unless it is too large.
fn write(target: &Target, asked: Asked, families: Vec<Family>) -> Option<Programs> {
    let mut classes: Vec<&ConditionSet> = families.iter().flat_map(|family| &family.classes).collect();
    classes.sort();
    let number = |class: &ConditionSet| classes.binary_search(&class).expect("every class is listed") as u32;
    let mut writer = TableWriter::default();
    for family in &families {
        for (query, outcomes) in &family.queries {
            let mut unserved: Vec<&ConditionSet> = family.classes.iter().collect();
            for outcome in outcomes {
                let served: Vec<u32> = unserved.extract_if(.., |class| outcome.serves(class)).map(number).collect();
                if let Some(entry) = outcome.entry.as_ref().filter(|_| !served.is_empty()) {
                    writer.add(query.table_key()?, entry, served);
                }
            }
        }
    }
    let table = writer.finish(classes.len() as u32)?;
    let classes = asked.all.iter().chain(classes.into_iter().flatten()).copied().collect();
    Some(Programs::new(fingerprint(target), classes, table))
}
