//! Random programs of the expressions for which the engine has other forms, and which seldom arise by chance.

use fastrand::Rng;
use tdgen_runtime::{Op, Type};
use tdgen_verify::Value;

use super::random::lane;
use super::syntax::{AREA_BYTES, Address, Area, Expression, Procedure, Program, Statement, VARIABLE_BYTES};

const IDIOMS_IN_A_PROGRAM: usize = 10;
const INTEGERS: [Type; 4] = [Type::I8, Type::I16, Type::I32, Type::I64];
const ELEMENTS: [Type; 6] = [Type::I8, Type::I16, Type::I32, Type::I64, Type::F32, Type::F64];
const WIDEST_BYTES: usize = 64;

/// An expression and its type.
#[derive(Clone)]
struct Typed(Expression, Type);

fn apply<const N: usize>(op: Op, ty: Type, args: [Typed; N]) -> Typed {
    Typed(Expression::Apply(op, ty, args.map(|arg| arg.0).into()), ty)
}

fn binary(op: Op, a: Typed, b: Typed) -> Typed {
    apply(op, a.1, [a, b])
}

fn test(op: Op, a: Typed, b: Typed) -> Typed {
    apply(op, a.1.with_element(Type::I1), [a, b])
}

fn convert(op: Op, value: Typed, element: Type) -> Typed {
    apply(op, value.1.with_element(element), [value])
}

fn shuffle(a: Typed, b: Typed, mask: impl Iterator<Item = u32>) -> Typed {
    let mask: Vec<_> = mask.map(Some).collect();
    let ty = a.1.vector(mask.len() as u32).unwrap();
    Typed(Expression::Shuffle(mask, vec![a.0, b.0]), ty)
}

fn number(ty: Type, bits: u128) -> Typed {
    Typed(Expression::Constant(Value::from_lanes(ty, &[Some(bits)])), ty)
}

fn integer(bits: u32) -> Type {
    Type::int(bits).unwrap()
}

/// Each result goes to a variable of its own. The last is stored, so it may be wider than a variable.
pub(super) fn program(seed: u64) -> Program {
    let (mut idioms, mut variables, mut body) = (Idioms(Rng::with_seed(seed)), Vec::new(), Vec::new());
    loop {
        let Typed(value, ty) = idioms.any();
        if variables.len() == IDIOMS_IN_A_PROGRAM || ty.bits() as usize > 8 * VARIABLE_BYTES {
            body.push(Statement::Store(Address { area: Area::Memory, offset: 0, index: None }, value));
            break;
        }
        body.push(Statement::Assign(variables.len(), value));
        variables.push(ty);
    }
    let (result, returned) = (Type::I32.into(), number(Type::I32, 0).0);
    let procedure = Procedure { parameters: Vec::new(), result, variables, slot_bytes: None, body, returned };
    Program { name: format!("idioms{seed}"), procedures: vec![procedure] }
}

struct Idioms(Rng);

impl Idioms {
    fn any(&mut self) -> Typed {
        let kinds: [fn(&mut Self) -> Typed; 9] = [
            Self::moves,
            Self::moves,
            Self::moved_operands,
            Self::truths,
            Self::wide_comparison,
            Self::multiple,
            Self::float_with_constant,
            Self::sum,
            Self::narrow_product,
        ];
        self.pick(&kinds)(self)
    }

    fn moves(&mut self) -> Typed {
        let (ty, depth) = (self.vector(&ELEMENTS), self.0.u32(1..4));
        self.moved(ty, depth)
    }

    /// Shuffles, casts and inserts, `depth` deep.
    fn moved(&mut self, ty: Type, depth: u32) -> Typed {
        let Some(depth) = depth.checked_sub(1) else { return self.operand(ty) };
        match self.0.u8(..6) {
            0 => {
                let element = self.pick(&INTEGERS[..3]);
                let other = element.vector(ty.bits() / element.bits()).unwrap();
                if other == ty { self.moved(ty, depth) } else { apply(Op::Bitcast, ty, [self.moved(other, depth)]) }
            }
            1 => {
                let [from, to] = [(); 2].map(|()| number(Type::I32, self.0.u32(..ty.lanes()).into()));
                let scalar = apply(Op::ExtractLane, ty.element(), [self.moved(ty, depth), from]);
                apply(Op::InsertLane, ty, [self.moved(ty, depth), scalar, to])
            }
            _ => {
                let a = self.moved(ty, depth);
                let b = if self.0.bool() { self.moved(ty, depth) } else { a.clone() };
                shuffle(a, b, self.mask(ty).into_iter())
            }
        }
    }

