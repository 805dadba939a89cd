//! What the benchmark lowers.

use fastrand::Rng;
use tdgen_runtime::{Arg, Op, Operation, Type};

const REGISTERS: [Arg<'static, u32>; 3] = [Arg::Registers(&[0]), Arg::Registers(&[1]), Arg::Registers(&[2])];

/// The arguments of one call of `lower`.
#[derive(Clone, Copy)]
pub(crate) struct Request<'a> {
    pub operation: Operation<'a>,
    pub ty: Type,
    args: [Arg<'static, u32>; 3],
    count: usize,
}

impl<'a> Request<'a> {
    fn on_registers(operation: impl Into<Operation<'a>>, ty: Type, count: usize) -> Self {
        Self { operation: operation.into(), ty, args: REGISTERS, count }
    }

    pub(crate) fn args(&self) -> &[Arg<'static, u32>] {
        &self.args[..self.count]
    }
}

/// Fifty distinct operations on registers.
pub(crate) fn plain() -> Vec<Request<'static>> {
    use Op::*;
    let groups: [(&[Op], &[Type], usize); 7] = [
        (&[Add, Sub, Mul, And, Shl, ICmpSlt], &[Type::I32, Type::I64], 2),
        (&[Add, Mul, Xor, SMin, UMax, SAddSat], &[Type::V16I8, Type::V8I16, Type::V4I32], 2),
        (&[Abs, Ctpop], &[Type::I64, Type::V4I32], 1),
        (&[FAdd, FMul, FDiv, FMinimum], &[Type::F64, Type::V4F32], 2),
        (&[FSqrt, FNeg], &[Type::F32, Type::V2F64], 1),
        (&[Fma, Select], &[Type::V4F32], 3),
        (&[ReduceAdd], &[Type::V8I16, Type::V4I32], 1),
    ];
    on_registers(&groups)
}

/// Fifty more, most of which the prelude derives from others.
pub(crate) fn derived() -> Vec<Request<'static>> {
    use Op::*;
    on_registers(&[
        (&[AndNot, SAddOverflow, UMulOverflow], &[Type::I32, Type::I64], 2),
        (&[FShl, BitSelect], &[Type::I64, Type::V4I32], 3),
        (&[UAvgCeil, SAbd, ShlScalar, UMulLow], &[Type::V16I8, Type::V8I16, Type::V4I32], 2),
        (&[NarrowSSat, SDot2, SMulFraction], &[Type::V8I16], 2),
        (&[BitMask, AllTrue, ReduceSMax, SAddPairs], &[Type::V16I8, Type::V8I16, Type::V4I32], 1),
        (&[FFloor, FRoundEven, FRound], &[Type::F64, Type::V4F32], 1),
        (&[FCmpUlt, FCmpOne, FPMin], &[Type::F64, Type::V4F32], 2),
        (&[FpToSiSatZero], &[Type::V2F64], 1),
    ])
}

/// Each operation of a group on each of its types, with that many operands.
fn on_registers(groups: &[(&[Op], &[Type], usize)]) -> Vec<Request<'static>> {
    let mut requests = Vec::new();
    for &(ops, types, count) in groups {
        requests.extend(ops.iter().flat_map(|&op| types.iter().map(move |&ty| Request::on_registers(op, ty, count))));
    }
    assert_eq!(requests.len(), 50);
    requests
}

/// An operation by random constants of every size, on scalars and vectors in turn.
pub(crate) fn by_constants(op: Op, count: usize, rng: &mut Rng) -> Vec<Request<'static>> {
    let request = |ty: Type| {
        let width = ty.element_bits();
        let number = match op {
            Op::Shl | Op::AShr | Op::RotL => rng.u64(1..width.into()),
            _ => (rng.u64(..) >> rng.u32(64 - width..60)).max(2),
        };
        let args = [REGISTERS[0], Arg::Splat(number.into()), REGISTERS[2]];
        Request { args, ..Request::on_registers(op, ty, 2) }
    };
    [Type::I32, Type::I64, Type::V4I32, Type::V8I16].into_iter().cycle().take(count).map(request).collect()
}

/// Random masks over two sources, one after another.
pub(crate) fn masks(ty: Type, count: usize, rng: &mut Rng) -> Vec<Option<u32>> {
    (0..count * ty.lanes() as usize).map(|_| Some(rng.u32(..2 * ty.lanes()))).collect()
}

pub(crate) fn shuffles(ty: Type, masks: &[Option<u32>]) -> Vec<Request<'_>> {
    masks.chunks(ty.lanes() as usize).map(|mask| Request::on_registers(Operation::shuffle(mask), ty, 2)).collect()
}
