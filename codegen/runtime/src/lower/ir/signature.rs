//! The types of an operation's operands and result.

use alloc::string::{String, ToString};
use alloc::vec::Vec;
use alloc::{format, vec};
use core::fmt::Display;
use core::iter;

use super::bits::{Bits, repeats};
use super::compute;
use super::machine::Machine;
use crate::isa::tables::{IntrinsicRow, SlotKindRow};
use crate::lower::api::builder::Arg;
use crate::lower::api::error::{LowerError, LowerErrorKind};
use crate::lower::api::operation::{ConditionForm, Operation, Options};
use crate::parts::Layout;
use crate::{IntrinsicId, Op, OpShape, Role, Type, counted};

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
    /// The types of an intrinsic's further results, whose registers follow those of the first.
    pub further_results: Vec<Type>,
    /// If a comparison's result or the condition of `select` has wider lanes than `i1`: [`Op::SExt`] where they hold
    /// 0 or -1, and [`Op::ZExt`] where they hold 0 or 1.
    pub extension: Option<Op>,
    #[doc(hidden)]
    pub written_operands: Vec<Type>,
    #[doc(hidden)]
    pub written_result: Type,
    /// Of the intrinsics that share a name, the one for these types.
    #[doc(hidden)]
    pub op: Op,
    #[doc(hidden)]
    pub further: Vec<Signature>,
}

