//! Plans found under one feature set, kept for every other set that has what they rely on.

use alloc::rc::Rc;
use alloc::vec;
use alloc::vec::Vec;
use core::cell::RefCell;

use crate::TypeTables;
use crate::condition::ConditionId;
use crate::legalize::TypeGroups;
use crate::lower::ir::interner::Interner;
use crate::lower::ir::key::Key;
use crate::lower::ir::machine::Machine;
use crate::lower::ir::plan::Plan;

/// What the probes of one target share. A clone is the same store.
#[derive(Clone)]
pub struct Findings(Rc<RefCell<Store>>);

struct Store {
    /// Each condition of the type records, with the types that it bears on.
    guards: Vec<(ConditionId, TypeGroups)>,
    /// For each probe, which of those hold.
    probes: Vec<Vec<bool>>,
    keys: Interner<Rc<Key>>,
    /// For each key, its plans and the probes that found them.
    plans: Vec<Vec<(usize, Rc<Plan>)>>,
}

impl Findings {
    pub fn new(types: &TypeTables<'_>) -> Self {
        let mut guards: Vec<_> = types.guards.iter().map(|&condition| (condition, TypeGroups::default())).collect();
        let mut note = |guard: u16, ty| guards[usize::from(guard)].1 |= TypeGroups::of(ty);
        types.legal.iter().for_each(|entry| note(entry.guard, entry.ty));
        types.preferences.iter().for_each(|entry| note(entry.guard, entry.ty));
        types.booleans.iter().for_each(|entry| note(entry.guard, entry.ty));
        Self(Rc::new(RefCell::new(Store { guards, probes: Vec::new(), keys: Interner::default(), plans: Vec::new() })))
    }

    pub(super) fn join(&self, machine: Machine<'_>) -> Share {
        let store = &mut *self.0.borrow_mut();
        store.probes.push(store.guards.iter().map(|&(condition, _)| machine.holds(condition)).collect());
        Share { findings: self.clone(), probe: store.probes.len() - 1, differences: Vec::new(), positions: Vec::new() }
    }
}

/// One probe's access to the findings.
pub(super) struct Share {
    findings: Findings,
    probe: usize,
    /// For each probe, the types that it may declare otherwise than this one.
    differences: Vec<TypeGroups>,
    /// For each of this probe's entries, its key's position in the store.
    positions: Vec<usize>,
}

impl Share {
    /// A plan for a new entry, if another probe has found one that holds here.
    pub(super) fn adopt(&mut self, machine: Machine<'_>, entry: usize, key: &Rc<Key>) -> Option<Rc<Plan>> {
        let store = &mut *self.findings.0.borrow_mut();
        let position = store.keys.intern(key.clone()) as usize;
        debug_assert_eq!(entry, self.positions.len());
        self.positions.push(position);
        if position == store.plans.len() {
            store.plans.push(vec![]);
        }

        while let Some(other) = store.probes.get(self.differences.len()) {
            let differing = store.guards.iter().zip(other).zip(&store.probes[self.probe]).filter(|((_, a), b)| a != b);
            self.differences.push(differing.fold(TypeGroups::default(), |all, (((_, types), _), _)| all | *types));
        }
        let holds = |(finder, plan): &&(usize, Rc<Plan>)| {
            !plan.reliance.types.meets(self.differences[*finder])
                && plan.reliance.conditions.items().iter().all(|&condition| machine.holds(condition))
        };
        store.plans[position].iter().find(holds).map(|(_, plan)| plan.clone())
    }

    /// Offers an entry's plan to the other probes.
    pub(super) fn publish(&self, entry: usize, plan: Rc<Plan>) {
        self.findings.0.borrow_mut().plans[self.positions[entry]].push((self.probe, plan));
    }
}
