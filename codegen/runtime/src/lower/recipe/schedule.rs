//! Puts a fragment's steps in an order in which no flag is overwritten before it is read.

use alloc::vec;
use alloc::vec::Vec;

use crate::isa::tables::{LoweringTables, MAX_OUTPUTS};
use crate::lower::ir::step::{Fragment, NodeId, Step, Use};

/// How often one instruction's flags may be set again before the attempt is given up.
const MAX_REPEATS: usize = 64;

/// The steps in order, or `None` if some instruction cannot have all of its flags at once.
///
/// An instruction appears again where its flag was lost on the way to a reader. Inputs and further results do not
/// appear.
pub(crate) fn schedule(tables: &LoweringTables<'_>, fragment: &Fragment) -> Option<Vec<NodeId>> {
    let mut scheduler = Scheduler {
        tables,
        fragment,
        order: Vec::new(),
        done: vec![false; fragment.nodes.len()],
        flags: [None; MAX_OUTPUTS],
    };
    for root in roots(fragment).into_iter().chain(fragment.outputs.iter().copied()) {
        scheduler.place_with_sources(root)?;
    }
    Some(scheduler.order)
}

/// Instructions and calls keep their order. A lane is inserted as soon as it is computed, and constants and other
/// moves wait for their first use, so that an unrolled vector needs few registers.
fn roots(fragment: &Fragment) -> Vec<NodeId> {
    let mut ready_after: Vec<Option<NodeId>> = Vec::with_capacity(fragment.nodes.len());
    let mut roots = Vec::new();
    for (id, node) in (0..).zip(&fragment.nodes) {
        let mut after = None;
        node.step.for_each_source(|source| after = after.max(ready_after[source as usize]));
        match node.step {
            Step::Instruction { .. } | Step::Call { .. } => {
                after = Some(id);
                roots.push(id);
            }
            Step::Move(bits) if bits.into.is_some() && ready_after[bits.from as usize].is_some() => roots.push(id),
            _ => {}
        }
        ready_after.push(after);
    }
    roots.sort_by_key(|&id| ready_after[id as usize]);
    roots
}

struct Scheduler<'a> {
    tables: &'a LoweringTables<'a>,
    fragment: &'a Fragment,
    order: Vec<NodeId>,
    done: Vec<bool>,
    /// The instruction whose value each flag now has.
    flags: [Option<NodeId>; MAX_OUTPUTS],
}

impl Scheduler<'_> {
    fn place_with_sources(&mut self, root: NodeId) -> Option<()> {
        let mut pending = vec![root];
        while let Some(&id) = pending.last() {
            let before = pending.len();
            if !self.done[id as usize] {
                let step = &self.fragment.nodes[id as usize].step;
                step.for_each_source(|source| pending.extend((!self.done[source as usize]).then_some(source)));
                pending[before..].reverse();
            }
            if pending.len() == before {
                pending.pop();
                if !core::mem::replace(&mut self.done[id as usize], true) {
                    self.place(id)?;
                }
            }
        }
        Some(())
    }

    fn place(&mut self, id: NodeId) -> Option<()> {
        match self.fragment.nodes[id as usize].step {
            Step::Input(_) | Step::Further(..) => {}
            Step::Constant(_) | Step::Padding | Step::Move(_) => self.order.push(id),
            Step::Call { .. } => {
                self.flags.fill(None);
                self.order.push(id);
            }
            Step::Instruction { .. } => self.place_instruction(id, &mut { MAX_REPEATS })?,
        }
        Some(())
    }

    fn place_instruction(&mut self, id: NodeId, repeats_left: &mut usize) -> Option<()> {
        let Step::Instruction { inst, operands, .. } = &self.fragment.nodes[id as usize].step else { return None };
        while let Some(setter) = operands.iter().find_map(|operand| self.lost_setter(operand)) {
            *repeats_left = repeats_left.checked_sub(1)?;
            self.place_instruction(setter, repeats_left)?;
        }
        let row = &self.tables.instructions[usize::from(inst.0)];
        for (flag, holder) in self.flags.iter_mut().enumerate().take(self.tables.outputs.len()) {
            if (row.sets | row.clobbers) >> flag & 1 != 0 {
                *holder = (row.sets >> flag & 1 != 0).then_some(id);
            }
        }
        self.order.push(id);
        Some(())
    }

    fn lost_setter(&self, operand: &Use) -> Option<NodeId> {
        let Use::Flag(setter, flag) = *operand else { return None };
        (self.flags[usize::from(flag)] != Some(setter)).then_some(setter)
    }
}
