//! Tries every input of a circuit, 512 at a time.

use std::array;

use super::circuit::{Cone, Gate, Wire};
use super::{Answer, Budget};

/// Gates evaluated on a block, for each unit of budget.
const GATES_PER_UNIT: u64 = 2_000_000;
/// The inputs that vary within a block.
const BLOCK_INPUTS: usize = 9;
const WORDS: usize = 1 << (BLOCK_INPUTS - 6);

type Block = [u64; WORDS];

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
                Gate::And(a, b) => mux(&values, a, b, Wire::FALSE),
                Gate::Xor(a, b) => mux(&values, a, !b, b),
                Gate::Mux(select, a, b) => mux(&values, select, a, b),
            };
        }
        let output = mux(&values, cone.output, Wire::TRUE, Wire::FALSE);
        if let Some(word) = output.iter().position(|&word| word != 0) {
            let bit = output[word].trailing_zeros();
            return Answer::Satisfied((0..inputs).filter(|input| values[input + 1][word] >> bit & 1 == 1).collect());
        }
    }
    Answer::Impossible
}

/// Written without iterators, since a build script runs it unoptimized.
fn mux(values: &[Block], select: Wire, a: Wire, b: Wire) -> Block {
    let (a, b) = if select.is_inverted() { (b, a) } else { (a, b) };
    let (flip_a, flip_b) = ((a.is_inverted() as u64).wrapping_neg(), (b.is_inverted() as u64).wrapping_neg());
    let (select, a, mut result) = (&values[select.gate()], &values[a.gate()], values[b.gate()]);
    let mut word = 0;
    while word < WORDS {
        result[word] = select[word] & (a[word] ^ flip_a) | !select[word] & (result[word] ^ flip_b);
        word += 1;
    }
    result
}