    /// A mask that moves runs of lanes, which may stay in place or within their 128 bits.
    fn mask(&mut self, ty: Type) -> Vec<u32> {
        let (lanes, run) = (ty.lanes(), self.pick(&[1, 1, 2, 4]).min(ty.lanes()));
        let reach = self.pick(&[run, 128 / ty.element_bits(), lanes]).clamp(run, lanes);
        let starts = (0..lanes).step_by(run as usize);
        let source = |at: u32| self.0.u32(..2) * lanes + at / reach * reach + self.0.u32(..reach / run) * run;
        starts.map(source).flat_map(|first| first..first + run).collect()
    }

    fn moved_operands(&mut self) -> Typed {
        let ty = self.vector(&INTEGERS);
        let mask = self.mask(ty);
        let ops = [Op::Add, Op::Sub, Op::And, Op::Mul, Op::UMin];
        if self.0.bool() {
            let [a, b] = [(); 2].map(|()| self.operand(ty)).map(|it| shuffle(it.clone(), it, mask.iter().copied()));
            return binary(self.pick(&ops), a, b);
        }
        let op = self.pick(&ops);
        let [a, b] = [(); 2].map(|()| binary(op, self.operand(ty), self.operand(ty)));
        shuffle(a, b, mask.into_iter())
    }

    /// Comparisons that are combined or shuffled, and then used in one of many ways.
    fn truths(&mut self) -> Typed {
        let ty = self.vector(&INTEGERS);
        let ops = [Op::ICmpEq, Op::ICmpNe, Op::ICmpSlt, Op::ICmpUgt];
        let [a, b] = [(); 2].map(|()| test(self.pick(&ops), self.operand(ty), self.operand(ty)));
        let truths = match self.0.u8(..3) {
            0 => a,
            1 => binary(self.pick(&[Op::And, Op::Or, Op::Xor]), a, b),
            _ => shuffle(a, b, self.mask(ty).into_iter()),
        };
        let bits = apply(Op::Bitcast, integer(ty.lanes()), [truths.clone()]);
        match self.0.u8(..6) {
            0 if ty.lanes() < 64 => convert(Op::ZExt, bits, Type::I64),
            1 => test(self.pick(&ops[..2]), number(bits.1, self.pick(&[0, u128::MAX])), bits),
            2 => apply(self.pick(&[Op::ReduceAnd, Op::ReduceOr, Op::ReduceXor]), Type::I1, [truths]),
            3 if ty.lanes() <= 16 => convert(self.pick(&[Op::SiToFp, Op::UiToFp]), truths, Type::F32),
            4 => apply(Op::Select, ty, [truths, self.operand(ty), self.operand(ty)]),
            _ => convert(self.pick(&[Op::SExt, Op::ZExt]), truths, ty.element()),
        }
    }

    /// The mask is often zeros, so that the two sides are often equal.
    fn wide_comparison(&mut self) -> Typed {
        let ty = self.vector(&INTEGERS);
        let (a, few) = (self.operand(ty), test(Op::ICmpEq, self.operand(ty), self.constant(ty)));
        let b = binary(Op::Xor, a.clone(), convert(Op::SExt, few, ty.element()));
        let [a, b] = [a, b].map(|side| apply(Op::Bitcast, integer(ty.bits()), [side]));
        test(self.pick(&[Op::ICmpEq, Op::ICmpNe]), a, b)
    }

