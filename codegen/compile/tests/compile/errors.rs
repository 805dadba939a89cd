//! Each mistake in a function is an error that says where it was made.

use std::panic::Location;

use tdgen::{FeatureRequest, Op, Operation, Platform, Prototype, Type};
use tdgen_compile::{Callee, CompileError, CompileErrorKind, Compiler, Function, Value};
use tdgen_targets::{aarch64, x86};

use crate::{fibonacci, function, subtarget};

fn compile(function: &Function) -> Result<(), CompileError> {
    Compiler::new(&subtarget::<x86::Subtarget>("x86_64-linux-gnu"))?.compile(function).map(drop)
}

/// Requires that a mistake in a function of one `i64` has this cause. It must be made on the line of this call.
#[track_caller]
fn check<T>(mistake: impl FnOnce(&mut Function, Value) -> T, cause: &str) {
    let (mut f, [a]) = function(Type::I64);
    mistake(&mut f, a);
    f.ret(a);
    let (error, here) = (compile(&f).unwrap_err(), Location::caller());
    assert!(error.cause().contains(cause), "{error}");
    assert_eq!(error.kind(), CompileErrorKind::Function, "{error}");
    assert_eq!(error.location().map(|it| (it.file(), it.line())), Some((here.file(), here.line())), "{error}");
}

fn float(f: &mut Function) -> [Value; 1] {
    [f.splat(Type::F32, 0)]
}

#[test]
#[rustfmt::skip]
fn an_ill_typed_step_is_an_error_at_its_line() {
    check(|f, a| f.apply(Op::FAdd, &[a, a]), "fadd");
    check(|f, a| f.apply(Op::Add, &[a]), "add");
    check(|f, _| f.apply(Op::Add, &[]), "add");
    check(|f, a| { let [b] = float(f); f.apply(Op::Add, &[a, b]) }, "f32");
    check(|f, a| f.apply(Op::SExt, &[a]), "sext");
    check(|f, a| f.apply(Operation::new(Op::Trunc).to(Type::I128), &[a]), "trunc");
    check(|f, a| f.apply(Op::Splat, &[a]), "it needs the type of its result");
    check(|f, _| { let v = f.splat(Type::V4I32, 0); f.apply(Operation::shuffle(&[Some(8)]), &[v, v]) }, "shuffle");
    check(|f, _| { let v = f.splat(Type::V4I32, 0); f.apply(Operation::new(Op::ExtractLane).lane(4), &[v]) }, "lane");
    check(|f, _| f.constant(Type::I32, &[0; 3]), "it has 4 bytes, not 3");
    check(|f, _| { let [b] = float(f); f.load(Type::I8, b) }, "an address is an i64, not f32");
    check(|f, a| { let [b] = float(f); f.store(b, a) }, "an address is an i64, not f32");
    check(|f, a| f.load_aligned(Type::I8, a, 3), "an alignment is a power of two");
    check(|f, _| f.stack_slot(8, 32), "a slot is aligned to a power of two up to 16, not to 32");
    check(|f, a| f.call(Callee::Symbol("g"), Prototype::new(&[]), &[a]), "the call takes (), not (i64)");
    check(|f, _| { let [b] = float(f); f.call(Callee::Address(b), Prototype::new(&[]), &[]) }, "(i64), not (f32)");
}

#[test]
#[rustfmt::skip]
fn an_ill_typed_end_of_a_block_is_an_error_at_its_line() {
    check(|f, _| { let b = f.block(&[]); f.ret(None); f.begin(b) }, "a return takes (i64), not ()");
    check(|f, a| { let b = f.block(&[Type::F32]); f.jump(b, &[a]); f.begin(b) }, "block 1 takes (f32), not (i64)");
    check(|f, a| { let b = f.block(&[]); f.branch(a, (b, &[]), (b, &[])); f.begin(b) }, "a branch takes (i1)");
    let truth = |f: &mut Function| (f.splat(Type::I1, 1), f.block(&[]));
    check(|f, a| { let (c, b) = truth(f); f.branch(c, (b, &[]), (b, &[a])); f.begin(b) }, "block 1 takes (), not");
}

