//! The order of a function's blocks, which of them dominate which, and which are in loops.

use smallvec::SmallVec;

use crate::function::{Function, Kind};

/// Blocks are known by their positions in the order, in which each comes after those that dominate it.
#[derive(Default)]
pub(crate) struct Flow {
    /// The number of each block that can be reached.
    pub order: Vec<u32>,
    /// The position of each block, by its number.
    pub positions: Vec<Option<u32>>,
    /// The nearest other block that dominates each.
    dominators: Vec<u32>,
    /// Where each block lies in a walk of the tree of dominators, and how many blocks it dominates.
    subtrees: Vec<(u32, u32)>,
    /// For a block in a loop, one that dominates it and comes before the outermost such loop.
    pub before_loop: Vec<Option<u32>>,
}

/// The numbers of the blocks that a block may go to.
pub(crate) fn successors(function: &Function, block: u32) -> &[u32] {
    match &function.statements[function.blocks[block as usize].statements.end as usize - 1].kind {
        Kind::Jump(to) => std::slice::from_ref(to),
        Kind::Branch(both, _) => both,
        _ => &[],
    }
}

impl Flow {
    /// Takes in a function whose every block has ended.
    pub(crate) fn analyse(&mut self, function: &Function) {
        self.find_order(function);
        let edges = (0..)
            .zip(&self.order)
            .flat_map(|(from, &block)| successors(function, block).iter().map(move |&to| (from, to)));
        let edges: Vec<(u32, u32)> =
            edges.filter_map(|(from, to)| Some((from, self.positions[to as usize]?))).collect();
        self.find_dominators(&edges);
        self.find_loops(&edges);
    }

    /// Whether every way to the second position goes through the first.
    pub(crate) fn dominates(&self, first: u32, second: u32) -> bool {
        let (start, count) = self.subtrees[first as usize];
        (start..start + count).contains(&self.subtrees[second as usize].0)
    }

    /// The reverse of the order in which a search leaves blocks. Where it is free, a block that returns comes last, so
    /// that it does not lie within a loop. The others keep the order of their steps.
    fn find_order(&mut self, function: &Function) {
        self.order.clear();
        self.positions.clear();
        self.positions.resize(function.blocks.len(), None);
        let mut path = SmallVec::<[u32; 16]>::from_slice(&[0]);
        self.positions[0] = Some(0);
        while let Some(&block) = path.last() {
            let unseen = successors(function, block).iter().filter(|&&next| self.positions[next as usize].is_none());
            let lateness = |&&next: &&u32| {
                (successors(function, next).is_empty(), function.blocks[next as usize].statements.start)
            };
            match unseen.max_by_key(lateness) {
                Some(&next) => {
                    self.positions[next as usize] = Some(0);
                    path.push(next);
                }
                None => self.order.extend(path.pop()),
            }
        }
        self.order.reverse();
        (0..).zip(&self.order).for_each(|(position, &block)| self.positions[block as usize] = Some(position));
    }

    /// The algorithm of Cooper, Harvey and Kennedy. The edges are in the order of their sources.
    fn find_dominators(&mut self, edges: &[(u32, u32)]) {
        const UNKNOWN: u32 = u32::MAX;
        let (count, dominators) = (self.order.len(), &mut self.dominators);
        dominators.clear();
        dominators.resize(count, UNKNOWN);
        dominators[0] = 0;
        // From the latest source back, each walk up the tree is short.
        let mut edges = edges.to_vec();
        edges.sort_unstable_by_key(|&(from, to)| (to, from >= to, std::cmp::Reverse(from)));
        let mut has_changed = true;
        while std::mem::take(&mut has_changed) {
            for ways_in in edges.chunk_by(|a, b| a.1 == b.1) {
                let meet = |mut a: u32, mut b: u32| {
                    while a != b {
                        (a, b) = (a.min(b), dominators[a.max(b) as usize]);
                    }
                    a
                };
                let sources = ways_in.iter().map(|edge| edge.0).filter(|&from| dominators[from as usize] != UNKNOWN);
                let found = sources.reduce(meet).expect("a block follows one that goes to it");
                has_changed |= std::mem::replace(&mut dominators[ways_in[0].1 as usize], found) != found;
            }
        }

        self.subtrees.clear();
        self.subtrees.resize(count, (0, 1));
        (1..count).rev().for_each(|block| self.subtrees[dominators[block] as usize].1 += self.subtrees[block].1);
        let mut taken = SmallVec::<[u32; 16]>::from_elem(1, count);
        for (block, &parent) in dominators.iter().enumerate().skip(1) {
            let parent = parent as usize;
            self.subtrees[block].0 = self.subtrees[parent].0 + taken[parent];
            taken[parent] += self.subtrees[block].1;
        }
    }

    /// A loop is taken to be all the blocks from where an edge goes back to, up to where it comes from.
    fn find_loops(&mut self, edges: &[(u32, u32)]) {
        let mut ends = SmallVec::<[Option<u32>; 16]>::from_elem(None, self.order.len());
        edges.iter().filter(|(from, to)| to <= from).for_each(|&(from, to)| ends[to as usize] = Some(from));
        self.before_loop.clear();
        let mut outermost: Option<(u32, u32)> = None;
        for (block, end) in (0..).zip(ends) {
            outermost = match (outermost.filter(|&(_, last)| block <= last), end) {
                (Some((first, last)), end) => Some((first, last.max(end.unwrap_or(0)))),
                (None, end) => end.map(|end| (block, end)),
            };
            let dominator = self.dominators[block as usize];
            let before =
                |(first, _)| if dominator < first { Some(dominator) } else { self.before_loop[dominator as usize] };
            self.before_loop.push(outermost.and_then(before));
        }
    }
}
