use std::io::Write;

use bumpalo::Bump;
use serde_json::json;
use tdgen_build::pipeline;
use tdgen_model::lowering::OperandKind;
use tdgen_runtime::Signature;
use tdgen_verify::{Argument, Simulator, Value, check_limits};

use crate::args::{FeatureArgs, JsonArgs, TargetArgs};
use crate::operation::{OperationArgs, parse_value};
use crate::output::{self, Failure, Out, Result};

/// Run the sequence for an operation, by the semantics of its instructions
#[derive(clap::Args)]
#[command(after_help = "Examples:
  tdgen eval arm fadd v3f16 3c00,3c00,4000 3c00,4000,4200 --cpu cortex-a9 --features=+neon,+fp16
  tdgen eval x86 sext v4i8 01,ff,80,7f --to v4i32 --cpu haswell")]
pub(crate) struct Args {
    #[command(flatten)]
    target: TargetArgs,
    #[command(flatten)]
    operation: OperationArgs,
    /// Each operand that no option gives: its lanes in hex, joined by commas
    #[arg(value_name = "ARG")]
    values: Vec<String>,
    #[command(flatten)]
    features: FeatureArgs,
    #[command(flatten)]
    format: JsonArgs,
}

impl Args {
    pub(crate) fn run(self, out: &mut Out) -> Result {
        let records = self.target.records()?;
        let target = pipeline::model(&records)?;
        let too_large = check_limits(&target.lowerings);
        if !too_large.is_empty() {
            return Err(tdgen_dsl::Error::new(records.sources().clone(), too_large).into());
        }
        let (arena, mask) = (Bump::new(), self.operation.mask());
        let (_, machine) = self.features.machine(&target, &arena, out)?;
        let (operation, ty) = (self.operation.operation(&target.lowerings, &mask)?, self.operation.ty()?);
        let Signature { op, written_operands: types, .. } = machine.signature(operation, ty).map_err(Failure::input)?;
        let constants = self.operation.constants(&types)?;
        let (wanted, given) = (constants.iter().filter(|constant| constant.is_none()).count(), self.values.len());
        if wanted != given {
            let name = target.lowerings.name_of(op);
            return Err(Failure::Input(format!("`{name}` takes {wanted} operands here, not {given}")));
        }

        let intrinsic = target.lowerings.intrinsic(op);
        let (mut values, mut arguments) = (self.values.iter(), Vec::new());
        for (position, constant) in constants.into_iter().enumerate() {
            let is_immediate =
                intrinsic.is_some_and(|intrinsic| intrinsic.operands[position].kind != OperandKind::Value);
            let mut next = || parse_value(position, types[position], values.next().expect("they were counted"));
            arguments.push(match constant {
                Some(value) => Argument::Constant(value),
                None if is_immediate => Argument::Constant(next()?),
                None => Argument::Registers(next()?),
            });
        }
        let results =
            Simulator::new(&target.lowerings, machine).run(operation, ty, &arguments).map_err(Failure::input)?;
        if self.format.json {
            let mut answer = as_json(&results[0]);
            if results.len() > 1 {
                answer["further"] = results[1..].iter().map(as_json).collect();
            }
            return output::json(out, &answer);
        }
        Ok(results.iter().try_for_each(|result| writeln!(out, "{result}"))?)
    }
}

fn as_json(value: &Value) -> serde_json::Value {
    let lanes: Vec<_> = value.to_string().split(',').map(str::to_owned).collect();
    json!({ "type": value.ty().to_string(), "lanes": lanes })
}
