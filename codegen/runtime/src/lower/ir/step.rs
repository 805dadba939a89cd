//! Machine steps, as the nodes of a graph.

use alloc::vec::Vec;

use smallvec::SmallVec;

use super::constant::{Constant, FormulaId};
use crate::lower::api::builder::Move;
use crate::{ClassId, InstId, Register, Type};

pub(crate) type Reg = Register<ClassId>;

/// A position in a graph, which stands for the first register that the node writes.
pub(crate) type NodeId = u32;

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Node {
    /// The first register that it writes. An instruction that only sets flags has none.
    pub register: Option<Reg>,
    pub step: Step,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Step {
    /// A register that comes from outside the graph, by its position.
    Input(u32),
    Constant(Constant),
    /// A register of padding lanes alone, which need not be moved anywhere.
    Padding,
    Move(Move<NodeId>),
    Instruction {
        inst: InstId,
        operands: Uses,
        further: Vec<Reg>,
    },
    Call {
        call: u16,
        shape: Vec<(Type, u32)>,
        parts: Vec<NodeId>,
        result: Type,
        further: Vec<Reg>,
    },
    /// The register at this position among the `further` ones of an instruction or call.
    Further(NodeId, u32),
}

pub(crate) type Uses = SmallVec<[Use; 3]>;

/// An operand of an instruction.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Use {
    Register(NodeId),
    Immediate(i64),
    /// An immediate that varies with the caller's constant, and whether the formula's bits are a signed number.
    VaryingImmediate(FormulaId, bool),
    Lanes([u8; 16]),
    VaryingLanes(FormulaId),
    /// This flag, as that instruction sets it.
    Flag(NodeId, u8),
}

impl Step {
    pub(crate) fn reads_flag(&self) -> bool {
        matches!(self, Self::Instruction { operands, .. } if operands.iter().any(|used| matches!(used, Use::Flag(..))))
    }

    /// Visits each node that it reads.
    pub(crate) fn for_each_source(&self, mut visit: impl FnMut(NodeId)) {
        match self {
            Self::Input(_) | Self::Constant(_) | Self::Padding => {}
            Self::Move(bits) => bits.into.into_iter().chain([bits.from]).for_each(visit),
            Self::Instruction { operands, .. } => operands.iter().for_each(|operand| {
                if let Use::Register(source) | Use::Flag(source, _) = *operand {
                    visit(source);
                }
            }),
            Self::Call { parts, .. } => parts.iter().copied().for_each(visit),
            Self::Further(source, _) => visit(*source),
        }
    }

    pub(crate) fn renumber(&mut self, new: &[NodeId]) {
        let renumber = |id: &mut NodeId| *id = new[*id as usize];
        match self {
            Self::Input(_) | Self::Constant(_) | Self::Padding => {}
            Self::Move(bits) => bits.into.iter_mut().chain([&mut bits.from]).for_each(renumber),
            Self::Instruction { operands, .. } => operands.iter_mut().for_each(|operand| {
                if let Use::Register(source) | Use::Flag(source, _) = operand {
                    renumber(source);
                }
            }),
            Self::Call { parts, .. } => parts.iter_mut().for_each(renumber),
            Self::Further(source, _) => renumber(source),
        }
    }
}

/// A finished graph: only the nodes that its outputs need, each after its sources.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Fragment {
    pub nodes: Vec<Node>,
    pub outputs: Vec<NodeId>,
}
