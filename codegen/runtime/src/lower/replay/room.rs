//! Working space on the stack, for all but the longest programs.

use alloc::vec;

/// Calls `work` with at least `count` items. Filling a large array would take longer than a short program does.
#[inline]
pub(super) fn with_room<T: Copy, R, const USUAL: usize>(count: usize, fill: T, work: impl FnOnce(&mut [T]) -> R) -> R {
    if count <= USUAL { work(&mut [fill; USUAL]) } else { with_more_room(count, fill, work) }
}

#[inline(never)]
fn with_more_room<T: Copy, R>(count: usize, fill: T, work: impl FnOnce(&mut [T]) -> R) -> R {
    let (mut medium, mut large, mut heap);
    work(match count {
        ..=64 => {
            medium = [fill; 64];
            &mut medium
        }
        65..=512 => {
            large = [fill; 512];
            &mut large
        }
        _ => {
            heap = vec![fill; count];
            &mut heap
        }
    })
}
