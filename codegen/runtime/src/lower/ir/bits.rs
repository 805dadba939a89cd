//! Strings of bits of any length, lowest first.

use smallvec::{SmallVec, smallvec};

use crate::Type;

/// 128 bits. They are kept as bytes, so that a builder can be handed a constant where it lies.
pub(crate) type Word = [u8; 16];

const WORD_BITS: u32 = 128;

/// How many words hold this many bits.
#[inline]
pub(crate) fn words_for(width: u32) -> usize {
    width.div_ceil(WORD_BITS) as usize
}

/// The low 64 bits of a word.
#[inline]
pub(crate) fn low_word(word: &Word) -> u64 {
    u128::from_le_bytes(*word) as u64
}

/// A number in each lane of 64 bits. The lanes' width is a power of two.
#[inline]
pub(crate) fn splat(number: u64, lane_bits: u32) -> u64 {
    const LOWEST_BITS: [u64; 7] =
        [u64::MAX, u64::MAX / 3, u64::MAX / 0xf, u64::MAX / 0xff, u64::MAX / 0xffff, u64::MAX / 0xffff_ffff, 1];
    number * LOWEST_BITS[lane_bits.trailing_zeros() as usize]
}

/// The low `width` bits set, for 1 to 128.
#[inline]
pub(crate) fn low_ones(width: u32) -> u128 {
    u128::MAX >> (WORD_BITS - width)
}

/// The low `width` bits as a signed number.
#[inline]
pub(crate) fn signed(value: u128, width: u32) -> i128 {
    let unused = WORD_BITS.saturating_sub(width);
    ((value << unused) as i128) >> unused
}

/// From 1 to 128 bits.
#[inline]
pub(crate) fn get(words: &[Word], at: u32, width: u32) -> u128 {
    let (index, offset) = ((at / WORD_BITS) as usize, at % WORD_BITS);
    let mut value = u128::from_le_bytes(words[index]) >> offset;
    if offset + width > WORD_BITS {
        value |= u128::from_le_bytes(words[index + 1]) << (WORD_BITS - offset);
    }
    value & low_ones(width)
}

/// From 1 to 128 bits.
#[inline]
pub(crate) fn set(words: &mut [Word], at: u32, width: u32, value: u128) {
    let (index, offset, mask) = ((at / WORD_BITS) as usize, at % WORD_BITS, low_ones(width));
    let mut merge = |index: usize, value: u128, mask: u128| {
        words[index] = (u128::from_le_bytes(words[index]) & !mask | value & mask).to_le_bytes();
    };
    merge(index, value << offset, mask << offset);
    if offset + width > WORD_BITS {
        merge(index + 1, value >> (WORD_BITS - offset), mask >> (WORD_BITS - offset));
    }
}

/// Reads lanes of at most 64 bits, from the lane `first` on.
#[inline]
pub(crate) fn unpack(words: &[Word], lane_bits: u32, first: u32, lanes: &mut [u64]) {
    fn whole_bytes<const SIZE: usize>(words: &[Word], first: u32, lanes: &mut [u64]) {
        for (lane, bytes) in lanes.iter_mut().zip(&words.as_flattened().as_chunks::<SIZE>().0[first as usize..]) {
            let mut number = [0; 8];
            number[..SIZE].copy_from_slice(bytes);
            *lane = u64::from_le_bytes(number);
        }
    }
    match lane_bits {
        8 => whole_bytes::<1>(words, first, lanes),
        16 => whole_bytes::<2>(words, first, lanes),
        32 => whole_bytes::<4>(words, first, lanes),
        64 => whole_bytes::<8>(words, first, lanes),
        _ => (first..).zip(lanes).for_each(|(at, lane)| *lane = get(words, at * lane_bits, lane_bits) as u64),
    }
}

/// Writes the low bits of each number as a lane of at most 64 bits, from the lane `first` on.
#[inline]
pub(crate) fn pack(words: &mut [Word], lane_bits: u32, first: u32, lanes: &[u64]) {
    fn whole_bytes<const SIZE: usize>(words: &mut [Word], first: u32, lanes: &[u64]) {
        for (lane, bytes) in lanes.iter().zip(&mut words.as_flattened_mut().as_chunks_mut::<SIZE>().0[first as usize..])
        {
            bytes.copy_from_slice(&lane.to_le_bytes()[..SIZE]);
        }
    }
    match lane_bits {
        8 => whole_bytes::<1>(words, first, lanes),
        16 => whole_bytes::<2>(words, first, lanes),
        32 => whole_bytes::<4>(words, first, lanes),
        64 => whole_bytes::<8>(words, first, lanes),
        1 => {
            let packed = lanes.iter().rev().fold(0, |packed, lane| packed << 1 | u128::from(lane & 1));
            set(words, first, lanes.len() as u32, packed);
        }
        _ => (first..).zip(lanes).for_each(|(at, &lane)| set(words, at * lane_bits, lane_bits, lane.into())),
    }
}

#[inline]
pub(crate) fn copy(words: &mut [Word], at: u32, source: &[Word], from: u32, width: u32) {
    chunks(width).for_each(|(offset, count)| set(words, at + offset, count, get(source, from + offset, count)));
}

