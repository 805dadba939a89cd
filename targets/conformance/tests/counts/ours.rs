//! The work in our sequences.

use bumpalo::Bump;
use tdgen_conformance::wasm_operators::Operator;
use tdgen_model::Target;
use tdgen_runtime::isa::tables::LoweringTables;
use tdgen_runtime::lower::{Lowerer, Machine};
use tdgen_runtime::{
    Arg, Builder, Call, ClassId, ConventionId, FeatureRequest, InstId, InstInfo, Layout, Move, Operand, ProgramCache,
    Register,
};

pub(crate) fn machine<'a>(target: &'a Target, cpu: &str, features: &str, arena: &'a Bump) -> Machine<'a> {
    let request = FeatureRequest::new(cpu, features);
    let features: Vec<u64> = target.features.tables(arena).resolve(request).expect("the CPU and features exist");
    target.machine(&features, arena)
}

/// The mnemonic of each step that counts, or `move` or `call`.
pub(crate) fn work<'a>(machine: Machine<'a>, operator: &Operator) -> Vec<&'a str> {
    let mut counter = Counter { tables: machine.tables, values: Vec::new(), work: Vec::new() };
    let signature = machine.signature(operator.operation, operator.ty).expect("an operator suits its type");
    let mut registers = |&ty| {
        let layout = Layout::new(machine.legalizer, ty).expect("an operand has a layout");
        layout.parts(|class| class).map(|_| counter.new_value(layout.register())).collect()
    };
    let operands: Vec<Vec<usize>> = signature.operands.iter().map(&mut registers).collect();
    let mut args: Vec<_> = operands.iter().map(|parts| Arg::Registers(parts)).collect();
    if let Some((position, number)) = operator.constant {
        args[position] = Arg::Splat(i128::from(number) as u128);
    }
    let cache = ProgramCache::default();
    let lowered = Lowerer::searching(machine, &cache).lower(operator.operation, operator.ty, &args, &mut counter);
    lowered.unwrap_or_else(|error| panic!("{}: {error}", operator.name));
    counter.work
}

/// The class that stands for all whose registers are this one's.
fn bank(class: &str) -> &str {
    match class {
        "RAX" | "RCX" | "RDX" => "GPR",
        "XMM0" | "YMM" | "ZMM" => "XMM",
        _ => class,
    }
}

struct Value {
    register: Register<ClassId>,
    is_constant: bool,
}

struct Counter<'a> {
    tables: &'a LoweringTables<'a>,
    values: Vec<Value>,
    work: Vec<&'a str>,
}

impl<'a> Counter<'a> {
    /// Counts a step of these instructions, unless all that it reads is constant.
    fn step(&mut self, results: &[usize], mut sources: impl Iterator<Item = Option<usize>>, instructions: &[&'a str]) {
        if sources.all(|source| source.is_some_and(|source| self.values[source].is_constant)) {
            results.iter().for_each(|&result| self.values[result].is_constant = true);
        } else {
            self.work.extend(instructions);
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
        let mnemonics: Vec<_> =
            pieces.filter_map(|piece| piece.split_whitespace().find(|word| *word != "{vex}")).collect();
        // A flag is in no register, and is never constant.
        let sources = operands.iter().filter(|operand| matches!(operand, Operand::Register(_) | Operand::Flag));
        self.step(results, sources.map(|operand| operand.register()), &mnemonics);
    }

    fn constant(&mut self, result: usize, _: &[u8]) {
        self.values[result].is_constant = true;
    }

    fn move_bits(&mut self, result: usize, bits: Move<usize>) {
        let bank = |value: usize| bank(self.tables.class_names[usize::from(self.values[value].register.class.0)]);
        let in_one_bank = bank(bits.from) == bank(result);
        let is_copy = in_one_bank && (bits.from_bit, bits.to_bit, bits.into) == (0, 0, None);
        self.step(&[result], bits.into.into_iter().chain([bits.from]).map(Some), if is_copy { &[] } else { &["move"] });
    }

    fn call(&mut self, _: &[usize], _: Call<'_, usize, ConventionId>) {
        self.work.push("call");
    }
}
