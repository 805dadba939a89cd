//! A sequence as assembly on virtual registers.

use alloc::format;
use alloc::string::{String, ToString};
use alloc::vec::Vec;
use core::fmt;

use super::api::builder::{Arg, Builder, Call, Move};
use super::api::error::LowerError;
use super::api::machine::MachineBuilder;
use super::api::operation::Operation;
use super::ir::step::Reg;
use super::lowerer::Lowerer;
use super::replay::program::Output;
use super::translate::Translated;
use crate::isa::tables::LoweringTables;
use crate::parts::Layout;
use crate::{Address, ConventionId, InstId, InstInfo, Operand, Type};

/// A lowered operation as assembly on virtual registers, for people to read.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Listing {
    /// The registers of each operand, or its value.
    pub operands: Vec<String>,
    /// One line for each instruction, constant, move and call.
    pub steps: Vec<String>,
    /// The registers of the result.
    pub result: String,
    /// The sum of the steps' costs.
    pub cost: u32,
}

impl fmt::Display for Listing {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (position, operand) in self.operands.iter().enumerate() {
            writeln!(f, "; operand {position}: {operand}")?;
        }
        self.steps.iter().try_for_each(|step| writeln!(f, "{step}"))?;
        write!(f, "; result: {}\n; cost {}", self.result, self.cost)
    }
}

impl Lowerer<'_> {
    /// The sequence for an operation. Of `args`, only those that are constants matter, and they may be left out.
    pub fn listing<V>(&self, operation: Operation<'_>, ty: Type, args: &[Arg<'_, V>]) -> Result<Listing, LowerError> {
        self.list(operation, ty, args, |args, printer| {
            let mut out = Output::new(&self.machine, printer);
            let first = self.give(operation, ty, args, &mut out)?;
            let (cost, flag) = (out.cost, out.flag.into());
            Ok(Translated { values: out.result(first), flag, cost })
        })
    }

    /// The same, as a machine builder gets it.
    pub fn machine_listing<V>(
        &self,
        operation: Operation<'_>,
        ty: Type,
        args: &[Arg<'_, V>],
    ) -> Result<Listing, LowerError> {
        self.list(operation, ty, args, |args, printer| self.lower_to_machine(operation, ty, args, printer))
    }

    fn list<V>(
        &self,
        operation: Operation<'_>,
        ty: Type,
        args: &[Arg<'_, V>],
        lower: impl FnOnce(&[Arg<'_, Virtual>], &mut Printer<'_>) -> Result<Translated<Virtual>, LowerError>,
    ) -> Result<Listing, LowerError> {
        let machine = self.machine;
        let signature = machine.signature(operation, ty)?;
        let mut constants = machine.constant_bits(operation.op(), ty, &signature, args)?;
        constants.resize(signature.operands.len(), None);

        let mut printer = Printer { tables: machine.tables, registers: Vec::new(), lines: Vec::new(), pool_bytes: 0 };
        let (mut registers, mut operands) = (Vec::new(), Vec::new());
        for (&operand, constant) in signature.operands.iter().zip(&constants) {
            let layout = Layout::new(machine.legalizer, operand).expect("an operand of a signature has a layout");
            let count = if constant.is_some() { 0 } else { layout.count() };
            let parts: Vec<_> = (0..count).map(|_| Builder::new_value(&mut printer, layout.register)).collect();
            operands.push(constant.as_ref().map_or_else(|| printer.declare(&parts), |bits| hex(bits.bytes())));
            registers.push(parts);
        }
        let arg = |(position, parts)| match args.get(position) {
            Some(&Arg::Splat(number)) => Arg::Splat(number),
            Some(&Arg::Constant(bytes)) => Arg::Constant(bytes),
            _ => Arg::Registers(parts),
        };
        let args: Vec<_> = registers.iter().map(Vec::as_slice).enumerate().map(arg).collect();

        let Translated { values: parts, flag, cost } = lower(&args, &mut printer)?;
        let result = if operation.is_in_flag() { machine.tables.outputs[flag].into() } else { printer.declare(&parts) };
        Ok(Listing { operands, result, steps: printer.lines, cost })
    }
}

#[derive(Clone, Copy)]
struct Virtual(usize);

impl fmt::Display for Virtual {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "%{}", self.0)
    }
}

