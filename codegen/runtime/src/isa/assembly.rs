//! An instruction's assembly, with registers and constants in place of its `$names`.

use core::fmt::{self, Write};

use super::Operand;
use super::pieces::{AsmPiece, asm_pieces, split_view};
use super::tables::{InstructionRow, LoweringTables, Run};
use crate::encode::Address;
use crate::encode::tables::{EncodingRow, EncodingTables, Input, ViewId};
use crate::{InstId, RegId};

/// Displays one instruction on given registers.
///
/// A value that displays as the name of a physical register is written as the instruction needs it, so `cl` may become
/// `ecx`. Any other value is written as it is, followed by the view that the instruction asks for, as in `%3:d`.
pub struct Assembly<'a, Value> {
    pub(super) tables: &'a LoweringTables<'a>,
    pub(super) encodings: &'a EncodingTables<'a>,
    pub(super) inst: InstId,
    pub(super) results: &'a [Value],
    pub(super) operands: &'a [Operand<Value>],
    pub(super) address: Option<Address<Value>>,
}

impl<'a, Value> Assembly<'a, Value> {
    /// The same, with its [`Operand::Memory`] at this address.
    pub fn at(self, address: Address<Value>) -> Self {
        Self { address: Some(address), ..self }
    }

    /// The same, for a target with these registers.
    #[doc(hidden)]
    pub fn with_registers(self, encodings: &'a EncodingTables<'a>) -> Self {
        Self { encodings, ..self }
    }

    fn row(&self) -> &'a InstructionRow<'a> {
        &self.tables.instructions[usize::from(self.inst.0)]
    }

    fn encoding(&self) -> Option<&'a EncodingRow> {
        self.encodings.instructions.get(usize::from(self.inst.0))
    }
}

