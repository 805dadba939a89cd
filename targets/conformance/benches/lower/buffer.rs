//! The lightest real builder: it appends each step to a buffer.

use std::ops::Range;

use tdgen_runtime::{Builder, Call, Instruction, Move, Operand, Register};

const MOST_OPERANDS: usize = 5;

enum Step<I> {
    Instruction { inst: I, results: [u32; 2], operands: [Operand<u32>; MOST_OPERANDS], counts: [u8; 2] },
    Constant(u32, Range<u32>),
    Move(u32, Move<u32>),
}

pub(crate) struct Buffer<I: Instruction> {
    registers: Vec<Register<I::Class>>,
    steps: Vec<Step<I>>,
    constants: Vec<u8>,
}

impl<I: Instruction> Buffer<I> {
    /// A buffer that no pass makes grow.
    pub(crate) fn with_room() -> Self {
        let room = 1 << 16;
        Self {
            registers: Vec::with_capacity(room),
            steps: Vec::with_capacity(room),
            constants: Vec::with_capacity(room),
        }
    }

    pub(crate) fn len(&self) -> usize {
        self.steps.len()
    }

    pub(crate) fn clear(&mut self) {
        self.registers.clear();
        self.steps.clear();
        self.constants.clear();
    }

    /// Makes the calls on `other` that filled this buffer.
    pub(crate) fn give_directly(&self, other: &mut Self) {
        let make = |other: &mut Self, value: u32| other.new_value(self.registers[value as usize]);
        for step in &self.steps {
            match step {
                Step::Instruction { inst, results, operands, counts } => {
                    let results = &results[..counts[0].into()];
                    for &result in results {
                        make(other, result);
                    }
                    other.instruction(*inst, results, &operands[..counts[1].into()]);
                }
                Step::Constant(result, bytes) => {
                    let result = make(other, *result);
                    other.constant(result, &self.constants[bytes.start as usize..bytes.end as usize]);
                }
                Step::Move(result, bits) => {
                    let result = make(other, *result);
                    other.move_bits(result, *bits);
                }
            }
        }
    }
}

impl<I: Instruction> Builder<I> for Buffer<I> {
    type Value = u32;

    fn new_value(&mut self, register: Register<I::Class>) -> u32 {
        self.registers.push(register);
        self.registers.len() as u32 - 1
    }

    fn instruction(&mut self, inst: I, given_results: &[u32], given_operands: &[Operand<u32>]) {
        let (mut results, mut operands) = ([0; 2], [Operand::Flag; MOST_OPERANDS]);
        results[..given_results.len()].copy_from_slice(given_results);
        operands[..given_operands.len()].copy_from_slice(given_operands);
        let counts = [given_results.len() as u8, given_operands.len() as u8];
        self.steps.push(Step::Instruction { inst, results, operands, counts });
    }

    fn constant(&mut self, result: u32, bytes: &[u8]) {
        let start = self.constants.len() as u32;
        self.constants.extend_from_slice(bytes);
        self.steps.push(Step::Constant(result, start..self.constants.len() as u32));
    }

    fn move_bits(&mut self, result: u32, bits: Move<u32>) {
        self.steps.push(Step::Move(result, bits));
    }

    fn call(&mut self, _: &[u32], call: Call<'_, u32, I::Convention>) {
        unreachable!("no workload calls a function such as {}", call.symbol);
    }
}
