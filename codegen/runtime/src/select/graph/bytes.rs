//! Lanes within the bytes of a constant.

use crate::Type;
use crate::select::terms::lane_mask;
use crate::semantics::NARROW_BITS;

/// Up to 64 bits, from the bit `at` on.
#[inline]
pub(in crate::select) fn read_bits(bytes: &[u8], at: u32, width: u32) -> u64 {
    let own = &bytes[at as usize / 8..(at + width).div_ceil(8) as usize];
    let wide = own.iter().rev().fold(0, |so_far: u128, &byte| so_far << 8 | u128::from(byte));
    (wide >> (at % 8)) as u64 & lane_mask(width)
}

/// Sets up to 64 bits that were zero.
#[inline]
pub(super) fn write_bits(bytes: &mut [u8], at: u32, width: u32, value: u64) {
    let shifted = (u128::from(value & lane_mask(width)) << (at % 8)).to_le_bytes();
    let own = &mut bytes[at as usize / 8..(at + width).div_ceil(8) as usize];
    own.iter_mut().zip(shifted).for_each(|(byte, bits)| *byte |= bits);
}

/// Copies any number of bits over zeros.
pub(super) fn copy_bits(to: &mut [u8], at: u32, from: &[u8], start: u32, width: u32) {
    for done in (0..width).step_by(NARROW_BITS as usize) {
        let count = NARROW_BITS.min(width - done);
        write_bits(to, at + done, count, read_bits(from, start + done, count));
    }
}

/// What every lane holds. Of lanes that have over 64 bits, only those that are small and positive count.
pub(super) fn splat_of(bytes: &[u8], ty: Type) -> Option<u64> {
    let width = ty.element_bits();
    let first = read_bits(bytes, 0, width.min(NARROW_BITS));
    let is_splat = match width {
        65.. if ty.is_vector() && !width.is_multiple_of(8) => false,
        65.. => {
            let is_first = |lane: &[u8]| lane[..8] == bytes[..8] && lane[8..].iter().all(|&byte| byte == 0);
            first >> 63 == 0 && bytes.chunks(width.div_ceil(8) as usize).all(is_first)
        }
        _ if width.is_multiple_of(8) => bytes[width as usize / 8..] == bytes[..bytes.len() - width as usize / 8],
        _ => (1..ty.lanes()).all(|lane| read_bits(bytes, lane * width, width) == first),
    };
    is_splat.then_some(first)
}
