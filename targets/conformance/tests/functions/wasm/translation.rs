//! Turns a straight WebAssembly function into one that reads its arguments from memory, and writes its results there.

use std::collections::HashMap;

use tdgen_compile::{Function, Value};
use tdgen_conformance::wasm_operators::{self, Operator as Row};
use tdgen_runtime::{Op, Operation, Prototype, Type};
use wasmparser::{ExternalKind, FuncType, FunctionBody, Operator, Parser, Payload, TypeRef, ValType};

/// The room for each argument and each result.
pub(super) const SLOT_BYTES: usize = 16;

/// Each SIMD operator, by the letters and digits of its name.
pub(super) struct Translator(HashMap<String, Row>);

type Typed = (Value, Type);

impl Translator {
    pub(super) fn new() -> Self {
        Self(wasm_operators::all().into_iter().map(|row| (row.name.replace(['.', '_'], ""), row)).collect())
    }

    /// Each function that a module exports, if it has no control flow, and touches no memory and no global.
    pub(super) fn exports(&self, module: &[u8]) -> Vec<(String, Function)> {
        let (mut types, mut declared, mut bodies, mut exports) = (Vec::new(), Vec::new(), Vec::new(), Vec::new());
        let mut imported = 0;
        for payload in Parser::new(0).parse_all(module) {
            match payload.unwrap() {
                Payload::TypeSection(all) => types.extend(all.into_iter_err_on_gc_types().map(Result::unwrap)),
                Payload::ImportSection(all) => {
                    imported =
                        all.into_imports().filter(|it| matches!(it.as_ref().unwrap().ty, TypeRef::Func(_))).count();
                }
                Payload::FunctionSection(all) => declared.extend(all.into_iter().map(Result::unwrap)),
                Payload::ExportSection(all) => exports.extend(all.into_iter().map(Result::unwrap)),
                Payload::CodeSectionEntry(body) => bodies.push(body),
                _ => {}
            }
        }
        let functions = exports.into_iter().filter(|export| export.kind == ExternalKind::Func).filter_map(|export| {
            let own = (export.index as usize).checked_sub(imported)?;
            Some((export.name.to_owned(), self.function(&types[declared[own] as usize], &bodies[own])?))
        });
        functions.collect()
    }

    fn function(&self, signature: &FuncType, body: &FunctionBody<'_>) -> Option<Function> {
        let mut function = Function::new(Prototype::new(&[Type::I64.into()]));
        let (mut locals, mut stack) = (Vec::new(), Vec::<Typed>::new());
        for (position, &ty) in signature.params().iter().enumerate() {
            let (ty, address) = (type_of(ty)?, slot(&mut function, position));
            locals.push((function.load(ty, address), ty));
        }
        for (count, ty) in body.get_locals_reader().unwrap().into_iter().map(Result::unwrap) {
            let ty = type_of(ty)?;
            locals.extend((0..count).map(|_| (function.splat(ty, 0), ty)));
        }
        for operator in body.get_operators_reader().unwrap() {
            let mut constant = |ty, bits: i128| stack.push((function.splat(ty, bits as u128), ty));
            match operator.unwrap() {
                Operator::I32Const { value } => constant(Type::I32, value.into()),
                Operator::I64Const { value } => constant(Type::I64, value.into()),
                Operator::F32Const { value } => constant(Type::F32, value.bits().into()),
                Operator::F64Const { value } => constant(Type::F64, value.bits().into()),
                Operator::V128Const { value } => {
                    stack.push((function.constant(Type::V16I8, value.bytes()), Type::V16I8))
                }
                Operator::LocalGet { local_index } => stack.push(locals[local_index as usize]),
                Operator::LocalSet { local_index } => locals[local_index as usize] = stack.pop()?,
                Operator::LocalTee { local_index } => locals[local_index as usize] = *stack.last()?,
                Operator::Drop => drop(stack.pop()),
                Operator::I32And => on_words(&mut function, Op::And, &mut stack),
                Operator::I32Or => on_words(&mut function, Op::Or, &mut stack),
                Operator::I32Xor => on_words(&mut function, Op::Xor, &mut stack),
                Operator::Select => select(&mut function, &mut stack),
                Operator::End | Operator::Return => break,
                operator => self.apply(&mut function, &operator, &mut stack)?,
            }
        }
        for (position, &(result, _)) in stack[stack.len() - signature.results().len()..].iter().enumerate() {
            let address = slot(&mut function, position);
            function.store(address, result);
        }
        function.ret(None);
        Some(function)
    }

