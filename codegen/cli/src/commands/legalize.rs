use std::io::Write;

use bumpalo::Bump;
use serde_json::{Value, json};
use tdgen_model::Target;
use tdgen_model::types::Types;
use tdgen_runtime::abi::Abi;
use tdgen_runtime::{Action, ClassId, ConventionId, Legalizer, Passing, Type, TypeError};

use crate::args::{FeatureArgs, JsonArgs, TargetArgs};
use crate::output::{self, Failure, Out, Result};

/// Show each step from a type down to registers, or with no type the action for every common one
#[derive(clap::Args)]
#[command(after_help = "Examples:
  tdgen legalize arm v3f16 v8f32 --cpu cortex-a9 --features=+neon,+fp16
  tdgen legalize arm v4f16 --cpu cortex-a55 --cc hard
  tdgen legalize x86 --cpu haswell")]
pub(crate) struct Args {
    #[command(flatten)]
    target: TargetArgs,
    /// Types such as i128, bf16, v3f32 or nxv4i32
    #[arg(value_name = "TYPE")]
    types: Vec<String>,
    #[command(flatten)]
    features: FeatureArgs,
    /// Give the registers of this calling convention [default: the triple's, except with --tsv or no type]
    #[arg(long, value_name = "NAME")]
    cc: Option<String>,
    /// Print type, action, next type, register count and register type (with --cc, class), separated by tabs
    #[arg(long, conflicts_with = "json")]
    tsv: bool,
    #[command(flatten)]
    format: JsonArgs,
}

const MATRIX_ELEMENTS: [Type; 11] = [
    Type::I1,
    Type::I8,
    Type::I16,
    Type::I32,
    Type::I64,
    Type::I128,
    Type::F16,
    Type::BF16,
    Type::F32,
    Type::F64,
    Type::F128,
];
const FIXED_LANES: [u32; 8] = [1, 2, 3, 4, 8, 16, 32, 64];
const SCALABLE_LANES: [u32; 7] = [1, 2, 4, 8, 16, 32, 64];

impl Args {
    pub(crate) fn run(self, out: &mut Out) -> Result {
        let target = self.target.model()?;
        let arena = Bump::new();
        let (_, machine) = self.features.machine(&target, &arena, out)?;
        let asked = self.types.iter().map(|name| parse_type(name)).collect::<Result<Vec<_>>>()?;
        let named = self.cc.as_deref().map(|name| convention(&target, machine.legalizer, name)).transpose()?;
        let convention = named.or(machine.abi().c_convention().filter(|_| !self.tsv && !asked.is_empty()));
        let query = Query { legalizer: machine.legalizer, abi: machine.abi(), types: &target.types, convention };

        if asked.is_empty() && !self.tsv && !self.format.json {
            return query.print_matrix(out);
        }
        let types = if asked.is_empty() { query.matrix_types() } else { asked.clone() };
        if self.format.json {
            output::json(out, &types.iter().map(|&ty| query.json(ty)).collect())?;
        } else {
            types
                .iter()
                .try_for_each(|&ty| if self.tsv { query.print_row(ty, out) } else { query.print_steps(ty, out) })?;
        }
        out.flush()?;

        let mut result = Ok(());
        for ty in asked {
            match query.passing(ty) {
                // The columns have a notation for this, as LLVM's answers do.
                Err(TypeError::NoScalableRegister(_)) if self.tsv => {}
                Err(error) => {
                    output::error(format_args!("cannot legalize {ty}: {error}"));
                    result = Err(Failure::Reported);
                }
                Ok(_) => {}
            }
        }
        result
    }
}

/// Reads a type's name from the command line.
pub(crate) fn parse_type(name: &str) -> Result<Type> {
    name.parse().map_err(|error| Failure::Input(format!("`{name}` is not a type: {error}")))
}

/// The convention of this name, if the features allow it.
pub(crate) fn convention(target: &Target, legalizer: &Legalizer<'_>, name: &str) -> Result<ConventionId> {
    let Some(id) = target.types.convention_named(name) else {
        let known: Vec<_> = target.types.conventions.iter().map(|convention| convention.name.as_str()).collect();
        let known = if known.is_empty() { "none".to_owned() } else { known.join(", ") };
        return Err(Failure::Input(format!("`{name}` is not a calling convention; {} has {known}", target.name)));
    };
    if !legalizer.has_convention(id) {
        let guard = target.types.conventions[usize::from(id.0)].guard;
        let needs = target.conditions.describe(target.conditions.get(target.types.guards[usize::from(guard)]));
        return Err(Failure::Input(format!("the calling convention `{name}` needs {needs}")));
    }
    Ok(id)
}

/// The class that a value travels in, or `stack`. A `*` before it says that only the value's address does.
fn holder(passing: &Passing<&str>) -> String {
    format!(
        "{}{}",
        if passing.by_reference { "*" } else { "" },
        if passing.count == 0 { "stack" } else { passing.class }
    )
}

struct Query<'a> {
    legalizer: &'a Legalizer<'a>,
    abi: Abi<'a>,
    types: &'a Types,
    convention: Option<ConventionId>,
}

