//! The kernels, with only such operations as C's vectors have. `kernels.c` has the same.

use std::array::from_fn;

use tdgen_compile::Value;
use tdgen_runtime::{Op, Operation, Type};

use crate::author::Author;

/// The name of a kernel in C, and what builds it.
pub(crate) type Kernel = (&'static str, fn(&mut Author));

pub(crate) const ALL: [Kernel; 7] = [
    ("blend", blend),
    ("grey", grey),
    ("dot", dot),
    ("dot_by_pairs", dot_by_pairs),
    ("find_byte", find_byte),
    ("xxh3", xxh3),
    ("chacha", chacha),
];

/// Lays the RGBA pixels of `a` over those of `b`, and divides by 255 exactly.
fn blend(k: &mut Author) {
    let (bytes, words) = (Type::V32I8, Type::V32I16);
    k.each(32, [], |k, i, []| {
        let (over, under) = (k.load(bytes, k.a, i), k.load(bytes, k.b, i));
        let alpha = k.shuffle(over, over, (0..32).map(|lane| lane | 3));
        let rest = k.with_number(Op::Xor, bytes, alpha, 0xff);
        let [over, under] = [[over, alpha], [under, rest]].map(|factors| {
            let [colour, weight] = factors.map(|factor| k.convert(Op::ZExt, words, factor));
            k.binary(Op::Mul, colour, weight)
        });
        let sum = k.binary(Op::Add, over, under);
        let sum = k.with_number(Op::Add, words, sum, 128);
        let high = k.with_number(Op::LShr, words, sum, 8);
        let sum = k.binary(Op::Add, sum, high);
        let quotient = k.with_number(Op::LShr, words, sum, 8);
        let pixels = k.convert(Op::Trunc, bytes, quotient);
        k.store(k.out, i, pixels);
    });
}

/// A weighted sum of the three bytes of each pixel.
fn grey(k: &mut Author) {
    let words = Type::V16I16;
    k.each(48, [(Type::I64, k.out)], |k, i, [out]| {
        let (low, further) = (k.load(Type::V32I8, k.a, i), k.with_number(Op::Add, Type::I64, i, 32));
        let rest = k.load(Type::V16I8, k.a, further);
        let padded: [_; 32] = from_fn(|lane| (lane < 16).then_some(lane as u32));
        let high = k.f.apply(Operation::shuffle(&padded), &[rest, rest]);
        let [red, green, blue] = [(0, 77), (1, 150), (2, 29)].map(|(first, weight)| {
            let channel = k.shuffle(low, high, (first..48).step_by(3));
            let wide = k.convert(Op::ZExt, words, channel);
            k.with_number(Op::Mul, words, wide, weight)
        });
        let sum = k.binary(Op::Add, red, green);
        let sum = k.binary(Op::Add, sum, blue);
        let sum = k.with_number(Op::Add, words, sum, 128);
        let quotient = k.with_number(Op::LShr, words, sum, 8);
        let pixels = k.convert(Op::Trunc, Type::V16I8, quotient);
        k.f.store(*out, pixels);
        *out = k.with_number(Op::Add, Type::I64, *out, 16);
    });
}

/// A dot product of signed bytes, with a sum for each lane.
fn dot(k: &mut Author) {
    dot_product(k, Type::V16I32, |_, products| products);
}

/// The same, with a sum for each two lanes.
fn dot_by_pairs(k: &mut Author) {
    dot_product(k, Type::V8I32, |k, products| {
        let [even, odd] = [0, 1].map(|first| k.shuffle(products, products, (first..16).step_by(2)));
        k.binary(Op::Add, even, odd)
    });
}

fn dot_product(k: &mut Author, ty: Type, terms: fn(&mut Author, Value) -> Value) {
    let zeros = k.f.splat(ty, 0);
    let [sums] = k.each(16, [(ty, zeros)], |k, i, [sums]| {
        let [a, b] = [k.a, k.b].map(|base| {
            let bytes = k.load(Type::V16I8, base, i);
            k.convert(Op::SExt, Type::V16I32, bytes)
        });
        let products = k.binary(Op::Mul, a, b);
        let terms = terms(k, products);
        *sums = k.binary(Op::Add, *sums, terms);
    });
    let sum = k.f.apply(Op::ReduceAdd, &[sums]);
    k.f.store(k.out, sum);
}

/// `memchr`: the first position in `a` of the first byte of `b`.
fn find_byte(k: &mut Author) {
    let byte = k.f.load(Type::I8, k.b);
    let wanted = k.convert(Op::Splat, Type::V32I8, byte);
    k.each(32, [], |k, i, []| {
        let bytes = k.load(Type::V32I8, k.a, i);
        let are_equal = k.binary(Op::ICmpEq, bytes, wanted);
        let found = k.convert(Op::Bitcast, Type::I32, are_equal);
        let has_any = k.with_number(Op::ICmpNe, Type::I32, found, 0);
        let (hit, miss) = (k.f.block(&[]), k.f.block(&[]));
        k.f.branch(has_any, (hit, &[]), (miss, &[]));

        k.f.begin(hit);
        let lane = k.f.apply(Op::Cttz, &[found]);
        let lane = k.convert(Op::ZExt, Type::I64, lane);
        let position = k.binary(Op::Add, i, lane);
        k.f.store(k.out, position);
        k.f.ret(None);
        k.f.begin(miss);
    });
    k.f.store(k.out, k.n);
}

/// XXH3's loop over stripes. `out` has the accumulators, and `b` is the secret.
fn xxh3(k: &mut Author) {
    let ty = Type::V8I64;
    let initial = k.f.load(ty, k.out);
    let [sums] = k.each(64, [(ty, initial)], |k, i, [sums]| {
        let (data, within_secret) = (k.load(ty, k.a, i), k.with_number(Op::LShr, Type::I64, i, 3));
        let key = k.load(ty, k.b, within_secret);
        let keyed = k.binary(Op::Xor, data, key);
        let swapped = k.shuffle(data, data, (0..8).map(|lane| lane ^ 1));
        let sum = k.binary(Op::Add, *sums, swapped);
        let (low, high) = (k.with_number(Op::And, ty, keyed, 0xffff_ffff), k.with_number(Op::LShr, ty, keyed, 32));
        let product = k.binary(Op::Mul, low, high);
        *sums = k.binary(Op::Add, sum, product);
    });
    k.f.store(k.out, sums);
}

/// ChaCha20 on eight blocks at once, with a block in each lane. `b` is the state of the first.
fn chacha(k: &mut Author) {
    let ty = Type::V8I32;
    let word = |k: &mut Author, position: usize| {
        let address = k.with_number(Op::Add, Type::I64, k.b, 4 * position as u128);
        let word = k.f.load(Type::I32, address);
        k.convert(Op::Splat, ty, word)
    };
    let (first, steps) = (word(k, 12), k.f.constant(ty, from_fn::<_, 8, _>(|at| [at as u8, 0, 0, 0]).as_flattened()));
    let counters = k.binary(Op::Add, first, steps);
    k.each(512, [(ty, counters)], |k, i, [counters]| {
        let initial = |k: &mut Author, position| if position == 12 { *counters } else { word(k, position) };
        let (state, rounds) = (from_fn(|position| (ty, initial(k, position))), k.f.splat(Type::I32, 20));
        let mixed = k.repeat((Type::I32, 2, rounds), state, |k, _, state| double_round(k, state));
        for half in 0..2 {
            let rows = from_fn(|row| {
                let initial = initial(k, 8 * half + row);
                k.binary(Op::Add, mixed[8 * half + row], initial)
            });
            for (block, key) in transposed(k, rows).into_iter().enumerate() {
                let at = k.with_number(Op::Add, Type::I64, i, (64 * block + 32 * half) as u128);
                let plain = k.load(ty, k.a, at);
                let cipher = k.binary(Op::Xor, plain, key);
                k.store(k.out, at, cipher);
            }
        }
        *counters = k.with_number(Op::Add, ty, *counters, 8);
    });
}

/// A quarter round on each column, and then on each diagonal.
fn double_round(k: &mut Author, x: &mut [Value; 16]) {
    for (slant, column) in (0..2).flat_map(|slant| (0..4).map(move |column| (slant, column))) {
        let [p, q, r, s] = from_fn(|row| 4 * row + (column + slant * row) % 4);
        for (sum, added, mixed, count) in [(p, q, s, 16), (r, s, q, 12), (p, q, s, 8), (r, s, q, 7)] {
            x[sum] = k.binary(Op::Add, x[sum], x[added]);
            let difference = k.binary(Op::Xor, x[mixed], x[sum]);
            x[mixed] = k.with_number(Op::RotL, Type::V8I32, difference, count);
        }
    }
}

fn transposed(k: &mut Author, rows: [Value; 8]) -> [Value; 8] {
    const PAIRS: [[u32; 8]; 2] = [[0, 8, 1, 9, 4, 12, 5, 13], [2, 10, 3, 11, 6, 14, 7, 15]];
    const FOURS: [[u32; 8]; 2] = [[0, 1, 8, 9, 4, 5, 12, 13], [2, 3, 10, 11, 6, 7, 14, 15]];
    const HALVES: [[u32; 8]; 2] = [[0, 1, 2, 3, 8, 9, 10, 11], [4, 5, 6, 7, 12, 13, 14, 15]];
    let pairs: [_; 8] = from_fn(|at| k.shuffle(rows[at & !1], rows[at | 1], PAIRS[at % 2]));
    let fours: [_; 8] = from_fn(|at| {
        let first = at / 4 * 4 + at / 2 % 2;
        k.shuffle(pairs[first], pairs[first + 2], FOURS[at % 2])
    });
    from_fn(|at| k.shuffle(fours[at % 4], fours[at % 4 + 4], HALVES[at / 4]))
}
