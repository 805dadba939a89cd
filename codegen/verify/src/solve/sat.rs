//! Hands a circuit to a SAT solver.

use batsat::{Callbacks, ClauseKind, Lit, SolverInterface, SolverOpts, lbool};

use super::circuit::{Cone, Gate, Wire};
use super::{Answer, Budget};

/// Conflicts for each unit of budget, on a circuit of no more than `SMALL_CIRCUIT` gates. A larger one gets fewer.
const CONFLICTS_PER_UNIT: u64 = 600;
const SMALL_CIRCUIT: u64 = 8000;

/// Stops the solver after a number of conflicts.
struct Countdown(u64);

impl Callbacks for Countdown {
    fn on_new_clause(&mut self, _: &[Lit], kind: ClauseKind) {
        self.0 = self.0.saturating_sub(matches!(kind, ClauseKind::Learnt).into());
    }

    fn stop(&self) -> bool {
        self.0 == 0
    }
}

/// Keeps what it has learnt from one call to the next.
pub(super) struct Sat {
    solver: batsat::Solver<Countdown>,
    inputs: Vec<Lit>,
    gates: u64,
}

impl Sat {
    pub(super) fn new(cone: &Cone) -> Self {
        let mut solver = batsat::Solver::new(SolverOpts::default(), Countdown(0));
        let outputs: Vec<_> = cone.gates.iter().map(|_| Lit::new(solver.new_var_default(), true)).collect();
        let literal = |wire: Wire| outputs[wire.gate()] ^ wire.is_inverted();
        let mut buffer = Vec::new();
        let mut add = |clauses: &[&[Wire]]| {
            for clause in clauses {
                buffer.clear();
                buffer.extend(clause.iter().copied().map(literal));
                solver.add_clause_reuse(&mut buffer);
            }
        };
        add(&[&[Wire::TRUE], &[cone.output]]);
        for (out, gate) in (0..).map(Wire::new).zip(&cone.gates) {
            match *gate {
                Gate::Input => {}
                Gate::And(a, b) => add(&[&[!out, a], &[!out, b], &[out, !a, !b]]),
                Gate::Xor(a, b) => add(&[&[!out, a, b], &[!out, !a, !b], &[out, !a, b], &[out, a, !b]]),
                Gate::Mux(select, a, b) => {
                    add(&[&[!out, !select, a], &[out, !select, !a], &[!out, select, b], &[out, select, !b]]);
                    // These follow from the others, but propagate before `select` is known.
                    add(&[&[!out, a, b], &[out, !a, !b]]);
                }
            }
        }
        Self { solver, inputs: outputs[1..=cone.inputs.len()].to_vec(), gates: cone.gates.len() as u64 }
    }

    /// Gives the positions of the inputs that are set.
    pub(super) fn solve(&mut self, budget: Budget) -> Answer<Vec<usize>> {
        self.solver.cb_mut().0 = budget.0 * CONFLICTS_PER_UNIT * SMALL_CIRCUIT / self.gates.max(SMALL_CIRCUIT);
        let result = self.solver.solve_limited(&[]);
        if result == lbool::TRUE {
            let is_set = |&input: &usize| self.solver.value_lit(self.inputs[input]) == lbool::TRUE;
            Answer::Satisfied((0..self.inputs.len()).filter(is_set).collect())
        } else if result == lbool::FALSE {
            Answer::Impossible
        } else {
            Answer::Unknown
        }
    }
}
