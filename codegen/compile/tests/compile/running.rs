//! Loops, calls and memory, with each allocator.
#![expect(unsafe_code)]

use std::ffi::{c_char, c_int};

use tdgen::{FeatureRequest, Op, Operation, Parameter, Platform, Prototype, Type};
use tdgen_compile::{Allocator, Callee, Compiler, Function, LoadError};
use tdgen_targets::{aarch64, riscv, x86};

use crate::{fibonacci, function, subtarget, with};

const WORD: Type = Type::I64;

/// Compiles a function for each machine. If the host is one, `test` gets the function as an `F`.
fn check<F: Copy>(function: &Function, symbols: &[(&str, *const u8)], test: impl Fn(F)) {
    for allocator in [Allocator::Backtracking, Allocator::SinglePass] {
        let compile =
            |compiler: Result<Compiler<'_>, _>| compiler.unwrap().allocator(allocator).compile(function).unwrap();
        for code in [
            compile(Compiler::new(&subtarget::<x86::Subtarget>("x86_64-windows-msvc"))),
            compile(Compiler::new(&subtarget::<aarch64::Subtarget>("aarch64-linux-gnu"))),
            compile(Compiler::new(&subtarget::<riscv::Subtarget>("riscv64-linux-gnu"))),
        ] {
            let mut called: Vec<_> = code.relocations().iter().map(|relocation| relocation.symbol.as_str()).collect();
            called.sort_unstable();
            assert_eq!(called, symbols.iter().map(|symbol| symbol.0).collect::<Vec<_>>());
        }
        let code = match std::env::consts::ARCH {
            "x86_64" => compile(Compiler::new(&x86::Subtarget::host().unwrap())),
            "aarch64" => compile(Compiler::new(&aarch64::Subtarget::host().unwrap())),
            _ => continue,
        };
        let loaded = code.load(|name| symbols.iter().find(|symbol| symbol.0 == name).map(|symbol| symbol.1)).unwrap();
        // SAFETY: the code is for this machine, and each caller gives the type of its function.
        test(unsafe { std::mem::transmute_copy(&loaded.address()) });
    }
}

#[test]
fn a_loop_passes_its_parameters_round() {
    check(&fibonacci(WORD), &[], |f: extern "C" fn(u64) -> u64| {
        assert_eq!([0, 1, 2, 10, 90].map(|position| f(position)), [0, 1, 1, 55, 2_880_067_194_370_816_120]);
    });
}

/// Neither block of the loop dominates the other, and each edge swaps two values.
#[test]
fn a_loop_may_have_two_entries() {
    let (mut f, [count, a, b]) = function(WORD);
    let (blocks, done) = ([(); 2].map(|()| f.block(&[WORD; 3])), f.block(&[WORD]));
    let is_less = f.apply(Op::ICmpUlt, &[a, b]);
    f.branch(is_less, (blocks[0], &[count, a, b]), (blocks[1], &[count, a, b]));
    for (own, factor) in [(0, 0x1234_5678_9abc_def1), (1, 7)] {
        f.begin(blocks[own]);
        let [count, a, b] = [0, 1, 2].map(|position| f.block_parameter(blocks[own], position));
        let (a, left) = (with(&mut f, Op::Mul, a, WORD, factor), with(&mut f, Op::Sub, count, WORD, 1));
        let goes_on = with(&mut f, Op::ICmpNe, count, WORD, 0);
        f.branch(goes_on, (blocks[1 - own], &[left, b, a]), (done, &[a]));
    }
    f.begin(done);
    let result = f.block_parameter(done, 0);
    f.ret(result);
    check(&f, &[], |f: extern "C" fn(u64, u64, u64) -> u64| {
        let large = 0x1234_5678_9abc_def1u64;
        assert_eq!([f(0, 2, 3), f(1, 2, 3), f(2, 5, 3), f(1, 5, 3)], [2 * large, 21, 245, 3 * large]);
    });
}