impl Query<'_> {
    fn passing(&self, ty: Type) -> std::result::Result<Passing<&str>, TypeError> {
        Ok(self.abi.passing(self.convention, ty)?.map_class(|class| self.class_name(class)))
    }

    fn class_name(&self, class: ClassId) -> &str {
        &self.types.class(class).name
    }

    fn print_steps(&self, ty: Type, out: &mut Out) -> Result {
        let line = |out: &mut Out, label: &str, text: String| writeln!(out, "  {label:<18} {text}");
        let times = |count: u32, what: &dyn std::fmt::Display| match count {
            1 => what.to_string(),
            _ => format!("{count} x {what}"),
        };
        writeln!(out, "{ty}")?;
        let mut end = (1, ty);
        for step in self.legalizer.steps(ty).flatten() {
            line(out, step.action.name(), times(step.count, &step.next))?;
            end = (step.count, step.next);
        }
        if let Some(class) = self.legalizer.class_of(end.1) {
            line(out, "legal", format!("{} in {}", times(end.0, &end.1), self.class_name(class)))?;
        }
        match (self.passing(ty), self.legalizer.passed_as(ty)) {
            (Ok(passing), _) if self.convention.is_some() => {
                let place =
                    if passing.count == 0 { "the stack".to_owned() } else { times(passing.count, &passing.class) };
                line(out, "passed in", format!("{place}{}", if passing.by_reference { ", by reference" } else { "" }))?;
            }
            (Ok(passing), _) if passing.by_reference => {
                line(out, "passed as", format!("its address in {}", passing.class))?
            }
            (Ok(passing), Ok((count, register))) => {
                line(out, "passed as", format!("{} in {}", times(count, &register), passing.class))?;
            }
            _ => {}
        }
        Ok(())
    }

    fn print_row(&self, ty: Type, out: &mut Out) -> Result {
        let step = match self.legalizer.step(ty) {
            Ok((action, next)) => format!("{action}\t{next}"),
            Err(TypeError::NoScalableRegister(_)) => "scalarize-scalable-vector\t-".to_owned(),
            Err(_) => "-\t-".to_owned(),
        };
        let registers = match self.convention {
            Some(_) => self.passing(ty).map(|passing| format!("{}\t{}", passing.count, holder(&passing))),
            None => self.legalizer.legalize(ty).map(|it| format!("{}\t{}", it.register_count, it.register_type)),
        };
        Ok(writeln!(out, "{ty}\t{step}\t{}", registers.as_deref().unwrap_or("-\t-"))?)
    }

    fn json(&self, ty: Type) -> Value {
        let steps = self.legalizer.steps(ty).flatten();
        let steps =
            steps.map(|it| json!({ "action": it.action.name(), "type": it.next.to_string(), "count": it.count }));
        let (first, legalized) = (self.legalizer.step(ty).ok(), self.legalizer.legalize(ty));
        let passing = self.passing(ty).ok();
        json!({
            "type": ty.to_string(),
            "action": first.map(|(action, _)| action.name()),
            "next": first.map(|(_, next)| next.to_string()),
            "steps": steps.collect::<Value>(),
            "register_count": legalized.ok().map(|it| it.register_count),
            "register_type": legalized.ok().map(|it| it.register_type.to_string()),
            "passing": passing.map(|it| json!({
                "count": it.count,
                "class": (it.count > 0).then_some(it.class),
                "lane_bits": it.lane_bits,
                "by_reference": it.by_reference,
            })),
            "error": legalized.err().map(|error| error.to_string()),
        })
    }

    /// The columns of each matrix, as types of `i1`. Scalable vectors appear only where one is legal.
    fn matrices(&self) -> Vec<Vec<Type>> {
        let fixed = std::iter::once(Type::I1).chain(FIXED_LANES.iter().filter_map(|&lanes| Type::I1.vector(lanes)));
        let mut matrices = vec![fixed.collect()];
        if self.legalizer.legal_types().any(Type::is_scalable) {
            matrices.push(SCALABLE_LANES.iter().filter_map(|&lanes| Type::I1.scalable_vector(lanes)).collect());
        }
        matrices
    }

    fn matrix_types(&self) -> Vec<Type> {
        let mut types = Vec::new();
        for columns in self.matrices() {
            for element in MATRIX_ELEMENTS {
                types.extend(columns.iter().map(|shape| shape.with_element(element)));
            }
        }
        types
    }

    fn print_matrix(&self, out: &mut Out) -> Result {
        for (position, columns) in self.matrices().iter().enumerate() {
            if position > 0 {
                writeln!(out)?;
            }
            let row = |label: String, cell: &dyn Fn(Type) -> String| -> [String; FIXED_LANES.len() + 2] {
                let mut cells = std::iter::once(label).chain(columns.iter().map(|&shape| cell(shape)));
                std::array::from_fn(|_| cells.next().unwrap_or_default())
            };
            let heading = row(String::new(), &|shape| match shape.to_string().trim_end_matches("i1") {
                "" => "scalar".to_owned(),
                lanes => lanes.to_owned(),
            });
            let rows =
                MATRIX_ELEMENTS.map(|element| row(element.to_string(), &|it| self.cell(it.with_element(element))));
            output::table(out, std::iter::once(heading).chain(rows))?;
        }
        Ok(())
    }

    /// A legal type's class, the short name of another's action, or under a convention its registers.
    fn cell(&self, ty: Type) -> String {
        match (self.passing(ty), self.legalizer.step(ty)) {
            (Ok(passing), _) if self.convention.is_some() => format!("{} {}", passing.count, holder(&passing)),
            (Ok(passing), Ok((Action::Legal, _))) => format!("[{}]", passing.class),
            (Ok(_), Ok((action, _))) => action.name().rsplit_once('-').map_or("", |(verb, _)| verb).to_owned(),
            _ => "-".to_owned(),
        }
    }
}