    /// The dividend is shifted down, so that it is often a multiple.
    fn multiple(&mut self) -> Typed {
        let ty = if self.0.bool() { self.pick(&INTEGERS) } else { self.vector(&INTEGERS) };
        let (op, shift) = self.pick(&[(Op::URem, Op::LShr), (Op::SRem, Op::AShr)]);
        let count = number(ty, self.pick(&[0, ty.element_bits() - 5]).into());
        let divisors =
            (0..self.pick(&[1, ty.lanes()])).map(|_| Some(self.pick(&[1i128, 2, 3, 6, 7, 12, -3, -8]) as u128));
        let divisor = Typed(Expression::Constant(Value::from_lanes(ty, &divisors.collect::<Vec<_>>())), ty);
        let remainder = binary(op, binary(shift, self.load(ty), count), divisor);
        convert(Op::SExt, test(self.pick(&[Op::ICmpEq, Op::ICmpNe]), remainder, number(ty, 0)), ty.element())
    }

    fn float_with_constant(&mut self) -> Typed {
        let ty = if self.0.bool() { self.pick(&ELEMENTS[4..]) } else { self.vector(&ELEMENTS[4..]) };
        let op = self.pick(&[Op::FAdd, Op::FSub, Op::FMul, Op::FDiv, Op::FMinimum, Op::FMaximum]);
        Typed(Expression::WithoutNan(Box::new(binary(op, self.operand(ty), self.constant(ty)).0)), ty)
    }

    /// A sum of extended lanes or of their products: of all of them, or of each two.
    fn sum(&mut self) -> Typed {
        let narrow = self.pick(&INTEGERS[..2]).vector(self.pick(&[8, 16, 32])).unwrap();
        let wide = integer(narrow.element_bits() * self.pick(&[2, 4]));
        let factors: Vec<_> =
            (0..self.0.u8(1..3)).map(|_| (self.pick(&[Op::SExt, Op::ZExt]), self.load(narrow))).collect();
        let terms = |first: u32, step: usize| {
            let taken = |value: &Typed| shuffle(value.clone(), value.clone(), (first..narrow.lanes()).step_by(step));
            let extended = factors.iter().map(|(extension, value)| convert(*extension, taken(value), wide));
            extended.reduce(|a, b| binary(Op::Mul, a, b)).unwrap()
        };
        if self.0.bool() || narrow.lanes() / 2 * wide.bits() > 8 * WIDEST_BYTES as u32 {
            return apply(Op::ReduceAdd, wide, [terms(0, 1)]);
        }
        binary(Op::Add, terms(0, 2), terms(1, 2))
    }

    fn narrow_product(&mut self) -> Typed {
        let ty = self.vector(&[Type::I64]);
        let factor = |idioms: &mut Self| match idioms.0.u8(..5) {
            0 => binary(Op::And, idioms.load(ty), number(ty, idioms.pick(&[0xffff_ffff, 0x1_ffff_ffff, 0x7fff]))),
            1 => binary(idioms.pick(&[Op::LShr, Op::AShr]), idioms.load(ty), number(ty, idioms.0.u128(31..34))),
            2 => idioms.constant(ty),
            _ => convert(idioms.pick(&[Op::SExt, Op::ZExt]), idioms.load(ty.with_element(Type::I32)), Type::I64),
        };
        binary(Op::Mul, factor(self), factor(self))
    }

    fn vector(&mut self, elements: &[Type]) -> Type {
        let (element, bits) = (self.pick(elements), self.pick(&[128, 128, 128, 256, 256, 512]));
        element.vector(bits / element.bits()).unwrap()
    }

    fn operand(&mut self, ty: Type) -> Typed {
        if self.0.u8(..5) == 0 { self.constant(ty) } else { self.load(ty) }
    }

    fn load(&mut self, ty: Type) -> Typed {
        let offset = 8 * self.0.usize(..=(AREA_BYTES - WIDEST_BYTES) / 8);
        Typed(Expression::Load(ty, Address { area: Area::Memory, offset, index: None }), ty)
    }

    fn constant(&mut self, ty: Type) -> Typed {
        let lanes: Vec<_> = (0..self.pick(&[1, ty.lanes()])).map(|_| Some(lane(&mut self.0, ty))).collect();
        Typed(Expression::Constant(Value::from_lanes(ty, &lanes)), ty)
    }

    fn pick<T: Copy>(&mut self, all: &[T]) -> T {
        all[self.0.usize(..all.len())]
    }
}
