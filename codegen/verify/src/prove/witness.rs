//! Turns the solver's values into inputs for the evaluator.

use num_bigint::BigUint;
use rustc_hash::FxHashMap;

use super::symbolic::Unknown;
use crate::Value;
use crate::obligation::{Domain, Obligation};
use crate::program::StepId;

/// What the target chooses at each lane of a step.
pub(super) type Choices = FxHashMap<(StepId, usize), u128>;

/// The value of each operand, and the target's choices.
pub(super) fn inputs(obligation: &Obligation, values: &[(Unknown, BigUint)]) -> (Vec<Value>, Choices) {
    let start = |&(ty, domain)| match domain {
        Domain::Immediate { lo, hi } if lo == hi => Value::constant(ty, &[lo]),
        _ => Value::zero(ty),
    };
    let (mut args, mut choices): (Vec<_>, _) = (obligation.operands.iter().map(start).collect(), FxHashMap::default());
    for (unknown, bits) in values {
        match *unknown {
            Unknown::Bits { operand, lane } => {
                let lanes = lane.map_or(0..args[operand].len(), |lane| lane..lane + 1);
                lanes.for_each(|lane| args[operand].set_big(lane, bits));
            }
            Unknown::Poison { operand, lane } if bits.bit(0) => args[operand].set_poison(lane),
            Unknown::Poison { .. } | Unknown::Opaque { .. } | Unknown::LawfulNan => {}
            Unknown::Choice { step, lane } => drop(choices.insert((step, lane), bits.try_into().unwrap_or(u128::MAX))),
        }
    }
    (args, choices)
}
