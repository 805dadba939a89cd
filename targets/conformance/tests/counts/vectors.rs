//! The same comparison for RISC-V's vectors and for SVE, on finished machine code.
//!
//! Every instruction counts, those that make constants or set state too. Only copies of whole registers do not.

use bumpalo::Bump;
use tdgen_conformance::load;
use tdgen_conformance::wasm_operators::{self, Operator};
use tdgen_runtime::lower::{Lowerer, Machine};
use tdgen_runtime::{
    Arg, Call, ClassId, ConventionId, InstId, InstInfo, Layout, MachineBuilder, Op, OpShape, Operand, Operation,
    ProgramCache, Register, Type,
};

use crate::{Column, llvm_bodies, ours, tally};

const X280: Column = Column { target: "riscv", triple: "riscv64", cpu: "sifive-x280", features: "" };
const V2: Column = Column { target: "aarch64", triple: "aarch64", cpu: "neoverse-v2", features: "" };
/// The instructions that put the address of a constant in a register.
const ADDRESS_STEPS: usize = 2;
const LANES: [Type; 7] = [Type::I8, Type::I16, Type::I32, Type::I64, Type::F16, Type::F32, Type::F64];

/// Each lane-wise operation on each scalable type of 128 bits, with each conversion that stays within that size.
fn lanewise_operations(machine: Machine<'_>) -> Vec<Operator> {
    let scalable = |lanes: u32, lane: Type| format!("nxv{lanes}{lane}").parse::<Type>().expect("a type");
    let mut rows = Vec::new();
    for (&op, lane) in Op::ALL.iter().flat_map(|op| LANES.map(|lane| (op, lane))) {
        let mut add = |operation: Operation<'static>, ty: Type| {
            let Ok(signature) = machine.signature(operation, ty) else { return };
            if signature.result.element_bits() <= 64 && op.is_lanewise(&signature.operands, signature.result) {
                let name = format!("{} {ty} to {}", op.name(), signature.result);
                rows.push(Operator { name, operation, ty, constant: None });
            }
        };
        match op.shape() {
            OpShape::Conversion => LANES.into_iter().filter(|&to| to != lane).for_each(|to| {
                let lanes = 128 / lane.bits().max(to.bits());
                add(Operation::new(op).to(scalable(lanes, to)), scalable(lanes, lane));
            }),
            // llc aborts on the lanes of 128 bits that this one is written with.
            _ if (op, lane) == (Op::SMulFraction, Type::I64) => {}
            _ => add(op.into(), scalable(128 / lane.bits(), lane)),
        }
    }
    rows
}

/// Whether a line of assembly is an instruction that counts.
fn counts(line: &str) -> bool {
    let (mnemonic, operands) = line.trim().split_once([' ', '\t']).unwrap_or((line.trim(), ""));
    let bank = |operand: &str| operand.trim().chars().next().filter(|_| !operand.contains(['[', '/', '#']));
    let is_within_bank = operands.split_once(',').is_some_and(|(to, from)| bank(to) == bank(from));
    let is_copy = matches!(mnemonic, "mv" | "movprfx" | "vmv.v.v" | "vmv1r.v" | "vmv2r.v" | "vmv4r.v" | "vmv8r.v")
        || mnemonic == "mov" && is_within_bank;
    !(is_copy || mnemonic.is_empty() || mnemonic == "ret" || mnemonic.starts_with('.') || mnemonic.ends_with(':'))
}

struct Counter<'a> {
    machine: Machine<'a>,
    lines: Vec<&'a str>,
}

impl MachineBuilder<InstId> for Counter<'_> {
    type Value = ();

    fn new_value(&mut self, _: Register<ClassId>) {}

    fn instruction(&mut self, inst: InstId, _: &[()], _: &[Operand<()>]) {
        if self.machine.tables.instructions[usize::from(inst.0)].cost > 0 {
            self.lines.extend(InstInfo::new(self.machine.tables, inst).asm().split(';').filter(|line| counts(line)));
        }
    }

    fn load_constant(&mut self, load: InstId, (): (), _: &[u8]) {
        self.lines.extend(["address"; ADDRESS_STEPS]);
        self.instruction(load, &[], &[]);
    }

    fn call(&mut self, _: &[()], _: Call<'_, (), ConventionId>) {
        self.lines.push("call");
    }
}

fn our_lines<'a>(machine: Machine<'a>, cache: &ProgramCache, row: &Operator) -> Vec<&'a str> {
    let signature = machine.signature(row.operation, row.ty).expect("an operator suits its type");
    let registers = |&ty| Layout::new(machine.legalizer, ty).expect("a layout").parts(drop).map(drop).collect();
    let operands: Vec<Vec<()>> = signature.operands.iter().map(registers).collect();
    let mut args: Vec<_> = operands.iter().map(|parts| Arg::Registers(parts)).collect();
    if let Some((position, number)) = row.constant {
        args[position] = Arg::Splat(i128::from(number) as u128);
    }
    let mut counter = Counter { machine, lines: Vec::new() };
    let lowered = Lowerer::searching(machine, cache).lower_to_machine(row.operation, row.ty, &args, &mut counter);
    lowered.unwrap_or_else(|error| panic!("{}: {error}", row.name));
    counter.lines
}

/// Prints each row that is longer than LLVM's, and allows a tenth of them to be.
fn compare(column: &Column, rows: fn(Machine<'_>) -> Vec<Operator>) {
    let (target, arena, cache) = (load(column.target), Bump::new(), ProgramCache::default());
    let machine = ours::machine(&target, column.cpu, column.features, &arena);
    let rows = rows(machine);
    let bodies = llvm_bodies(column, machine, &rows);

    let mut lengths = Vec::new();
    for (row, body) in rows.iter().zip(&bodies) {
        let (ours, theirs) =
            (our_lines(machine, &cache, row), Vec::from_iter(body.lines().filter(|line| counts(line))));
        if ours.len() > theirs.len() {
            let mnemonics = |lines: &[&str]| {
                lines.iter().filter_map(|line| line.split_whitespace().next()).collect::<Vec<_>>().join(" ")
            };
            println!("{}: {} / {}", row.name, mnemonics(&ours), mnemonics(&theirs));
        }
        lengths.push((ours.len(), theirs.len()));
    }
    let [shorter, equal, longer] = tally(lengths.iter());
    println!("{}: of {}, {shorter} are shorter, {equal} as long and {longer} longer", column.cpu, rows.len());
    assert!(rows.len() > 200 && longer * 10 <= rows.len());
}

#[test]
#[ignore = "needs llc-22"]
fn webassembly_on_riscv() {
    compare(&X280, |_| wasm_operators::all());
}

#[test]
#[ignore = "needs llc-22"]
fn scalable_on_riscv() {
    compare(&X280, lanewise_operations);
}

#[test]
#[ignore = "needs llc-22"]
fn scalable_on_sve() {
    compare(&V2, lanewise_operations);
}

#[test]
fn only_copies_are_left_out() {
    let counted =
        ["\tvsetivli\tzero, 4, e32, m1, ta, ma", "li a0, 3", "mov z0.s, #1", "mov z0.s, p0/m, z1.s", "mov z0.s, w0"];
    assert!(counted.into_iter().all(counts));
    assert!(!["vmv1r.v v0, v8", "mov z0.d, z1.d", "movprfx z0, z1", "ret", ".LBB0_1:", ""].into_iter().any(counts));
}
