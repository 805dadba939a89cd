//! The bytes of each instruction, found by assembling its `Asm` against the description's opcodes.
//!
//! `inputs` numbers what an instruction is given. `matching` binds those inputs to the fields of each opcode whose
//! syntax fits. `fitting` says what those must then meet, and `forms` folds the constants into the runtime's tables.

mod assembler;
mod fitting;
mod formats;
mod forms;
mod inputs;
mod matching;
mod opcodes;
mod quick;
mod tokens;
mod views;

use bumpalo::Bump;
use tdgen_dsl::{Diagnostic, Record, Records};
use tdgen_runtime::RegId;
use tdgen_runtime::condition::ConditionId;
use tdgen_runtime::encode::tables::{
    AddressingRow, Effects, EncodingRow, EncodingTables, Form, Input, Placement, QuickRow, RegisterRow, Test,
    ViewEntry, ViewId,
};
use tdgen_runtime::isa::tables::Run;

use crate::conditions::Conditions;
use crate::formula::Formula;
use crate::lowering::Lowerings;
use crate::pool::Pool;
use crate::registers::Registers;
use crate::types::Types;
use assembler::Assembler;
use quick::quick_row;
use views::Views;

/// The encodings of all instructions. It is empty if the description has no registers.
#[derive(Clone, Debug, Default)]
pub struct Encodings {
    addressings: Vec<Addressing>,
    instructions: Vec<EncodingRow>,
    quick: Vec<QuickRow>,
    lists: Pool<RegId>,
    views: Vec<ViewEntry>,
    inputs: Vec<Input>,
    mentions: Vec<u8>,
    forms: Vec<Form>,
    effects: Vec<Effects>,
    tests: Vec<Test>,
    placements: Vec<Placement>,
}

#[derive(Clone, Debug)]
struct Addressing {
    when: ConditionId,
    bases: ViewId,
    indices: ViewId,
    syntax: [String; 3],
    sizes: Vec<String>,
}

impl Encodings {
    /// Reads the opcodes and assembles each instruction, going on after an error.
    pub fn read(
        records: &Records,
        (types, registers, lowerings): (&Types, &Registers, &Lowerings),
        conditions: &mut Conditions,
        found: &mut Vec<Diagnostic>,
    ) -> Self {
        if registers.registers.is_empty() && records.derived_from("tdgen.Opcode").next().is_none() {
            return Self::default();
        }
        // The table of conditions is full only after an error.
        let Some(never) = conditions.intern(Formula::Any(Vec::new())) else { return Self::default() };
        let (mut views, mut addressings) = (Views::new(registers), Vec::new());
        for record in records.derived_from("tdgen.Addressing") {
            match Addressing::read(record, &mut views, conditions) {
                Ok(addressing) => addressings.push(addressing),
                Err(error) => found.push(error),
            }
        }
        let mut assembler = Assembler::new(records, types, lowerings, views, conditions, found);
        let instructions: Vec<_> =
            lowerings.instructions.iter().map(|instruction| assembler.row(instruction)).collect();
        let Assembler { views, lists, inputs, mentions, writer, .. } = assembler;
        let quick = instructions
            .iter()
            .zip(&lowerings.instructions)
            .map(|(row, it)| quick_row(row, &inputs.items, it, lowerings));
        Self {
            addressings,
            quick: quick.collect(),
            instructions,
            lists,
            views: views.entries(never, conditions),
            inputs: inputs.items,
            mentions: mentions.items,
            forms: writer.forms.items,
            effects: writer.effects.items,
            tests: writer.tests.items,
            placements: writer.placements.items,
        }
    }

    /// The tables that an encoder runs on.
    pub fn tables<'a>(&'a self, registers: &'a Registers, arena: &'a Bump) -> EncodingTables<'a> {
        let texts = |all: &'a [String]| &*arena.alloc_slice_fill_iter(all.iter().map(String::as_str));
        let mut lists = self.lists.clone();
        let rows = arena.alloc_slice_fill_iter(registers.registers.iter().zip(registers.containers()).map(
            |(register, containers)| RegisterRow {
                name: &register.name,
                prefix: &registers.banks[register.bank].prefix,
                aliases: texts(&register.aliases),
                number: register.number,
                bits: registers.banks[register.bank].bits,
                input: register.input(),
                when: register.when,
                parts: lists.add(register.parts.iter().copied()),
                containers: lists.add(containers),
                start: register.start,
                is_reserved: register.is_reserved,
                is_group: registers.banks[register.bank].is_group,
            },
        ));
        let classes: Vec<Run> = registers.members.iter().map(|members| lists.add(members.iter().copied())).collect();
        EncodingTables {
            registers: rows,
            classes: arena.alloc_slice_copy(&classes),
            addressings: arena.alloc_slice_fill_iter(self.addressings.iter().map(|it| AddressingRow {
                when: it.when,
                bases: it.bases,
                indices: it.indices,
                syntax: it.syntax.each_ref().map(String::as_str),
                sizes: texts(&it.sizes),
            })),
            instructions: &self.instructions,
            quick: &self.quick,
            lists: arena.alloc_slice_copy(&lists.items),
            views: &self.views,
            inputs: &self.inputs,
            mentions: &self.mentions,
            forms: &self.forms,
            effects: &self.effects,
            tests: &self.tests,
            placements: &self.placements,
        }
    }
}

impl Addressing {
    fn read(record: Record<'_>, views: &mut Views<'_>, conditions: &mut Conditions) -> Result<Self, Diagnostic> {
        Ok(Self {
            when: conditions.when(record)?,
            bases: views.of_address(&views.registers.listed(record, "Bases")?),
            indices: views.of_address(&views.registers.listed(record, "Indices")?),
            syntax: [record.get("Syntax")?, record.get("IndexedSyntax")?, record.get("ScaledSyntax")?],
            sizes: record.get("Sizes")?,
        })
    }
}
