//! Finds what the machine is set up for where each block starts, so that nothing is set while it holds.

use regalloc2::{Block, Edit, Function, Inst, InstOrEdit};
use tdgen_runtime::isa::states::number_as_vectors;
use tdgen_runtime::lower::Machine;
use tdgen_runtime::{InstId, MachineState, Operand, Type};

use super::moves::MoveInstruction;
use crate::error::Result;
use crate::program::{Program, StepKind};
use crate::target::Target;

/// An instruction that the machine must be set up for, with the vectors that it works on.
pub(super) type Need = (InstId, Option<Type>);

#[derive(Clone, Copy)]
enum Event {
    Need(Need),
    Call,
}

/// It is empty for a function that needs no state.
#[derive(Default)]
pub(super) struct States {
    at_starts: Vec<MachineState>,
    /// What each block sets up as it ends, for the loop that follows it.
    ahead: Vec<Option<Need>>,
}

impl States {
    pub(super) fn new(target: &mut Target<'_>, program: &Program, allocation: &regalloc2::Output) -> Result<Self> {
        if !program.needs_state {
            return Ok(Self::default());
        }
        let (machine, blocks) = (target.isa.lowerer.machine, 0..program.blocks.len());
        let events = blocks.clone().map(|block| events(target, program, allocation, Block::new(block)));
        let events: Vec<_> = events.collect::<Result<_>>()?;

        // Each loop is first taken to keep what it starts with. Where it does not, setting that ahead is of no use.
        let loops: Vec<_> =
            blocks.filter_map(|block| Some((block, first_need_of_loop(program, &events, block)?))).collect();
        let hopeful = Self::solve(machine, program, &events, &loops);
        let is_kept = |&(block, need): &(usize, Need)| {
            after(machine, hopeful.at_starts[block], Event::Need(need)) == hopeful.at_starts[block]
        };
        Ok(Self::solve(machine, program, &events, &loops.into_iter().filter(is_kept).collect::<Vec<_>>()))
    }

    pub(super) fn at_start(&self, block: u32) -> MachineState {
        self.at_starts.get(block as usize).copied().unwrap_or_default()
    }

    pub(super) fn ahead(&self, block: u32) -> Option<Need> {
        self.ahead.get(block as usize).copied().flatten()
    }

    /// What is known of a start only ever lessens, so this ends.
    fn solve(machine: Machine<'_>, program: &Program, events: &[Vec<Event>], loops: &[(usize, Need)]) -> Self {
        let (mut starts, mut ahead) = (vec![None; events.len()], vec![None; events.len()]);
        for &(block, need) in loops {
            let entries = program.block_preds(Block::new(block)).iter().filter(|from| from.index() < block);
            entries.for_each(|from| ahead[from.index()] = Some(need));
        }
        let mut pending = vec![(0, MachineState::UNKNOWN)];
        while let Some((block, arriving)) = pending.pop() {
            let start = starts[block].map_or(arriving, |known: MachineState| known.meet(arriving));
            if starts[block].replace(start) != Some(start) {
                let all = events[block].iter().copied().chain(ahead[block].map(Event::Need));
                let end = all.fold(start, |state, event| after(machine, state, event));
                pending.extend(program.block_succs(Block::new(block)).iter().map(|next| (next.index(), end)));
            }
        }
        Self { at_starts: starts.into_iter().map(Option::unwrap_or_default).collect(), ahead }
    }
}

/// What an instruction needs, if it needs anything.
#[inline]
pub(super) fn need_of(target: &Target<'_>, program: &Program, at: Inst) -> Option<Need> {
    let (StepKind::Instruction(inst, slots, _) | StepKind::Branch(inst, slots)) = program.step(at).kind else {
        return None;
    };
    let shape = Some(target.known_shape(inst)).filter(|shape| shape.needs_state)?;
    let further = program.slots[slots as usize + shape.slots.len() - shape.results];
    Some((inst, if let Operand::Immediate(number) = further { Some(number_as_vectors(number)) } else { None }))
}

fn events(
    target: &mut Target<'_>,
    program: &Program,
    allocation: &regalloc2::Output,
    block: Block,
) -> Result<Vec<Event>> {
    let mut events = Vec::new();
    for item in allocation.block_insts_and_edits(program, block) {
        events.extend(match item {
            InstOrEdit::Edit(&Edit::Move { from, to }) => {
                let MoveInstruction { inst, vectors, .. } = MoveInstruction::new(target, program, from, to)?;
                target.isa.lowerer.machine.tables.states.needs_of(inst).map(|_| Event::Need((inst, vectors)))
            }
            InstOrEdit::Inst(at) if matches!(program.step(at).kind, StepKind::Call { .. }) => Some(Event::Call),
            InstOrEdit::Inst(at) => need_of(target, program, at).map(Event::Need),
        });
    }
    Ok(events)
}

/// The first need among the blocks of the loop that starts at this one, unless a call comes before it.
fn first_need_of_loop(program: &Program, events: &[Vec<Event>], start: usize) -> Option<Need> {
    let last = program.block_preds(Block::new(start)).iter().map(|from| from.index()).max()?;
    match events.get(start..=last)?.iter().flatten().next()? {
        Event::Need(need) => Some(*need),
        Event::Call => None,
    }
}

fn after(machine: Machine<'_>, mut state: MachineState, event: Event) -> MachineState {
    let Event::Need((inst, vectors)) = event else { return MachineState::UNKNOWN };
    machine.set_up(&mut state, inst, vectors, drop);
    state
}