#[test]
fn a_loop_reads_and_writes_memory() {
    let mut f = Function::new(Prototype::new(&[WORD.into(); 2]).returning(Type::I32));
    let (start, end) = (f.parameter(0), f.parameter(1));
    let (body, done, zeros) = (f.block(&[WORD, Type::V4I32]), f.block(&[]), f.splat(Type::V4I32, 0));
    f.jump(body, &[start, zeros]);
    f.begin(body);
    let (address, sums) = (f.block_parameter(body, 0), f.block_parameter(body, 1));
    let (loaded, next) = (f.load(Type::V4I32, address), with(&mut f, Op::Add, address, WORD, 16));
    let flipped = with(&mut f, Op::Xor, sums, Type::V4I32, 0x100);
    f.store(address, flipped);
    let (sums, goes_on) = (f.apply(Op::Add, &[sums, loaded]), f.apply(Op::ICmpUlt, &[next, end]));
    f.branch(goes_on, (body, &[next, sums]), (done, &[]));
    f.begin(done);
    let total = f.apply(Op::ReduceAdd, &[sums]);
    f.ret(total);
    check(&f, &[], |f: extern "C" fn(*mut u32, *mut u32) -> u32| {
        let mut numbers: Vec<u32> = (0..14).collect();
        let range = numbers[1..13].as_mut_ptr_range();
        assert_eq!(f(range.start, range.end), 78);
        assert_eq!(numbers, [0, 256, 256, 256, 256, 257, 258, 259, 260, 262, 264, 266, 268, 13]);
    });
}

#[test]
fn arguments_come_in_and_go_out_by_registers_and_the_stack() {
    type Many = extern "C" fn(i8, f64, u16, i64, f32, i64, i64, i64, i64, i64, i8, u16) -> f64;
    #[rustfmt::skip]
    extern "C" fn weigh(a: i8, b: f64, c: u16, d: i64, e: f32, f: i64, g: i64, h: i64, i: i64, j: i64, k: i8, l: u16) -> f64 {
        let integers = [a.into(), c.into(), d, f, g, h, i, j, k.into(), l.into()];
        integers.into_iter().fold(b + 2.0 * f64::from(e), |sum, number| 3.0 * sum + number as f64)
    }
    let (byte, half, word) = (Type::I8.into(), Parameter::unsigned(Type::I16), WORD.into());
    let parameters = [byte, Type::F64.into(), half, word, Type::F32.into(), word, word, word, word, word, byte, half];
    let prototype = Prototype::new(&parameters).returning(Type::F64);
    let mut f = Function::new(prototype);
    let args: Vec<_> = (0..parameters.len()).map(|position| f.parameter(position)).collect();
    let first = f.call(Callee::Symbol("weigh"), prototype, &[10, 1, 11, 9, 4, 8, 7, 6, 5, 3, 0, 2].map(|at| args[at]));
    let second = f.call(Callee::Symbol("weigh"), prototype, &args);
    let difference = f.apply(Op::FSub, &[first.unwrap(), second.unwrap()]);
    f.ret(difference);
    check(&f, &[("weigh", weigh as *const u8)], |f: Many| {
        let expected = weigh(-11, 2.5, 12, 10, 5.5, 9, 8, 7, 6, 4, -1, 65_000)
            - weigh(-1, 2.5, 65_000, 4, 5.5, 6, 7, 8, 9, 10, -11, 12);
        assert_eq!(f(-1, 2.5, 65_000, 4, 5.5, 6, 7, 8, 9, 10, -11, 12), expected);
    });
}

#[test]
fn a_callee_at_an_address_fills_stack_slots() {
    type Fill = extern "C" fn(&mut u64, &mut u8, u64);
    extern "C" fn fill(wide: &mut u64, narrow: &mut u8, number: u64) {
        assert!(std::ptr::from_mut(wide).addr().is_multiple_of(16));
        (*wide, *narrow) = (number << 32, 0xfe);
    }
    let (mut f, [callee, number]) = function(WORD);
    let (narrow, wide) = (f.stack_slot(1, 1), f.stack_slot(10_000, 16));
    f.call(Callee::Address(callee), Prototype::new(&[WORD.into(); 3]), &[wide, narrow, number]);
    let (wide, narrow) = (f.load(WORD, wide), f.load(Type::I8, narrow));
    let narrow = f.apply(Operation::new(Op::SExt).to(WORD), &[narrow]);
    let sum = [wide, narrow].into_iter().fold(number, |sum, term| f.apply(Op::Add, &[sum, term]));
    f.ret(sum);
    check(&f, &[], |f: extern "C" fn(Fill, u64) -> u64| assert_eq!(f(fill, 9), (9 << 32) + 7));
}

