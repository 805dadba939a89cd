//! Functions for a machine that only its author's description knows, run by a small emulator.

use tdgen::{Op, Prototype, Type};
use tdgen_compile::{Allocator, Callee, Compiler, Function};

use crate::{fibonacci, function, subtarget};

mod wren {
    tdgen::target!(path = "../../examples/WrenFunctions.td");
}

const MEMORY_BYTES: u32 = 1 << 16;
/// Where the second function is put.
const CALLEE: u32 = 0x1000;

/// Calls the code at address 0 on one argument.
fn run(mut memory: Vec<u8>, argument: u32) -> u32 {
    memory.resize(MEMORY_BYTES as usize, 0);
    let (mut r, mut counter) = ([argument; 16], 0);
    (r[14], r[15]) = (u32::MAX, MEMORY_BYTES);
    for _ in 0..10_000 {
        let read = |address: u32| u32::from_le_bytes(*memory[address as usize..].first_chunk().unwrap());
        let (word, here) = (read(counter), counter);
        let field = |start: u32, bits: u32| (word >> start & ((1 << bits) - 1)) as usize;
        if word & 1 == 0 {
            let (d, b) = (field(4, 3), r[field(1, 3)]);
            (r[d], counter) = (r[d].wrapping_add(if field(7, 1) == 0 { b } else { b.wrapping_neg() }), here + 1);
            continue;
        }
        let (op, d, a, b) = (field(4, 8), field(12, 4), r[field(16, 4)], r[field(20, 4)]);
        let (address, near) = (a.wrapping_add_signed(word as i32 >> 20), here.wrapping_add_signed(word as i32 >> 16));
        counter += if op < 32 { 3 } else { 4 };
        match op {
            0..8 => {
                r[d] =
                    [a.wrapping_add(b), a.wrapping_sub(b), a & b, a | b, a ^ b, (a < b).into(), (a == b).into(), a][op]
            }
            8 => (r[14], counter) = (counter, a),
            9 if r[14] == u32::MAX => {
                assert_eq!((&r[8..13], r[15]), (&[argument; 5][..], MEMORY_BYTES), "it preserves registers");
                return r[0];
            }
            9 => counter = r[14],
            32 => r[d] = word >> 16,
            33 => r[d] = r[d] & 0xffff | word & 0xffff_0000,
            34 | 35 if op == 34 || r[d] != 0 => counter = near,
            35 => {}
            36 => r[d] = near,
            37 => r[d] = address,
            38 => r[d] = read(address),
            39 => memory[address as usize..][..4].copy_from_slice(&r[d].to_le_bytes()),
            _ => panic!("{op} is no opcode"),
        }
    }
    panic!("it does not return");
}

/// The sum of the Fibonacci numbers from a position down to 1.
fn sum_of_calls() -> Function {
    let (mut f, [position]) = function(Type::I32);
    let (body, done, zero) = (f.block(&[Type::I32; 2]), f.block(&[]), f.splat(Type::I32, 0));
    f.jump(body, &[position, zero]);
    f.begin(body);
    let [position, sum] = [0, 1].map(|at| f.block_parameter(body, at));
    let term =
        f.call(Callee::Symbol("fibonacci"), Prototype::new(&[Type::I32.into()]).returning(Type::I32), &[position]);
    let (sum, next) = (f.apply(Op::Add, &[sum, term.unwrap()]), crate::with(&mut f, Op::Sub, position, Type::I32, 1));
    let goes_on = f.apply(Op::ICmpUlt, &[zero, next]);
    f.branch(goes_on, (body, &[next, sum]), (done, &[]));
    f.begin(done);
    f.ret(sum);
    f
}

#[test]
fn loops_and_calls_run() {
    let wren: wren::Subtarget = subtarget("wren");
    for allocator in [Allocator::Backtracking, Allocator::SinglePass] {
        let mut compiler = Compiler::new(&wren).unwrap().allocator(allocator);
        let [callee, caller] =
            [fibonacci(Type::I32), sum_of_calls()].map(|function| compiler.compile(&function).unwrap());
        assert_eq!([0, 1, 20].map(|position| run(callee.bytes().to_vec(), position)), [0, 1, 6765]);

        let (mut memory, [relocation]) = (caller.bytes().to_vec(), caller.relocations()) else { panic!("one symbol") };
        memory[relocation.offset..][..relocation.size].copy_from_slice(&CALLEE.to_le_bytes());
        memory.resize(CALLEE as usize, 0);
        assert_eq!(run([&memory, callee.bytes()].concat(), 10), 143);
    }
}

#[test]
fn its_object_has_its_machine_and_a_call_there_needs_a_relocation() {
    let wren: wren::Subtarget = subtarget("wren");
    let mut compiler = Compiler::new(&wren).unwrap();
    let object = compiler.object([("fibonacci", &fibonacci(Type::I32))]).unwrap();
    assert_eq!((&object[..5], &object[18..20]), (&b"\x7fELF\x01"[..], &0x5772u16.to_le_bytes()[..]));
    let error = compiler.object([("sum", &sum_of_calls())]).unwrap_err();
    assert_eq!(error.to_string(), "in `sum`: the description has no `CallSymbol`");
}
