//! A builder for any target.

use tdgen::{Arg, Backend, Builder, Call, InstructionInfo, Move, Operand, Operation, Register, Type};

/// Writes each step as a line, unless it is to keep from allocating. New values count from 10.
pub(crate) struct Recorder {
    pub next: u32,
    lines: Option<Vec<String>>,
}

impl Recorder {
    pub(crate) fn silent() -> Self {
        Self { next: 10, lines: None }
    }

    fn note(&mut self, line: impl FnOnce() -> String) {
        if let Some(lines) = &mut self.lines {
            lines.push(line());
        }
    }
}

impl<I: InstructionInfo> Builder<I> for Recorder {
    type Value = u32;

    fn new_value(&mut self, _: Register<I::Class>) -> u32 {
        self.next += 1;
        self.next - 1
    }

    fn instruction(&mut self, inst: I, results: &[u32], operands: &[Operand<u32>]) {
        self.note(|| inst.assembly(results, operands).to_string());
    }

    fn constant(&mut self, result: u32, bytes: &[u8]) {
        self.note(|| format!("{result} = {bytes:?}"));
    }

    fn move_bits(&mut self, result: u32, bits: Move<u32>) {
        self.note(|| format!("{result} = {} bits of {}", bits.width, bits.from));
    }

    fn call(&mut self, results: &[u32], call: Call<'_, u32, I::Convention>) {
        self.note(|| {
            format!("{results:?} = {} {:?} {:?}", call.symbol, call.convention, call.arguments().collect::<Vec<_>>())
        });
    }
}

/// The steps, then the result.
pub(crate) fn lower<'m>(
    subtarget: &impl Backend,
    operation: impl Into<Operation<'m>>,
    ty: Type,
    args: &[Arg<'_, u32>],
) -> Vec<String> {
    let mut recorder = Recorder { lines: Some(Vec::new()), ..Recorder::silent() };
    let result = subtarget.lower(operation, ty, args, &mut recorder).unwrap();
    recorder.lines.unwrap().into_iter().chain([format!("{result:?}")]).collect()
}
