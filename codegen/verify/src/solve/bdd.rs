//! Builds the binary decision diagram of a circuit. Bit counts, which defeat a SAT solver, have small ones.

use std::hash::BuildHasher;

use rustc_hash::{FxBuildHasher, FxHashMap};

use super::circuit::{Cone, Gate, Wire};
use super::{Answer, Budget};

/// Calls of `Diagram::ite` that recurse, for each unit of budget.
const STEPS_PER_UNIT: u64 = 50_000;
/// Keeps a diagram within about a gigabyte, whatever the budget.
const MOST_STEPS: u64 = 20_000_000;
/// `Diagram::ite` recurses once for each input.
const MOST_INPUTS: usize = 1024;

/// Tests an input. Its wires name other decisions, and `clear` is never inverted, which makes the diagram canonical.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Decision {
    input: u32,
    set: Wire,
    clear: Wire,
}

struct Diagram {
    decisions: Vec<Decision>,
    known: FxHashMap<Decision, Wire>,
    /// Recent results of `ite`, by the hash of its arguments.
    recent: Vec<([Wire; 3], Wire)>,
    steps_left: u64,
}

/// Gives the positions of the inputs that are set.
pub(super) fn solve(cone: &Cone, budget: Budget) -> Answer<Vec<usize>> {
    if cone.inputs.len() > MOST_INPUTS {
        return Answer::Unknown;
    }
    let steps_left = budget.0.saturating_mul(STEPS_PER_UNIT).min(MOST_STEPS);
    let mut diagram = Diagram {
        decisions: vec![Decision { input: u32::MAX, set: Wire::FALSE, clear: Wire::FALSE }],
        known: FxHashMap::default(),
        recent: vec![([Wire::FALSE; 3], Wire::FALSE); (steps_left as usize / 8).next_power_of_two()],
        steps_left,
    };
    match diagram.build(cone) {
        None => Answer::Unknown,
        Some(Wire::FALSE) => Answer::Impossible,
        Some(function) => Answer::Satisfied(diagram.satisfy(function)),
    }
}

impl Diagram {
    fn build(&mut self, cone: &Cone) -> Option<Wire> {
        let mut functions = vec![Wire::FALSE];
        let function = |functions: &[Wire], wire: Wire| functions[wire.gate()].invert_if(wire.is_inverted());
        for (gate, input) in cone.gates[1..].iter().zip(0..) {
            let of = |wire| function(&functions, wire);
            functions.push(match *gate {
                Gate::Input => self.decision(input, Wire::TRUE, Wire::FALSE),
                Gate::And(a, b) => self.ite(of(a), of(b), Wire::FALSE)?,
                Gate::Xor(a, b) => self.ite(of(a), !of(b), of(b))?,
                Gate::Mux(select, a, b) => self.ite(of(select), of(a), of(b))?,
            });
        }
        Some(function(&functions, cone.output))
    }

    fn decision(&mut self, input: u32, set: Wire, clear: Wire) -> Wire {
        if set == clear {
            return set;
        }
        let decision = Decision { input, set: set.invert_if(clear.is_inverted()), clear: clear.plain() };
        let plain = self.known.entry(decision).or_insert_with(|| {
            self.decisions.push(decision);
            Wire::new(self.decisions.len() - 1)
        });
        plain.invert_if(clear.is_inverted())
    }

    /// What the function is where `input` is set, and where it is clear.
    fn branches(&self, function: Wire, input: u32) -> [Wire; 2] {
        let decision = self.decisions[function.gate()];
        if decision.input != input {
            return [function; 2];
        }
        [decision.set, decision.clear].map(|branch| branch.invert_if(function.is_inverted()))
    }

    fn ite(&mut self, select: Wire, a: Wire, b: Wire) -> Option<Wire> {
        let (select, a, b) = if select.is_inverted() { (!select, b, a) } else { (select, a, b) };
        let a = if a.plain() == select { Wire::TRUE.invert_if(a.is_inverted()) } else { a };
        let b = if b.plain() == select { Wire::FALSE.invert_if(b.is_inverted()) } else { b };
        if select == Wire::FALSE || a == b {
            return Some(b);
        }
        if a.constant().is_some() && b.constant().is_some() {
            return Some(select.invert_if(b.is_inverted()));
        }
        let key = [select, a.plain(), b.invert_if(a.is_inverted())];
        let slot = FxBuildHasher.hash_one(key) as usize & (self.recent.len() - 1);
        if self.recent[slot].0 != key {
            self.steps_left = self.steps_left.checked_sub(1)?;
            let input = key.iter().map(|wire| self.decisions[wire.gate()].input).min()?;
            let [select, a, b] = key.map(|function| self.branches(function, input));
            let (set, clear) = (self.ite(select[0], a[0], b[0])?, self.ite(select[1], a[1], b[1])?);
            self.recent[slot] = (key, self.decision(input, set, clear));
        }
        Some(self.recent[slot].1.invert_if(a.is_inverted()))
    }

    fn satisfy(&self, mut function: Wire) -> Vec<usize> {
        let mut inputs = Vec::new();
        while function != Wire::TRUE {
            let input = self.decisions[function.gate()].input;
            let [set, clear] = self.branches(function, input);
            function = if clear == Wire::FALSE { set } else { clear };
            inputs.extend((clear == Wire::FALSE).then_some(input as usize));
        }
        inputs
    }
}