#[test]
#[rustfmt::skip]
fn a_misplaced_step_is_an_error_at_its_line() {
    let (mut other, [foreign]) = function(Type::I64);
    let foreign_block = other.block(&[]);
    check(|f, _| f.block(&[]), "it does not end in a jump, a branch or a return");
    check(|f, _| f.parameter(1), "block 0 has no parameter 1");
    check(|f, a| { f.ret(a); f.apply(Op::Add, &[a, a]) }, "a step follows the end of its block");
    check(|f, _| { let b = f.block(&[]); f.begin(b) }, "block 1 begins before block 0 has ended");
    check(|f, a| { let b = f.block(&[]); f.jump(b, &[]); f.begin(b); f.ret(a); f.begin(b) }, "block 1 begins twice");
    check(|f, a| f.apply(Op::Add, &[a, foreign]), "a value is of another function");
    check(|f, _| f.jump(foreign_block, &[]), "a block is of another function");
}

#[test]
fn a_function_without_an_end_is_an_error_where_it_was_made() {
    let (line, (f, [])) = (line!(), function(Type::I64));
    let error = compile(&f).unwrap_err().to_string();
    assert!(error.starts_with(&format!("block 0, built at {}:{line}:", file!())), "{error}");
    assert!(error.ends_with(": it does not end in a jump, a branch or a return"), "{error}");
}

#[test]
fn a_value_must_have_been_computed_on_every_way_to_its_use() {
    let (mut f, [a]) = function(Type::I64);
    let (arm, join, is_zero) = (f.block(&[]), f.block(&[]), crate::with(&mut f, Op::ICmpEq, a, Type::I64, 0));
    f.branch(is_zero, (arm, &[]), (join, &[]));
    f.begin(arm);
    let (made, sum) = (line!(), f.apply(Op::Add, &[a, a]));
    f.jump(join, &[]);
    f.begin(join);
    let (used, ()) = (line!(), f.ret(sum));
    let error = compile(&f).unwrap_err();
    assert_eq!(error.location().unwrap().line(), used);
    assert!(error.cause().starts_with(&format!("it uses a value of block 1, built at {}:{made}:", file!())), "{error}");
}

#[test]
fn an_error_names_its_function_and_leaves_the_compiler_as_it_was() {
    let (mut wrong, [a]) = function(Type::I64);
    let sum = wrong.apply(Op::FAdd, &[a, a]);
    wrong.ret(sum);
    let (right, machine) = (fibonacci(Type::I64), subtarget::<x86::Subtarget>("x86_64-linux-gnu"));
    let mut compiler = Compiler::new(&machine).unwrap();
    let before = compiler.compile(&right).unwrap();
    assert_eq!(compiler.object([("right", &right), ("wrong", &wrong)]).unwrap_err().function(), Some("wrong"));
    assert_eq!(compiler.compile(&right).unwrap(), before);

    let error = compiler.assembly([("twice", &right), ("twice", &right)]).unwrap_err();
    assert_eq!(error.to_string(), "in `twice`: two functions have this name");
    assert!(compiler.object([("a\nb", &right)]).unwrap_err().cause().contains("is no symbol"));
}

#[test]
fn each_limit_is_an_error() {
    let cause = |function: &Function| compile(function).unwrap_err().cause().to_owned();
    for bytes in [(16 << 20) + 1, u32::MAX] {
        let (mut f, []) = function(Type::I64);
        let slot = f.stack_slot(bytes, 8);
        f.ret(slot);
        assert_eq!(cause(&f), "its frame passes the limit of 16 MiB");
    }
    let mut variadic = Function::new(Prototype::new(&[Type::I64.into()]).variadic(1));
    variadic.ret(None);
    assert_eq!(cause(&variadic), "a function that is compiled cannot be variadic itself");

    let refusal = |error: CompileError| (error.kind() == CompileErrorKind::Target).then(|| error.to_string()).unwrap();
    let narrow = Compiler::new(&subtarget::<x86::Subtarget>("i686-linux-gnu")).map(drop);
    assert!(refusal(narrow.unwrap_err()).contains("no `Frame`"));
    let apple = subtarget::<aarch64::Subtarget>("arm64-apple-macosx");
    let object = Compiler::new(&apple).unwrap().object([("f", &fibonacci(Type::I64))]);
    assert_eq!(refusal(object.unwrap_err()), "the objects of this platform are not ELF");

    let (mut f, [a]) = function(Type::V8F32);
    f.call(Callee::Symbol("g"), Prototype::new(&[Type::V8F32.into(); 9]), &[a; 9]);
    f.ret(a);
    let haswell = x86::Subtarget::from_request(FeatureRequest::new("haswell", "").triple("x86_64-linux-gnu")).unwrap();
    let call = Compiler::new(&haswell).unwrap().compile(&f);
    assert!(
        refusal(call.unwrap_err())
            .ends_with("a call cannot pass v8f32 in memory, since the stack is not aligned for it")
    );
}
