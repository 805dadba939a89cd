//! Applies an operation to values: folds it if it can, and else makes its key and asks for that.

use alloc::vec::Vec;

use smallvec::SmallVec;

use super::emitter::{Emitted, Emitter};
use super::{fold, placement};
use crate::isa::tables::POISON_LANE;
use crate::lower::ir::constant::Constant;
use crate::lower::ir::key::Key;
use crate::lower::ir::stop::Stop;
use crate::lower::ir::value::Value;
use crate::{Assumptions, Op, Type};

impl Emitter<'_, '_> {
    /// An operation other than a shuffle.
    pub(crate) fn apply(&self, op: Op, args: &[&Value], result: Type, assumptions: Assumptions) -> Emitted {
        if op == Op::Freeze {
            // Registers hold plain bits.
            return Ok(args[0].clone());
        }
        if let Some(value) = self.apply_to_conditions(op, args, result)? {
            return Ok(value);
        }
        let mut held: SmallVec<[Value; 3]> = SmallVec::new();
        for (position, arg) in args.iter().enumerate() {
            held.push(match op {
                Op::Select if position == 0 => self.condition_for(arg, result)?,
                _ if op.index_operand() == Some(position) => self.resize(Op::ZExt, &self.plain(arg)?, Type::I32)?,
                _ => self.plain(arg)?,
            });
        }
        let mut constants = self.constants_among(&held);
        if op.commutes() && constants.first().is_some_and(Option::is_some) {
            held.swap(0, 1);
            constants.swap(0, 1);
        }
        if let Some(value) = fold::simplify(self, op, &held, &constants, result)? {
            return Ok(value);
        }
        if op == Op::BuildVector && held.iter().all(|arg| *arg == held[0]) {
            return self.apply(Op::Splat, &[&held[0]], result, assumptions);
        }
        self.ask(self.key(op, &held, constants, result, assumptions), &held)
    }

    pub(crate) fn shuffle(&self, a: &Value, b: &Value, mask: &[u16]) -> Emitted {
        let (mut a, mut b, mut mask) = (self.plain(a)?, self.plain(b)?, mask.to_vec());
        if a.ty().is_scalable() {
            // The mask of a dag takes one half of its first operand.
            return self.lanes(&a, mask[0].into(), mask.len() as u32);
        }
        let (lanes, result) = (a.ty().lanes() as u16, a.ty().vector(mask.len() as u32).ok_or(Stop::TooLarge)?);
        let reads = |side: u16| mask.iter().any(|&lane| lane != POISON_LANE && lane / lanes == side);
        if a == b || !reads(0) || !reads(1) {
            (a, b) = if reads(0) { (a.clone(), a) } else { (b.clone(), b) };
            mask.iter_mut().filter(|lane| **lane != POISON_LANE).for_each(|lane| *lane %= lanes);
        }
        let keeps_lanes = (0..).zip(&mask).all(|(position, &lane)| lane == position || lane == POISON_LANE);
        let args = [a, b];
        let constants = self.constants_among(&args);
        if (keeps_lanes && args[0] == args[1]) || matches!(constants[..], [Some(_), Some(_)]) {
            return placement::pick(self, &args, &mask, result);
        }
        let key = self.key(Op::Shuffle, &args, constants, result, Assumptions::NONE);
        self.ask(Key { mask, nesting: self.nesting, ..key }, &args)
    }

    /// A value in the form in which a plan for this key ends.
    pub(crate) fn as_result_of(&self, key: &Key, value: &Value) -> Emitted {
        let (ty, extension) = self.result_form(key)?;
        self.in_own_registers(&self.reform(value, ty, extension)?)
    }

    /// An entry for each value, or none if no value is constant.
    fn constants_among(&self, values: &[Value]) -> Vec<Option<Constant>> {
        if !values.iter().any(|value| self.graph().is_constant(value)) {
            return Vec::new();
        }
        let constants: Vec<_> = values.iter().map(|value| self.constant_of(value)).collect();
        if constants.iter().any(Option::is_some) { constants } else { Vec::new() }
    }

    fn key(&self, op: Op, args: &[Value], constants: Vec<Option<Constant>>, result: Type, granted: Assumptions) -> Key {
        let operands: SmallVec<_> = args.iter().map(Value::operand_type).collect();
        let has_floats = result.is_float() || operands.iter().any(|ty: &Type| ty.is_float());
        let granted = if granted.contains(Assumptions::NO_NANS) { granted.with_consequences() } else { granted };
        let assumptions = if has_floats { granted } else { Assumptions::NONE };
        let nesting = if constants.is_empty() { 0 } else { self.nesting };
        let in_lanes = self.compares_in_lanes.get() && op.is_comparison() && self.has_other_form(operands[0]);
        Key { assumptions, constants, nesting, in_lanes, ..Key::new(op, operands, result) }
    }

    /// Whether the target's own comparisons of this vector give something other than lanes of 0 or -1.
    fn has_other_form(&self, ty: Type) -> bool {
        let is_other = |form| form != (ty.as_int(), Some(Op::SExt));
        ty.is_vector() && ty.element_bits() > 1 && self.machine.condition_form(ty).is_ok_and(is_other)
    }
}
