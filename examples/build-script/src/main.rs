//! Lowers an operation into a compiler of its own: here, one that only collects lines of assembly.

use std::error::Error;

use tdgen::{Arg, Builder, Call, Move, Op, Operand, Register, Type};

mod toy {
    include!(concat!(env!("OUT_DIR"), "/toy.rs"));
}

#[derive(Default)]
struct Assembler {
    registers: u32,
    lines: Vec<String>,
}

impl Assembler {
    fn fresh(&mut self) -> Virtual {
        self.registers += 1;
        Virtual(self.registers - 1)
    }
}

#[derive(Clone, Copy)]
struct Virtual(u32);

impl std::fmt::Display for Virtual {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "v{}", self.0)
    }
}

impl Builder<toy::Inst> for Assembler {
    type Value = Virtual;

    fn new_value(&mut self, _: Register<toy::RegisterClass>) -> Virtual {
        self.fresh()
    }

    fn instruction(&mut self, inst: toy::Inst, results: &[Virtual], operands: &[Operand<Virtual>]) {
        self.lines.push(inst.assembly(results, operands).to_string());
    }

    fn constant(&mut self, result: Virtual, bytes: &[u8]) {
        self.lines.push(format!("load {result}, {bytes:02x?}"));
    }

    fn move_bits(&mut self, result: Virtual, Move { from, from_bit, to_bit, width, into, .. }: Move<Virtual>) {
        self.lines.extend(into.map(|rest| format!("copy {result}, {rest}")));
        self.lines.push(format!("move{width} {result}[{to_bit}], {from}[{from_bit}]"));
    }

    fn call(&mut self, results: &[Virtual], call: Call<'_, Virtual, toy::CallingConv>) {
        let arguments = call.arguments().flat_map(|(_, parts)| parts);
        self.lines.extend(arguments.map(|part| format!("push {part}")));
        self.lines.push(format!("call {}", call.symbol));
        self.lines.extend(results.iter().map(|part| format!("pop {part}")));
    }
}

fn minimum(cpu: toy::Cpu, ty: Type) -> Result<Vec<String>, Box<dyn Error>> {
    let subtarget = toy::Subtarget::new(cpu.features())?;
    let mut assembler = Assembler::default();
    let a: Vec<_> = subtarget.parts(ty)?.map(|_| assembler.fresh()).collect();
    let b: Vec<_> = subtarget.parts(ty)?.map(|_| assembler.fresh()).collect();
    subtarget.lower(Op::FMinimum, ty, &[Arg::Registers(&a), Arg::Registers(&b)], &mut assembler)?;
    Ok(assembler.lines)
}

fn main() -> Result<(), Box<dyn Error>> {
    for &cpu in toy::Cpu::ALL {
        println!("fminimum v8f32 on {cpu}:\n  {}", minimum(cpu, Type::V8F32)?.join("\n  "));
    }
    Ok(())
}

#[test]
fn a_wide_vector_takes_two_instructions() {
    assert_eq!(minimum(toy::Cpu::Big, Type::V8F32).unwrap(), ["vfmin v4, v0, v2", "vfmin v5, v1, v3"]);
}
