//! The arguments that name an operation to lower, which `lower` and `eval` share.

use tdgen_dsl::suggest;
use tdgen_model::lowering::Lowerings;
use tdgen_runtime::{Assumptions, Op, Operation, Type};
use tdgen_verify::Value;

use crate::commands::legalize::parse_type;
use crate::output::{Failure, Result};

#[derive(clap::Args)]
pub(crate) struct OperationArgs {
    /// An operation, such as fadd, or an intrinsic's name; `tdgen list TARGET operations` has them all
    op: String,
    /// The type of the value operands, such as v4f32
    #[arg(value_name = "TYPE")]
    ty: String,
    /// The type of a conversion's result
    #[arg(long, value_name = "TYPE")]
    to: Option<String>,
    /// The lane to insert or extract [default: a last operand, of type i32]
    #[arg(long, value_name = "N")]
    lane: Option<u32>,
    /// A shuffle's mask, with ? for a poison lane
    #[arg(long, value_name = "0,?,2", value_delimiter = ',', value_parser = mask_lane)]
    mask: Vec<MaskLane>,
    /// Grant NoNaNs, NoSignedZeros, NoDenormals or AnyNaN
    #[arg(long, value_name = "A,B", value_delimiter = ',', value_parser = assumption)]
    assume: Vec<Assumptions>,
    /// Hold f16 as f32, and round only in a conversion to it, as C's __fp16
    #[arg(long)]
    storage_only: bool,
    /// Where a comparison leaves its result, or select finds its condition [default: as the target's Booleans say]
    #[arg(long = "as", value_name = "FORM")]
    form: Option<Form>,
    /// Make operand N, from 0, this constant: hex lanes, or one for all
    #[arg(long = "const", value_name = "N=LANES", value_parser = constant)]
    constants: Vec<(usize, String)>,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Form {
    /// 0 or -1, in lanes as wide as the operands'
    Lanes,
    /// In mask registers
    Mask,
    /// In one of the machine's flags
    Flag,
}

#[derive(Clone, Copy)]
struct MaskLane(Option<u32>);

fn mask_lane(text: &str) -> std::result::Result<MaskLane, &'static str> {
    match text.trim() {
        "?" => Ok(MaskLane(None)),
        number => number.parse().map(|lane| MaskLane(Some(lane))).map_err(|_| "a lane is a number or ?"),
    }
}

fn assumption(text: &str) -> std::result::Result<Assumptions, String> {
    let known = || Assumptions::NAMED.iter().map(|(name, _)| *name).collect::<Vec<_>>().join(", ");
    Assumptions::from_name(text.trim()).ok_or_else(|| format!("the assumptions are {}", known()))
}

fn constant(text: &str) -> std::result::Result<(usize, String), &'static str> {
    let parsed = text.split_once('=').and_then(|(position, lanes)| Some((position.parse().ok()?, lanes.to_owned())));
    parsed.ok_or("write the operand's position and its lanes, as in 1=03")
}

impl OperationArgs {
    pub(crate) fn ty(&self) -> Result<Type> {
        parse_type(&self.ty)
    }

    pub(crate) fn mask(&self) -> Vec<Option<u32>> {
        self.mask.iter().map(|lane| lane.0).collect()
    }

    /// The operation, given this struct's [`mask`](Self::mask).
    pub(crate) fn operation<'m>(&self, lowerings: &Lowerings, mask: &'m [Option<u32>]) -> Result<Operation<'m>> {
        let mut operation = match (self.op(lowerings)?, mask) {
            (Op::Shuffle, [_, ..]) => Operation::shuffle(mask),
            (op, []) => Operation::new(op),
            _ => return Err(Failure::Usage("only shuffle takes --mask".to_owned())),
        };
        if let Some(to) = &self.to {
            operation = operation.to(parse_type(to)?);
        }
        if let Some(lane) = self.lane {
            operation = operation.lane(lane);
        }
        if self.storage_only {
            operation = operation.storage_only();
        }
        operation = match self.form {
            None => operation,
            Some(Form::Lanes) => operation.in_lanes(),
            Some(Form::Mask) => operation.in_mask(),
            Some(Form::Flag) => operation.in_flag(),
        };
        Ok(self.assume.iter().fold(operation, |operation, &assumption| operation.assume(assumption)))
    }

    fn op(&self, lowerings: &Lowerings) -> Result<Op> {
        let named = |name: &str| lowerings.operations().find(|&op| lowerings.name_of(op) == name);
        named(&self.op).or_else(|| named(&format!("llvm.{}", self.op))).ok_or_else(|| {
            let meant = suggest(&self.op, lowerings.operations().map(|op| lowerings.name_of(op)));
            let hint = meant.map(|meant| format!("; did you mean `{meant}`?")).unwrap_or_default();
            Failure::Input(format!("`{}` is not an operation{hint}", self.op))
        })
    }

    /// Whether `--const` gives this operand.
    pub(crate) fn is_constant(&self, position: usize) -> bool {
        self.constants.iter().any(|&(own, _)| own == position)
    }

    /// The value of each operand that `--const` gives, for operands of these types.
    pub(crate) fn constants(&self, operands: &[Type]) -> Result<Vec<Option<Value>>> {
        let mut constants = vec![None; operands.len()];
        for (position, lanes) in &self.constants {
            let Some(&ty) = operands.get(*position) else {
                return Err(Failure::Input(format!("`{}` has no operand {position}", self.op)));
            };
            let lanes =
                if lanes.contains(',') { lanes.clone() } else { vec![lanes.as_str(); ty.lanes() as usize].join(",") };
            constants[*position] = Some(parse_value(*position, ty, &lanes)?);
        }
        Ok(constants)
    }
}

pub(crate) fn parse_value(position: usize, ty: Type, text: &str) -> Result<Value> {
    Value::parse(ty, text)
        .map_err(|error| Failure::Input(format!("operand {position} is not a value of {ty}: {error}")))
}