#[test]
#[cfg(unix)]
fn a_call_may_be_variadic() {
    unsafe extern "C" {
        fn snprintf(buffer: *mut c_char, size: usize, format: *const c_char, ...) -> c_int;
    }
    let mut f = Function::new(Prototype::new(&[WORD.into(); 2]));
    let (buffer, format) = (f.parameter(0), f.parameter(1));
    let args = [buffer, f.splat(WORD, 8), format, f.splat(Type::F64, 2.5f64.to_bits().into()), f.splat(Type::I32, 17)];
    let parameters = [WORD, WORD, WORD, Type::F64, Type::I32].map(Parameter::from);
    f.call(Callee::Symbol("snprintf"), Prototype::new(&parameters).variadic(3), &args);
    f.ret(None);
    check(&f, &[("snprintf", snprintf as *const u8)], |f: extern "C" fn(&mut [u8; 8], *const c_char)| {
        let mut buffer = [1; 8];
        f(&mut buffer, c"%.2f %d".as_ptr());
        assert_eq!(&buffer, b"2.50 17\0");
    });
}

#[test]
fn loading_needs_the_address_of_each_library_function() {
    let (mut f, [a, b]) = function(Type::I128);
    let quotient = f.apply(Op::UDiv, &[a, b]);
    f.ret(quotient);
    let code = Compiler::new(&subtarget::<x86::Subtarget>("x86_64-linux-gnu")).unwrap().compile(&f).unwrap();
    assert!(matches!(code.load(|_| None), Err(LoadError::UnknownSymbol(symbol)) if symbol == "__udivti3"));
}

/// A mask waits for its users before it is lowered, but its load must not.
#[test]
fn a_load_of_a_mask_comes_before_a_later_store() {
    let mut f = Function::new(Prototype::new(&[WORD.into(); 2]));
    let (first, second) = (f.parameter(0), f.parameter(1));
    let (mask, zero) = (f.load(Type::V16I1, first), f.splat(Type::I16, 0));
    f.store(first, zero);
    f.store(second, mask);
    f.ret(None);
    check(&f, &[], |f: extern "C" fn(&mut u16, &mut u16)| {
        let (mut first, mut second) = (0x1234, 1);
        f(&mut first, &mut second);
        assert_eq!((first, second), (0, 0x1234));
    });

    let request = FeatureRequest::new("x86-64-v4", "").triple("x86_64-linux-gnu");
    let text = Compiler::new(&x86::Subtarget::from_request(request).unwrap()).unwrap().assembly([("f", &f)]).unwrap();
    assert!(text.lines().find(|line| line.contains("[rdi")).unwrap().ends_with(']'), "{text}");
}

/// Rust can call by Microsoft's convention on any system.
#[test]
#[cfg(target_arch = "x86_64")]
fn the_convention_of_windows_runs() {
    extern "win64" fn mix(a: u64, b: f64, c: u64, d: f64, e: u64) -> f64 {
        (a + 10 * c + 100 * e) as f64 + b * d
    }
    let parameters = [WORD, Type::F64, WORD, Type::F64, WORD].map(Parameter::from);
    let prototype = Prototype::new(&parameters).returning(Type::F64);
    let mut f = Function::new(prototype);
    let [a, b, c, d, e] = [0, 1, 2, 3, 4].map(|position| f.parameter(position));
    let first = f.call(Callee::Symbol("mix"), prototype, &[e, d, a, b, c]).unwrap();
    let second = f.call(Callee::Symbol("mix"), prototype, &[a, first, c, d, e]);
    f.ret(second);
    let windows = subtarget::<x86::Subtarget>("x86_64-windows-msvc");
    for allocator in [Allocator::Backtracking, Allocator::SinglePass] {
        let code = Compiler::new(&windows).unwrap().allocator(allocator).compile(&f).unwrap();
        let loaded = code.load(|_| Some(mix as *const u8)).unwrap();
        // SAFETY: every x86-64 runs the code, which has this signature.
        let f: extern "win64" fn(u64, f64, u64, f64, u64) -> f64 = unsafe { std::mem::transmute(loaded.address()) };
        assert_eq!(f(1, 0.5, 2, 4.0, 3), mix(1, mix(3, 4.0, 1, 0.5, 2), 2, 4.0, 3));
    }
}

#[test]
fn a_test_for_nan_takes_constants() {
    let (mut f, []) = function(Type::I32);
    let [a, b] = [1f32, 2.0].map(|number| f.splat(Type::F32, number.to_bits().into()));
    let is_ordered = f.apply(Op::FCmpOrd, &[a, b]);
    let result = f.apply(Operation::new(Op::ZExt).to(Type::I32), &[is_ordered]);
    f.ret(result);
    check(&f, &[], |f: extern "C" fn() -> u32| assert_eq!(f(), 1));
}

