//! Counts the work in our sequences.

use bumpalo::Bump;
use tdgen_runtime::isa::tables::LoweringTables;
use tdgen_runtime::lower::Lowerer;
use tdgen_runtime::{
    Arg, Assumptions, Builder, Call, ClassId, ConventionId, FeatureRequest, InstId, InstInfo, Layout, Move, Operand,
    Operation, ProgramCache, Register,
};

use crate::{Column, Row};

pub(crate) fn counts(column: &Column, rows: &[Row]) -> Vec<usize> {
    let (target, arena, cache) = (tdgen_conformance::load(column.target), Bump::new(), ProgramCache::default());
    let request = FeatureRequest::new(column.cpu, column.features);
    let features: Vec<u64> = target.features.tables(&arena).resolve(request).expect("the CPU and features exist");
    let machine = target.machine(&features, &arena);
    let granted = if column.target == "wasm" { Assumptions::ANY_NAN } else { Assumptions::NONE };
    assert_eq!(target.lowerings.assumes, granted, "{} must have the NaN rule that the page states", column.target);

    let count = |row: &Row| {
        let mut counter = Counter { tables: machine.tables, values: Vec::new(), work: 0 };
        let register = Layout::new(machine.legalizer, row.ty).expect("a legal type").register();
        let (a, b) = ([counter.new_value(register)], [counter.new_value(register)]);
        let args = [Arg::Registers(&a), row.by.map_or(Arg::Registers(&b), |count| Arg::Splat(count.into()))];
        let args = &args[..if row.is_unary() { 1 } else { 2 }];
        let lowered = Lowerer::searching(machine, &cache).lower(Operation::new(row.op), row.ty, args, &mut counter);
        lowered.unwrap_or_else(|error| panic!("on {}: {error}", column.title));
        counter.work
    };
    rows.iter().map(count).collect()
}

struct Value {
    register: Register<ClassId>,
    is_constant: bool,
}

struct Counter<'a> {
    tables: &'a LoweringTables<'a>,
    values: Vec<Value>,
    work: usize,
}

impl Counter<'_> {
    /// Counts a step of this many instructions, unless all that it reads is constant.
    fn step(&mut self, results: &[usize], mut sources: impl Iterator<Item = Option<usize>>, instructions: usize) {
        if sources.all(|source| source.is_some_and(|source| self.values[source].is_constant)) {
            results.iter().for_each(|&result| self.values[result].is_constant = true);
        } else {
            self.work += instructions;
        }
    }
}

impl Builder<InstId> for Counter<'_> {
    type Value = usize;

    fn new_value(&mut self, register: Register<ClassId>) -> usize {
        self.values.push(Value { register, is_constant: false });
        self.values.len() - 1
    }

    fn instruction(&mut self, inst: InstId, results: &[usize], operands: &[Operand<usize>]) {
        let pieces = InstInfo::new(self.tables, inst).asm().split(';');
        let instructions = pieces.filter(|piece| !piece.trim_end().ends_with(':')).count();
        // A flag is in no register, and is never constant.
        let sources = operands.iter().filter(|operand| matches!(operand, Operand::Register(_) | Operand::Flag));
        self.step(results, sources.map(|operand| operand.register()), instructions);
    }

    fn constant(&mut self, result: usize, _: &[u8]) {
        self.values[result].is_constant = true;
    }

    fn move_bits(&mut self, result: usize, bits: Move<usize>) {
        let (from, to) = (self.values[bits.from].register, self.values[result].register);
        // Two classes that hold one type are of one bank: one of them is a fixed register.
        let in_one_bank = from.class == to.class || from.ty == to.ty;
        let is_copy = in_one_bank && (bits.from_bit, bits.to_bit, bits.into) == (0, 0, None);
        self.step(&[result], bits.into.into_iter().chain([bits.from]).map(Some), usize::from(!is_copy));
    }

    fn call(&mut self, _: &[usize], _: Call<'_, usize, ConventionId>) {
        self.work += 1;
    }
}