    fn apply(&self, function: &mut Function, operator: &Operator<'_>, stack: &mut Vec<Typed>) -> Option<()> {
        // Its debug form is its name, and then any lanes.
        let text = format!("{operator:?}").to_lowercase();
        let (name, fields) = text.split_once(' ').unwrap_or((&text, ""));
        let lanes: Vec<Option<u32>> =
            fields.split([' ', '[', ']', ',']).map(|it| it.parse().ok()).filter(Option::is_some).collect();
        let &Row { operation, ty, constant, .. } = self.0.get(name)?;
        let op = operation.op();

        let roles = op.operand_roles().iter().take(op.index_operand().unwrap_or(usize::MAX));
        let types: Vec<_> =
            if op == Op::Shuffle { vec![ty; 2] } else { roles.map(|role| role.of(ty).unwrap()).collect() };
        let mut given = stack.split_off(stack.len() - (types.len() - constant.iter().len()));
        if let Some((position, number)) = constant {
            given.insert(position, (function.splat(ty, i128::from(number) as u128), ty));
        }
        if op == Op::BitSelect {
            given.rotate_right(1);
        }
        let args: Vec<_> = given.into_iter().zip(types).map(|(given, ty)| convert(function, given, ty)).collect();
        stack.push(match (op, op.index_operand()) {
            (Op::Shuffle, _) => (function.apply(Operation::shuffle(&lanes), &args), ty),
            (Op::Splat, _) => (function.apply(operation.to(ty), &args), ty),
            (_, Some(_)) => (function.apply(operation.lane(lanes[0]?), &args), op.result_role().of(ty).unwrap()),
            (Op::FMinimum | Op::FMaximum | Op::FRoundEven, _) => {
                let result = function.apply(op, &args);
                (quieted(function, result, ty), ty)
            }
            _ if op.is_comparison() => {
                let holds = function.apply(op, &args);
                (function.apply(Operation::new(Op::SExt).to(ty.as_int()), &[holds]), ty.as_int())
            }
            _ => {
                let converted = if ty.is_int() { Type::V4F32 } else { Type::V4I32 };
                (function.apply(operation, &args), op.result_role().of(ty).unwrap_or(converted))
            }
        });
        Some(())
    }
}

fn on_words(function: &mut Function, op: Op, stack: &mut Vec<Typed>) {
    let args: Vec<_> = stack.drain(stack.len() - 2..).map(|(value, _)| value).collect();
    stack.push((function.apply(op, &args), Type::I32));
}

fn select(function: &mut Function, stack: &mut Vec<Typed>) {
    let [condition, b, (a, ty)] = [(); 3].map(|()| stack.pop().unwrap());
    let zero = function.splat(Type::I32, 0);
    let mut holds = function.apply(Op::ICmpNe, &[condition.0, zero]);
    if ty.is_vector() {
        holds = function.apply(Operation::new(Op::Splat).to(ty.with_element(Type::I1)), &[holds]);
    }
    let args = [holds, a, convert(function, b, ty)];
    stack.push((function.apply(Op::Select, &args), ty));
}

/// tdgen's operation may pass a signalling NaN on, as LLVM's may. WebAssembly's must make it quiet.
fn quieted(function: &mut Function, floats: Value, ty: Type) -> Value {
    let (is_nan, lanes) = (function.apply(Op::FCmpUno, &[floats, floats]), ty.as_int());
    let args = [convert(function, (floats, ty), lanes), function.splat(lanes, 1 << (ty.fraction_bits().unwrap() - 1))];
    let quiet = function.apply(Op::Or, &args);
    let quiet = convert(function, (quiet, lanes), ty);
    function.apply(Op::Select, &[is_nan, quiet, floats])
}

fn type_of(ty: ValType) -> Option<Type> {
    match ty {
        ValType::I32 => Some(Type::I32),
        ValType::I64 => Some(Type::I64),
        ValType::F32 => Some(Type::F32),
        ValType::F64 => Some(Type::F64),
        ValType::V128 => Some(Type::V16I8),
        ValType::Ref(_) => None,
    }
}

fn slot(function: &mut Function, position: usize) -> Value {
    let args = [function.parameter(0), function.splat(Type::I64, (position * SLOT_BYTES) as u128)];
    function.apply(Op::Add, &args)
}

/// A `v128` has any lanes, and an `i32` stands for a narrower lane.
fn convert(function: &mut Function, (value, own): Typed, ty: Type) -> Value {
    let op = if own.bits() == ty.bits() { Op::Bitcast } else { Op::Trunc };
    if own == ty { value } else { function.apply(Operation::new(op).to(ty), &[value]) }
}
