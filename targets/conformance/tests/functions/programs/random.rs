//! Random programs.

use std::sync::LazyLock;

use fastrand::Rng;
use tdgen_runtime::{Op, OpShape, Parameter, Type};
use tdgen_verify::Value;

use super::syntax::{AREA_BYTES, Address, Area, Expression, Procedure, Program, Statement, VARIABLE_BYTES, Way};

/// Scalars come first, and then the other types that C passes anywhere. The last are those that it does not pass.
#[rustfmt::skip]
const TYPES: [Type; 26] = [
    Type::I1, Type::I8, Type::I16, Type::I32, Type::I64, Type::I128, Type::F32, Type::F64,
    Type::V16I8, Type::V8I16, Type::V4I32, Type::V2I64, Type::V4F32, Type::V2F64, Type::V8I8, Type::V4I16, Type::V2F32,
    Type::V8I32, Type::V8F32, Type::V16I16,
    Type::V2I1, Type::V4I1, Type::V8I1, Type::V16I1, Type::V3I32, Type::int(24).unwrap(),
];
const SCALARS: usize = 8;
const NARROW: usize = 17;
const PASSED: usize = 20;

/// Half of all operations are among these, so that patterns of several occur.
#[rustfmt::skip]
const COMMON: [Op; 18] = [
    Op::Add, Op::Sub, Op::Mul, Op::And, Op::Or, Op::Xor, Op::Shl, Op::LShr, Op::AShr, Op::Select, Op::SExt, Op::ZExt,
    Op::Trunc, Op::ICmpEq, Op::ICmpSlt, Op::ICmpUlt, Op::FAdd, Op::FMul,
];

/// An operation, with each list of operands on which it gives some type.
type Ways = (Op, Vec<Vec<Type>>);

/// For each of the types, the operations that give it.
static OPERATIONS: LazyLock<[Vec<Ways>; TYPES.len()]> = LazyLock::new(|| {
    // These may give poison or either zero, or need a library function that the driver lacks.
    let left_out = [Op::FpToSi, Op::FpToUi, Op::FMinNum, Op::FMaxNum, Op::Fma, Op::Shuffle];
    TYPES.map(|result| {
        let ways = |op: Op| {
            let operands = |ty: Type| match op {
                Op::BuildVector => Some(vec![ty; result.lanes() as usize]),
                Op::Concat => Some(vec![ty; 2]),
                _ => op.operand_roles().iter().map(|role| role.of(ty)).collect(),
            };
            let suits = |operands: &Vec<Type>| {
                let all = || operands.iter().chain([&result]);
                op.accepts(operands, result)
                    && all().all(|ty| TYPES.contains(ty))
                    && !(all().any(|ty| ty.is_float()) && all().any(|&ty| ty == Type::I128))
            };
            (op, TYPES.into_iter().filter_map(operands).filter(suits).collect::<Vec<_>>())
        };
        Op::ALL.iter().copied().filter(|op| !left_out.contains(op)).map(ways).filter(|it| !it.1.is_empty()).collect()
    })
});

pub(super) struct Generator<'g> {
    rng: &'g mut Rng,
    callees: &'g [Procedure],
    variables: Vec<Type>,
    has_slot: bool,
    /// How many more calls the procedure may have.
    calls: usize,
}

