mod sequences;

use std::fs;
use std::io::Write;
use std::path::{Path, PathBuf};

use serde_json::json;
use tdgen_build::pipeline;
use tdgen_dsl::Sources;
use tdgen_model::lowering::{Lowerings, Rule};
use tdgen_runtime::Assumptions;
use tdgen_verify::{Prover, Verdict, describe, written_rules};

use crate::args::{JsonArgs, TargetArgs};
use crate::output::{self, Failure, Out, Result};

const EXAMPLES: &str = "\
Examples:
  tdgen verify Toy.td
  tdgen verify x86 --only 'fminimum v4f32' --smt obligations
  tdgen verify x86 --sequences --cpu haswell --features=+64bit-mode --only udiv

A rule is `proved` on all inputs, `refuted` by one, or only `tested` if its budget ran out.
It is `dead` if it can never apply. The exit status is 1 if any rule is refuted.";

/// Prove each lowering right, or find an input on which it is wrong
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Args {
    #[command(flatten)]
    target: TargetArgs,
    /// Take the prelude's rules, and not the description's own
    #[arg(long)]
    prelude: bool,
    /// Prove the prelude's simplifications instead, on each choice of types
    #[arg(long, conflicts_with = "prelude")]
    simplifications: bool,
    /// Take only the rules whose pattern or place holds TEXT, or the sequences whose name does; may be repeated
    #[arg(long, value_name = "TEXT")]
    only: Vec<String>,
    /// Allow N times the usual work on each rule
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = clap::value_parser!(u32).range(1..))]
    budget: u32,
    /// Also write each rule's obligation to DIR, in SMT-LIB
    #[arg(long, value_name = "DIR")]
    smt: Option<PathBuf>,
    #[command(flatten)]
    sequences: sequences::Args,
    #[command(flatten)]
    json: JsonArgs,
}

/// A rule, and how the output names it.
struct Listed<'a> {
    rule: &'a Rule,
    /// Its position among all that this command may take, from 1.
    number: usize,
    pattern: String,
    place: String,
}

impl Args {
    pub(crate) fn run(self, out: &mut Out) -> Result {
        let records = self.target.records()?;
        let target = pipeline::model(&records)?;
        let too_large = tdgen_verify::check_limits(&target.lowerings);
        if !too_large.is_empty() {
            return Err(tdgen_dsl::Error::new(records.sources().clone(), too_large).into());
        }
        if self.sequences.are_wanted()? {
            return self.sequences.run(&target, &self.only, self.budget, self.json.json, out);
        }
        let simplifications = if self.simplifications { target.selection.obligations() } else { Vec::new() };
        let lowerings = target.lowerings;
        let rules = if self.simplifications {
            simplifications.iter().collect()
        } else {
            written_rules(&lowerings, self.prelude)
        };
        let listed = self.select(&lowerings, rules, records.sources())?;
        if let Some(dir) = &self.smt {
            write_obligations(dir, &lowerings, &listed)?;
        }

        let bar = output::progress(listed.len(), "rules");
        let rules: Vec<_> = listed.iter().map(|one| one.rule).collect();
        let verdicts = Prover::default().budget(self.budget).verdicts(&lowerings, &rules, |_| bar.inc(1));
        bar.finish_and_clear();

        let counterexamples: Vec<_> =
            verdicts.iter().filter_map(Verdict::counterexample).map(|one| one.diagnostic()).collect();
        output::diagnostics(records.sources(), &counterexamples);
        let printed = self.print(&listed, &verdicts, out);
        if counterexamples.is_empty() { printed } else { Err(Failure::Reported) }
    }

    fn select<'a>(&self, lowerings: &Lowerings, rules: Vec<&'a Rule>, sources: &Sources) -> Result<Vec<Listed<'a>>> {
        let list = |(number, rule): (usize, &'a Rule)| {
            let assuming =
                if rule.assumes == Assumptions::NONE { String::new() } else { format!(" [{}]", rule.assumes) };
            let pattern = describe(lowerings, rule) + &assuming;
            Listed { rule, number, pattern, place: sources.location(rule.origin.span()).to_string() }
        };
        let holds = |one: &Listed, text: &String| one.pattern.contains(text) || one.place.contains(text);
        let mut listed: Vec<_> = (1..).zip(rules).map(list).collect();
        if let Some(text) = self.only.iter().find(|text| !listed.iter().any(|one| holds(one, text))) {
            return Err(Failure::Input(format!("no rule's pattern or place holds `{text}`")));
        }
        listed.retain(|one| self.only.is_empty() || self.only.iter().any(|text| holds(one, text)));
        Ok(listed)
    }

    fn print(&self, listed: &[Listed], verdicts: &[Verdict], out: &mut Out) -> Result {
        let [proved, tested, refuted, dead] = ["proved", "tested", "refuted", "dead"]
            .map(|name| verdicts.iter().filter(|verdict| verdict.name() == name).count());
        let rows = listed.iter().zip(verdicts);
        if self.json.json {
            let row = |(one, verdict): (&Listed, &Verdict)| {
                let inputs = verdict
                    .counterexample()
                    .map(|found| found.inputs().iter().map(ToString::to_string).collect::<Vec<_>>());
                json!({ "verdict": verdict.name(), "pattern": one.pattern, "place": one.place, "inputs": inputs })
            };
            let rules: Vec<_> = rows.map(row).collect();
            return output::json(
                out,
                &json!({ "rules": rules, "proved": proved, "tested": tested, "refuted": refuted, "dead": dead }),
            );
        }
        output::table(out, rows.map(|(one, verdict)| [verdict.name().into(), one.place.clone(), one.pattern.clone()]))?;
        let dead = if dead == 0 { String::new() } else { format!(", {dead} that can never apply") };
        Ok(writeln!(out, "{proved} proved, {tested} tested, {refuted} refuted{dead}")?)
    }
}

fn write_obligations(dir: &Path, lowerings: &Lowerings, listed: &[Listed]) -> Result {
    let failure = |path: &Path, error| Failure::Input(format!("cannot write {}: {error}", path.display()));
    fs::create_dir_all(dir).map_err(|error| failure(dir, error))?;
    listed.iter().try_for_each(|one| {
        let words = one.pattern.split(|c: char| !c.is_ascii_alphanumeric() && c != '_').filter(|word| !word.is_empty());
        let path = dir.join(format!("{:04}-{:.60}.smt2", one.number, words.take(2).collect::<Vec<_>>().join("-")));
        fs::write(&path, tdgen_verify::smt(lowerings, one.rule)).map_err(|error| failure(&path, error))
    })
}
