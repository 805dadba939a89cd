use std::io::Write;

use bumpalo::Bump;
use serde_json::json;
use tdgen_build::pipeline;
use tdgen_model::lowering::OperandKind;
use tdgen_runtime::{Signature, Type, counted};
use tdgen_verify::{Argument, Simulator, Value, check_limits};

use crate::args::{FeatureArgs, JsonArgs, TargetArgs};
use crate::operation::{OperationArgs, parse_value};
use crate::output::{self, Failure, Out, Result};

/// The longest scalable vectors, as a multiple of their least length.
const MOST_SCALE: u32 = 64;

/// Run the sequence for an operation, by the semantics of its instructions
#[derive(clap::Args)]
#[command(after_help = "Examples:
  tdgen eval arm fadd v3f16 3c00,3c00,4000 3c00,4000,4200 --cpu cortex-a9 --features=+neon,+fp16
  tdgen eval x86 sext v4i8 01,ff,80,7f --to v4i32 --cpu haswell
  tdgen eval riscv smax nxv2i32 1,2,3,4 4,3,2,1 --cpu sifive-x280")]
pub(crate) struct Args {
    #[command(flatten)]
    target: TargetArgs,
    #[command(flatten)]
    operation: OperationArgs,
    /// Each operand that no option gives: its lanes in hex, joined by commas. The first scalable one sets the length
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
        let Signature { op, written_operands, written_result, .. } =
            machine.signature(operation, ty).map_err(Failure::input)?;
        let given_here = || (0..written_operands.len()).filter(|&position| !self.operation.is_constant(position));
        let (wanted, given) = (given_here().count(), self.values.len());
        let first_scalable = given_here().zip(&self.values).find(|&(at, _)| written_operands[at].is_scalable());
        let scale = match first_scalable {
            Some((position, text)) => scale_of(position, written_operands[position], text)?,
            None => machine.least_scale(),
        };
        let types: Vec<Type> = written_operands.iter().map(|&ty| at_scale(ty, scale)).collect::<Result<_>>()?;
        at_scale(written_result, scale)?;
        let constants = self.operation.constants(&types)?;
        if wanted != given {
            let name = target.lowerings.name_of(op);
            return Err(Failure::Input(format!("`{name}` takes {} here, not {given}", counted(wanted, "operand"))));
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
        for (position, argument) in arguments.iter().enumerate().filter(|&(at, _)| written_operands[at].is_scalable()) {
            if let Argument::Constant(value) = argument
                && (1..value.ty().lanes() as usize).any(|lane| value.lane(lane) != value.lane(0))
            {
                return Err(Failure::Input(format!(
                    "operand {position} is a scalable constant, so its lanes are alike"
                )));
            }
        }

        let mut simulator = Simulator::new(&target.lowerings, machine);
        simulator.set_scale(scale);
        let results = simulator.run(operation, ty, &arguments).map_err(Failure::input)?;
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

/// How many times its least length a scalable operand has been given.
fn scale_of(position: usize, ty: Type, text: &str) -> Result<u32> {
    let (count, least) = (text.split(',').count(), ty.lanes() as usize);
    match u32::try_from(count / least) {
        Ok(scale @ 1..=MOST_SCALE) if count.is_multiple_of(least) => Ok(scale),
        _ => Err(Failure::Input(format!(
            "operand {position} has {}, and {ty} has from 1 to {MOST_SCALE} times {least}",
            counted(count, "lane")
        ))),
    }
}

fn at_scale(ty: Type, scale: u32) -> Result<Type> {
    let too_long = || Failure::Input(format!("at this length, {ty} passes the limit of {} lanes", Type::MAX_LANES));
    ty.at_scale(scale).ok_or_else(too_long)
}

fn as_json(value: &Value) -> serde_json::Value {
    let lanes: Vec<_> = value.to_string().split(',').map(str::to_owned).collect();
    json!({ "type": value.ty().to_string(), "lanes": lanes })
}