struct Printer<'a> {
    tables: &'a LoweringTables<'a>,
    registers: Vec<Reg>,
    lines: Vec<String>,
    pool_bytes: i64,
}

impl Printer<'_> {
    /// The registers with their classes.
    fn declare(&self, values: &[Virtual]) -> String {
        let class = |value: &Virtual| self.tables.class_names[usize::from(self.registers[value.0].class.0)];
        values.iter().map(|value| format!("{value}:{}", class(value))).collect::<Vec<_>>().join(" ")
    }
}

impl Builder<InstId> for Printer<'_> {
    type Value = Virtual;

    fn new_value(&mut self, register: Reg) -> Virtual {
        self.registers.push(register);
        Virtual(self.registers.len() - 1)
    }

    fn instruction(&mut self, inst: InstId, results: &[Virtual], operands: &[Operand<Virtual>]) {
        let info = InstInfo::new(self.tables, inst);
        let assembly = info.assembly(results, operands);
        self.lines.push(match (results.first(), info.tied().and_then(|tied| operands[tied].register())) {
            (Some(result), Some(tied)) => format!("{assembly}  ; {result} starts as {tied}"),
            _ => assembly.to_string(),
        });
    }

    fn constant(&mut self, result: Virtual, bytes: &[u8]) {
        self.lines.push(format!("{} = constant {}", self.declare(&[result]), hex(bytes)));
    }

    fn move_bits(&mut self, result: Virtual, Move { from, from_bit, to_bit, width, into }: Move<Virtual>) {
        let moved = format!("{} = move {from}[{from_bit}..{}]", self.declare(&[result]), from_bit + width);
        self.lines.push(match into {
            Some(into) => format!("{moved} into {into}[{to_bit}..{}]", to_bit + width),
            None if to_bit > 0 => format!("{moved} to [{to_bit}..{}]", to_bit + width),
            None => moved,
        });
    }

    fn call(&mut self, results: &[Virtual], call: Call<'_, Virtual, ConventionId>) {
        let argument =
            |(_, parts): (Type, &[Virtual])| parts.iter().map(Virtual::to_string).collect::<Vec<_>>().join(" ");
        let arguments = call.arguments().map(argument).collect::<Vec<_>>().join(", ");
        self.lines.push(format!("{} = call {}({arguments})", self.declare(results), call.symbol));
    }
}

impl MachineBuilder<InstId> for Printer<'_> {
    type Value = Virtual;

    fn new_value(&mut self, register: Reg) -> Virtual {
        Builder::new_value(self, register)
    }

    fn instruction(&mut self, inst: InstId, results: &[Virtual], operands: &[Operand<Virtual>]) {
        Builder::instruction(self, inst, results, operands);
    }

    fn load_constant(&mut self, load: InstId, result: Virtual, bytes: &[u8]) {
        let (results, operands) = ([result.to_string()], [Operand::Memory]);
        let assembly = InstInfo::new(self.tables, load)
            .assembly(&results, &operands)
            .at(Address::new("pool".into(), self.pool_bytes));
        let in_order: Vec<_> = bytes.iter().map(|byte| format!("{byte:02x}")).collect();
        self.lines.push(format!("{assembly}  ; {}", in_order.join(" ")));
        self.pool_bytes += bytes.len() as i64;
    }

    fn call(&mut self, results: &[Virtual], call: Call<'_, Virtual, ConventionId>) {
        Builder::call(self, results, call);
    }
}

fn hex(bytes: &[u8]) -> String {
    bytes.iter().rev().fold("0x".to_string(), |text, byte| format!("{text}{byte:02x}"))
}
