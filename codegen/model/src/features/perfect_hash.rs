//! Building the perfect hash that the runtime finds names by.

use std::cmp::Reverse;

use bumpalo::Bump;
use tdgen_runtime::features::{NameTable, Strings};

/// The table of these names, which must be distinct and fewer than 32,768.
pub(super) fn name_table<'a>(names: &[&str], arena: &'a Bump) -> NameTable<'a> {
    let mut text = String::new();
    let mut starts = vec![0];
    for name in names {
        text.push_str(name);
        starts.push(text.len() as u32);
    }
    text.push_str(&" ".repeat(NameTable::PADDING));

    // About every other seed works. A fixed sequence keeps the output the same on every run.
    let (seed, (displacements, slots)) = (1..1000u64)
        .map(|attempt| attempt.wrapping_mul(0xa076_1d64_78bd_642f))
        .find_map(|seed| Some((seed, place(names, seed)?)))
        .expect("distinct names have a perfect hash");
    NameTable {
        names: Strings { text: arena.alloc_str(&text), starts: arena.alloc_slice_copy(&starts) },
        seed,
        displacements: arena.alloc_slice_copy(&displacements),
        slots: arena.alloc_slice_copy(&slots),
    }
}

/// Gives each bucket, fullest first, the least displacement that puts its names in free slots.
fn place(names: &[&str], seed: u64) -> Option<(Vec<u16>, Vec<u16>)> {
    let slot_count = (names.len() + names.len() / 4).next_power_of_two();
    let bucket_count = slot_count.div_ceil(4);
    let mut buckets = vec![Vec::new(); bucket_count];
    for (name, index) in names.iter().zip(0u16..) {
        let hash = NameTable::hash(name, seed);
        buckets[NameTable::bucket(hash, bucket_count)].push((hash, index));
    }
    let mut buckets: Vec<_> = buckets.into_iter().enumerate().collect();
    buckets.sort_by_key(|(_, members)| Reverse(members.len()));

    let slot = |hash, displacement| NameTable::slot(hash, displacement, slot_count);
    let mut displacements = vec![0; bucket_count];
    let mut slots = vec![None; slot_count];
    for (bucket, members) in buckets {
        let fits = |displacement| members.iter().all(|&(hash, _)| slots[slot(hash, displacement)].is_none());
        let displacement = (0..=u16::MAX).take(slot_count).find(|&displacement| fits(displacement))?;
        displacements[bucket] = displacement;
        for (hash, index) in members {
            if slots[slot(hash, displacement)].replace(index).is_some() {
                return None;
            }
        }
    }
    Some((displacements, slots.into_iter().map(Option::unwrap_or_default).collect()))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn finds_exactly_the_names_given() {
        for count in [0, 1, 2, 7, 64, 409, 3000] {
            let owned: Vec<_> = (0..count).map(|index| format!("{}{index}", "x".repeat(index % 80))).collect();
            let names: Vec<_> = owned.iter().map(String::as_str).collect();
            let arena = Bump::new();
            let table = name_table(&names, &arena);
            for (index, name) in names.iter().enumerate() {
                assert_eq!(table.find(name), Some(index));
            }
            for name in names.iter().take(100) {
                assert_eq!(table.find(&format!("{name}\0")), None);
            }
            assert_eq!(table.find(""), None);
        }
    }
}
