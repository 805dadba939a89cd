//! Reads every record about lowering, and goes on after an error.

use std::cell::RefCell;

use rustc_hash::FxHashSet;
use tdgen_dsl::{Diagnostic, Record, Records};
use tdgen_runtime::isa::tables::MAX_OUTPUTS;
use tdgen_runtime::{Assumptions, Op};

use super::definition::read_definitions;
use super::fault::{Read, fault, in_field};
use super::reader::{Head, INTRINSIC, Reader};
use super::routes::read_transfers;
use super::{Guarantee, Intrinsic, Lowerings, MachineGuarantee, Output, Rule, Transfer};
use crate::Conditions;
use crate::names::OwnNames;
use crate::registers::Registers;
use crate::types::{Types, read_type};

/// Tables number instructions, intrinsics and calls with 16 bits.
const MAX_OF_A_KIND: usize = 1 << 16;
const MACHINE_GUARANTEE: &str = "tdgen.MachineGuarantee";
const MAX_COST: i64 = 1_000_000;
/// More warnings about one record would add nothing.
const MOST_DOUBTS: usize = 4;

impl Lowerings {
    /// Reads a description's instructions, intrinsics, rules and guarantees.
    pub fn read(
        records: &Records,
        (types, registers): (&Types, &Registers),
        conditions: &mut Conditions,
        errors: &mut Vec<Diagnostic>,
    ) -> Self {
        let Some(prelude_end) = records.def("tdgen_prelude") else { return Self::default() };
        let definitions = match read_definitions(records, prelude_end) {
            Ok(definitions) => definitions,
            Err(error) => {
                errors.extend(error);
                return Self::default();
            }
        };
        let mut reader = Reader {
            records,
            types,
            lowerings: Self { definitions, ..Self::default() },
            heads: RefCell::default(),
            doubts: RefCell::default(),
            failed: FxHashSet::default(),
            prelude_end,
            intrinsic_names: OwnNames::among(records, records.derived_from(INTRINSIC)),
            all_features: vec![u64::MAX; records.derived_from("SubtargetFeature").count().div_ceil(64)],
        };
        let mut rules: Vec<(Record<'_>, Rule)> = Vec::new();
        let mut doubted = FxHashSet::default();
        // Each class may use those before it.
        for class in
            ["Target", "Output", INTRINSIC, "Instruction", "Lowering", "LibCall", "Guarantee", MACHINE_GUARANTEE]
        {
            for (count, record) in records.derived_from(class).enumerate() {
                if count == MAX_OF_A_KIND {
                    let class = if class == INTRINSIC { "Intrinsic" } else { class };
                    errors
                        .push(record.origin().error(format!("this passes the limit of {MAX_OF_A_KIND} of `{class}`")));
                    return Self::default();
                }
                match reader.read(class, record, conditions) {
                    Ok(made) => rules.extend(made.into_iter().map(|rule| (record, rule))),
                    Err(error) => {
                        reader.failed.insert(record);
                        errors.extend(error);
                    }
                }
                let doubts = reader.doubts.take().into_iter().take(MOST_DOUBTS).enumerate();
                // All the records of one `def` in a loop would say the same.
                let doubts =
                    doubts.filter(|(at, _)| !records.is_bundled(record) && doubted.insert((record.span(), *at)));
                errors.extend(doubts.map(|(_, doubt)| doubt.into_warning(record)));
            }
        }
        reader.finish_states(conditions, errors);
        rules.sort_by_key(|&(record, _)| record);
        let transfers = read_transfers(records, (types, registers, &reader.lowerings), errors);
        Self { rules: rules.into_iter().map(|(_, rule)| rule).collect(), transfers, ..reader.lowerings }
    }
}

impl<'r> Reader<'r> {
    /// Takes in one record, and gives the rules that it makes.
    fn read(&mut self, class: &str, record: Record<'r>, conditions: &mut Conditions) -> Read<Vec<Rule>> {
        let (head, rules) = match class {
            "Target" => {
                self.lowerings.assumes = assumptions(record)?;
                self.lowerings.makes_up_no_nan = record.is_a("tdgen.MakesUpNoNaN");
                return Ok(Vec::new());
            }
            "Output" => {
                self.lowerings.outputs.push(self.output(record)?);
                (Head::Output(self.lowerings.outputs.len() - 1), Vec::new())
            }
            INTRINSIC => {
                let (op, rule) = self.add_intrinsic(record)?;
                (Head::Operation(op), Vec::from_iter(rule))
            }
            "Instruction" => {
                let id = self.lowerings.instructions.len();
                let (mut instruction, rules) = self.read_instruction(record, id, conditions.when(record)?)?;
                if record.is_a("tdgen.EarlyClobber") {
                    instruction.early_clobber = Some(conditions.in_field(record, "EarlyClobberWhen")?);
                }
                if instruction.transfer == Some(Transfer::Setter) {
                    self.add_setter(record, id, &instruction)?;
                }
                let is_transfer = instruction.transfer.is_some();
                self.lowerings.instructions.push(instruction);
                if is_transfer {
                    return Ok(rules);
                }
                (Head::Instruction(id), rules)
            }
            "Lowering" => {
                let (rule, is_combination) = self.read_lowering(record, conditions)?;
                if !is_combination {
                    return Ok(vec![rule]);
                }
                self.lowerings.combinations.push(rule);
                return Ok(Vec::new());
            }
            "LibCall" => return self.read_call(record, conditions.when(record)?).map(|rule| vec![rule]),
            MACHINE_GUARANTEE => {
                let guarantee = MachineGuarantee { origin: record.origin(), when: conditions.when(record)? };
                self.lowerings.machine_guarantees.push(guarantee);
                return Ok(Vec::new());
            }
            _ => {
                self.lowerings.guarantees.push(self.guarantee(record, conditions)?);
                return Ok(Vec::new());
            }
        };
        self.heads.get_mut().insert(record, head);
        Ok(rules)
    }

