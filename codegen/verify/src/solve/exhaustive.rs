//! Tries every input of a circuit, 512 at a time.

use std::array;

use super::circuit::{Cone, Gate, Wire};
use super::{Answer, Budget};

/// Gates evaluated on a block, for each unit of budget.
const GATES_PER_UNIT: u64 = 2_000_000;
/// The inputs that vary within a block.
const BLOCK_INPUTS: usize = 9;

type Block = [u64; 1 << (BLOCK_INPUTS - 6)];

/// Gives the positions of the inputs that are set.
pub(super) fn solve(cone: &Cone, budget: Budget) -> Answer<Vec<usize>> {
    let inputs = cone.inputs.len();
    let blocks = 1u64 << inputs.saturating_sub(BLOCK_INPUTS).min(63);
    if blocks.saturating_mul(cone.gates.len() as u64) > budget.0.saturating_mul(GATES_PER_UNIT) {
        return Answer::Unknown;
    }
    let mut values = vec![Block::default(); cone.gates.len()];
    for (input, block) in values[1..=inputs.min(BLOCK_INPUTS)].iter_mut().enumerate() {
        *block = array::from_fn(|word| (0..64).map(|bit| ((word as u64 * 64 + bit) >> input & 1) << bit).sum());
    }
    for block in 0..blocks {
        for input in BLOCK_INPUTS..inputs {
            values[input + 1].fill((block >> (input - BLOCK_INPUTS) & 1).wrapping_neg());
        }
        for (index, gate) in cone.gates.iter().enumerate().skip(inputs + 1) {
            values[index] = match *gate {
                Gate::Input => continue,
                Gate::And(a, b) => combine(&values, [a, b], |[a, b]| a & b),
                Gate::Xor(a, b) => combine(&values, [a, b], |[a, b]| a ^ b),
                Gate::Mux(select, a, b) => combine(&values, [select, a, b], |[select, a, b]| select & a | !select & b),
            };
        }
        let output = combine(&values, [cone.output], |[output]| output);
        if let Some(word) = output.iter().position(|&word| word != 0) {
            let bit = output[word].trailing_zeros();
            return Answer::Satisfied((0..inputs).filter(|input| values[input + 1][word] >> bit & 1 == 1).collect());
        }
    }
    Answer::Impossible
}

fn combine<const N: usize>(values: &[Block], wires: [Wire; N], gate: impl Fn([u64; N]) -> u64) -> Block {
    let operands = wires.map(|wire| (&values[wire.gate()], u64::from(wire.is_inverted()).wrapping_neg()));
    array::from_fn(|word| gate(operands.map(|(block, flip)| block[word] ^ flip)))
}
