use std::io::Write;

use bumpalo::Bump;
use serde_json::json;
use tdgen_build::pipeline;
use tdgen_dsl::Sources;
use tdgen_model::Target;
use tdgen_model::lowering::{Rule, RuleKind};
use tdgen_runtime::lower::{Contender, Lowerer, ProgramCache, Verdict};
use tdgen_runtime::{Arg, Listing};
use tdgen_verify::Value;

use crate::args::{FeatureArgs, JsonArgs, TargetArgs};
use crate::operation::OperationArgs;
use crate::output::{self, Failure, Out, Result};

/// Show the cheapest sequence for an operation, as assembly on virtual registers
#[derive(clap::Args)]
#[command(after_help = "Examples:
  tdgen lower arm fadd v4f16 --cpu cortex-a9 --features=+neon,+fp16
  tdgen lower x86 fminimum v4f32 --cpu haswell --assume NoNaNs --explain
  tdgen lower x86 shuffle v4i32 --mask 0,?,1,5 --cpu haswell
  tdgen lower aarch64 rotl v4i32 --const 1=07 --cpu generic")]
pub(crate) struct Args {
    #[command(flatten)]
    target: TargetArgs,
    #[command(flatten)]
    operation: OperationArgs,
    /// Give moves and constants instructions too
    #[arg(long)]
    machine: bool,
    /// Also list every candidate, with its cost or the reason that it does not apply
    #[arg(long)]
    explain: bool,
    #[command(flatten)]
    features: FeatureArgs,
    #[command(flatten)]
    format: JsonArgs,
}

impl Args {
    pub(crate) fn run(self, out: &mut Out) -> Result {
        let records = self.target.records()?;
        let target = pipeline::model(&records)?;
        let (arena, mask) = (Bump::new(), self.operation.mask());
        let (features, machine) = self.features.machine(&target, &arena, out)?;
        let (operation, ty) = (self.operation.operation(&target.lowerings, &mask)?, self.operation.ty()?);
        let constants =
            self.operation.constants(&machine.signature(operation, ty).map_err(Failure::input)?.operands)?;
        let bytes: Vec<_> = constants.iter().map(|constant| constant.as_ref().map(Value::to_le_bytes)).collect();
        let args: Vec<_> =
            bytes.iter().map(|bytes| bytes.as_deref().map_or(Arg::<()>::Registers(&[]), Arg::Constant)).collect();

        let cache = ProgramCache::default();
        let lowerer = Lowerer::searching(machine, &cache);
        let listing = if self.machine {
            lowerer.machine_listing(operation, ty, &args)
        } else {
            lowerer.listing(operation, ty, &args)
        };
        let contenders =
            if self.explain { machine.explain(operation, ty, &args).map_err(Failure::input)? } else { Vec::new() };
        let explainer = Explainer { target: &target, sources: records.sources(), features: &features };
        let rows = contenders.iter().map(|contender| explainer.row(contender));
        match &listing {
            Ok(listing) if self.format.json => {
                let Listing { operands, steps, result, cost, .. } = listing;
                let mut answer = json!({ "operands": operands, "steps": steps, "result": result, "cost": cost });
                if self.explain {
                    let candidate =
                        |(cost, name, verdict)| json!({ "cost": cost, "candidate": name, "verdict": verdict });
                    answer["candidates"] = rows.map(candidate).collect();
                }
                return output::json(out, &answer);
            }
            Ok(listing) => writeln!(out, "{listing}{}", if self.explain { "\n" } else { "" })?,
            Err(_) => {}
        }
        if self.explain && !self.format.json {
            let rows = rows.map(|(cost, name, verdict)| {
                [cost.map_or_else(|| "-".to_owned(), |cost| cost.to_string()), name, verdict]
            });
            output::table(out, [["cost", "candidate", "verdict"].map(str::to_owned)].into_iter().chain(rows))?;
            out.flush()?;
        }
        listing.map(drop).map_err(Failure::input)
    }
}

struct Explainer<'a> {
    target: &'a Target,
    sources: &'a Sources,
    features: &'a [u64],
}

impl Explainer<'_> {
    /// A candidate's cost, name and verdict.
    fn row(&self, contender: &Contender) -> (Option<u32>, String, String) {
        let rule = contender.rule.map(|position| &self.target.lowerings.rules[position]);
        let (cost, verdict) = match (&contender.verdict, rule) {
            (&Verdict::Chosen(cost), _) => (Some(cost), "chosen".to_owned()),
            (&Verdict::Dearer(cost), _) => (Some(cost), "costs more".to_owned()),
            (&Verdict::LostTie(cost), _) => (Some(cost), "loses the tie".to_owned()),
            (Verdict::NeedsFeatures, Some(rule)) => (None, format!("needs {}", self.missing_features(rule))),
            (Verdict::NeedsAssumptions, Some(rule)) if rule.makes_up_nan => {
                (None, format!("assumes {}, from the caller", rule.assumes))
            }
            (Verdict::NeedsAssumptions, Some(rule)) => (None, format!("assumes {}", rule.assumes)),
            (Verdict::Stopped(reason), _) => (None, reason.clone()),
            (_, None) => unreachable!("only rules need features or assumptions"),
        };
        (cost, rule.map_or_else(|| contender.strategy.clone(), |rule| self.name(rule)), verdict)
    }

    fn name(&self, rule: &Rule) -> String {
        let what = match &rule.kind {
            RuleKind::Lowering => "rule".to_owned(),
            RuleKind::Instruction(id) => self.target.lowerings.instructions[*id].name.clone(),
            RuleKind::Semantics => "its semantics".to_owned(),
            RuleKind::LibCall { symbol, .. } => format!("call {symbol}"),
        };
        format!("{what} at {}", self.sources.location(rule.origin.span()))
    }

    fn missing_features(&self, rule: &Rule) -> String {
        let Target { conditions, lowerings, .. } = self.target;
        let mut needed: Vec<_> =
            rule.expr.instructions().map(|id| lowerings.instructions[id].when).chain([rule.when]).collect();
        needed.sort_unstable();
        needed.dedup();
        let missing = needed.into_iter().map(|id| conditions.get(id)).filter(|formula| !formula.holds(self.features));
        missing.map(|formula| conditions.describe(formula).to_string()).collect::<Vec<_>>().join("; ")
    }
}
