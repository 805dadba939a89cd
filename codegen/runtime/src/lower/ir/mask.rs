//! A shuffle's mask with a byte for each lane, which matchers compare eight lanes at a time.

use super::bits::{self, Word};
use super::format::Block;

pub(crate) const MAX_LANES: usize = 64;
/// Masks of this many lanes are few enough to number.
pub(crate) const FEW_LANES: usize = 4;
/// Set in a lane that comes from the second source.
pub(crate) const SECOND: u8 = 0x40;
/// A lane that may hold anything.
pub(crate) const POISON: u8 = 0x80;

const EACH_BYTE: u64 = u64::MAX / 0xff;

/// Picks `count` lanes from two sources of `count` lanes. Bytes past those are [`POISON`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Mask {
    bytes: [u8; MAX_LANES],
    count: usize,
}

impl Mask {
    /// How many masks have a [`number`](Self::number).
    pub(crate) const NUMBERS: usize = (2 * FEW_LANES).pow(FEW_LANES as u32);

    #[inline]
    pub(crate) fn from_fn(count: usize, mut lane: impl FnMut(usize) -> u8) -> Self {
        let mut bytes = [POISON; MAX_LANES];
        bytes[..count].iter_mut().enumerate().for_each(|(at, byte)| *byte = lane(at));
        Self { bytes, count }
    }

    /// A caller's mask, unless it names a lane that its sources lack.
    #[inline]
    pub(crate) fn new(lanes: &[Option<u32>]) -> Option<Self> {
        let (count, mut is_valid) = (lanes.len() as u32, true);
        let mask = Self::from_fn(lanes.len(), |at| {
            let Some(lane) = lanes[at] else { return POISON };
            is_valid &= lane < 2 * count;
            (lane as u8).wrapping_add(if lane < count { 0 } else { SECOND - count as u8 })
        });
        is_valid.then_some(mask)
    }

    /// Its place among the masks of four lanes, none of which is poison. Each lane is one octal digit.
    #[inline]
    pub(crate) fn number(&self) -> Option<usize> {
        let lanes: &[u8; FEW_LANES] = self.lanes().try_into().ok()?;
        let digit = |lane: u8| usize::from(lane & !SECOND) + usize::from(lane / SECOND) * FEW_LANES;
        (!lanes.contains(&POISON)).then(|| lanes.iter().rfold(0, |number, &lane| number << 3 | digit(lane)))
    }

    /// The mask with this [`number`](Self::number).
    pub(crate) fn of_number(number: usize) -> Self {
        let lane = |digit: usize| (digit % FEW_LANES) as u8 | ((digit / FEW_LANES) as u8 * SECOND);
        Self::from_fn(FEW_LANES, |at| lane(number >> (3 * at) & 7))
    }

    #[inline]
    pub(crate) fn lanes(&self) -> &[u8] {
        &self.bytes[..self.count]
    }

    #[inline]
    pub(crate) fn set(&mut self, at: usize, lane: u8) {
        self.bytes[at] = lane;
    }

    /// Its lanes, and poison up to a multiple of eight.
    #[inline]
    pub(crate) fn blocks(&self) -> &[Block] {
        &self.bytes.as_chunks().0[..self.count.div_ceil(size_of::<Block>())]
    }

    /// Changes eight lanes at a time. `change` also gets a word with all ones in each of them that is not poison.
    #[inline]
    fn map_blocks(&self, change: impl Fn(usize, u64, u64) -> u64) -> Self {
        let mut changed = *self;
        for (at, (new, old)) in changed.bytes.as_chunks_mut().0.iter_mut().zip(self.blocks()).enumerate() {
            let lanes = u64::from_le_bytes(*old);
            *new = change(at, lanes, defined(lanes)).to_le_bytes();
        }
        changed
    }

    /// Whether it reads the first source, and whether it reads the second.
    #[inline]
    pub(crate) fn reads(&self) -> [bool; 2] {
        let words = || self.blocks().iter().map(|block| u64::from_le_bytes(*block));
        let any = |flip: u64| words().any(|lanes| (lanes ^ flip) & defined(lanes) & each(SECOND) != 0);
        [any(u64::MAX), any(0)]
    }

    /// The same lanes, where both sources are one.
    #[inline]
    pub(crate) fn of_one_source(&self) -> Self {
        self.map_blocks(|_, lanes, _| lanes & !each(SECOND))
    }

    /// Only the lanes that come from this source, as a mask of one source.
    #[inline]
    pub(crate) fn part_from(&self, side: usize) -> Self {
        self.map_blocks(|_, lanes, defined| {
            let from_second = (lanes >> 6 & EACH_BYTE) * 0xff;
            let kept = defined & if side == 0 { !from_second } else { from_second };
            lanes & !each(SECOND) & kept | each(POISON) & !kept
        })
    }

    /// The mask that takes each lane from the same source, and from its own place there.
    #[inline]
    pub(crate) fn blend(&self) -> Self {
        self.map_blocks(|at, lanes, defined| lanes & each(SECOND | POISON) | places(at) & defined)
    }

