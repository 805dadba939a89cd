//! The only ways in which a recipe may look at the value of a constant.
//!
//! Each look at one that varies is recorded as a test, so that a plan comes with the guard under which it is right.

use super::emitter::{Emitted, Emitter};
use crate::isa::tables::SlotKindRow;
use crate::lower::ir::bits::Bits;
use crate::lower::ir::compute::{self, Check, Computation};
use crate::lower::ir::constant::Constant;
use crate::lower::ir::step::Use;
use crate::lower::ir::stop::Stop;
use crate::lower::ir::value::Value;
use crate::{Op, Type};

impl Emitter<'_, '_> {
    /// Whether a check passes, for a recipe whose other way is right for any constant.
    pub(super) fn passes(&self, constant: &Constant, check: Check) -> bool {
        let (passes, test) = self.formulas().test(constant, check);
        self.reliance().tests.extend(test.filter(|_| passes));
        passes
    }

    /// Whether a check fails, for a recipe whose other way is right for any constant.
    pub(super) fn fails(&self, constant: &Constant, check: Check) -> bool {
        let (passes, test) = self.formulas().test(constant, check);
        self.reliance().tests.extend(test.filter(|_| !passes));
        !passes
    }

    /// Whether a check passes, for a recipe in which each way is right only for its own answer.
    pub(super) fn decides(&self, constant: &Constant, check: Check) -> bool {
        let (passes, test) = self.formulas().test(constant, check);
        self.reliance().tests.extend(test);
        passes
    }

    /// As [`passes`](Self::passes), for whether every lane is this number.
    pub(super) fn is_splat_of(&self, constant: &Constant, ty: Type, number: i64) -> bool {
        if number < 0 && ty.element_bits() > 128 {
            return self.equals(constant, ty, &Bits::from_numbers(ty, &[number]));
        }
        self.passes(constant, all_within(ty, number, number))
    }

    /// As [`passes`](Self::passes), for whether it has just these bits.
    pub(super) fn equals(&self, constant: &Constant, ty: Type, bits: &Bits) -> bool {
        if let Some(literal) = constant.literal() {
            return literal == bits;
        }
        let wanted = Constant::from(bits.clone());
        let number = compute::number(bits.words(), ty.element_bits(), 0, true);
        if let Some(number) = number.filter(|_| wanted.is_always_uniform(ty.element_bits())) {
            let unsigned = compute::number(bits.words(), ty.element_bits(), 0, false);
            return self.is_splat_of(constant, ty, unsigned.unwrap_or(number));
        }
        let xor = Computation::new(Op::Xor, ty, ty).expect("an exclusive or is folded");
        let difference = self.formulas().compute(xor, &[constant, &wanted]);
        self.passes(&difference, all_within(ty, 0, 0))
    }

    /// Its very bits, which makes the plan one for this value alone.
    pub(crate) fn pin(&self, constant: &Constant, ty: Type) -> Emitted<Bits> {
        if constant.literal().is_none() && self.formulas().wants_general_plans {
            return Err(Stop::Mismatch);
        }
        self.equals(constant, ty, constant.sample());
        Ok(constant.sample().clone())
    }

    /// As [`passes`](Self::passes), for whether it is one number from `lo` to `hi` in every lane.
    pub(super) fn is_immediate(&self, constant: &Constant, ty: Type, lo: i64, hi: i64) -> bool {
        self.passes(constant, Check::Repeats { period: ty.element_bits(), width: ty.bits() })
            && self.passes(&constant.slice(0, ty.element_bits()), all_within(ty.element(), lo, hi))
    }

    /// The operand for an immediate of this range.
    pub(super) fn immediate(&self, constant: &Constant, ty: Type, lo: i64, hi: i64) -> Emitted<Use> {
        if !self.is_immediate(constant, ty, lo, hi) {
            return Err(Stop::Mismatch);
        }
        let lane = constant.slice(0, ty.element_bits());
        Ok(match lane.literal().and_then(|bits| compute::number(bits.words(), bits.width(), 0, lo < 0)) {
            Some(number) => Use::Immediate(number),
            None => Use::VaryingImmediate(self.formulas().of(&lane), lo < 0),
        })
    }

    /// It is a mismatch unless each immediate of an intrinsic is a constant in its range.
    pub(super) fn check_immediates_of(&self, op: Op, args: &[&Value]) -> Emitted<()> {
        for (slot, arg) in self.machine.intrinsic_operands(op).iter().zip(args) {
            if let SlotKindRow::Immediate(lo, hi) = slot.kind {
                let arg = self.plain(arg)?;
                self.immediate(&self.constant_of(&arg).ok_or(Stop::Mismatch)?, arg.ty(), lo, hi)?;
            }
        }
        Ok(())
    }

    /// The operand for an immediate whose lanes may differ.
    pub(super) fn immediate_lanes(&self, constant: &Constant, ty: Type, lo: i64, hi: i64) -> Emitted<Use> {
        if !self.passes(constant, all_within(ty, lo, hi)) {
            return Err(Stop::Mismatch);
        }
        Ok(match constant.literal() {
            Some(bits) => Use::Lanes(bits.words()[0]),
            None => Use::VaryingLanes(self.formulas().of(constant)),
        })
    }
}

/// Whether every lane lies from `lo` to `hi`.
pub(super) fn all_within(ty: Type, lo: i64, hi: i64) -> Check {
    Check::Within { lane_bits: ty.element_bits(), lanes: ty.lanes(), needed: ty.lanes(), lo, hi }
}
