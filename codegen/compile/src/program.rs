//! A function as instructions on virtual registers, which is what the allocator reads.

use std::ops::Range;

use regalloc2::{Block, Inst, InstRange, Operand, PRegSet, RegClass, VReg};
use rustc_hash::FxHashMap;
use smallvec::SmallVec;
use tdgen_runtime::{ConventionId, InstId};

use crate::target::Holder;

/// The bytes that the allocator counts spill slots in.
pub(crate) const SPILL_UNIT: u32 = 8;

#[derive(Default)]
pub(crate) struct Program {
    pub steps: Vec<Step>,
    /// The steps in the order in which they run, block by block.
    pub order: Vec<u32>,
    pub blocks: Vec<BasicBlock>,
    pub operands: Vec<Operand>,
    /// The operands of instructions, without their registers. An instruction that needs some state has at least one
    /// more, which names its vectors if it is an immediate.
    pub slots: Vec<tdgen_runtime::Operand<()>>,
    /// The registers that each call and each instruction with fixed registers overwrites.
    pub clobbers: Vec<PRegSet>,
    pub register_count: usize,
    /// For each file, the widest value in it.
    pub widest: [Option<Holder>; 3],
    /// The registers that some instruction does not reach.
    pub unreached: PRegSet,
    /// The registers that are written, other than those that are allocated.
    pub overwritten: PRegSet,
    pub has_calls: bool,
    /// Whether the machine must be set up for some instruction.
    pub needs_state: bool,
    /// The bytes for the arguments of calls, and those of the function's own slots.
    pub outgoing_bytes: u32,
    pub local_bytes: u32,
    pub pool: Pool,
    pub symbols: Vec<String>,
}

pub(crate) struct Step {
    pub kind: StepKind,
    /// For an instruction: its results, its operands in registers, and then any base and index.
    pub operands: Range<u32>,
    pub clobbers: Option<u32>,
}

#[derive(Clone, Copy)]
pub(crate) enum StepKind {
    /// It gives the registers in which the function's arguments come.
    Arguments,
    /// An instruction, and where its slots start.
    Instruction(InstId, u32, Memory),
    /// It gives an address in the frame.
    StackAddress(Area, u32),
    /// A call of the symbol at this position, or else of its last operand. It passes values of up to `passed_bits`.
    Call {
        symbol: Option<u32>,
        convention: ConventionId,
        passed_bits: u32,
    },
    Jump,
    /// It is taken to the first successor.
    Branch(InstId, u32),
    Return {
        passed_bits: u32,
    },
}

/// The operand of an instruction that is in memory.
#[derive(Clone, Copy)]
pub(crate) enum Memory {
    None,
    /// The offset, and the scale of any index.
    At(i64, Option<u8>),
    /// This far into the pool.
    Pool(u32),
}

#[derive(Clone, Copy)]
pub(crate) enum Area {
    Incoming,
    Outgoing,
    Local,
}

#[derive(Default)]
pub(crate) struct BasicBlock {
    /// Its place in the order.
    pub instructions: Range<u32>,
    /// The steps that are its own, and those that it does for a later loop.
    pub steps: Range<u32>,
    pub hoisted: Vec<u32>,
    pub parameters: SmallVec<[VReg; 4]>,
    /// What its jump passes.
    pub arguments: SmallVec<[VReg; 4]>,
    pub successors: SmallVec<[Block; 2]>,
    pub predecessors: SmallVec<[Block; 2]>,
    /// Whether it is only the edge of a branch, and whether the branch is then taken.
    pub edge: Option<bool>,
}

/// The constants that follow the code.
#[derive(Default)]
pub(crate) struct Pool {
    pub bytes: Vec<u8>,
    pub alignment: usize,
    /// Where the address of each symbol goes.
    pub addresses: Vec<(u32, u32)>,
    offsets: FxHashMap<SmallVec<[u8; 32]>, u32>,
}

impl Pool {
    /// The offset of these bytes, which is a multiple of their length rounded up to a power of two.
    pub(crate) fn add(&mut self, bytes: &[u8]) -> u32 {
        self.offsets.get(bytes).copied().unwrap_or_else(|| {
            let offset = self.append(bytes);
            self.offsets.insert(bytes.into(), offset);
            offset
        })
    }

    pub(crate) fn append(&mut self, bytes: &[u8]) -> u32 {
        let alignment = bytes.len().next_power_of_two();
        self.alignment = self.alignment.max(alignment);
        self.bytes.resize(self.bytes.len().next_multiple_of(alignment), 0);
        self.bytes.extend_from_slice(bytes);
        (self.bytes.len() - bytes.len()) as u32
    }
}

impl Program {
    pub(crate) fn clear(&mut self) {
        fn emptied<T>(old: &mut Vec<T>) -> Vec<T> {
            old.clear();
            std::mem::take(old)
        }
        self.pool.offsets.clear();
        self.pool.offsets.shrink_to(64);
        let offsets = std::mem::take(&mut self.pool.offsets);
        *self = Self {
            steps: emptied(&mut self.steps),
            order: emptied(&mut self.order),
            blocks: emptied(&mut self.blocks),
            operands: emptied(&mut self.operands),
            slots: emptied(&mut self.slots),
            pool: Pool { bytes: emptied(&mut self.pool.bytes), offsets, ..Pool::default() },
            ..Self::default()
        };
    }

    #[inline]
    pub(crate) fn step(&self, inst: Inst) -> &Step {
        &self.steps[self.order[inst.index()] as usize]
    }

    /// The bytes that a spill slot of a file takes.
    pub(crate) fn spill_bytes(&self, file: RegClass) -> u32 {
        self.widest[file as usize].map_or(0, |holder| holder.ty.bits().div_ceil(8)).next_power_of_two().max(SPILL_UNIT)
    }
}

impl regalloc2::Function for Program {
    fn num_insts(&self) -> usize {
        self.order.len()
    }

    fn num_blocks(&self) -> usize {
        self.blocks.len()
    }

    fn entry_block(&self) -> Block {
        Block::new(0)
    }

    fn block_insns(&self, block: Block) -> InstRange {
        let Range { start, end } = self.blocks[block.index()].instructions;
        InstRange::new(Inst(start), Inst(end))
    }

    fn block_succs(&self, block: Block) -> &[Block] {
        &self.blocks[block.index()].successors
    }

    fn block_preds(&self, block: Block) -> &[Block] {
        &self.blocks[block.index()].predecessors
    }

    fn block_params(&self, block: Block) -> &[VReg] {
        &self.blocks[block.index()].parameters
    }

    fn is_ret(&self, inst: Inst) -> bool {
        matches!(self.step(inst).kind, StepKind::Return { .. })
    }

    fn is_branch(&self, inst: Inst) -> bool {
        matches!(self.step(inst).kind, StepKind::Jump | StepKind::Branch(..))
    }

    fn branch_blockparams(&self, block: Block, _: Inst, _: usize) -> &[VReg] {
        &self.blocks[block.index()].arguments
    }

    #[inline]
    fn inst_operands(&self, inst: Inst) -> &[Operand] {
        let Range { start, end } = self.step(inst).operands;
        &self.operands[start as usize..end as usize]
    }

    #[inline]
    fn inst_clobbers(&self, inst: Inst) -> PRegSet {
        self.step(inst).clobbers.map_or(PRegSet::empty(), |position| self.clobbers[position as usize])
    }

    fn num_vregs(&self) -> usize {
        self.register_count
    }

    fn spillslot_size(&self, file: RegClass) -> usize {
        (self.spill_bytes(file) / SPILL_UNIT) as usize
    }
}
