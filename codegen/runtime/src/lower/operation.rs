//! What a caller asks to have lowered, and its first translation into keys.

use alloc::format;
use alloc::vec::Vec;

use super::bits::Bits;
use super::emitter::{Emitted, Emitter};
use super::gather::Value;
use super::signature::Signature;
use super::{Arg, LowerError, Machine};
use crate::isa::tables::POISON_LANE;
use crate::{Assumptions, Op, Type};

/// An operation, with all that there is to say about it besides its type and operands.
///
/// A plain [`Op`] or a generated `Intrinsic` converts to one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Operation<'a> {
    pub(super) options: Options,
    pub(super) mask: Option<&'a [Option<u32>]>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Options {
    pub op: Op,
    pub to: Option<Type>,
    pub lane: Option<u32>,
    pub assumptions: Assumptions,
    pub storage_only: bool,
}

/// An operation without a mask, and its type.
pub(super) type Query = (Options, Type);

/// The bits of each operand that is a constant, or nothing if none is.
pub(super) type Constants = [Option<Bits>];

impl<T: Into<Op>> From<T> for Operation<'_> {
    fn from(op: T) -> Self {
        Self::new(op)
    }
}

impl<'a> Operation<'a> {
    /// The operation with no option set.
    pub fn new(op: impl Into<Op>) -> Self {
        let options =
            Options { op: op.into(), to: None, lane: None, assumptions: Assumptions::NONE, storage_only: false };
        Self { options, mask: None }
    }

    /// A shuffle by this mask, which counts the lanes of both operands. `None` leaves a lane poison.
    pub fn shuffle(mask: &'a [Option<u32>]) -> Self {
        Self { mask: Some(mask), ..Self::new(Op::Shuffle) }
    }

    /// The type of the result, which a conversion needs. A `concat` without it joins two operands.
    #[must_use]
    pub fn to(mut self, result: Type) -> Self {
        self.options.to = Some(result);
        self
    }

    /// The lane to insert or extract. Without it the index is a last operand, of type `i32`.
    #[must_use]
    pub fn lane(mut self, index: u32) -> Self {
        self.options.lane = Some(index);
        self
    }

    /// Grants these assumptions too.
    #[must_use]
    pub fn assume(mut self, assumptions: Assumptions) -> Self {
        self.options.assumptions = self.options.assumptions | assumptions;
        self
    }

    /// Takes `f16` as C's `__fp16`: operands and results are held as `f32`, and only a conversion to `f16` rounds.
    #[must_use]
    pub fn storage_only(mut self) -> Self {
        self.options.storage_only = true;
        self
    }

    /// The operation.
    pub fn op(self) -> Op {
        self.options.op
    }

    /// What its sequence is remembered under, unless there could be too many like it.
    pub(super) fn query(self, ty: Type) -> Option<Query> {
        (self.mask.is_none() && self.options.lane.is_none_or(|lane| lane < ty.lanes())).then_some((self.options, ty))
    }

    /// Its steps from fresh inputs. Gives the number of registers for each operand, and the result.
    pub(super) fn emit(
        self,
        e: &Emitter<'_, '_>,
        signature: &Signature,
        constants: &Constants,
    ) -> Emitted<(Vec<usize>, Value)> {
        let (mut parts, mut args) = (Vec::new(), Vec::new());
        for (position, &ty) in signature.operands.iter().enumerate() {
            let constant = constants.get(position).and_then(Option::as_ref);
            let value = constant.map_or_else(|| e.input(ty), |bits| e.constant_bits(ty, bits))?;
            parts.push(if constant.is_some() { 0 } else { value.parts.len() });
            args.push(match signature.extension.filter(|_| (self.op(), position) == (Op::Select, 0)) {
                Some(_) if constant.is_some() => e.convert(Op::Trunc, &value, Type::I1)?,
                extension => value.extended_by(extension),
            });
        }
        args.extend(self.options.lane.map(|lane| e.constant(Type::I32, lane)).transpose()?);

        let result = self.apply_to_held(e, signature, args)?;
        let extension = signature.extension.filter(|_| self.op().is_comparison());
        Ok((parts, e.in_own_registers(&e.reform(&result, signature.result, extension)?)?))
    }

    /// Applies the operation to operands of which some may be halves that are held as `f32`.
    fn apply_to_held(self, e: &Emitter<'_, '_>, signature: &Signature, mut args: Vec<Value>) -> Emitted {
        let Signature { written_operands, written_result, .. } = signature;
        let held_result = if self.op().is_comparison() { *written_result } else { signature.result };
        let held_operands: Vec<Type> = args.iter().map(Value::operand_type).collect();
        let rounds = held_result != *written_result && matches!(self.op(), Op::SiToFp | Op::UiToFp | Op::FpTrunc);
        if self.op() == Op::FpExt && held_operands[0] == held_result {
            return Ok(args.swap_remove(0));
        }
        if !rounds && self.op() != Op::Bitcast && self.op().accepts(&held_operands, held_result) {
            return self.apply(e, &args, held_result);
        }
        for (arg, &written) in
            args.iter_mut().zip(written_operands).filter(|(arg, written)| arg.operand_type() != **written)
        {
            *arg = e.convert(Op::FpTrunc, arg, written)?;
        }
        let result = self.apply(e, &args, *written_result)?;
        if held_result == *written_result { Ok(result) } else { e.convert(Op::FpExt, &result, held_result) }
    }

    fn apply(self, e: &Emitter<'_, '_>, args: &[Value], result: Type) -> Emitted {
        let Some(mask) = self.mask else {
            let granted = self.options.assumptions | e.machine.tables.assumes;
            return e.apply(self.op(), &args.iter().collect::<Vec<_>>(), result, granted);
        };
        let mask: Vec<u16> = mask.iter().map(|lane| lane.map_or(POISON_LANE, |lane| lane as u16)).collect();
        e.shuffle(&args[0], &args[1], &mask)
    }
}

impl<'a, Value> Arg<'a, Value> {
    pub(super) fn registers(&self) -> Option<&'a [Value]> {
        if let Self::Registers(parts) = self { Some(parts) } else { None }
    }
}

impl Machine<'_> {
    /// The bits of each argument that is a constant.
    #[inline]
    pub(super) fn constants<V>(
        self,
        operation: Operation<'_>,
        ty: Type,
        args: &[Arg<'_, V>],
    ) -> Result<Vec<Option<Bits>>, LowerError> {
        if args.iter().all(|arg| arg.registers().is_some()) {
            return Ok(Vec::new());
        }
        let bits = |(arg, &ty): (&Arg<'_, V>, &Type)| match *arg {
            Arg::Registers(_) => Ok(None),
            Arg::Splat(number) => Ok(Some(Bits::from_lanes(ty, |_| number))),
            Arg::Constant(bytes) if bytes.len() == ty.bits().div_ceil(8) as usize => {
                Ok(Some(Bits::from_bytes(bytes, ty.bits())))
            }
            Arg::Constant(bytes) => {
                let (wanted, given) = (ty.bits().div_ceil(8), bytes.len());
                Err(LowerError::arguments(format!("a constant of {ty} has {wanted} bytes, not {given}")))
            }
        };
        args.iter().zip(&self.signature(operation, ty)?.operands).map(bits).collect()
    }
}
