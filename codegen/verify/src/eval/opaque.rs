//! A stand-in for an intrinsic that has no semantics.
//!
//! A rule must be right whatever function that is. So it is wrong if it fails on this one, a hash of the operands.

use std::hash::{DefaultHasher, Hash, Hasher};

use tdgen_runtime::{IntrinsicId, Type};

use crate::value::{State, Value};

pub(super) fn apply(id: IntrinsicId, args: &[&Value], ty: Type, samples: usize) -> Value {
    let (mut result, lanes) = (Value::zeros(ty, samples), ty.lanes() as usize);
    for sample in 0..samples {
        let (mut hasher, mut state) = (DefaultHasher::new(), State::Exact);
        id.hash(&mut hasher);
        for arg in args.iter().map(|arg| arg.sample(sample)) {
            arg.words.hash(&mut hasher);
            state = arg.states.into_iter().fold(state, State::max);
        }
        let mut random = fastrand::Rng::with_seed(hasher.finish());
        for lane in sample * lanes..(sample + 1) * lanes {
            result.set_words(lane, |_| random.u128(..));
            result.states[lane] = if state == State::Exact { state } else { state.max(State::AnyValue) };
        }
    }
    result
}
