//! Restates an instruction's row in the form that the encoder's inner loop reads.

use tdgen_runtime::encode::tables::{EncodingRow, Input, QuickRow};
use tdgen_runtime::isa::tables::Run;

use crate::lowering::{Instruction, Lowerings};

pub(super) fn quick_row(
    row: &EncodingRow,
    all_inputs: &[Input],
    instruction: &Instruction,
    lowerings: &Lowerings,
) -> QuickRow {
    let mut quick = QuickRow {
        when: instruction.when,
        result: QuickRow::UNUSUAL,
        count: 0,
        operands: [QuickRow::UNUSUAL; QuickRow::MOST_OPERANDS],
        tied: instruction.tied.map_or(u8::MAX, |tied| tied as u8),
        memory: row.memory.map_or(u8::MAX, |memory| memory.position),
        range: (0, 0),
        forms: row.forms,
        memory_forms: row.memory.map_or(Run::default(), |memory| memory.forms),
    };
    let (inputs, (results, operands)) = (row.inputs.of(all_inputs), lowerings.slots(instruction));
    let is_usual = inputs.len() == results.len() + operands.len()
        && results.len() <= 1
        && operands.len() <= QuickRow::MOST_OPERANDS
        && inputs.iter().filter(|input| matches!(input, Input::Immediate(..))).count() <= 1
        && row.early_clobber.is_none();
    if !is_usual {
        return quick;
    }
    let mut kinds = inputs.iter().map(|&input| match input {
        Input::Register(_, view) => view.0,
        Input::Flag(_) => QuickRow::FLAG,
        Input::Immediate(_, lo, hi) => {
            quick.range = (lo, hi);
            QuickRow::IMMEDIATE
        }
        _ => QuickRow::UNUSUAL,
    });
    quick.result = kinds.by_ref().take(results.len()).next().unwrap_or(QuickRow::NO_RESULT);
    quick.operands.iter_mut().zip(kinds).for_each(|(own, kind)| *own = kind);
    QuickRow { count: operands.len() as u8, ..quick }
}