impl Generator<'_> {
    pub(super) fn program(seed: u64) -> Program {
        let (mut rng, mut procedures) = (Rng::with_seed(seed), Vec::new());
        for left in (0..3).rev() {
            let (has_slot, variables) = (rng.u8(..4) == 0, Vec::new());
            let generator = Generator { rng: &mut rng, callees: &procedures, variables, has_slot, calls: 3 };
            let procedure = generator.procedure(left == 0);
            procedures.push(procedure);
        }
        Program { name: format!("seed{seed}"), procedures }
    }

    fn procedure(mut self, is_entry: bool) -> Procedure {
        let (kinds, count) = (self.pick(&[SCALARS, TYPES.len()]), if is_entry { 0 } else { self.rng.usize(..24) });
        let parameter = |position| self.parameter(kinds.min(if position == 0 { PASSED } else { NARROW }));
        let parameters: Vec<_> = (0..count).map(parameter).collect();
        let result = if is_entry { Type::I32.into() } else { self.parameter(PASSED) };
        self.variables = parameters.iter().map(|parameter| parameter.ty).collect();
        // The largest count is more than the registers of any file.
        for _ in 0..self.pick(&[3, 12, 90]) {
            let ty = self.pick(&TYPES[..kinds]);
            self.variables.push(ty);
        }
        let mut body = self.statements(2, 8);
        for callee in 0..self.callees.len() {
            let call = Statement::Store(self.address(0), self.call(callee, 1));
            body.insert(self.rng.usize(..=body.len()), call);
        }
        if !is_entry && self.rng.bool() {
            let leave = Statement::ReturnIf(self.condition(), self.expression(result.ty, 1));
            body.insert(self.rng.usize(..=body.len()), leave);
        }
        let (returned, slot_bytes) = (self.expression(result.ty, 2), self.has_slot.then_some(2 * AREA_BYTES as u32));
        Procedure { parameters, result, variables: self.variables, slot_bytes, body, returned }
    }

    fn parameter(&mut self, kinds: usize) -> Parameter {
        let ty = self.pick(&TYPES[..kinds]);
        if self.rng.bool() { ty.into() } else { Parameter::unsigned(ty) }
    }

    fn statements(&mut self, depth: u32, most: usize) -> Vec<Statement> {
        (0..self.rng.usize(most / 4..=most)).map(|_| self.statement(depth)).collect()
    }

    fn statement(&mut self, depth: u32) -> Statement {
        let variable = self.rng.usize(..self.variables.len());
        match self.rng.u8(..20) {
            0..3 if depth > 0 => Statement::If(self.condition(), [(); 2].map(|()| self.statements(depth - 1, 3))),
            3..6 if depth > 0 => Statement::Loop(self.expression(Type::I32, 1), self.statements(depth - 1, 5)),
            6 if depth < 2 => Statement::BreakIf(self.condition()),
            7..10 => Statement::Store(self.address(1), self.expression(self.variables[variable], 2)),
            _ => Statement::Assign(variable, self.expression(self.variables[variable], 3)),
        }
    }

    fn condition(&mut self) -> Expression {
        self.operation(Type::I1, 2, true)
    }

    fn expression(&mut self, ty: Type, depth: u32) -> Expression {
        self.operand(ty, depth, true)
    }

    /// Unless it `is_exact`, it may be any NaN in place of another.
    fn operand(&mut self, ty: Type, depth: u32, is_exact: bool) -> Expression {
        let callee = self.callees.iter().position(|callee| callee.result.ty == ty).filter(|_| self.calls > 0);
        match (self.rng.u8(..10), callee) {
            _ if depth == 0 => self.leaf(ty),
            (0..2, _) => self.leaf(ty),
            (2, _) => Expression::Load(ty, self.address(depth - 1)),
            (3, Some(callee)) => self.call(callee, depth - 1),
            (4, _) if ty.is_vector() => self.shuffle(ty, depth - 1),
            _ => self.operation(ty, depth - 1, is_exact),
        }
    }

    fn leaf(&mut self, ty: Type) -> Expression {
        let variables: Vec<_> = (0..self.variables.len()).filter(|&variable| self.variables[variable] == ty).collect();
        match self.rng.u8(..8) {
            0..2 => Expression::Constant(self.constant(ty)),
            2..7 if !variables.is_empty() => Expression::Variable(self.pick(&variables)),
            _ => Expression::Load(ty, self.address(0)),
        }
    }

    fn constant(&mut self, ty: Type) -> Value {
        let count = self.pick(&[1, 1, ty.lanes()]);
        Value::from_lanes(ty, &(0..count).map(|_| Some(lane(self.rng, ty))).collect::<Vec<_>>())
    }

    fn operation(&mut self, ty: Type, depth: u32, is_exact: bool) -> Expression {
        let all = &OPERATIONS[TYPES.iter().position(|&own| own == ty).unwrap()];
        let is_common = self.rng.bool();
        let (op, ways) = self.pick(&all.iter().filter(|it| !is_common || COMMON.contains(&it.0)).collect::<Vec<_>>());
        let (op, types) = (*op, &ways[self.rng.usize(..ways.len())]);
        let only_moves = matches!(op.shape(), OpShape::Lanes | OpShape::Select | OpShape::Freeze)
            || matches!(op, Op::Bitcast | Op::FNeg | Op::FAbs | Op::FCopySign | Op::FPMin | Op::FPMax);
        let mut args: Vec<_> = types.iter().map(|&ty| self.operand(ty, depth, only_moves)).collect();

        let mut guard = |position: usize, op: Op, bits: u128| {
            let (ty, arg) = (types[position], args[position].clone());
            args[position] =
                Expression::Apply(op, ty, vec![arg, Expression::Constant(Value::from_lanes(ty, &[Some(bits)]))]);
        };
        let below = |count: u32| (1 << count.ilog2()) - 1;
        match (op, op.index_operand()) {
            (Op::Shl | Op::LShr | Op::AShr, _) => guard(1, Op::And, below(ty.element_bits())),
            (_, Some(index)) => guard(index, Op::And, below(types[0].lanes())),
            _ if op.traps() && ty.element_bits() == 1 => return self.leaf(ty),
            _ if op.traps() => {
                guard(1, Op::UMax, 1);
                if op.is_signed() {
                    guard(0, Op::Or, 1);
                }
            }
            _ => {}
        }
        let applied = Expression::Apply(op, ty, args);
        if ty.is_float() && is_exact && !only_moves { Expression::WithoutNan(Box::new(applied)) } else { applied }
    }

    fn shuffle(&mut self, ty: Type, depth: u32) -> Expression {
        let sources: Vec<_> = TYPES.into_iter().filter(|it| it.is_vector() && it.element() == ty.element()).collect();
        let source = self.pick(&sources);
        let (count, first, step) = (2 * source.lanes(), self.rng.u32(..32), self.rng.u32(..5));
        let lane = |lane| Some(if step > 2 { self.rng.u32(..count) } else { (first + lane * step) % count });
        Expression::Shuffle(
            (0..ty.lanes()).map(lane).collect(),
            (0..2).map(|_| self.expression(source, depth)).collect(),
        )
    }

    fn call(&mut self, callee: usize, depth: u32) -> Expression {
        self.calls = self.calls.saturating_sub(1);
        let (way, callees) = (self.pick(&[Way::BySymbol, Way::ByAddress, Way::ThroughC]), self.callees);
        let args = callees[callee].parameters.iter().map(|parameter| self.expression(parameter.ty, depth.min(1)));
        Expression::Call(callee, way, args.collect())
    }

    fn address(&mut self, depth: u32) -> Address {
        let area =
            if self.has_slot { self.pick(&[Area::Memory, Area::SlotStart, Area::SlotEnd]) } else { Area::Memory };
        let index = (depth > 0 && self.rng.bool())
            .then(|| (Box::new(self.expression(Type::I64, depth - 1)), self.rng.u32(..4)));
        let step = self.pick(&[1, 8, 32]);
        Address { area, offset: self.rng.usize(..=AREA_BYTES - VARIABLE_BYTES - 56) / step * step, index }
    }

    fn pick<T: Copy>(&mut self, all: &[T]) -> T {
        all[self.rng.usize(..all.len())]
    }
}

/// The bits of a lane, which are often special.
pub(super) fn lane(rng: &mut Rng, ty: Type) -> u128 {
    let (power, small) = (1u128 << rng.u32(..ty.element_bits()), rng.i8(-9..40));
    match (rng.u8(..8), ty.element()) {
        (0..5, Type::F32) => (f32::from(small) / 4.0).to_bits().into(),
        (0..5, Type::F64) => (f64::from(small) / 4.0).to_bits().into(),
        (0..3, _) => small as u128,
        (3, _) => power,
        (4, _) => power - 1,
        (5, _) => [0, u128::MAX, 1 << (ty.element_bits() - 1)][rng.usize(..3)],
        _ => rng.u128(..),
    }
}
