//! Makes entries flat, in the format that `ir::format` describes. Equal pieces are stored once.

mod matchers;
mod pools;
mod programs;
mod rounds;
mod templates;

use pools::Bytes;
pub(crate) use pools::Encoder;

use super::entry::{Contents, Entry, Shape};
use crate::lower::replay::masks::Matchers;

impl Encoder {
    /// Adds an entry, and gives its offset in the code.
    pub(crate) fn entry(&mut self, entry: &Entry) -> u32 {
        let mut out = Bytes::default();
        match &entry.0 {
            Contents::Plain(parts, sequence) => {
                out.count(parts.len()).numbers(parts.iter().copied());
                self.program(&mut out, sequence, &programs::Slots::default());
            }
            Contents::Constants(shapes, templates) => {
                out.word(self.templates(templates)).count(shapes.len());
                for shape in shapes {
                    match *shape {
                        Shape::Registers(parts) => out.number(parts),
                        Shape::Constant(ty) => out.numbers([0, ty.element_bits(), ty.lanes()]),
                    };
                }
            }
            Contents::Masks(register, lists) => {
                let lanes = register.ty.lanes() as usize;
                let lists = [self.matchers(&lists[0], lanes, 1), self.matchers(&lists[1], lanes, 2)];
                let position = self.register(*register);
                let verdicts = Matchers::verdicts(&self.pools(), *register, lists);
                out.number(position).word(lists[0]).word(lists[1]).word(verdicts.map_or(0, |it| self.code(it) + 1));
            }
        }
        self.code(out)
    }
}
