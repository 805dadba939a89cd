//! Turns an expression into assembly, as a tdgen builder.
//!
//! Register allocation is the simplest there is: every value lives in its own slot of a frame, and visits a register
//! for one instruction.

use std::fmt;

use tdgen::{Arg, Builder, Call, Move, Op, Operand, Register, Type, Values};
use tdgen_targets::x86::{CallingConv, Feature, Inst, RegisterClass, Subtarget};

use crate::{Expr, Result};

pub(crate) const SLOT_BYTES: usize = 64;

/// The body of the loop. It finds the frame in `rdi`, a pointer to each array at `rsi`, and its offset in them in `r8`.
pub(crate) struct Program {
    pub lines: Vec<String>,
    /// The slots, with the constants already in theirs.
    pub frame: Vec<[u8; SLOT_BYTES]>,
}

/// Computes `ty`'s lanes of the expression, and stores them in the array after its last operand.
pub(crate) fn compile(subtarget: &Subtarget, expr: &Expr, ty: Type) -> Result<Program> {
    let program = Program { lines: Vec::new(), frame: Vec::new() };
    let mut compiler = Compiler { subtarget, ty, program, unsupported: None };
    let result = compiler.expr(expr)?;
    for (element, bytes, slot) in compiler.elements(expr.arrays(), &result)? {
        compiler.copy(element, slot.address(), bytes);
    }
    compiler.unsupported.map_or(Ok(compiler.program), |what| Err(format!("this example has no {what}").into()))
}

/// A value's home in the frame.
#[derive(Clone, Copy)]
struct Slot {
    index: usize,
    register: Register<RegisterClass>,
}

#[derive(Clone, Copy)]
struct Address(&'static str, usize);

impl Slot {
    fn address(self) -> Address {
        Address("rdi", self.index * SLOT_BYTES)
    }
}

impl Address {
    fn plus(self, bytes: usize) -> Self {
        Self(self.0, self.1 + bytes)
    }
}

impl fmt::Display for Address {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "[{}+{}]", self.0, self.1)
    }
}

struct Compiler<'a> {
    subtarget: &'a Subtarget,
    ty: Type,
    program: Program,
    unsupported: Option<String>,
}

impl Compiler<'_> {
    fn expr(&mut self, expr: &Expr) -> Result<Values<Slot>> {
        let (subtarget, ty) = (self.subtarget, self.ty);
        match expr {
            Expr::Array(letter) => {
                let slots: Values<Slot> = subtarget.parts(ty)?.map(|part| self.new_value(part.register())).collect();
                for (element, bytes, slot) in self.elements(*letter, &slots)? {
                    self.copy(slot.address(), element, bytes);
                }
                Ok(slots)
            }
            Expr::Number(number) => Ok(subtarget.lower(Op::Splat, ty, &[Arg::Splat(number.to_bits().into())], self)?),
            Expr::Apply(op, args) => {
                let args = args.iter().map(|arg| self.expr(arg)).collect::<Result<Vec<_>>>()?;
                Ok(subtarget.lower(*op, ty, &args.iter().map(Arg::from).collect::<Vec<_>>(), self)?)
            }
        }
    }

    /// Points `r9` into an array, and gives the address and size of the elements that each part holds.
    fn elements(&mut self, array: usize, slots: &[Slot]) -> Result<Vec<(Address, usize, Slot)>> {
        self.program.lines.extend([format!("mov r9, {}", Address("rsi", array * 8)), "add r9, r8".to_owned()]);
        let parts = self.subtarget.parts(self.ty)?.zip(slots);
        Ok(parts
            .map(|(part, &slot)| (Address("r9", part.bits.start as usize / 8), part.bits.len() / 8, slot))
            .collect())
    }

    fn copy(&mut self, to: Address, from: Address, bytes: usize) {
        let mut done = 0;
        for (size, register) in [(16, "xmm15"), (4, "eax"), (1, "al")] {
            while bytes - done >= size {
                let mov = self.mov(register);
                self.program.lines.push(format!("{mov} {register}, {}", from.plus(done)));
                self.program.lines.push(format!("{mov} {}, {register}", to.plus(done)));
                done += size;
            }
        }
    }

    /// The mnemonic that loads and stores this register.
    fn mov(&self, register: &str) -> &'static str {
        let has = |feature| self.subtarget.features().contains(feature);
        match register.as_bytes() {
            [b'k', ..] if has(Feature::Avx512bw) => "kmovq",
            [b'k', ..] => "kmovw",
            [_, b'm', b'm', ..] if has(Feature::Avx) => "vmovups",
            [_, b'm', b'm', ..] => "movups",
            _ => "mov",
        }
    }
}

/// A machine register for the slot at this position among those of one instruction.
fn scratch(slot: Slot, position: usize) -> String {
    match slot.register.class {
        RegisterClass::XMM | RegisterClass::YMM | RegisterClass::ZMM => {
            format!("{}{}", slot.register.class, position + 1)
        }
        RegisterClass::KMask => format!("k{}", position + 1),
        // Any other class that floats need is one fixed register, and is called after it.
        fixed => fixed.to_string(),
    }
    .to_lowercase()
}

impl Builder<Inst> for Compiler<'_> {
    type Value = Slot;

    fn new_value(&mut self, register: Register<RegisterClass>) -> Slot {
        self.program.frame.push([0; SLOT_BYTES]);
        Slot { index: self.program.frame.len() - 1, register }
    }

    fn instruction(&mut self, inst: Inst, results: &[Slot], operands: &[Operand<Slot>]) {
        let mut inputs = Vec::new();
        for (position, operand) in operands.iter().enumerate() {
            inputs.push(operand.map(|slot| {
                let register = scratch(slot, position);
                self.program.lines.push(format!("{} {register}, {}", self.mov(&register), slot.address()));
                register
            }));
        }
        let mut outputs: Vec<String> =
            (operands.len()..).zip(results).map(|(position, &slot)| scratch(slot, position)).collect();
        if let Some(tied) = inst.tied().and_then(|position| inputs[position].clone().register()) {
            outputs[0] = tied;
        }
        self.program
            .lines
            .extend(inst.assembly(&outputs, &inputs).to_string().split(';').map(|line| line.trim().to_owned()));
        for (slot, register) in results.iter().zip(&outputs) {
            self.program.lines.push(format!("{} {}, {register}", self.mov(register), slot.address()));
        }
    }

    fn constant(&mut self, result: Slot, bytes: &[u8]) {
        self.program.frame[result.index][..bytes.len()].copy_from_slice(bytes);
    }

    fn move_bits(&mut self, result: Slot, bits: Move<Slot>) {
        let [from, to, width] = [bits.from_bit, bits.to_bit, bits.width].map(|bits| bits as usize);
        if !(from | to).is_multiple_of(8) || (bits.into.is_some() && !width.is_multiple_of(8)) {
            self.unsupported = Some("moves of single bits".to_owned());
        }
        if let Some(into) = bits.into {
            self.copy(result.address(), into.address(), result.register.ty.bits().div_ceil(8) as usize);
        }
        self.copy(result.address().plus(to / 8), bits.from.address().plus(from / 8), width.div_ceil(8));
    }

    fn call(&mut self, _: &[Slot], call: Call<'_, Slot, CallingConv>) {
        self.unsupported = Some(format!("way to call `{}`", call.symbol));
    }
}
