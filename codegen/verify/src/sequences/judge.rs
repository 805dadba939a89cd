//! Judges each sequence of some tasks.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::sync::{Arc, Mutex, OnceLock, PoisonError};

use bumpalo::Bump;
use rustc_hash::{FxHashMap, FxHashSet};
use tdgen_model::lowering::Lowerings;
use tdgen_runtime::condition::Truths;
use tdgen_runtime::lower::inspect::Stored;
use tdgen_runtime::lower::{Lowerer, Machine};
use tdgen_runtime::{Legalizer, Op, Operation, ProgramCache, ProgramTable};

use super::guards;
use super::matchers::Shuffles;
use super::operations::Call;
use super::registers::Malformed;
use super::tasks::{Task, Tasks};
use crate::eval::Run;
use crate::obligation::{Domain, Failure, Obligation};
use crate::program::{Program, StepKind};
use crate::search::Searcher;
use crate::solve::Answer;
use crate::{Level, Prover, Value, parallel};

/// What kind of sequence a finding is about.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    /// A table's program for operands in registers.
    Program,
    /// A table's program for all constants that meet a guard.
    Template,
    /// A table's program for some masks.
    Matcher,
    /// A sequence that is in no table.
    Searched,
}

/// What is known of a sequence.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Outcome {
    /// It is right on every input.
    Proved,
    /// It is right on edge and random inputs, and the budget ran out before a proof was found.
    Tested,
    /// It is wrong, in this way.
    Refuted(String),
}

impl Outcome {
    /// `proved`, `tested` or `refuted`.
    pub fn name(&self) -> &'static str {
        match self {
            Self::Proved => "proved",
            Self::Tested => "tested",
            Self::Refuted(_) => "refuted",
        }
    }

    fn worst(outcomes: impl Iterator<Item = Self>) -> Self {
        let mut worst = Self::Proved;
        for outcome in outcomes.filter(|outcome| *outcome != Self::Proved) {
            worst = outcome;
            if worst != Self::Tested {
                break;
            }
        }
        worst
    }
}

/// The verdict on one distinct sequence.
#[derive(Clone, Debug)]
pub struct Finding {
    /// Its operation and types.
    pub name: String,
    /// What kind of sequence it is.
    pub kind: Kind,
    /// The first class of the table that has it.
    pub class: Option<u32>,
    /// Whether it gives only what its operation allows.
    pub outcome: Outcome,
    /// Whether it makes up no NaN, if that was asked and its operation may give any NaN.
    pub payloads: Option<Outcome>,
}

type Verdicts = (Outcome, Option<Outcome>);

/// What must hold of one sequence.
struct Claims {
    obligations: Vec<Obligation>,
    /// A template's guard.
    guard: Option<Program>,
    /// The position of its constant, if that is just one number.
    number: Option<usize>,
}

/// Proves sequences.
pub struct Checker {
    prover: Prover,
    checks_payloads: bool,
    level: Level,
    /// By the hash of a sequence's obligations.
    known: Mutex<FxHashMap<u64, Arc<OnceLock<Verdicts>>>>,
}

impl Checker {
    /// A checker that allows `budget` times the usual work on each sequence.
    pub fn new(budget: u32) -> Self {
        Self {
            prover: Prover::default().budget(budget).hasty(),
            checks_payloads: false,
            level: Level::Steps,
            known: Mutex::default(),
        }
    }

    /// Also proves that each NaN result has the default payload, or that of an operand.
    pub fn with_payloads(self, checks_payloads: bool) -> Self {
        Self { checks_payloads, ..self }
    }

    /// Takes the sequences that this kind of builder is given. For a machine builder, it leaves out templates and
    /// matchers, whose instructions depend on the very constant or mask.
    pub fn at_level(self, level: Level) -> Self {
        Self { level, ..self }
    }

    /// The finding for each distinct sequence, on all cores. `done` is told of each task as it ends.
    pub fn findings(&self, tasks: &Tasks<'_>, done: impl Fn() + Sync) -> Vec<Finding> {
        let (target, arena, table) = (tasks.target, Bump::new(), ProgramTable::new(tasks.table));
        let (types, lowering) = (target.types.tables(&arena), target.lowerings.tables(&target.types, &arena));
        let (mut seen, mut findings) = (FxHashSet::default(), Vec::new());
        for group in &tasks.groups {
            let (truths, cache) = (Truths(&group.truths), ProgramCache::default());
            let legalizer = Legalizer::new(&types, |guard| truths.hold(guard));
            let found = parallel::map(&group.tasks, |searcher, task| {
                let machine = Machine::new(&lowering, &legalizer, truths);
                let lowerer = Lowerer { machine, table: &table, class: group.class, cache: &cache };
                let found = self.task(&target.lowerings, &lowerer, task, searcher);
                done();
                found
            });
            findings.extend(found.into_iter().flatten().filter(|(hash, _)| seen.insert(*hash)).map(|(_, it)| it));
        }
        findings
    }

