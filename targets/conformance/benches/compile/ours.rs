//! A sketch, built and compiled by tdgen.

use tdgen_compile::{Allocator, Block, Code, Compiler, Function, Value};
use tdgen_runtime::{FeatureRequest, Op, Operation, Platform, Prototype, Type};
use tdgen_targets::x86::Subtarget;

use crate::sketch::{Binary, Kind, PARAMETERS, Shift, Sketch, Step};

pub(crate) fn subtarget() -> Subtarget {
    Subtarget::from_request(FeatureRequest::new("haswell", "").triple("x86_64-unknown-linux-gnu")).unwrap()
}

pub(crate) struct Ours<'a> {
    compiler: Compiler<'a>,
    values: Vec<Value>,
}

impl<'a> Ours<'a> {
    pub(crate) fn new(subtarget: &'a Subtarget, allocator: Allocator) -> Self {
        Self { compiler: Compiler::new(subtarget).unwrap().allocator(allocator), values: Vec::new() }
    }

    pub(crate) fn compile(&mut self, sketch: &Sketch) -> Code {
        let ty = if sketch.kind == Kind::V4I32 { Type::V4I32 } else { Type::I64 };
        let mut f = Function::new(Prototype::new(&[ty.into(); PARAMETERS]).returning(ty));
        let (values, mut pending) = (&mut self.values, None::<[Block; 2]>);
        values.clear();
        values.extend((0..PARAMETERS).map(|position| f.parameter(position)));
        for &step in &sketch.steps {
            let value = match step {
                Step::Binary(op, a, b) => f.apply(binary(op), &[values[a], values[b]]),
                Step::WithConstant(op, a, lanes) => {
                    let constant = match sketch.kind {
                        Kind::V4I32 => f.constant(ty, lanes.map(u32::to_le_bytes).as_flattened()),
                        Kind::I64 => f.splat(ty, lanes[0].into()),
                    };
                    f.apply(binary(op), &[values[a], constant])
                }
                Step::Shift(op, a, count) => {
                    let count = f.splat(ty, count.into());
                    f.apply(shift(op), &[values[a], count])
                }
                Step::Shuffle(a, b, mask) => f.apply(Operation::shuffle(&mask.map(Some)), &[values[a], values[b]]),
                Step::If(a, b) => {
                    let (first, second, after) = (f.block(&[]), f.block(&[]), f.block(&[ty]));
                    let is_below = f.apply(Op::ICmpUlt, &[values[a], values[b]]);
                    f.branch(is_below, (first, &[]), (second, &[]));
                    f.begin(first);
                    pending = Some([second, after]);
                    continue;
                }
                Step::Else(a) => {
                    let [second, after] = pending.unwrap();
                    f.jump(after, &[values[a]]);
                    f.begin(second);
                    continue;
                }
                Step::Join(a) => {
                    let [_, after] = pending.unwrap();
                    f.jump(after, &[values[a]]);
                    f.begin(after);
                    f.block_parameter(after, 0)
                }
            };
            values.push(value);
        }
        f.ret(values[values.len() - 1]);
        self.compiler.compile(&f).unwrap()
    }
}

fn binary(op: Binary) -> Op {
    match op {
        Binary::Add => Op::Add,
        Binary::Sub => Op::Sub,
        Binary::Mul => Op::Mul,
        Binary::And => Op::And,
        Binary::Or => Op::Or,
        Binary::Xor => Op::Xor,
        Binary::SMin => Op::SMin,
        Binary::UMax => Op::UMax,
    }
}

fn shift(op: Shift) -> Op {
    match op {
        Shift::Left => Op::Shl,
        Shift::Logical => Op::LShr,
        Shift::Arithmetic => Op::AShr,
    }
}