impl Machine<'_> {
    /// The types that an operation takes and gives, or why it does not suit `ty`.
    pub fn signature(self, operation: Operation<'_>, ty: Type) -> Result<Signature, LowerError> {
        let op = self.overload(operation.op(), ty);
        let operation = Operation { options: Options { op, ..operation.options }, ..operation };
        let unsuited = |reason: String| self.error(LowerErrorKind::Unsuited, op, ty, reason);
        let (written_operands, written_result) = self.written_types(operation, ty).map_err(unsuited)?;
        let held = |own: Type| match own.element() {
            Type::F16 if operation.options.storage_only => Ok(own.with_element(Type::F32)),
            _ => Layout::new(self.legalizer, own)
                .map(Layout::held_type)
                .map_err(|error| self.error(LowerErrorKind::NoRegister, op, ty, error)),
        };
        let has_condition = op == Op::Select || op.is_comparison();
        let (condition, extension) =
            if has_condition { self.held_condition(operation, held(ty)?)? } else { (ty, None) };
        let operand =
            |(position, &ty): (usize, &Type)| if (op, position) == (Op::Select, 0) { Ok(condition) } else { held(ty) };
        let further = self.intrinsic(op).map_or(&[][..], |row| row.further.of(self.tables.links)).iter().map(|&id| {
            let options = Options { op: Op::Intrinsic(IntrinsicId(id)), to: None, ..operation.options };
            self.signature(Operation { options, mask: None }, *written_operands.first().unwrap_or(&ty))
        });
        let further: Vec<Signature> = further.collect::<Result<_, _>>()?;
        Ok(Signature {
            operands: written_operands.iter().enumerate().map(operand).collect::<Result<_, _>>()?,
            result: if op.is_comparison() { condition } else { held(written_result)? },
            further_results: further.iter().map(|further| further.result).collect(),
            extension,
            written_operands,
            written_result,
            op,
            further,
        })
    }

    /// The type that an operation gives from operands of these types, any index included. Of the intrinsics that share
    /// a name, it comes with the one for them.
    #[inline]
    pub(crate) fn result_type(self, operation: Operation<'_>, operands: &[Type]) -> Result<(Op, Type), LowerError> {
        let Options { op, to, lane, storage_only, condition, .. } = operation.options;
        let is_usual = !storage_only && condition == ConditionForm::Native;
        let named = op.named_operand().and_then(|position| operands.get(position)).copied();
        let result = match op {
            Op::Shuffle => named.and_then(|ty| shuffle_result(operation, ty).ok()),
            Op::BuildVector => operands.first().and_then(|lane| lane.vector(operands.len().try_into().ok()?)),
            Op::Concat => to.or_else(|| joined(operands)),
            _ if op == Op::Splat || op.has_chosen_result() => to,
            _ => named.and_then(|ty| op.result_role().of(ty)),
        };
        let suits = |&result: &Type| {
            let has_lane = |lane: u32| op.index_operand().is_some() && lane < operands[0].lanes();
            op.accepts(operands, result) && to.is_none_or(|to| to == result) && lane.is_none_or(has_lane)
        };
        match result.filter(|result| is_usual && !result.is_scalable()).filter(suits) {
            Some(result) => Ok((op, result)),
            None => self.unusual_result_type(operation, operands, is_usual),
        }
    }

    /// The same, for an intrinsic or a mistake.
    fn unusual_result_type(
        self,
        operation: Operation<'_>,
        operands: &[Type],
        is_usual: bool,
    ) -> Result<(Op, Type), LowerError> {
        let (op, to) = (operation.op(), operation.options.to);
        let named = op.named_operand().and_then(|position| operands.get(position)).copied();
        let ty = named
            .or(to)
            .or(self.intrinsic(op).map(|row| row.result))
            .or(operands.first().copied())
            .unwrap_or(Type::I32);
        let unsuited = |reason: &dyn Display| Err(self.error(LowerErrorKind::Unsuited, op, ty, reason));
        if !is_usual {
            return unsuited(&"a selection chooses how values are held");
        }
        if op == Op::Splat && to.is_none() {
            return unsuited(&"it needs the type of its result");
        }
        let signature = self.signature(operation, ty)?;
        if self.intrinsic(op).is_some() && signature.written_operands == operands {
            return Ok((signature.op, signature.written_result));
        }
        let list = |types: &[Type]| types.iter().map(Type::to_string).collect::<Vec<_>>().join(", ");
        let given = &operands[..operands.len() - usize::from(operation.options.lane.is_some())];
        unsuited(&format_args!("it takes ({}), not ({})", list(&signature.written_operands), list(given)))
    }

    /// The type in which the caller holds a condition on `ty`, and how its lanes extend the truth.
    fn held_condition(self, operation: Operation<'_>, ty: Type) -> Result<(Type, Option<Op>), LowerError> {
        let no_register = |reason: &dyn Display| self.error(LowerErrorKind::NoRegister, operation.op(), ty, reason);
        let mask = ty.with_element(Type::I1);
        match operation.options.condition {
            ConditionForm::Native | ConditionForm::Flag => self.condition_form(ty).map_err(|error| no_register(&error)),
            ConditionForm::Lanes => Ok((ty.as_int(), (ty.element_bits() > 1).then_some(Op::SExt))),
            ConditionForm::Mask => match Layout::new(self.legalizer, mask) {
                Ok(layout) if layout.register.ty.element() == Type::I1 => Ok((mask, None)),
                _ => Err(no_register(&format_args!("no mask register holds {mask}"))),
            },
        }
    }

    /// Among the intrinsics of this one's name, the first whose first operand is `ty`, or else the first that suits it.
    fn overload(self, op: Op, ty: Type) -> Op {
        let next = |&op: &Op| self.intrinsic(op).map(|row| Op::Intrinsic(IntrinsicId(row.next_overload)));
        let ring = || iter::successors(Some(op), |other| next(other).filter(|&next| next != op));
        let takes_it = |&op: &Op| self.intrinsic_types(op, ty).is_ok_and(|(operands, _)| operands.first() == Some(&ty));
        if ring().nth(1).is_none() {
            return op;
        }
        ring().find(takes_it).or_else(|| ring().find(|&op| self.intrinsic_types(op, ty).is_ok())).unwrap_or(op)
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
                let bits = Bits::from_bytes(bytes, operand.bits());
                if operand.is_scalable() && !repeats(bits.words(), operand.element_bits(), operand.bits()) {
                    let reason = format_args!("a constant of the scalable type {operand} is the same in every lane");
                    return Err(self.error(LowerErrorKind::Arguments, op, ty, reason));
                }
                Ok(Some(bits))
            }
            Arg::Constant(bytes) => {
                let (wanted, given) = (counted(operand.bits().div_ceil(8), "byte"), bytes.len());
                let reason = format_args!("a constant of {operand} has {wanted}, not {given}");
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
            return wrong(format!("it takes {}, not {}", counted(signature.operands.len(), "operand"), args.len()));
        }
        for (position, (arg, wanted)) in args.iter().zip(self.operand_parts(&signature)).enumerate() {
            if let Some(given) = arg.registers().map(<[V]>::len).filter(|&given| given != wanted as usize) {
                return wrong(format!("operand {position} takes {}, not {given}", counted(wanted, "register")));
            }
        }
        let constants = self.constant_bits(op, ty, &signature, args)?;
        let slots = self.intrinsic_operands(signature.op);
        for ((slot, &operand), bits) in slots.iter().zip(&signature.operands).zip(&constants) {
            if let (SlotKindRow::Immediate(lo, hi), Some(bits)) = (slot.kind, bits)
                && let Some(fault) = immediate_fault(bits, operand, lo, hi)
            {
                return wrong(format!("`${}` must be {fault}", slot.name));
            }
        }
        Ok(constants)
    }

    /// The error for an intrinsic that has no sequence, if it was given a register for an immediate.
    pub(crate) fn missing_immediate(self, op: Op, ty: Type, is_constant: impl Fn(usize) -> bool) -> Option<LowerError> {
        self.intrinsic_operands(op).iter().enumerate().find_map(|(position, slot)| match slot.kind {
            SlotKindRow::Immediate(lo, hi) | SlotKindRow::Lanes(lo, hi) if !is_constant(position) => {
                let reason = format_args!("`${}` must be a constant from {lo} to {hi}", slot.name);
                Some(self.error(LowerErrorKind::NoLowering, op, ty, reason))
            }
            _ => None,
        })
    }

    /// The operation's own types, without an index that its options fix.
    fn written_types(self, operation: Operation<'_>, ty: Type) -> Result<(Vec<Type>, Type), String> {
        let (op, to) = (operation.op(), operation.options.to);
        if ty.is_scalable() || to.is_some_and(Type::is_scalable) {
            let needs_count = match op {
                Op::Shuffle => Some("a mask"),
                Op::BuildVector => Some("a list of lanes"),
                Op::BitMask => Some("a bit for each lane"),
                _ => None,
            };
            if let Some(what) = needs_count {
                return Err(format!("{what} needs a known number of lanes, which a scalable vector does not have"));
            }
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
        match operation.options.condition {
            ConditionForm::Flag if !op.is_comparison() || ty.is_vector() => {
                return Err("only a comparison of scalars can be left in a flag".into());
            }
            ConditionForm::Lanes | ConditionForm::Mask if !op.is_comparison() && op != Op::Select => {
                return Err("only a comparison or `select` has a condition".into());
            }
            _ => {}
        }
        if let Some(lane) = operation.options.lane {
            operands.truncate(op.index_operand().ok_or("it takes no lane")?);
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
            let named =
                |row: &IntrinsicRow<'_>| row.operands.of(self.tables.slots).first().map_or(row.result, |it| it.ty);
            let overloads = self.tables.intrinsics.iter().filter(|other| other.name == row.name);
            let types: Vec<String> = overloads.map(|row| named(row).to_string()).collect();
            return Err(format!("it works on {}", types.join(", ")));
        }
        Ok((operands, scaled(row.result)))
    }
}

