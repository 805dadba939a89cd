//! Takes down what lowering gives as steps.

use smallvec::SmallVec;

use super::list::{Link, Links, Steps, Value, Work};
use crate::isa::tables::{Run, SlotKindRow};
use crate::{Builder, Call, ClassId, ConventionId, InstId, MachineBuilder, Move, Operand, Register};

impl Steps<'_> {
    /// The low `width` bits of a value, in a register of another kind.
    pub(in crate::select) fn moved(&mut self, value: Value, width: u32, to: Register<ClassId>) -> Value {
        let result = self.fresh(to);
        self.move_bits(result, Move::new(value, 0, 0, width, None));
        result
    }

    #[inline(always)]
    fn link_of(&mut self, inst: InstId, position: usize, operand: Operand<Value>) -> Link {
        match operand {
            Operand::Register(value) => self.link(value),
            Operand::Immediate(number) => Link::Immediate(number),
            Operand::Lanes(bytes) => {
                self.bytes.extend_from_slice(&bytes);
                Link::Lanes((self.bytes.len() - bytes.len()) as u32)
            }
            _ => match self.isa.operands(inst)[position].kind {
                SlotKindRow::Flag(flag) => Link::Flag(flag, self.setters[usize::from(flag)]),
                _ => unreachable!("lowering gives no operand in memory"),
            },
        }
    }
}

impl Builder<InstId> for Steps<'_> {
    type Value = Value;

    #[inline]
    fn new_value(&mut self, register: Register<ClassId>) -> Value {
        self.fresh(register)
    }

    #[inline]
    fn instruction(&mut self, inst: InstId, results: &[Value], operands: &[Operand<Value>]) {
        if let [a, b] = *operands {
            let links = [self.link_of(inst, 0, a), self.link_of(inst, 1, b)];
            self.add_instruction(inst, results, &links);
            return;
        }
        let mut links = Links::new();
        for (position, &operand) in operands.iter().enumerate() {
            links.push(self.link_of(inst, position, operand));
        }
        self.add_instruction(inst, results, &links);
    }

    fn constant(&mut self, result: Value, bytes: &[u8]) {
        self.add_constant(result, bytes);
    }

    fn move_bits(&mut self, result: Value, bits: Move<Value>) {
        let (from, to) = (self.register(bits.from), self.register(result));
        if bits.to_bit == 0 && bits.into.is_none() {
            let known = self.constant_bytes(bits.from).filter(|_| bits.from_bit.is_multiple_of(8) && bits.width >= 8);
            if let Some(bytes) = known.and_then(|bytes| bytes.get(bits.from_bit as usize / 8..)) {
                let length = bytes.len().min(bits.width.div_ceil(8) as usize);
                return self.add_constant(result, &SmallVec::<[u8; 64]>::from_slice(&bytes[..length]));
            }
            if bits.from_bit == 0 && self.isa.can_alias(from, to) {
                return self.alias(result, bits.from);
            }
        }
        // The sequence that is being taken down still means the flags that it has set itself.
        let (lowerer, setters) = (self.isa.lowerer, self.setters);
        let moved = lowerer.move_to_machine(from, to, bits, &mut Transfers(self));
        self.setters = setters;
        self.alias(result, *moved.as_ref().unwrap_or(&bits.from));
        self.gap = self.gap.take().or(moved.err());
    }

    fn call(&mut self, results: &[Value], call: Call<'_, Value, ConventionId>) {
        let links: Links = call.parts.iter().map(|&part| self.link(part)).collect();
        let shape = Run(self.shapes.len() as u32, call.shape.len() as u32);
        self.shapes.extend_from_slice(call.shape);
        self.push(Work::Call { position: call.position, result: call.result, shape }, results, &links);
    }

    fn sets_state_itself(&self) -> bool {
        true
    }
}

/// Takes down the instructions of a move.
struct Transfers<'s, 'a>(&'s mut Steps<'a>);

impl MachineBuilder<InstId> for Transfers<'_, '_> {
    type Value = Value;

    fn new_value(&mut self, register: Register<ClassId>) -> Value {
        self.0.fresh(register)
    }

    fn instruction(&mut self, inst: InstId, results: &[Value], operands: &[Operand<Value>]) {
        let steps = &mut *self.0;
        match (results, operands) {
            (&[result], &[Operand::Register(from)])
                if steps.isa.row(inst).cost == 0
                    && steps.isa.can_alias(steps.register(from), steps.register(result)) =>
            {
                steps.alias(result, from);
            }
            _ => Builder::instruction(steps, inst, results, operands),
        }
    }

    fn load_constant(&mut self, load: InstId, result: Value, bytes: &[u8]) {
        self.0.add_constant(result, &self.0.isa.lowerer.machine.loaded(load, bytes));
    }

    fn call(&mut self, results: &[Value], call: Call<'_, Value, ConventionId>) {
        Builder::call(self.0, results, call);
    }

    fn sets_state_itself(&self) -> bool {
        true
    }
}
