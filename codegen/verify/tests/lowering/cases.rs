//! Random operations on random types.

use fastrand::Rng;
use tdgen_model::lowering::Lowerings;
use tdgen_runtime::{Assumptions, Op, OpShape, Operation, Type};

#[derive(Debug)]
pub(crate) struct Case {
    pub op: Op,
    pub ty: Type,
    pub to: Option<Type>,
    pub lane: Option<u32>,
    pub mask: Vec<Option<u32>>,
    pub assumptions: Assumptions,
    pub form: Form,
}

/// Where a condition is held.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Form {
    Native,
    Lanes,
    Mask,
    Flag,
}

const COMMON_INTS: [u32; 9] = [8, 8, 16, 16, 32, 32, 32, 64, 64];
const ODD_INTS: [u32; 11] = [1, 1, 2, 7, 17, 24, 33, 48, 65, 128, 136];
const FLOATS: [Type; 9] =
    [Type::F16, Type::F16, Type::BF16, Type::BF16, Type::F32, Type::F32, Type::F64, Type::F64, Type::F128];
const LANES: [u32; 13] = [1, 2, 2, 3, 3, 4, 4, 4, 5, 6, 8, 8, 16];

impl Case {
    /// One that may well not suit its type, which the engine then says.
    pub(crate) fn random(lowerings: &Lowerings, rng: &mut Rng) -> Self {
        // A conversion has two types and a shuffle a mask, so each has more to go wrong.
        let weight = |op: Op| {
            if op == Op::Shuffle {
                8
            } else if op.shape() == OpShape::Conversion {
                4
            } else {
                1
            }
        };
        let operations: Vec<Op> = lowerings.operations().flat_map(|op| std::iter::repeat_n(op, weight(op))).collect();
        let op = operations[rng.usize(..operations.len())];
        let is_vector =
            rng.u8(..3) > 0 || matches!(op.shape(), OpShape::Lanes | OpShape::Reduction) && op != Op::Concat;
        let element = element(rng);
        // Wide lanes make long sequences, of which a few lanes show enough.
        let lanes = rng.choice(LANES).unwrap().min(if element.bits() > 64 { 3 } else { 16 });
        let ty = if is_vector { element.vector(lanes).unwrap() } else { element };

        let to = match op {
            Op::Bitcast => {
                let element = self::element(rng);
                Some(
                    element
                        .vector(ty.bits() / element.bits())
                        .filter(|_| rng.u8(..4) > 0)
                        .unwrap_or(Type::int(ty.bits()).unwrap()),
                )
            }
            _ => (op.shape() == OpShape::Conversion).then(|| ty.with_element(self::element(rng))),
        };
        let lane = (op.index_operand().is_some() && rng.bool()).then(|| rng.u32(..lanes));
        let mask = if op == Op::Shuffle { mask(lanes, rng) } else { Vec::new() };
        let granted = Assumptions::NAMED.iter().filter(|_| rng.u8(..6) == 0);
        let assumptions = granted.fold(Assumptions::NONE, |all, &(_, one)| all | one);
        let has_form = (op.is_comparison() || op == Op::Select) && rng.bool();
        let form = rng.choice([Form::Lanes, Form::Mask, Form::Flag]).filter(|_| has_form).unwrap_or(Form::Native);
        Self { op, ty, to, lane, mask, assumptions, form }
    }

    pub(crate) fn operation(&self) -> Operation<'_> {
        let operation = if self.op == Op::Shuffle { Operation::shuffle(&self.mask) } else { Operation::new(self.op) };
        let operation = self.to.map_or(operation, |to| operation.to(to));
        let operation = match self.form {
            Form::Native => operation,
            Form::Lanes => operation.in_lanes(),
            Form::Mask => operation.in_mask(),
            Form::Flag => operation.in_flag(),
        };
        self.lane.map_or(operation, |lane| operation.lane(lane)).assume(self.assumptions)
    }
}

fn element(rng: &mut Rng) -> Type {
    match rng.u8(..10) {
        0..=3 => Type::int(rng.choice(COMMON_INTS).unwrap()).unwrap(),
        4..=5 => Type::int(rng.choice(ODD_INTS).unwrap()).unwrap(),
        _ => rng.choice(FLOATS).unwrap(),
    }
}

/// A mask of some kind that machines have an instruction for, or any at all, with a few lanes poison.
fn mask(lanes: u32, rng: &mut Rng) -> Vec<Option<u32>> {
    let (count, kind, offset) =
        (if rng.u8(..4) == 0 { rng.choice(LANES).unwrap() } else { lanes }, rng.u8(..8), rng.u32(..lanes));
    let lane = |at: u32| {
        let lane = match kind {
            0 => offset,
            1 => at + offset,
            2 => at / 2 + at % 2 * lanes,
            3 => at * 2 + offset % 2,
            4 => at + lanes * rng.u32(..2),
            5 => at ^ offset,
            6 => rng.u32(..lanes),
            _ => rng.u32(..),
        };
        (rng.u8(..6) > 0).then_some(lane % (lanes * 2))
    };
    (0..count).map(lane).collect()
}