    pub(super) fn intrinsic(&self, op: Op) -> Option<&Intrinsic> {
        self.lowerings.intrinsic(op)
    }

    fn output(&self, record: Record<'r>) -> Read<Output> {
        if self.lowerings.outputs.len() == MAX_OUTPUTS {
            return Err(Some(
                record.origin().error(format!("this passes the limit of {MAX_OUTPUTS} flags and outputs")),
            ));
        }
        let ty = in_field(record, "Of", || Ok(read_type(record.get("Of")?)?))?;
        Ok(Output { name: record.name().to_owned(), ty, is_flag: record.is_a("Flag") })
    }

    fn guarantee(&self, record: Record<'r>, conditions: &mut Conditions) -> Read<Guarantee> {
        let operation = |record: Record<'r>| match self.head(record)? {
            Head::Operation(op) => Ok(op),
            _ => fault!("`{}` is not an operation", record.name()),
        };
        let list = |field| record.get::<Vec<Record<'r>>>(field);
        Ok(Guarantee {
            origin: record.origin(),
            when: conditions.when(record)?,
            operations: in_field(record, "Operations", || list("Operations")?.into_iter().map(operation).collect())?,
            types: in_field(record, "Types", || list("Types")?.into_iter().map(|it| Ok(read_type(it)?)).collect())?,
        })
    }
}

pub(super) fn assumptions(record: Record<'_>) -> Read<Assumptions> {
    let add = |all: Assumptions, one: Record<'_>| match Assumptions::from_name(one.written_name()) {
        Some(one) => Ok(all | one),
        None => fault!("`{}` is not one of the prelude's assumptions, so it has no meaning", one.name()),
    };
    in_field(record, "Assumes", || {
        record.get::<Vec<Record<'_>>>("Assumes")?.into_iter().try_fold(Assumptions::NONE, add)
    })
}

pub(super) fn cost(record: Record<'_>) -> Read<u32> {
    in_field(record, "Cost", || match record.get("Cost")? {
        cost @ 1..=MAX_COST => Ok(cost as u32),
        cost => fault!("a cost is from 1 to {MAX_COST}, not {cost}"),
    })
}