    /// Whether no lane changes its place.
    #[inline]
    pub(crate) fn is_blend(&self) -> bool {
        self.blocks().iter().enumerate().all(|(at, block)| {
            let lanes = u64::from_le_bytes(*block);
            (lanes ^ places(at)) & defined(lanes) & !each(SECOND) == 0
        })
    }

    /// Whether the mask in these blocks gives every lane that this one defines, perhaps with its sources swapped.
    #[inline]
    pub(crate) fn is_given_by(&self, given: &[Block], swapped: bool) -> bool {
        let flip = if swapped { each(SECOND) } else { 0 };
        self.blocks().iter().zip(given).all(|(wanted, given)| {
            let wanted = u64::from_le_bytes(*wanted);
            (wanted ^ u64::from_le_bytes(*given) ^ flip) & defined(wanted) == 0
        })
    }

    /// The same movement of bits in this many lanes, if whole lanes of that width move.
    #[inline]
    pub(crate) fn recast(&self, count: usize) -> Option<Self> {
        if count == self.count {
            return Some(*self);
        }
        let (more, fewer) = (count.max(self.count), count.min(self.count));
        let shift = more.trailing_zeros().saturating_sub(fewer.trailing_zeros());
        if more != fewer << shift {
            return None;
        }
        let within = (1u8 << shift) - 1;
        if count > self.count {
            return Some(Self::from_fn(count, |at| match self.bytes[at >> shift] {
                POISON => POISON,
                lane => lane & SECOND | (lane & !SECOND) << shift | at as u8 & within,
            }));
        }
        let mut wide = Self { bytes: [POISON; MAX_LANES], count };
        for (at, &lane) in self.lanes().iter().enumerate().filter(|(_, lane)| **lane != POISON) {
            let (whole, known) = (lane & SECOND | (lane & !SECOND) >> shift, &mut wide.bytes[at >> shift]);
            if (lane ^ at as u8) & within != 0 || (*known != POISON && *known != whole) {
                return None;
            }
            *known = whole;
        }
        Some(wide)
    }
}

#[inline]
const fn each(byte: u8) -> u64 {
    EACH_BYTE * byte as u64
}

/// All ones in each lane that is not poison.
#[inline]
fn defined(lanes: u64) -> u64 {
    (!lanes >> 7 & EACH_BYTE) * 0xff
}

/// The position of each lane of a block.
#[inline]
fn places(block: usize) -> u64 {
    0x0706_0504_0302_0100 + EACH_BYTE * 8 * block as u64
}

/// How a sequence that can do any mask is given the mask, as one constant or two.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Form {
    /// Each lane's position among those of both sources.
    Indices,
    /// Each lane's position in the only source.
    Swizzle,
    /// A constant for each source, with all ones in the lanes that come from the other.
    TwoSwizzles,
    /// For a blend, 1 in each lane of the first source.
    Choices,
}

impl Form {
    /// In the order of their discriminants.
    pub(crate) const ALL: [Self; 4] = [Self::Indices, Self::Swizzle, Self::TwoSwizzles, Self::Choices];

    pub(crate) fn constant_count(self) -> usize {
        if self == Self::TwoSwizzles { 2 } else { 1 }
    }

    /// Writes the constants over zeros, each from the start of a word.
    #[inline]
    pub(crate) fn write(self, mask: &Mask, lane_bits: u32, words: &mut [Word]) {
        let count = mask.count as u8;
        let from_side =
            |side: u8| move |_, lane: u8| if lane & (SECOND | POISON) == side { (lane & !side) as i8 } else { -1 };
        match self {
            Self::Indices => write_lanes(mask, lane_bits, words, |at, lane| match lane {
                POISON => at as i8,
                _ if lane & SECOND == 0 => lane as i8,
                _ => (lane - SECOND + count) as i8,
            }),
            Self::Swizzle => write_lanes(mask, lane_bits, words, from_side(0)),
            Self::TwoSwizzles => {
                let (first, second) = words.split_at_mut(bits::words_for(lane_bits * u32::from(count)));
                write_lanes(mask, lane_bits, first, from_side(0));
                write_lanes(mask, lane_bits, second, from_side(SECOND));
            }
            Self::Choices => write_lanes(mask, lane_bits, words, |at, lane| i8::from(lane == at)),
        }
    }
}

#[inline]
fn write_lanes(mask: &Mask, lane_bits: u32, words: &mut [Word], number: impl Fn(u8, u8) -> i8) {
    let numbers = mask.lanes().iter().enumerate().map(|(at, &lane)| number(at as u8, lane));
    let bytes = words.as_flattened_mut();
    match lane_bits {
        8 => bytes.iter_mut().zip(numbers).for_each(|(byte, number)| *byte = number as u8),
        32 => (bytes.as_chunks_mut().0.iter_mut().zip(numbers))
            .for_each(|(lane, number)| *lane = i32::from(number).to_le_bytes()),
        _ => (0..).zip(numbers).for_each(|(at, number)| {
            bits::set(words, at * lane_bits, lane_bits.min(u128::BITS), i128::from(number) as u128);
        }),
    }
}
