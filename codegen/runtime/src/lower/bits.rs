//! Constants of any width.

use alloc::vec;
use alloc::vec::Vec;

use crate::Type;

/// The bits of a constant, lowest first. Bits past its width are zero.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) struct Bits(Vec<u8>);

impl Bits {
    pub(super) fn zero(width: u32) -> Self {
        Self(vec![0; width.div_ceil(8) as usize])
    }

    /// The low `width` bits of these bytes, of which there must be enough.
    pub(super) fn from_bytes(bytes: &[u8], width: u32) -> Self {
        let mut bits = Self::zero(width);
        bits.copy(0, &Self(bytes.to_vec()), 0, width);
        bits
    }

    /// Each lane from `lane`, cut or zero-extended to the lane's width.
    pub(super) fn from_lanes(ty: Type, mut lane: impl FnMut(u32) -> u128) -> Self {
        let (mut bits, width) = (Self::zero(ty.bits()), ty.element_bits());
        for index in 0..ty.lanes() {
            bits.set(index * width, width.min(128), lane(index));
        }
        bits
    }

    /// Each lane from a description's number, or all from the only one, cut or sign-extended to the lane's width.
    pub(super) fn from_numbers(ty: Type, numbers: &[i64]) -> Self {
        let number = |index: u32| numbers[index as usize % numbers.len()];
        let (mut bits, width) = (Self::from_lanes(ty, |index| i128::from(number(index)) as u128), ty.element_bits());
        for index in (0..ty.lanes()).filter(|&index| width > 128 && number(index) < 0) {
            bits.fill(index * width + 128, width - 128);
        }
        bits
    }

    /// `count` ones from bit `lowest` on, in every lane.
    pub(super) fn ones(ty: Type, lowest: u32, count: u32) -> Self {
        let mut bits = Self::zero(ty.bits());
        for index in 0..ty.lanes() {
            bits.fill(index * ty.element_bits() + lowest, count);
        }
        bits
    }

    pub(super) fn bytes(&self) -> &[u8] {
        &self.0
    }

    pub(super) fn is_zero(&self) -> bool {
        self.0.iter().all(|&byte| byte == 0)
    }

    /// At most 128 bits.
    pub(super) fn get(&self, at: u32, width: u32) -> u128 {
        let (mut value, mut done) = (0, 0);
        while done < width {
            let (bit, byte) = ((at + done) % 8, self.0[((at + done) / 8) as usize]);
            let count = (8 - bit).min(width - done);
            value |= u128::from(byte >> bit & 0xff >> (8 - count)) << done;
            done += count;
        }
        value
    }

    /// At most 128 bits.
    pub(super) fn set(&mut self, at: u32, width: u32, value: u128) {
        let mut done = 0;
        while done < width {
            let (bit, byte) = ((at + done) % 8, &mut self.0[((at + done) / 8) as usize]);
            let count = (8 - bit).min(width - done);
            let mask = 0xff >> (8 - count) << bit;
            *byte = *byte & !mask | ((value >> done) as u8) << bit & mask;
            done += count;
        }
    }

    pub(super) fn fill(&mut self, at: u32, width: u32) {
        chunks(width).for_each(|(offset, count)| self.set(at + offset, count, u128::MAX));
    }

    pub(super) fn copy(&mut self, at: u32, source: &Self, from: u32, width: u32) {
        chunks(width).for_each(|(offset, count)| self.set(at + offset, count, source.get(from + offset, count)));
    }

    /// One lane as a number, unless it needs more than 128 bits.
    pub(super) fn lane(&self, ty: Type, index: u32) -> Option<u128> {
        let (width, start) = (ty.element_bits(), index * ty.element_bits());
        let fits = chunks(width).skip(1).all(|(offset, count)| self.get(start + offset, count) == 0);
        fits.then(|| self.get(start, width.min(128)))
    }

    /// The number in every lane, if there is one.
    pub(super) fn splat(&self, ty: Type) -> Option<u128> {
        let first = self.lane(ty, 0)?;
        (1..ty.lanes()).all(|index| self.lane(ty, index) == Some(first)).then_some(first)
    }

    /// The number in every lane, if it lies from `lo` to `hi`.
    pub(super) fn immediate(&self, ty: Type, lo: i64, hi: i64) -> Option<i64> {
        self.splat(ty).and_then(|_| self.lane_within(ty, 0, lo, hi))
    }

    /// One lane, if it lies from `lo` to `hi`. It is signed only if `lo` is negative.
    pub(super) fn lane_within(&self, ty: Type, index: u32, lo: i64, hi: i64) -> Option<i64> {
        let value = self.lane(ty, index)?;
        let value = if lo < 0 { signed(value, ty.element_bits()) } else { i128::try_from(value).ok()? };
        i64::try_from(value).ok().filter(|value| (lo..=hi).contains(value))
    }
}

/// The low `width` bits as a signed number.
pub(super) fn signed(value: u128, width: u32) -> i128 {
    let unused = 128u32.saturating_sub(width);
    ((value << unused) as i128) >> unused
}

/// The offset and width of each stretch of at most 128 bits.
fn chunks(width: u32) -> impl Iterator<Item = (u32, u32)> {
    (0..width).step_by(128).map(move |offset| (offset, (width - offset).min(128)))
}
