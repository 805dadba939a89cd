//! What a compile makes of a description's rules.

use tdgen_dsl::Diagnostic;
use tdgen_model::lowering::{Lowerings, Rule};

use crate::search::search;
use crate::{Prover, Verdict, check_limits, describe, written_rules};

/// How many of the rules that a first attempt leaves open get a whole budget.
const MOST_HARD_RULES: usize = 16;

/// How much a check proves of the description's own rules.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Proof {
    /// Nothing: it only tries them on edge values.
    Off,
    /// What is quickly decided, and it says nothing of the rest. That suits an editor.
    Quick,
    /// All that a compile's budget allows. A rule that is left unproved is a warning.
    #[default]
    Bounded,
    /// The same, with a whole budget for every rule.
    Whole,
}

/// An error for each rule that is wrong or too large, and the warnings of this kind of proof.
///
/// Bundled rules are proved before each release, so those of a shipped target are only tried on edge values.
pub fn check_rules(lowerings: &Lowerings, proof: Proof) -> Vec<Diagnostic> {
    let too_large = check_limits(lowerings);
    if !too_large.is_empty() {
        return too_large;
    }
    let (own, trusted): (Vec<&Rule>, _) =
        written_rules(lowerings, false).into_iter().partition(|rule| proof != Proof::Off && !rule.is_bundled);
    let mut verdicts = Prover::default().hasty().verdicts(lowerings, &own, |_| {});

    let most_hard = match proof {
        Proof::Off | Proof::Quick => 0,
        Proof::Bounded => MOST_HARD_RULES,
        Proof::Whole => usize::MAX,
    };
    let open = own.iter().zip(&mut verdicts).filter(|(_, verdict)| matches!(verdict, Verdict::Tested));
    let (hard, places): (Vec<&Rule>, Vec<_>) = open.take(most_hard).unzip();
    places.into_iter().zip(Prover::default().verdicts(lowerings, &hard, |_| {})).for_each(|(place, it)| *place = it);

    let report = |(rule, verdict): (&Rule, Verdict)| match verdict {
        Verdict::Tested if proof == Proof::Quick => None,
        verdict => diagnostic(lowerings, rule, &verdict),
    };
    search(lowerings, &trusted).into_iter().chain(own.into_iter().zip(verdicts).filter_map(report)).collect()
}

fn diagnostic(lowerings: &Lowerings, rule: &Rule, verdict: &Verdict) -> Option<Diagnostic> {
    let warning = |problem| rule.origin.warning(format!("the lowering of `{}` {problem}", describe(lowerings, rule)));
    match verdict {
        Verdict::Proved => None,
        Verdict::Refuted(counterexample) => Some(counterexample.diagnostic()),
        Verdict::Tested => Some(warning("is tested, but not proved").with_help("`tdgen verify --budget` tries harder")),
        Verdict::NeverApplies => Some(warning("can never apply").with_note(
            "a rule applies only where each immediate is a constant in its range, and where its index or mask can \
             name every lane",
        )),
    }
}
