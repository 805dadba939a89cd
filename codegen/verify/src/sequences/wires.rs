//! Strings of bits that come from the steps of a program, so that moving bits adds no step.

use rustc_hash::FxHashMap;
use tdgen_model::lowering::Lowerings;
use tdgen_runtime::Type;

use crate::obligation::{Domain, Obligation};
use crate::program::{BitRun, Builder, Program, StepId, StepKind};

/// Runs of the bits of steps that have no poison, lowest first.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub(super) struct Wires(Vec<(StepId, BitRun)>);

impl Wires {
    pub(super) fn width(&self) -> u32 {
        self.0.iter().map(|(_, run)| run.width).sum()
    }

    /// The bits from `from` on, as far as there are any.
    pub(super) fn slice(&self, from: u32, width: u32) -> Self {
        let (mut slice, mut at) = (Self::default(), 0);
        for &(step, run) in &self.0 {
            let (start, end) = (at.max(from), (at + run.width).min(from.saturating_add(width)));
            if start < end {
                slice.0.push((step, BitRun { from: run.from + start - at, width: end - start }));
            }
            at += run.width;
        }
        slice
    }

    pub(super) fn append(&mut self, other: Self) {
        for (step, run) in other.0 {
            match self.0.last_mut() {
                Some((last, earlier)) if *last == step && earlier.from + earlier.width == run.from => {
                    earlier.width += run.width;
                }
                _ => self.0.push((step, run)),
            }
        }
    }

    pub(super) fn overwrite(&mut self, at: u32, bits: Self) {
        let after = self.slice(at + bits.width(), u32::MAX);
        *self = self.slice(0, at);
        self.append(bits);
        self.append(after);
    }
}

/// A program that is being built from wires, with its operands so far.
#[derive(Clone)]
pub(super) struct Draft<'a> {
    pub builder: Builder<'a>,
    pub operands: Vec<(Type, Domain)>,
    gathered: FxHashMap<(Wires, Type), StepId>,
}

impl<'a> Draft<'a> {
    /// Its first steps are these operands.
    pub(super) fn new(lowerings: &'a Lowerings, operands: Vec<(Type, Domain)>) -> Self {
        let builder = Builder::new(lowerings, operands.iter().map(|&(ty, _)| ty));
        Self { builder, operands, gathered: FxHashMap::default() }
    }

    /// That the step `result` refines `source`, whose operands are the first of the draft's.
    pub(super) fn obligation(self, source: Program, result: StepId) -> Obligation {
        Obligation { operands: self.operands, source, target: self.builder.finish(vec![result]), steps: Vec::new() }
    }

    pub(super) fn wires(&self, step: StepId) -> Wires {
        Wires(vec![(step, BitRun { from: 0, width: self.builder.ty(step).bits() })])
    }

    /// Bits that may be anything.
    pub(super) fn noise(&mut self, ty: Type) -> Wires {
        let step = self.builder.push(ty.as_int(), StepKind::Operand(self.operands.len()), Vec::new());
        self.operands.push((ty.as_int(), Domain::Noise));
        self.wires(step)
    }

    /// These bytes, cut or padded with zeros to this width.
    pub(super) fn literal(&mut self, bytes: &[u8], width: u32) -> Wires {
        let mut bytes = bytes.to_vec();
        bytes.resize(width.div_ceil(i64::BITS) as usize * size_of::<i64>(), 0);
        let mut wires = Wires::default();
        for &word in bytes.as_chunks().0 {
            let step = self.builder.number(Type::I64, i64::from_le_bytes(word));
            wires.append(self.wires(step));
        }
        wires.slice(0, width)
    }

    /// The lowest of these bits as a value. Missing bits are zero.
    pub(super) fn value(&mut self, wires: &Wires, ty: Type) -> StepId {
        let key = (wires.slice(0, ty.bits()), ty);
        if let Some(&step) = self.gathered.get(&key) {
            return step;
        }
        let mut whole = key.0.clone();
        whole.append(self.literal(&[], ty.bits() - key.0.width()));
        let (args, runs) = whole.0.into_iter().unzip();
        let step = self.builder.push(ty, StepKind::Gather(runs), args);
        self.gathered.insert(key, step);
        step
    }
}