/// The result of `concat` on these.
pub fn joined(parts: &[Type]) -> Option<Type> {
    let total = |measure: fn(Type) -> u32| parts.iter().try_fold(0u32, |sum, &part| sum.checked_add(measure(part)));
    if parts.first()?.is_vector() { parts[0].with_lanes(total(Type::lanes)?) } else { Type::int(total(Type::bits)?) }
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
    let vector = to.unwrap_or(ty);
    match op {
        Op::Splat => Ok((vec![ty.element()], vector)),
        Op::BuildVector => Ok((vec![ty.element(); vector.lanes() as usize], vector)),
        Op::Concat => {
            let double = if ty.is_vector() { ty.with_lanes(ty.lanes() * 2) } else { Type::int(ty.bits() * 2) };
            let result = to.or(double).ok_or("its result would pass the limit on types")?;
            Ok((vec![ty; (result.bits() / ty.bits()).min(Type::MAX_LANES) as usize], result))
        }
        _ => {
            let result = match op.result_role() {
                Role::Chosen(_) => Some(to.ok_or("it needs the type of its result")?),
                role => role.of(ty),
            };
            let operands: Option<Vec<Type>> = op.operand_roles().iter().map(|role| role.of(ty)).collect();
            Ok(operands.zip(result).ok_or("it does not work on that type")?)
        }
    }
}

/// What a constant of `ty` would have to be, to pass for an immediate of this range.
fn immediate_fault(bits: &Bits, ty: Type, lo: i64, hi: i64) -> Option<String> {
    match compute::number(bits.words(), ty.element_bits(), 0, lo < 0) {
        Some(number) if !(lo..=hi).contains(&number) => Some(format!("from {lo} to {hi}, not {number}")),
        None => Some(format!("from {lo} to {hi}, not a number of over 63 bits")),
        Some(_) => (!repeats(bits.words(), ty.element_bits(), ty.bits())).then(|| "the same in every lane".into()),
    }
}
