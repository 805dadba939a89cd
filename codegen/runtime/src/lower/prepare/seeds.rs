//! The constants and masks on which templates are sought. They are the same on every host.

use alloc::vec;
use alloc::vec::Vec;

use crate::Type;
use crate::lower::ir::bits::{self, Bits};
use crate::lower::ir::mask::{Mask, POISON, SECOND};

/// SplitMix64's output for this position.
fn scrambled(position: u64) -> u64 {
    let mut bits = (position + 1).wrapping_mul(0x9e37_79b9_7f4a_7c15);
    bits = (bits ^ bits >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    bits = (bits ^ bits >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
    bits ^ bits >> 31
}

/// A number that no rule is likely to ask for.
pub(super) fn unremarkable_number() -> u64 {
    scrambled(0)
}

/// Numbers of this width for a search that computes with its constant: all of a byte's, or else those near which such
/// computations change their course.
pub(super) fn numbers(width: u32) -> Vec<u64> {
    if width <= 8 {
        return (0..1 << width).collect();
    }
    let small = (0..=2 * u64::from(width) + 1).flat_map(|number| [number, number.wrapping_neg()]);
    let near_powers = (0..width).flat_map(|power| [(1 << power) - 1, 1 << power, (1 << power) + 1, u64::MAX << power]);
    let mut numbers: Vec<u64> = small.chain(near_powers).chain((0..16).map(scrambled)).collect();
    numbers.iter_mut().for_each(|number| *number &= bits::low_ones(width) as u64);
    numbers.sort_unstable();
    numbers.dedup();
    numbers
}

/// The numbers that sequences of this width are likeliest to have among their own constants.
pub(super) fn common_numbers(width: u32) -> [i64; 5] {
    let sign = 1i64 << (width - 1);
    [0, -1, sign, sign.wrapping_sub(1), i64::from(width) - 1]
}

/// The two usual kinds of constant whose lanes differ: any bits, and shift counts.
pub(super) fn vectors(ty: Type) -> [Bits; 2] {
    let (most, width) = (bits::low_ones(ty.element_bits().min(64)), u128::from(ty.element_bits()));
    // From 2 on, no lane makes an operation an identity.
    let below = |end: u128, number: u128| 2 + number % end.saturating_sub(2).max(1);
    [
        Bits::from_lanes(ty, |lane| below(most, scrambled(lane.into()).into())),
        Bits::from_lanes(ty, |lane| below(width, lane.into())),
    ]
}

/// Masks in which each source's lanes go anywhere, or stay in a half or a quarter, or all change places with another.
pub(super) fn masks(count: usize, has_two_sources: bool) -> Vec<Mask> {
    // How many lanes a block has, and how far each lane's source block is from its own.
    let mut styles = vec![(count, 0)];
    for block in [count / 2, count / 4].into_iter().filter(|&block| block >= 2 && count.is_power_of_two()) {
        styles.extend((0..count).step_by(block).map(|distance| (block, distance)));
    }
    let from = |(block, distance): (usize, usize), at: usize| {
        (((at - at % block) ^ distance) + (at * 5 + block / 2 + at / 2 + at / block) % block) as u8
    };
    let mut masks = Vec::new();
    for &first in &styles {
        if !has_two_sources {
            masks.push(Mask::from_fn(count, |at| from(first, at)));
            masks.push(Mask::from_fn(count, |at| if at % 3 == 1 { POISON } else { from(first, at) }));
            continue;
        }
        for &second in &styles {
            let is_second = |at: usize| at.count_ones() % 2 == 1;
            masks.push(Mask::from_fn(
                count,
                |at| if is_second(at) { SECOND | from(second, at) } else { from(first, at) },
            ));
        }
    }
    masks
}
