//! The types of an operation's operands and result.

use alloc::string::String;
use alloc::vec::Vec;
use alloc::{format, vec};

use super::bits::Bits;
use super::key::Key;
use super::machine::Machine;
use crate::lower::api::builder::Arg;
use crate::lower::api::error::{LowerError, LowerErrorKind};
use crate::lower::api::operation::Operation;
use crate::parts::Layout;
use crate::{Op, OpShape, Type};

/// The types that the registers of an operation's operands and result hold.
///
/// They differ from the operation's own for a condition in wider lanes, and for a half that is held as `f32`.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Signature {
    /// The type of each operand.
    pub operands: Vec<Type>,
    /// The type of the result.
    pub result: Type,
    /// If a comparison's result or the condition of `select` has wider lanes than `i1`: [`Op::SExt`] where they hold
    /// 0 or -1, and [`Op::ZExt`] where they hold 0 or 1.
    pub extension: Option<Op>,
    #[doc(hidden)]
    pub written_operands: Vec<Type>,
    #[doc(hidden)]
    pub written_result: Type,
}

impl Machine<'_> {
    /// The types that an operation takes and gives, or why it does not suit `ty`.
    pub fn signature(self, operation: Operation<'_>, ty: Type) -> Result<Signature, LowerError> {
        let op = operation.op();
        let unsuited = |reason: String| self.error(LowerErrorKind::Unsuited, op, ty, reason);
        let (written_operands, written_result) = self.written_types(operation, ty).map_err(unsuited)?;
        let no_register = |error| self.error(LowerErrorKind::NoRegister, op, ty, error);
        let held = |ty: Type| match ty.element() {
            Type::F16 if operation.options.storage_only => Ok(ty.with_element(Type::F32)),
            _ => Layout::new(self.legalizer, ty).map(Layout::held_type).map_err(no_register),
        };
        let has_condition = op == Op::Select || op.is_comparison();
        let (condition, extension) =
            if has_condition { self.condition_form(held(ty)?).map_err(no_register)? } else { (ty, None) };
        let operand =
            |(position, &ty): (usize, &Type)| if (op, position) == (Op::Select, 0) { Ok(condition) } else { held(ty) };
        Ok(Signature {
            operands: written_operands.iter().enumerate().map(operand).collect::<Result<_, _>>()?,
            result: if op.is_comparison() { condition } else { held(written_result)? },
            extension,
            written_operands,
            written_result,
        })
    }

    /// The bits of each argument that is a constant. Arguments beyond the operands are left to the caller.
    pub(crate) fn constant_bits<V>(
        self,
        op: Op,
        ty: Type,
        signature: &Signature,
        args: &[Arg<'_, V>],
    ) -> Result<Vec<Option<Bits>>, LowerError> {
        let bits = |(arg, &operand): (&Arg<'_, V>, &Type)| match *arg {
            Arg::Registers(_) => Ok(None),
            Arg::Splat(number) => Ok(Some(Bits::from_lanes(operand, |_| number))),
            Arg::Constant(bytes) if bytes.len() == operand.bits().div_ceil(8) as usize => {
                Ok(Some(Bits::from_bytes(bytes, operand.bits())))
            }
            Arg::Constant(bytes) => {
                let (wanted, given) = (operand.bits().div_ceil(8), bytes.len());
                let reason = format_args!("a constant of {operand} has {wanted} bytes, not {given}");
                Err(self.error(LowerErrorKind::Arguments, op, ty, reason))
            }
        };
        args.iter().zip(&signature.operands).map(bits).collect()
    }

    /// The number of registers that hold each operand.
    pub(crate) fn operand_parts(self, signature: &Signature) -> impl Iterator<Item = u32> {
        let parts = move |&ty| Layout::new(self.legalizer, ty).map_or(0, Layout::count);
        signature.operands.iter().map(parts)
    }

    /// The bits of each argument that is a constant, unless the operation, its type or its arguments are wrong.
    pub(crate) fn checked_constants<V>(
        self,
        operation: Operation<'_>,
        ty: Type,
        args: &[Arg<'_, V>],
    ) -> Result<Vec<Option<Bits>>, LowerError> {
        let (op, signature) = (operation.op(), self.signature(operation, ty)?);
        let wrong = |reason: String| Err(self.error(LowerErrorKind::Arguments, op, ty, reason));
        if args.len() != signature.operands.len() {
            return wrong(format!("it takes {} operands, not {}", signature.operands.len(), args.len()));
        }
        for (position, (arg, wanted)) in args.iter().zip(self.operand_parts(&signature)).enumerate() {
            if let Some(given) = arg.registers().map(<[V]>::len).filter(|&given| given != wanted as usize) {
                return wrong(format!("operand {position} takes {wanted} registers, not {given}"));
            }
        }
        self.constant_bits(op, ty, &signature, args)
    }

    /// The operation's own types, without an index that its options fix.
    fn written_types(self, operation: Operation<'_>, ty: Type) -> Result<(Vec<Type>, Type), String> {
        let (op, to) = (operation.op(), operation.options.to);
        if ty.is_scalable() || to.is_some_and(Type::is_scalable) {
            return Err("only types of a fixed size are lowered".into());
        }
        let (mut operands, result) = match op {
            Op::Intrinsic(_) => self.intrinsic_types(op, ty)?,
            Op::Shuffle => (vec![ty; 2], shuffle_result(operation, ty)?),
            _ => operation_types(op, ty, to)?,
        };
        if op.shape() != OpShape::Intrinsic && !op.accepts(&operands, result) {
            return Err(match to {
                Some(to) => format!("it cannot give {to} from that type"),
                None => "it does not work on that type".into(),
            });
        }
        if let Some(to) = to.filter(|&to| to != result) {
            return Err(format!("its result is {result}, not {to}"));
        }
        if let Some(lane) = operation.options.lane {
            operands.truncate(Key::index_operand(op).ok_or("it takes no lane")?);
            if lane >= ty.lanes() {
                return Err(format!("there is no lane {lane}"));
            }
        }
        Ok((operands, result))
    }

    fn intrinsic_types(self, op: Op, ty: Type) -> Result<(Vec<Type>, Type), String> {
        let row = self.intrinsic(op).ok_or("it belongs to another target")?;
        let scaled = |declared: Type| if row.any_lanes { ty.with_element(declared) } else { declared };
        let operands: Vec<Type> = row.operands.of(self.tables.slots).iter().map(|slot| scaled(slot.ty)).collect();
        if !operands.contains(&ty) && scaled(row.result) != ty {
            return Err(format!(
                "it works on {}",
                row.operands.of(self.tables.slots).first().map_or(row.result, |slot| slot.ty)
            ));
        }
        Ok((operands, scaled(row.result)))
    }
}

fn shuffle_result(operation: Operation<'_>, ty: Type) -> Result<Type, String> {
    let mask = operation.mask.ok_or("it needs a mask")?;
    if let Some(lane) = mask.iter().flatten().find(|&&lane| lane >= ty.lanes() * 2) {
        return Err(format!("its two operands have no lane {lane}"));
    }
    let result = u32::try_from(mask.len()).ok().and_then(|lanes| ty.vector(lanes));
    result.ok_or_else(|| format!("a mask has 1 to {} lanes", Type::MAX_LANES))
}

fn operation_types(op: Op, ty: Type, to: Option<Type>) -> Result<(Vec<Type>, Type), String> {
    let (element, condition) = (ty.element(), ty.with_element(Type::I1));
    let vector = to.unwrap_or(ty);
    Ok(match (op, op.shape()) {
        (_, OpShape::IntBinary | OpShape::FloatBinary) => (vec![ty; 2], ty),
        (_, OpShape::FloatTernary) => (vec![ty; 3], ty),
        (_, OpShape::IntCompare | OpShape::FloatCompare) => (vec![ty; 2], condition),
        (_, OpShape::Conversion) => (vec![ty], to.ok_or("it needs the type of its result")?),
        (_, OpShape::Reduction) => (vec![ty], element),
        (Op::Select, _) => (vec![condition, ty, ty], ty),
        (Op::Splat, _) => (vec![element], vector),
        (Op::BuildVector, _) => (vec![element; vector.lanes() as usize], vector),
        (Op::InsertLane, _) => (vec![ty, element, Type::I32], ty),
        (Op::ExtractLane, _) => (vec![ty, Type::I32], element),
        (Op::Swizzle, _) => (vec![ty, ty.as_int()], ty),
        (Op::Concat, _) => {
            let double = if ty.is_vector() { ty.vector(ty.lanes() * 2) } else { Type::int(ty.bits() * 2) };
            let result = to.or(double).ok_or("its result would pass the limit on types")?;
            (vec![ty; (result.bits() / ty.bits()).min(Type::MAX_LANES) as usize], result)
        }
        _ => (vec![ty], ty),
    })
}