/// `(a, b, length, lanes)`: the dot product of signed bytes, with a sum for each lane. It may store those at `lanes`.
fn dot_product(stores_lanes: bool) -> Function {
    let mut f = Function::new(Prototype::new(&[WORD.into(); 4]).returning(Type::I32));
    let [a, b, length, lanes] = [0, 1, 2, 3].map(|position| f.parameter(position));
    let (body, done) = (f.block(&[WORD, Type::V16I32]), f.block(&[Type::V16I32]));
    let initial = [f.splat(WORD, 0), f.splat(Type::V16I32, 1)];
    f.jump(body, &initial);

    f.begin(body);
    let (offset, sums) = (f.block_parameter(body, 0), f.block_parameter(body, 1));
    let factors = [a, b].map(|base| {
        let address = f.apply(Op::Add, &[base, offset]);
        let bytes = f.load(Type::V16I8, address);
        f.apply(Operation::new(Op::SExt).to(Type::V16I32), &[bytes])
    });
    let products = f.apply(Op::Mul, &factors);
    let (sums, next) = (f.apply(Op::Add, &[sums, products]), with(&mut f, Op::Add, offset, WORD, 16));
    let goes_on = f.apply(Op::ICmpUlt, &[next, length]);
    f.branch(goes_on, (body, &[next, sums]), (done, &[sums]));

    f.begin(done);
    let sums = f.block_parameter(done, 0);
    if stores_lanes {
        f.store(lanes, sums);
    }
    let total = f.apply(Op::ReduceAdd, &[sums]);
    f.ret(total);
    f
}

#[test]
fn a_running_sum_keeps_its_lanes_unless_only_its_total_is_used() {
    let [a, b] = [37, 91].map(|step| std::array::from_fn::<i8, 64, _>(|at| (128 + at * step) as i8));
    let product = |at: usize| i32::from(a[at]) * i32::from(b[at]);
    let expected: [i32; 16] = std::array::from_fn(|lane| 1 + (lane..64).step_by(16).map(product).sum::<i32>());
    for stores_lanes in [false, true] {
        let function = dot_product(stores_lanes);
        check(&function, &[], |f: extern "C" fn(*const i8, *const i8, usize, *mut i32) -> i32| {
            let mut lanes = [0; 16];
            assert_eq!(f(a.as_ptr(), b.as_ptr(), 64, lanes.as_mut_ptr()), expected.iter().sum());
            assert_eq!(lanes, if stores_lanes { expected } else { [0; 16] });
        });

        let request = |cpu, triple| FeatureRequest::new(cpu, "").triple(triple);
        let haswell = x86::Subtarget::from_request(request("haswell", "x86_64-linux-gnu")).unwrap();
        let neoverse = aarch64::Subtarget::from_request(request("neoverse-n1", "aarch64-linux-gnu")).unwrap();
        for (compiler, mnemonic) in [(Compiler::new(&haswell), "vpmaddwd"), (Compiler::new(&neoverse), "sdot")] {
            let assembly = compiler.unwrap().assembly([("dot", &function)]).unwrap();
            assert_eq!(assembly.contains(mnemonic), !stores_lanes, "{assembly}");
        }
    }
}

#[test]
fn a_short_loop_lies_within_one_line_of_code() {
    let neoverse: aarch64::Subtarget = subtarget("aarch64-linux-gnu");
    for stores_before in 0..20 {
        let (mut f, [address, count]) = function(WORD);
        (0..stores_before).for_each(|_| f.store(address, count));
        let (body, done) = (f.block(&[WORD]), f.block(&[]));
        f.jump(body, &[count]);
        f.begin(body);
        let left = f.block_parameter(body, 0);
        f.store(address, left);
        let left = with(&mut f, Op::Sub, left, WORD, 1);
        let goes_on = with(&mut f, Op::ICmpSgt, left, WORD, 0);
        f.branch(goes_on, (body, &[left]), (done, &[]));
        f.begin(done);
        f.ret(address);
        check(&f, &[], |f: extern "C" fn(*mut i64, i64) -> *mut i64| {
            let mut last = 0;
            assert_eq!((f(&raw mut last, 5), last), (&raw mut last, 1));
        });

        // The only conditional branch goes back. Its bits 5 to 23 count instructions.
        let code = Compiler::new(&neoverse).unwrap().compile(&f).unwrap();
        let mut words = (0..).zip(code.bytes().as_chunks().0.iter().map(|&word| i32::from_le_bytes(word)));
        let (end, branch) = words.find(|(_, word)| word >> 24 == 0x54).unwrap();
        let start = end + (branch << 8 >> 13);
        assert!(start < end && start / 16 == end / 16 && code.alignment() == 64, "{start} to {end}");
    }
}
