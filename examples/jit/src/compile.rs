//! Turns an expression into machine code, as a tdgen machine builder.
//!
//! Register allocation is the simplest there is: every value lives in its own slot of a frame, and visits a register
//! for one instruction.

use tdgen::{Address, Arg, Assembler, Call, MachineBuilder, Op, Operand, PhysicalRegister, Register, Type, Values};
use tdgen_targets::x86::{CallingConv, Inst, Reg, RegisterClass, Subtarget};

use crate::code::{ARRAYS, Code, FRAME, OFFSET, POINTER};
use crate::{Expr, Result};

/// The bytes of the widest register.
pub(crate) const SLOT_BYTES: usize = 64;
/// The general registers that the loop does not use, and that a function need not keep.
const SPARE: [Reg; 4] = [Reg::Rax, Reg::Rcx, Reg::R10, Reg::R11];

/// The body of the loop.
pub(crate) struct Program {
    pub code: Code,
    /// The slots, with the constants already in theirs.
    pub frame: Vec<[u8; SLOT_BYTES]>,
}

/// Computes `ty`'s lanes of the expression, and stores them in the array after its last operand.
pub(crate) fn compile(subtarget: &Subtarget, expr: &Expr, ty: Type) -> Result<Program> {
    let program = Program { code: Code::new(subtarget), frame: Vec::new() };
    let mut compiler = Compiler { subtarget, ty, program, status: Ok(()) };
    let result = compiler.expr(expr)?;
    for (slot, element) in compiler.elements(expr.arrays(), &result)? {
        compiler.copy(slot.register, slot.address, element)?;
    }
    compiler.status.map(|()| compiler.program)
}

/// A value's home in the frame.
#[derive(Clone, Copy)]
struct Slot {
    address: Address<Reg>,
    register: Register<RegisterClass>,
}

struct Compiler<'a> {
    subtarget: &'a Subtarget,
    ty: Type,
    program: Program,
    /// The first error of a step, since a builder's methods return none.
    status: Result<()>,
}

impl Compiler<'_> {
    fn expr(&mut self, expr: &Expr) -> Result<Values<Slot>> {
        let (subtarget, ty) = (self.subtarget, self.ty);
        match expr {
            Expr::Array(letter) => {
                let slots: Values<Slot> = subtarget.parts(ty)?.map(|part| self.new_value(part.register())).collect();
                for (slot, element) in self.elements(*letter, &slots)? {
                    self.copy(slot.register, element, slot.address)?;
                }
                Ok(slots)
            }
            Expr::Number(number) => {
                Ok(subtarget.lower_to_machine(Op::Splat, ty, &[Arg::Splat(number.to_bits().into())], self)?)
            }
            Expr::Apply(op, args) => {
                let args = args.iter().map(|arg| self.expr(arg)).collect::<Result<Vec<_>>>()?;
                Ok(subtarget.lower_to_machine(*op, ty, &args.iter().map(Arg::from).collect::<Vec<_>>(), self)?)
            }
        }
    }

    /// Points at an array, and gives each part of a value with the address of its elements there.
    fn elements(&mut self, array: usize, slots: &[Slot]) -> Result<Vec<(Slot, Address<Reg>)>> {
        self.program.code.load(Inst::MOV_load_i64, POINTER, Address::new(ARRAYS, 8 * array as i64))?;
        let address = |first_bit: u32| Address::new(POINTER, (first_bit / 8).into()).indexed(OFFSET, 1);
        Ok(self.subtarget.parts(self.ty)?.zip(slots).map(|(part, &slot)| (slot, address(part.bits.start))).collect())
    }

    /// Copies a whole register's bytes, so it may go past the last lane.
    fn copy(&mut self, kind: Register<RegisterClass>, from: Address<Reg>, to: Address<Reg>) -> Result<()> {
        let spill = self.subtarget.spill(kind).ok_or("a register cannot be spilled")?;
        let register = free(self.subtarget.result_registers(spill.load, 0), &[])?;
        self.program.code.load(spill.load, register, from)?;
        self.program.code.store(spill.store, register, to)
    }

    fn new_slot(&mut self, bytes: &[u8]) -> Address<Reg> {
        let (mut slot, offset) = ([0; SLOT_BYTES], self.program.frame.len() * SLOT_BYTES);
        slot[..bytes.len()].copy_from_slice(bytes);
        self.program.frame.push(slot);
        Address::new(FRAME, offset as i64)
    }

    /// Loads the operands, runs the instruction, and stores its results.
    fn step(
        &mut self,
        inst: Inst,
        results: &[Slot],
        operands: &[Operand<Slot>],
        at: Option<Address<Reg>>,
    ) -> Result<()> {
        let (subtarget, code, mut taken) = (self.subtarget, &mut self.program.code, Vec::new());
        let spill = |slot: Slot| subtarget.spill(slot.register).ok_or("a register cannot be spilled");
        let mut inputs = Vec::new();
        for (position, &operand) in operands.iter().enumerate() {
            if let Operand::Register(slot) = operand {
                taken.push(free(subtarget.operand_registers(inst, position), &taken)?);
                code.load(spill(slot)?.load, taken[taken.len() - 1], slot.address)?;
            }
            inputs.push(operand.map(|_| taken[taken.len() - 1]));
        }
        let mut outputs = Vec::from_iter(inst.tied().and_then(|position| inputs[position].register()));
        for position in outputs.len()..results.len() {
            outputs.push(free(subtarget.result_registers(inst, position), &[&taken[..], &outputs].concat())?);
        }
        code.push(inst, &outputs, &inputs, at)?;
        for (&slot, &register) in results.iter().zip(&outputs) {
            code.store(spill(slot)?.store, register, slot.address)?;
        }
        Ok(())
    }

    fn note(&mut self, outcome: Result<()>) {
        if self.status.is_ok() {
            self.status = outcome;
        }
    }
}

/// A register among these that the kernel may overwrite. The first comes last, as an instruction may need that one.
fn free(allowed: impl Iterator<Item = Reg>, taken: &[Reg]) -> Result<Reg> {
    let is_spare =
        |register: Reg| register.bits() > 64 || register.name().starts_with('k') || SPARE.contains(&register);
    let usable = allowed.filter(|&it| is_spare(it) && !taken.iter().any(|&other| other.overlaps(it)));
    Ok(usable
        .min_by_key(|register| register.number() < 2)
        .ok_or("an instruction needs more registers than are spare")?)
}

impl MachineBuilder<Inst> for Compiler<'_> {
    type Value = Slot;

    fn new_value(&mut self, register: Register<RegisterClass>) -> Slot {
        Slot { address: self.new_slot(&[]), register }
    }

    fn instruction(&mut self, inst: Inst, results: &[Slot], operands: &[Operand<Slot>]) {
        let outcome = self.step(inst, results, operands, None);
        self.note(outcome);
    }

    fn load_constant(&mut self, load: Inst, result: Slot, bytes: &[u8]) {
        let address = self.new_slot(bytes);
        let outcome = self.step(load, &[result], &[Operand::Memory], Some(address));
        self.note(outcome);
    }

    fn call(&mut self, _: &[Slot], call: Call<'_, Slot, CallingConv>) {
        self.note(Err(format!("this example has no way to call `{}`", call.symbol).into()));
    }
}