impl<Value: fmt::Display> Assembly<'_, Value> {
    /// Writes the `$name` at this position among them all. Gives what is left of the text that follows it.
    fn write_slot<'t>(
        &self,
        mention: usize,
        name: &str,
        after: &'t str,
        f: &mut fmt::Formatter<'_>,
    ) -> Result<&'t str, fmt::Error> {
        let (row, slots) = (self.row(), self.tables.slots);
        let position = |run: Run| run.of(slots).iter().position(|slot| slot.name == name);
        let result = position(row.results).and_then(|index| self.results.get(index));
        let operand = position(row.operands).and_then(|index| Some((index, self.operands.get(index)?)));
        match (result, operand, &self.address) {
            (Some(register), ..) | (_, Some((_, Operand::Register(register))), _) => {
                let is_physical = self.write_register(register, self.view(mention), f)?;
                return Ok(if is_physical { split_view(after).1 } else { after });
            }
            (_, Some((_, Operand::Memory)), Some(address)) if let (Some("base"), rest) = split_view(after) => {
                let bases = self.encodings.addressings.first().map(|addressing| addressing.bases);
                return self.write_register(&address.base, bases, f).map(|_| rest);
            }
            (_, Some((_, Operand::Memory)), Some(address)) => {
                let (further, rest) = split_distance(split_view(after).1);
                return self.write_address(address, address.offset.wrapping_add(further), f).map(|()| rest);
            }
            (_, Some((_, Operand::Immediate(number))), _) => write!(f, "{number}")?,
            (_, Some((index, Operand::Lanes(bytes))), _) => {
                let ty = row.operands.of(slots)[index].ty;
                let lane = |index| {
                    u128::from_le_bytes(*bytes) >> (index * ty.element_bits()) & u128::MAX >> (128 - ty.element_bits())
                };
                for index in 0..ty.lanes() {
                    write!(f, "{}{}", if index == 0 { "" } else { ", " }, lane(index))?;
                }
            }
            _ => write!(f, "${name}")?,
        }
        Ok(after)
    }

    fn view(&self, mention: usize) -> Option<ViewId> {
        let row = self.encoding()?;
        let input = *row.mentions.of(self.encodings.mentions).get(mention)?;
        if let Input::Register(_, view) = row.inputs.of(self.encodings.inputs)[usize::from(input)] {
            Some(view)
        } else {
            None
        }
    }

    fn physical(&self, value: &Value) -> Option<RegId> {
        let mut name = ShortText::default();
        write!(name, "{value}").ok()?;
        self.encodings.register_named(name.as_str())
    }

    /// Says whether the value is a physical register that has this view.
    fn write_register(
        &self,
        value: &Value,
        view: Option<ViewId>,
        f: &mut fmt::Formatter<'_>,
    ) -> Result<bool, fmt::Error> {
        match view.and_then(|view| self.encodings.viewed(view, self.physical(value)?)) {
            Some(viewed) => {
                let row = self.encodings.register(viewed);
                write!(f, "{}{}", row.prefix, row.name).map(|()| true)
            }
            None => write!(f, "{value}").map(|()| false),
        }
    }

    fn write_address(&self, address: &Address<Value>, offset: i64, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (all, base) = (self.encodings.addressings, self.physical(&address.base));
        let own = all.iter().find(|it| base.is_some_and(|base| self.encodings.viewed(it.bases, base).is_some()));
        let Some(addressing) = own.or(all.first()) else { return write!(f, "[{} + {offset}]", address.base) };
        let bytes = self.encoding().and_then(|row| row.memory).map_or(1, |memory| memory.bytes);
        let size = addressing.sizes.get(bytes.next_power_of_two().ilog2() as usize).copied().unwrap_or_default();
        let shape = if address.index.is_some() { 1 + usize::from(address.scale != 1) } else { 0 };
        asm_pieces(addressing.syntax[shape]).try_for_each(|piece| match (piece, &address.index) {
            (AsmPiece::Slot("base"), _) => self.write_register(&address.base, Some(addressing.bases), f).map(drop),
            (AsmPiece::Slot("index"), Some(index)) => self.write_register(index, Some(addressing.indices), f).map(drop),
            (AsmPiece::Slot("scale"), _) => write!(f, "{}", address.scale),
            (AsmPiece::Slot("shift"), _) => write!(f, "{}", address.scale.trailing_zeros()),
            (AsmPiece::Slot("offset"), _) => write!(f, "{offset}"),
            (AsmPiece::Slot("size"), _) => f.write_str(size),
            (AsmPiece::Slot(other), _) => write!(f, "${other}"),
            (AsmPiece::Text(text), _) => f.write_str(text),
        })
    }
}

impl<Value: fmt::Display> fmt::Display for Assembly<'_, Value> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (mut pieces, mut mentions) = (asm_pieces(self.row().asm).peekable(), 0);
        while let Some(piece) = pieces.next() {
            let text = match piece {
                AsmPiece::Text(text) => text,
                AsmPiece::Slot(name) => {
                    let after = match pieces.next_if(|next| matches!(next, AsmPiece::Text(_))) {
                        Some(AsmPiece::Text(after)) => after,
                        _ => "",
                    };
                    mentions += 1;
                    self.write_slot(mentions - 1, name, after, f)?
                }
            };
            f.write_str(text)?;
        }
        Ok(())
    }
}

/// The bytes that text such as `+8` adds to the address before it, and the rest of that text.
fn split_distance(text: &str) -> (i64, &str) {
    let after = text.strip_prefix('+').unwrap_or_default();
    let (digits, rest) = after.split_at(after.bytes().take_while(u8::is_ascii_digit).count());
    digits.parse().map_or((0, text), |distance| (distance, rest))
}

/// Room for a register's name, where there may be no allocator. Longer text is an error.
#[derive(Default)]
struct ShortText {
    bytes: [u8; 32],
    length: usize,
}

impl ShortText {
    fn as_str(&self) -> &str {
        str::from_utf8(&self.bytes[..self.length]).expect("only whole strings are added")
    }
}

impl Write for ShortText {
    fn write_str(&mut self, text: &str) -> fmt::Result {
        self.bytes[self.length..].get_mut(..text.len()).ok_or(fmt::Error)?.copy_from_slice(text.as_bytes());
        self.length += text.len();
        Ok(())
    }
}