    fn task(
        &self,
        lowerings: &Lowerings,
        lowerer: &Lowerer<'_>,
        task: &Task,
        searcher: &mut Searcher,
    ) -> Vec<(u64, Finding)> {
        let is_intrinsic = matches!(task.query.operation().op(), Op::Intrinsic(_));
        let finding = |(kind, claims): (Kind, Result<Claims, Malformed>)| {
            let mut hasher = DefaultHasher::new();
            (&task.name, claims.as_ref().map(|claims| &claims.obligations)).hash(&mut hasher);
            let shared =
                self.known.lock().unwrap_or_else(PoisonError::into_inner).entry(hasher.finish()).or_default().clone();
            let verdicts = shared.get_or_init(|| match claims {
                Ok(claims) => self.verdicts(&claims, self.checks_payloads && !is_intrinsic, searcher),
                Err(reason) => (Outcome::Refuted(reason), None),
            });
            let (class, (outcome, payloads)) = (lowerer.class, verdicts.clone());
            let kind = if class.is_some() { kind } else { Kind::Searched };
            (hasher.finish(), Finding { name: task.name.clone(), kind, class, outcome, payloads })
        };
        claims(lowerings, lowerer, self.level, task).into_iter().map(finding).collect()
    }

    fn verdicts(&self, claims: &Claims, checks_payloads: bool, searcher: &mut Searcher) -> Verdicts {
        let refines = |obligation| {
            let at_once = match &claims.guard {
                Some(guard) => guards::at_once(&self.prover, obligation, guard, searcher),
                None => self.prover.judge(obligation, searcher),
            };
            let answer = at_once.or_else(|| match claims.guard.as_ref().zip(claims.number) {
                Some((guard, position)) => guards::by_constants(&self.prover, obligation, guard, position),
                None => Answer::Unknown,
            });
            outcome(obligation, answer, "")
        };
        let first = &claims.obligations[0];
        let payloads = checks_payloads.then(|| self.prover.judge_payloads(first)).flatten();
        (
            Outcome::worst(claims.obligations.iter().map(refines)),
            payloads.map(|it| outcome(first, it, "a made-up NaN, ")),
        )
    }
}

/// The claims of each sequence that a task stands for.
fn claims(
    lowerings: &Lowerings,
    lowerer: &Lowerer<'_>,
    level: Level,
    task: &Task,
) -> Vec<(Kind, Result<Claims, Malformed>)> {
    let (machine, query) = (lowerer.machine, task.query);
    let unguarded =
        |obligations: Result<_, _>| obligations.map(|obligations| Claims { obligations, guard: None, number: None });
    let operation = if task.mask.is_empty() { query.operation() } else { Operation::shuffle(&task.mask) };
    let stored = if task.mask.is_empty() { lowerer.stored(&query) } else { Ok(Stored::Plain) };
    let (stored, signature) = match (stored, machine.signature(operation, query.ty)) {
        (Ok(Stored::Masks(_) | Stored::Templates(_)), _) if level == Level::Machine => return Vec::new(),
        (Ok(Stored::Masks(lists)), _) => {
            let of_list = |(list, has_two_sources): (Vec<_>, bool)| {
                let shuffles = Shuffles { lowerings, machine, ty: query.ty, has_two_sources };
                list.into_iter().map(move |matcher| (Kind::Matcher, unguarded(shuffles.obligations(&matcher))))
            };
            return lists.into_iter().zip([false, true]).flat_map(of_list).collect();
        }
        (Ok(stored), Ok(signature)) => (stored, signature),
        // Not every comparison can end in a flag, and nothing promises that.
        _ if operation.is_in_flag() => return Vec::new(),
        (Err(error), _) | (_, Err(error)) => return vec![(Kind::Program, Err(error.to_string()))],
    };
    let call = Call { lowerings, machine, operation, mask: &task.mask, query, signature: &signature };
    let Stored::Templates(templates) = stored else {
        return vec![(Kind::Program, unguarded(call.plain(lowerer, level)))];
    };

    let constants: Vec<usize> = (0..signature.operands.len()).filter(|&at| query.is_constant(at)).collect();
    let number = match constants[..] {
        [only] if query.has_splats() && signature.operands[only].element_bits() <= i64::BITS => Some(only),
        _ => None,
    };
    let claims = |(obligations, guard)| Claims { obligations, guard: Some(guard), number };
    templates.iter().map(|template| (Kind::Template, call.templated(template).map(claims))).collect()
}

fn outcome(obligation: &Obligation, answer: Answer<Failure>, fault: &str) -> Outcome {
    let Failure { values, lane } = match answer {
        Answer::Impossible => return Outcome::Proved,
        Answer::Unknown => return Outcome::Tested,
        Answer::Satisfied(failure) => failure,
    };
    let steps = obligation.target.steps.iter().zip(&values);
    let args: Vec<Value> =
        steps.filter(|(step, _)| matches!(step.kind, StepKind::Operand(_))).map(|it| it.1.clone()).collect();
    let shown = args.iter().zip(&obligation.operands).filter(|(_, (_, domain))| *domain != Domain::Noise);
    let operands = shown.map(|(arg, _)| arg.to_string()).collect::<Vec<_>>().join(" and ");
    if lane.is_none() {
        return Outcome::Refuted(format!("on {operands} it traps, or has an immediate out of its range"));
    }
    let expected = &Run::one(&obligation.source, &args, 1, &mut |_, _| 0).values[obligation.source.results[0]];
    Outcome::Refuted(format!("on {operands} it gives {fault}{}, not {expected}", values[obligation.target.results[0]]))
}