/// Copies from a source of `period` bits that repeats without end.
#[inline]
pub(crate) fn copy_repeating(words: &mut [Word], at: u32, source: &[Word], period: u32, mut phase: u32, width: u32) {
    if phase == 0 && WORD_BITS.is_multiple_of(period) {
        let (mut pattern, mut filled) = (get(source, 0, period), period);
        while filled < WORD_BITS {
            (pattern, filled) = (pattern | pattern << filled, filled * 2);
        }
        return chunks(width).for_each(|(offset, count)| set(words, at + offset, count, pattern));
    }
    let mut done = 0;
    while done < width {
        let count = (period - phase).min(width - done);
        copy(words, at + done, source, phase, count);
        (done, phase) = (done + count, 0);
    }
}

/// A lane as a number, unless it needs more than 128 bits.
#[inline]
pub(crate) fn lane(words: &[Word], width: u32, index: u32) -> Option<u128> {
    let start = index * width;
    let fits =
        width <= WORD_BITS || chunks(width).skip(1).all(|(offset, count)| get(words, start + offset, count) == 0);
    fits.then(|| get(words, start, width.min(WORD_BITS)))
}

/// Whether `width` bits are their first `period` over and over.
#[inline]
pub(crate) fn repeats(words: &[Word], period: u32, width: u32) -> bool {
    chunks(width - period).all(|(offset, count)| get(words, offset, count) == get(words, period + offset, count))
}

/// Whether these bytes are their first `period` over and over.
#[inline]
pub(crate) fn bytes_repeat(bytes: &[u8], period: usize) -> bool {
    bytes.iter().zip(bytes.iter().skip(period)).all(|(earlier, later)| earlier == later)
}

/// The offset and width of each stretch of at most 128 bits.
#[inline]
pub(crate) fn chunks(width: u32) -> impl Iterator<Item = (u32, u32)> {
    (0..width.div_ceil(WORD_BITS)).map(move |index| (index * WORD_BITS, (width - index * WORD_BITS).min(WORD_BITS)))
}

/// The bits of a constant. Those of its words that lie past its width are zero.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Bits {
    width: u32,
    words: SmallVec<[Word; 2]>,
}

impl Bits {
    pub(crate) fn zero(width: u32) -> Self {
        Self { width, words: smallvec![[0; 16]; words_for(width)] }
    }

    /// The low `width` bits of these bytes, of which there must be just enough.
    pub(crate) fn from_bytes(bytes: &[u8], width: u32) -> Self {
        let mut bits = Self::zero(width);
        bits.words.as_flattened_mut()[..bytes.len()].copy_from_slice(bytes);
        if !width.is_multiple_of(8) {
            bits.set(width, 8 - width % 8, 0);
        }
        bits
    }

    /// Each lane from `lane`, cut or zero-extended to the lane's width.
    pub(crate) fn from_lanes(ty: Type, mut lane: impl FnMut(u32) -> u128) -> Self {
        let (mut bits, width) = (Self::zero(ty.bits()), ty.element_bits());
        for index in 0..ty.lanes() {
            bits.set(index * width, width.min(WORD_BITS), lane(index));
        }
        bits
    }

    /// Each lane from a description's number, or all from the only one, cut or sign-extended to the lane's width.
    pub(crate) fn from_numbers(ty: Type, numbers: &[i64]) -> Self {
        let number = |index: u32| numbers[index as usize % numbers.len()];
        let (mut bits, width) = (Self::from_lanes(ty, |index| i128::from(number(index)) as u128), ty.element_bits());
        for index in (0..ty.lanes()).filter(|&index| width > WORD_BITS && number(index) < 0) {
            bits.fill(index * width + WORD_BITS, width - WORD_BITS);
        }
        bits
    }

    /// `count` ones from bit `lowest` on, in every lane.
    pub(crate) fn ones(ty: Type, lowest: u32, count: u32) -> Self {
        let mut bits = Self::zero(ty.bits());
        for index in 0..ty.lanes() {
            bits.fill(index * ty.element_bits() + lowest, count);
        }
        bits
    }

    pub(crate) fn width(&self) -> u32 {
        self.width
    }

    pub(crate) fn words(&self) -> &[Word] {
        &self.words
    }

    pub(crate) fn words_mut(&mut self) -> &mut [Word] {
        &mut self.words
    }

    pub(crate) fn bytes(&self) -> &[u8] {
        &self.words.as_flattened()[..self.width.div_ceil(8) as usize]
    }

    pub(crate) fn is_zero(&self) -> bool {
        self.words.iter().all(|word| *word == [0; 16])
    }

    pub(crate) fn set(&mut self, at: u32, width: u32, value: u128) {
        set(&mut self.words, at, width, value);
    }

    pub(crate) fn fill(&mut self, at: u32, width: u32) {
        chunks(width).for_each(|(offset, count)| self.set(at + offset, count, u128::MAX));
    }

    pub(crate) fn clear(&mut self, at: u32, width: u32) {
        chunks(width).for_each(|(offset, count)| self.set(at + offset, count, 0));
    }

    /// One lane as a number, unless it needs more than 128 bits.
    pub(crate) fn lane(&self, ty: Type, index: u32) -> Option<u128> {
        lane(&self.words, ty.element_bits(), index)
    }
}
