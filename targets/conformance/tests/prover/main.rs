//! The prover on the prelude and the shipped targets, against z3, and on rules that are broken on purpose.

mod mutation;

use std::process::Command;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{LazyLock, Mutex};
use std::{env, thread};

use fastrand::Rng;
use tdgen_conformance::{load, load_source, tools};
use tdgen_model::lowering::{Lowerings, Rule};
use tdgen_verify::{Prover, Verdict, describe, search_rule, smt, written_rules};

/// The rules of the prelude or of one target, with their verdicts.
struct Proofs {
    name: &'static str,
    lowerings: Lowerings,
    rules: Vec<(Rule, Verdict)>,
}

static PROOFS: LazyLock<Vec<Proofs>> = LazyLock::new(|| {
    let prove = |name| {
        let is_prelude = name == "prelude";
        let lowerings = if is_prelude { load_source("include \"tdgen/Target.td\"") } else { load(name) }.lowerings;
        let rules = written_rules(&lowerings, is_prelude);
        let verdicts = Prover::default().verdicts(&lowerings, &rules, |_| {});
        Proofs { name, rules: rules.into_iter().cloned().zip(verdicts).collect(), lowerings }
    };
    ["prelude"].into_iter().chain(tdgen_descriptions::targets()).map(prove).collect()
});

fn all_rules() -> Vec<(&'static Proofs, &'static Rule, &'static Verdict)> {
    PROOFS.iter().flat_map(|proofs| proofs.rules.iter().map(move |(rule, verdict)| (proofs, rule, verdict))).collect()
}

/// Whether z3 finds the rule right, if it decides within `$TDGEN_Z3_RLIMIT` of its own units of work.
fn z3(lowerings: &Lowerings, rule: &Rule) -> Option<bool> {
    let limit = env::var("TDGEN_Z3_RLIMIT").unwrap_or("500000".into());
    let output =
        tools::output(Command::new("z3").args(["-in", "-T:5", &format!("rlimit={limit}")]), &smt(lowerings, rule));
    // A rule on scalable vectors has an answer for each length, and the first that is not `unsat` decides.
    let answers = String::from_utf8_lossy(&output.stdout);
    match answers.lines().find(|&answer| answer != "unsat").or(answers.lines().next()).unwrap_or_default() {
        "unsat" => Some(true),
        "sat" => Some(false),
        "unknown" | "timeout" => None,
        other => panic!("z3 on {}: {other}", describe(lowerings, rule)),
    }
}

fn on_all_cores<T: Sync, U: Send>(items: &[T], work: impl Fn(&T) -> U + Sync) -> Vec<U> {
    let (next, results) = (AtomicUsize::new(0), Mutex::new(Vec::new()));
    let drain = || {
        while let Some(item) = items.get(next.fetch_add(1, Ordering::Relaxed)) {
            let result = work(item);
            results.lock().unwrap().push(result);
        }
    };
    thread::scope(|scope| (0..thread::available_parallelism().unwrap().get()).for_each(|_| drop(scope.spawn(drain))));
    results.into_inner().unwrap()
}

#[test]
#[ignore = "needs an optimized build"]
fn every_bundled_rule_is_proved() {
    for Proofs { name, lowerings, rules } in &*PROOFS {
        let unproved: Vec<_> = rules.iter().filter(|(_, verdict)| !matches!(verdict, Verdict::Proved)).collect();
        println!("{name}: {} of {} proved", rules.len() - unproved.len(), rules.len());
        for (rule, verdict) in &unproved {
            assert!(verdict.counterexample().is_none(), "{name}: {}", verdict.counterexample().unwrap());
            println!("  {}: {}", verdict.name(), describe(lowerings, rule));
        }
        assert!(unproved.is_empty(), "{name}");
    }
}

#[test]
#[ignore = "needs an optimized build"]
fn every_simplification_is_proved_on_every_choice_of_types() {
    let target = load("riscv");
    let obligations = target.selection.obligations();
    let verdicts = Prover::default().verdicts(&target.lowerings, &Vec::from_iter(&obligations), |_| {});
    let unproved = obligations.iter().zip(&verdicts).filter(|(_, verdict)| !matches!(verdict, Verdict::Proved));
    let unproved: Vec<_> = unproved.map(|(rule, _)| describe(&target.lowerings, rule)).collect();
    println!("simplifications: {} of {} proved", obligations.len() - unproved.len(), obligations.len());
    assert!(unproved.is_empty() && !obligations.is_empty(), "{unproved:#?}");
}

#[test]
#[ignore = "needs z3"]
fn z3_agrees_on_every_obligation_that_it_decides() {
    let rules = all_rules();
    let answers = on_all_cores(&rules, |&(proofs, rule, verdict)| {
        let answer = z3(&proofs.lowerings, rule);
        let agrees = answer.is_none_or(|is_right| is_right == verdict.counterexample().is_none());
        assert!(agrees, "{}: {} is {}", proofs.name, describe(&proofs.lowerings, rule), verdict.name());
        answer
    });
    let decided = answers.iter().flatten().count();
    println!("z3 decided {decided} of {} obligations, and agrees on each", rules.len());
    assert!(decided > rules.len() / 2);
}

#[test]
#[ignore = "needs z3"]
fn no_mutation_that_changes_a_result_is_proved() {
    let (rules, mut rng) = (all_rules(), Rng::with_seed(1));
    let count = env::var("TDGEN_MUTATIONS").map_or(600, |count| count.parse().unwrap());
    let mutate = || {
        let (proofs, rule, _) = rules[rng.usize(..rules.len())];
        mutation::mutate(&proofs.lowerings, rule, &mut rng).map(|mutant| (&proofs.lowerings, mutant))
    };
    let mutants: Vec<_> = std::iter::repeat_with(mutate).flatten().take(count).collect();

    // Without its own search, which would refute nearly every mutant before the proof began.
    let prover = Prover::default().without_search();
    let outcomes = on_all_cores(&mutants, |(lowerings, mutant)| {
        let verdict = prover.verdicts(lowerings, &[mutant], |_| {}).remove(0);
        let (by_z3, by_search) = (z3(lowerings, mutant), search_rule(lowerings, mutant, 32));
        let context = format!("{}: {:?}", describe(lowerings, mutant), mutant.expr);
        match &verdict {
            Verdict::Proved | Verdict::NeverApplies => {
                assert!(by_z3 != Some(false) && by_search.is_none(), "wrongly proved: {context}")
            }
            Verdict::Refuted(found) => assert!(by_z3 != Some(true), "wrongly refuted: {found}\n{context}"),
            Verdict::Tested => assert!(by_z3 != Some(true) || by_search.is_none(), "wrongly found: {context}"),
        }
        (verdict.name(), by_z3.is_some(), search_rule(lowerings, mutant, 1).is_some())
    });

    let [proved, tested, refuted] =
        ["proved", "tested", "refuted"].map(|name| outcomes.iter().filter(|one| one.0 == name).count());
    let decided = outcomes.iter().filter(|one| one.1).count();
    let caught = outcomes.iter().filter(|one| one.0 == "refuted" && one.2).count();
    println!("{count} mutants: {proved} proved, {tested} tested, {refuted} refuted; z3 decided {decided}");
    println!("the search of every compile finds {caught} of the refuted");
    assert!(refuted > count * 3 / 4 && caught > refuted * 9 / 10);
}
