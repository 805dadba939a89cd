use std::io::Write;

use bumpalo::Bump;
use serde_json::{Value, json};
use tdgen_model::Target;
use tdgen_runtime::{Assignment, Extension, Location, Parameter, Place, Prototype, RegId};

use super::legalize::{convention, parse_type};
use crate::args::{FeatureArgs, JsonArgs, TargetArgs};
use crate::output::{self, Failure, Out, Result};

/// Show where a calling convention puts the arguments and the result of a call
#[derive(clap::Args)]
#[command(after_help = "Examples:
  tdgen assign x86 i64 u8 f64 v8f32 --result i128 --triple x86_64-linux-gnu
  tdgen assign aarch64 i64 ... f64 i32 --triple arm64-apple-macosx")]
pub(crate) struct Args {
    #[command(flatten)]
    target: TargetArgs,
    /// The type of each argument, such as i32, f64 or v4f32; u8 is unsigned, and `...` ends the named arguments
    #[arg(value_name = "TYPE")]
    arguments: Vec<String>,
    /// The type of the result
    #[arg(long, value_name = "TYPE")]
    result: Option<String>,
    /// The calling convention [default: the triple's]
    #[arg(long, value_name = "NAME")]
    cc: Option<String>,
    #[command(flatten)]
    features: FeatureArgs,
    #[command(flatten)]
    format: JsonArgs,
}

impl Args {
    pub(crate) fn run(self, out: &mut Out) -> Result {
        let (target, arena) = (self.target.model()?, Bump::new());
        let (features, machine) = self.features.machine(&target, &arena, out)?;
        let id = match &self.cc {
            Some(name) => convention(&target, machine.legalizer, name)?,
            None => machine.abi().c_convention().ok_or_else(|| {
                Failure::Input("give --cc, or a --triple whose calling convention these features allow".to_owned())
            })?,
        };
        let named = self.arguments.iter().position(|name| name == "...");
        let names: Vec<_> = (0..).zip(&self.arguments).filter(|&(at, _)| Some(at) != named).map(|it| it.1).collect();
        let parameters = names.iter().map(|name| parameter(name)).collect::<Result<Vec<_>>>()?;
        let mut prototype = Prototype::new(&parameters);
        (prototype.result, prototype.named) = (self.result.as_deref().map(parameter).transpose()?, named);
        let assignment = machine.abi().assign(id, prototype, |register| register).map_err(Failure::input)?;

        let rules = machine.abi().signature_rules(id).expect("a convention that assigns has rules");
        let has = |register: &&RegId| target.conditions.get(target.registers.get(**register).when).holds(&features);
        let preserved: Vec<_> = rules.preserved.iter().filter(has).map(|&register| name(&target, register)).collect();
        if self.format.json {
            let mut answer = as_json(&target, &assignment);
            answer["convention"] = target.types.conventions[usize::from(id.0)].name.as_str().into();
            answer["stack_alignment"] = rules.stack_alignment.into();
            answer["preserved"] = preserved.into();
            return output::json(out, &answer);
        }

        let row = |label: &str, places: &[Place<RegId>]| {
            let is_whole = places.iter().all(|place| place.bits == places[0].bits);
            [label.to_owned(), places.iter().map(|it| describe(&target, it, is_whole)).collect::<Vec<_>>().join("; ")]
        };
        let arguments = names.iter().zip(assignment.arguments()).map(|(name, places)| row(name, places));
        let result = self.result.iter().map(|name| row(&format!("-> {name}"), assignment.result()));
        output::table(out, arguments.chain(result))?;
        if let Some((register, count)) = assignment.count {
            writeln!(out, "{} is set to {count}", name(&target, register))?;
        }
        let Assignment { stack_bytes, popped_bytes, .. } = assignment;
        let popped =
            if popped_bytes > 0 { format!(", of which the callee pops {popped_bytes}") } else { String::new() };
        writeln!(out, "stack: {stack_bytes} bytes{popped}, aligned to {}", rules.stack_alignment)?;
        Ok(writeln!(out, "preserved: {}", preserved.join(" "))?)
    }
}

fn parameter(name: &str) -> Result<Parameter> {
    match name.strip_prefix('u').and_then(|bits| format!("i{bits}").parse().ok()) {
        Some(ty) => Ok(Parameter::unsigned(ty)),
        None => parse_type(name).map(Parameter::from),
    }
}

fn name(target: &Target, register: RegId) -> &str {
    &target.registers.get(register).name
}

fn filling(extension: Extension) -> Option<&'static str> {
    match extension {
        Extension::Sign(_) => Some("sign"),
        Extension::Zero(_) => Some("zeros"),
        Extension::Ones(_) => Some("ones"),
        _ => None,
    }
}

fn describe(target: &Target, place: &Place<RegId>, is_whole: bool) -> String {
    let location = match place.location {
        Location::Register(register, 0) => name(target, register).to_owned(),
        Location::Register(register, bit) => format!("{} from bit {bit}", name(target, register)),
        Location::Stack(offset) => format!("stack+{offset}"),
        _ => unreachable!("the command is released with the runtime"),
    };
    let bits = if is_whole { String::new() } else { format!("bits {:?} ", place.bits) };
    let way = if place.by_reference {
        "at the address in "
    } else if is_whole {
        ""
    } else {
        "in "
    };
    let extension =
        filling(place.extension).map(|fill| format!(", extended to {} bits with {fill}", place.extension.bits()));
    format!("{bits}{way}{location}{}", extension.unwrap_or_default())
}

fn as_json(target: &Target, assignment: &Assignment<RegId>) -> Value {
    let place = |place: &Place<RegId>| {
        let mut object = match place.location {
            Location::Register(register, bit) => json!({ "register": name(target, register), "first_bit": bit }),
            Location::Stack(offset) => json!({ "stack": offset }),
            _ => unreachable!("the command is released with the runtime"),
        };
        object["bits"] = json!([place.bits.start, place.bits.end]);
        object["lane_stride"] = place.lane_stride.into();
        object["extension"] =
            filling(place.extension).map(|it| json!({ "with": it, "to": place.extension.bits() })).into();
        object["by_reference"] = place.by_reference.into();
        object
    };
    let places = |places: &[Place<RegId>]| places.iter().map(place).collect::<Value>();
    json!({
        "arguments": assignment.arguments().map(places).collect::<Value>(),
        "result": places(assignment.result()),
        "returned_address": assignment.returned_address.map(|register| name(target, register)),
        "count": assignment.count.map(|it| json!({ "register": name(target, it.0), "value": it.1 })),
        "stack_bytes": assignment.stack_bytes,
        "popped_bytes": assignment.popped_bytes,
    })
}
