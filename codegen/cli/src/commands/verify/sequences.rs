//! `tdgen verify --sequences`.

use std::io::Write;

use serde_json::json;
use tdgen_build::programs::{Programs, default_sets};
use tdgen_model::Target;
use tdgen_verify::Level;
use tdgen_verify::sequences::{Checker, Finding, Kind, Outcome, Tasks};

use crate::args::{FeatureArgs, ProgramArgs};
use crate::output::{self, Failure, Out, Result};

const KINDS: [(Kind, &str); 4] = [
    (Kind::Program, "programs"),
    (Kind::Template, "templates"),
    (Kind::Matcher, "matchers"),
    (Kind::Searched, "searched"),
];

#[derive(clap::Args)]
#[group(id = "sequence options")]
#[command(next_help_heading = "Sequences")]
pub(super) struct Args {
    /// Prove the steps that `lower` gives, and not the rules: the table, and the guaranteed types that are not in it
    #[arg(long, conflicts_with_all = ["prelude", "smt"])]
    sequences: bool,
    /// Also prove that no sequence makes up a NaN's payload [default for a shipped target]
    #[arg(long, requires = "sequences")]
    payloads: bool,
    /// Take the sequences of `lower --machine`, for operands in registers
    #[arg(long, requires = "sequences")]
    machine: bool,
    #[command(flatten)]
    features: FeatureArgs,
    #[command(flatten)]
    programs: ProgramArgs,
}

impl Args {
    pub(super) fn are_wanted(&self) -> Result<bool> {
        if !self.sequences && self.features.are_given() {
            return Err(Failure::input(
                "a rule is proved for every feature set; `--cpu` and `--features` go with `--sequences`",
            ));
        }
        Ok(self.sequences)
    }

    pub(super) fn run(self, target: &Target, only: &[String], budget: u32, is_json: bool, out: &mut Out) -> Result {
        let chosen = self.features.are_given().then(|| self.features.resolve(target, out)).transpose()?;
        let programs = self.programs.programs(target)?;
        let mut tasks = tasks(target, &programs, chosen);
        let mut is_used = vec![false; only.len()];
        tasks.retain(|name| {
            only.iter().zip(&mut is_used).for_each(|(text, is_used)| *is_used |= name.contains(text));
            only.is_empty() || only.iter().any(|text| name.contains(text))
        });
        if let Some((text, _)) = only.iter().zip(is_used).find(|(_, is_used)| !is_used) {
            return Err(Failure::Input(format!("no sequence's name holds `{text}`")));
        }

        let is_shipped = target.lowerings.rules.iter().all(|rule| rule.is_bundled);
        let bar = output::progress(tasks.count(), "entries");
        let checker = Checker::new(budget).at_level(if self.machine { Level::Machine } else { Level::Steps });
        let findings = checker.with_payloads(self.payloads || is_shipped).findings(&tasks, || bar.inc(1));
        bar.finish_and_clear();

        let mut result = Ok(());
        for finding in &findings {
            for outcome in [&finding.outcome].into_iter().chain(&finding.payloads) {
                if let Outcome::Refuted(reason) = outcome {
                    let place = place(target, &programs, finding);
                    output::error(format_args!("wrong sequence for `{}`{place}: {reason}", finding.name));
                    result = Err(Failure::Reported);
                }
            }
        }
        if is_json { print_json(&findings, out) } else { print(&findings, out) }.and(result)
    }
}

/// For one feature set, all of its sequences. Else the whole table, and the guarantees on the least and greatest CPU.
fn tasks<'a>(target: &'a Target, programs: &'a Programs, chosen: Option<Vec<u64>>) -> Tasks<'a> {
    let mut tasks = Tasks::new(target, programs.table());
    let sets = match &chosen {
        Some(set) => vec![set.clone()],
        None => extremes(target),
    };
    let classes: Vec<_> = sets.iter().map(|set| programs.class_of(target, set)).collect();
    tasks.add_table(programs.each_class(target).filter(|&(class, _)| chosen.is_none() || classes == [Some(class)]));
    for (set, class) in sets.iter().zip(classes) {
        if class.is_none() {
            tasks.add_searched(set);
        }
        tasks.add_guaranteed(set);
    }
    tasks
}

/// Of the default sets that some guarantee covers, or else of all, those with the fewest and the most features.
fn extremes(target: &Target) -> Vec<Vec<u64>> {
    let is_covered =
        |set: &Vec<u64>| target.lowerings.guarantees.iter().any(|it| target.conditions.get(it.when).holds(set));
    let mut sets = default_sets(target);
    if sets.iter().any(is_covered) {
        sets.retain(is_covered);
    }
    sets.sort_by_key(|set| set.iter().map(|word| word.count_ones()).sum::<u32>());
    let mut extremes: Vec<_> = [sets.first(), sets.last()].into_iter().flatten().cloned().collect();
    extremes.dedup();
    extremes
}

/// Names a CPU that has the sequence, if one does.
fn place(target: &Target, programs: &Programs, finding: &Finding) -> String {
    let has_it =
        |cpu: &&_| finding.class.is_some() && programs.class_of(target, &target.features.of_cpu(cpu)) == finding.class;
    target.features.cpus.iter().find(has_it).map_or(String::new(), |cpu| format!(" on {}", cpu.name))
}

/// How many are proved, tested and refuted.
fn tally<'a>(outcomes: impl Iterator<Item = &'a Outcome> + Clone) -> [usize; 3] {
    ["proved", "tested", "refuted"].map(|name| outcomes.clone().filter(|outcome| outcome.name() == name).count())
}

fn rows(findings: &[Finding]) -> Vec<(&'static str, [usize; 3])> {
    let of_kind = |(kind, name)| (name, tally(findings.iter().filter(move |it| it.kind == kind).map(|it| &it.outcome)));
    let payloads = ("payloads", tally(findings.iter().flat_map(|finding| &finding.payloads)));
    KINDS.into_iter().map(of_kind).chain([payloads]).collect()
}

fn unproved(findings: &[Finding]) -> impl Iterator<Item = (&'static str, String)> {
    let lines = findings.iter().flat_map(|finding| {
        let payloads = finding.payloads.iter().map(|outcome| (outcome, format!("{}: its NaNs", finding.name)));
        [(&finding.outcome, finding.name.clone())].into_iter().chain(payloads)
    });
    lines.filter(|(outcome, _)| **outcome != Outcome::Proved).map(|(outcome, name)| (outcome.name(), name))
}

fn print(findings: &[Finding], out: &mut Out) -> Result {
    let line = |[proved, tested, refuted]: [usize; 3]| format!("{proved} proved, {tested} tested, {refuted} refuted");
    output::table(out, unproved(findings).map(|(verdict, name)| [verdict.to_owned(), name]))?;
    let rows = rows(findings).into_iter().filter(|(_, counts)| *counts != [0; 3]);
    output::table(out, rows.map(|(name, counts)| [format!("{name}:"), line(counts)]))?;
    Ok(writeln!(out, "{}", line(tally(findings.iter().map(|finding| &finding.outcome))))?)
}

fn print_json(findings: &[Finding], out: &mut Out) -> Result {
    let counts =
        |[proved, tested, refuted]: [usize; 3]| json!({ "proved": proved, "tested": tested, "refuted": refuted });
    let mut answer = counts(tally(findings.iter().map(|finding| &finding.outcome)));
    rows(findings).into_iter().for_each(|(name, row)| answer[name] = counts(row));
    answer["unproved"] =
        unproved(findings).map(|(verdict, name)| json!({ "verdict": verdict, "name": name })).collect();
    output::json(out, &answer)
}
