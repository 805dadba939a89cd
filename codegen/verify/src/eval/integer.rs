//! Integer operations on one lane of up to 128 bits.

use tdgen_runtime::Op;

/// These `width` bits as a signed number.
pub(crate) const fn signed(bits: u128, width: u32) -> i128 {
    (bits << (128 - width)) as i128 >> (128 - width)
}

/// The result, which the caller cuts to its width, or `None` if it is poison or undefined.
///
/// The high half of a product is right only up to 64 bits.
pub(crate) fn integer(op: Op, a: u128, b: u128, width: u32) -> Option<u128> {
    let (spare, top) = (128 - width, 1u128 << (width - 1));
    let all = u128::MAX >> spare;
    Some(match op {
        Op::And => a & b,
        Op::Or => a | b,
        Op::Xor => a ^ b,
        Op::Add => a.wrapping_add(b),
        Op::Sub => a.wrapping_sub(b),
        Op::Mul => a.wrapping_mul(b),
        Op::UMulH => (a * b) >> width,
        Op::SMulH => ((signed(a, width) * signed(b, width)) >> width) as u128,
        Op::UDiv => a.checked_div(b)?,
        Op::URem => a.checked_rem(b)?,
        Op::SDiv | Op::SRem if a == top && b == all => return None,
        Op::SDiv => signed(a, width).checked_div(signed(b, width))? as u128,
        Op::SRem => signed(a, width).checked_rem(signed(b, width))? as u128,
        Op::Shl | Op::LShr | Op::AShr if b >= width as u128 => return None,
        Op::Shl => a << b,
        Op::LShr => a >> b,
        Op::AShr => (signed(a, width) >> b) as u128,
        Op::RotL | Op::RotR => match (b % width as u128) as u32 {
            0 => a,
            count if matches!(op, Op::RotL) => a << count | a >> (width - count),
            count => a >> count | a << (width - count),
        },
        Op::UMin => pick(a < b, a, b),
        Op::UMax => pick(a > b, a, b),
        Op::SMin => pick(a ^ top < b ^ top, a, b),
        Op::SMax => pick(a ^ top > b ^ top, a, b),
        Op::UAddSat => (a << spare).saturating_add(b << spare) >> spare,
        Op::USubSat => a.saturating_sub(b),
        Op::SAddSat => ((a << spare) as i128).saturating_add((b << spare) as i128) as u128 >> spare,
        Op::SSubSat => ((a << spare) as i128).saturating_sub((b << spare) as i128) as u128 >> spare,
        Op::Abs => signed(a, width).unsigned_abs(),
        Op::Ctpop => a.count_ones() as u128,
        Op::Ctlz => (a.leading_zeros() - spare) as u128,
        Op::Cttz => (a | !all).trailing_zeros() as u128,
        Op::BSwap => a.swap_bytes() >> spare,
        Op::BitReverse => a.reverse_bits() >> spare,
        Op::ICmpEq => (a == b) as u128,
        Op::ICmpNe => (a != b) as u128,
        Op::ICmpUlt => (a < b) as u128,
        Op::ICmpUle => (a <= b) as u128,
        Op::ICmpUgt => (a > b) as u128,
        Op::ICmpUge => (a >= b) as u128,
        Op::ICmpSlt => (a ^ top < b ^ top) as u128,
        Op::ICmpSle => (a ^ top <= b ^ top) as u128,
        Op::ICmpSgt => (a ^ top > b ^ top) as u128,
        Op::ICmpSge => (a ^ top >= b ^ top) as u128,
        Op::SExt => signed(a, width) as u128,
        Op::ZExt | Op::Trunc => a,
        _ => unreachable!("{op:?} is no integer operation"),
    })
}

const fn pick(first: bool, a: u128, b: u128) -> u128 {
    if first { a } else { b }
}
