//! An instruction's assembly, with registers and constants in place of its `$names`.

use core::fmt;

use super::Operand;
use super::tables::{InstructionRow, LoweringTables, Run};

/// Displays one instruction on given registers.
pub struct Assembly<'a, Value> {
    pub(super) tables: &'a LoweringTables<'a>,
    pub(super) row: &'a InstructionRow<'a>,
    pub(super) results: &'a [Value],
    pub(super) operands: &'a [Operand<Value>],
}

impl<Value: fmt::Display> Assembly<'_, Value> {
    fn write_slot(&self, name: &str, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let position = |run: Run| run.of(self.tables.slots).iter().position(|slot| slot.name == name);
        let result = position(self.row.results).and_then(|index| self.results.get(index));
        match (result, position(self.row.operands).and_then(|index| self.operands.get(index))) {
            (Some(register), _) | (_, Some(Operand::Register(register))) => write!(f, "{register}"),
            (_, Some(Operand::Immediate(number))) => write!(f, "{number}"),
            (_, Some(Operand::Lanes(bytes))) => {
                let ty =
                    self.row.operands.of(self.tables.slots).iter().find(|slot| slot.name == name).ok_or(fmt::Error)?.ty;
                let lane = |index| {
                    u128::from_le_bytes(*bytes) >> (index * ty.element_bits()) & u128::MAX >> (128 - ty.element_bits())
                };
                (0..ty.lanes()).try_for_each(|index| write!(f, "{}{}", if index == 0 { "" } else { ", " }, lane(index)))
            }
            _ => write!(f, "${name}"),
        }
    }
}

impl<Value: fmt::Display> fmt::Display for Assembly<'_, Value> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        asm_pieces(self.row.asm).try_for_each(|piece| match piece {
            AsmPiece::Text(text) => f.write_str(text),
            AsmPiece::Slot(name) => self.write_slot(name, f),
        })
    }
}

/// A stretch of an `Asm` string.
#[doc(hidden)]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum AsmPiece<'a> {
    Text(&'a str),
    /// `$name` or `${name}`.
    Slot(&'a str),
}

/// Splits an `Asm` string at its `$names`. A `$` that starts no name is text.
#[doc(hidden)]
pub fn asm_pieces(mut rest: &str) -> impl Iterator<Item = AsmPiece<'_>> {
    core::iter::from_fn(move || {
        let first = rest.chars().next()?;
        let (piece, after) = leading_slot(rest).unwrap_or_else(|| {
            let skip = first.len_utf8();
            let (text, after) = rest.split_at(rest[skip..].find('$').map_or(rest.len(), |at| at + skip));
            (AsmPiece::Text(text), after)
        });
        rest = after;
        Some(piece)
    })
}

fn leading_slot(text: &str) -> Option<(AsmPiece<'_>, &str)> {
    let text = text.strip_prefix('$')?;
    let (name, after) = match text.strip_prefix('{') {
        Some(braced) => braced.split_once('}')?,
        None => text.split_at(text.find(|c: char| !c.is_ascii_alphanumeric() && c != '_').unwrap_or(text.len())),
    };
    name.starts_with(|c: char| c.is_ascii_alphabetic() || c == '_').then_some((AsmPiece::Slot(name), after))
}
