//! Machine steps as a graph, in which equal steps are one node and needless moves are never made.

use alloc::vec;
use alloc::vec::Vec;

use smallvec::SmallVec;

use crate::lower::api::builder::Move;
use crate::lower::ir::constant::Constant;
use crate::lower::ir::interner::Interner;
use crate::lower::ir::step::{Fragment, Node, NodeId, Reg, Step};
use crate::lower::ir::value::Parts;

/// Room for this many spares most graphs any growth.
const USUAL_NODES: usize = 14;

#[derive(Default)]
pub(super) struct Graph(Interner<Node>);

impl Graph {
    pub(super) fn len(&self) -> usize {
        self.0.items().len()
    }

    pub(super) fn nodes(&self) -> &[Node] {
        self.0.items()
    }

    pub(super) fn add(&mut self, register: Option<Reg>, step: Step) -> NodeId {
        if self.0.items().is_empty() {
            self.0 = Interner::with_capacity(USUAL_NODES);
        }
        self.0.intern(Node { register, step })
    }

    pub(super) fn reads_flags(&self) -> bool {
        self.0.items().iter().any(|node| node.step.reads_flag())
    }

    fn node(&self, id: NodeId) -> &Node {
        &self.0.items()[id as usize]
    }

    pub(super) fn register(&self, id: NodeId) -> Reg {
        self.node(id).register.expect("only a node that writes a register is read as one")
    }

    pub(super) fn constant_of(&self, id: NodeId) -> Option<&Constant> {
        if let Step::Constant(constant) = &self.node(id).step { Some(constant) } else { None }
    }

    pub(super) fn constant(&mut self, register: Reg, constant: Constant) -> NodeId {
        self.add(Some(register), Step::Constant(constant))
    }

    /// The register at this position among those that an instruction or a call writes.
    pub(super) fn result_of(&mut self, id: NodeId, position: u32, register: Reg) -> NodeId {
        position.checked_sub(1).map_or(id, |further| self.add(Some(register), Step::Further(id, further)))
    }

    /// A register that is like no other, in place of steps that nobody will read.
    pub(super) fn unknown(&mut self, register: Reg) -> NodeId {
        self.add(Some(register), Step::Input(u32::MAX - self.len() as u32))
    }

    /// Whether the node can be read as this register with no step in between.
    pub(super) fn can_stand_for(&self, id: NodeId, register: Reg) -> bool {
        let own = self.register(id);
        own.class == register.class && own.ty.bits() == register.ty.bits()
    }

    pub(super) fn move_bits(&mut self, register: Reg, mut bits: Move<NodeId>) -> NodeId {
        loop {
            let in_place = bits.into.map_or(self.can_stand_for(bits.from, register), |into| into == bits.from);
            if in_place && bits.from_bit == bits.to_bit {
                return bits.from;
            }
            match self.earlier_source(bits.from, bits.from_bit, bits.width) {
                Some(earlier) => (bits.from, bits.from_bit) = earlier,
                None => break,
            }
        }
        if self.node(bits.from).step == Step::Padding {
            return bits.into.unwrap_or_else(|| self.add(Some(register), Step::Padding));
        }
        let zero = || Some(Constant::zero(register.ty.bits()));
        if let Some(from) = self.constant_of(bits.from)
            && let Some(mut folded) = bits.into.map_or_else(zero, |into| self.constant_of(into).cloned())
        {
            folded.copy(bits.to_bit, from, bits.from_bit, bits.width);
            return self.constant(register, folded);
        }
        self.add(Some(register), Step::Move(bits))
    }

    /// Where a move got these bits of its result, if they all came from one place.
    fn earlier_source(&self, id: NodeId, lowest: u32, width: u32) -> Option<(NodeId, u32)> {
        let Step::Move(earlier) = self.node(id).step else { return None };
        let (end, moved_end) = (lowest + width, earlier.to_bit + earlier.width);
        if earlier.to_bit <= lowest && end <= moved_end {
            Some((earlier.from, earlier.from_bit + lowest - earlier.to_bit))
        } else if end <= earlier.to_bit || moved_end <= lowest {
            Some((earlier.into?, lowest))
        } else {
            None
        }
    }

    /// Adds a fragment's steps on these inputs, and gives its outputs.
    pub(super) fn inline(&mut self, fragment: &Fragment, inputs: &[NodeId]) -> Parts {
        let mut new = SmallVec::<[NodeId; 32]>::with_capacity(fragment.nodes.len());
        for Node { register, step } in &fragment.nodes {
            let mut step = step.clone();
            step.renumber(&new);
            new.push(match (step, *register) {
                (Step::Input(position), _) => inputs[position as usize],
                (Step::Move(bits), Some(register)) => self.move_bits(register, bits),
                (step, register) => self.add(register, step),
            });
        }
        fragment.outputs.iter().map(|&output| new[output as usize]).collect()
    }

    pub(super) fn finish(self, outputs: &[NodeId]) -> Fragment {
        let all = self.0.into_items();
        let mut needed = vec![false; all.len()];
        outputs.iter().for_each(|&output| needed[output as usize] = true);
        for (id, node) in all.iter().enumerate().rev() {
            if needed[id] {
                node.step.for_each_source(|source| needed[source as usize] = true);
            }
        }
        let (mut nodes, mut new) = (Vec::new(), Vec::with_capacity(all.len()));
        for (mut node, needed) in all.into_iter().zip(needed) {
            new.push(nodes.len() as NodeId);
            if needed {
                node.step.renumber(&new);
                nodes.push(node);
            }
        }
        Fragment { nodes, outputs: outputs.iter().map(|&output| new[output as usize]).collect() }
    }
}
