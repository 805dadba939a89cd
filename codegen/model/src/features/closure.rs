//! Closures under implication, in both directions.

use tdgen_runtime::features::set;

use super::Feature;

/// Fills in what each feature implies and is implied by. Fails with a feature that lies on a cycle.
pub(super) fn close(features: &mut [Feature], words: usize) -> Result<(), usize> {
    for (bit, feature) in features.iter_mut().enumerate() {
        feature.implied = vec![0; words];
        set::insert(&mut feature.implied, bit);
        feature.impliers = feature.implied.clone();
    }
    let edges = edges_from_the_top(features)?;
    for &(from, to) in &edges {
        let [from, to] = features.get_disjoint_mut([from, to]).expect("no feature implies itself");
        add(&mut to.impliers, &from.impliers);
    }
    for &(from, to) in edges.iter().rev() {
        let [from, to] = features.get_disjoint_mut([from, to]).expect("no feature implies itself");
        add(&mut from.implied, &to.implied);
    }
    Ok(())
}

pub(super) fn add(set: &mut [u64], other: &[u64]) {
    for (word, more) in set.iter_mut().zip(other) {
        *word |= more;
    }
}

/// Every implication, each after all those that lead to its source.
fn edges_from_the_top(features: &[Feature]) -> Result<Vec<(usize, usize)>, usize> {
    let implied_by = |bit: usize| features[bit].implies.iter().map(|&to| usize::from(to));
    let mut waiting = vec![0u32; features.len()];
    (0..features.len()).flat_map(implied_by).for_each(|to| waiting[to] += 1);

    let mut ready: Vec<_> = (0..features.len()).filter(|&bit| waiting[bit] == 0).collect();
    let mut edges = Vec::new();
    while let Some(from) = ready.pop() {
        for to in implied_by(from) {
            edges.push((from, to));
            waiting[to] -= 1;
            if waiting[to] == 0 {
                ready.push(to);
            }
        }
    }

    // What still waits lies on or below a cycle, so walking up from it for long enough ends on one.
    let mut above = vec![0; features.len()];
    let stuck = || (0..features.len()).filter(|&bit| waiting[bit] > 0);
    stuck().for_each(|from| implied_by(from).for_each(|to| above[to] = from));
    stuck().next().map_or(Ok(edges), |start| Err(stuck().fold(start, |at, _| above[at])))
}
