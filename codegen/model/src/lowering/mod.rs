//! Instructions, intrinsics, the rules that lower operations to them, and the guarantees over those rules.

mod advice;
mod constant;
mod control;
mod definition;
mod expr;
mod fault;
mod floats;
mod inheritance;
mod instruction;
mod intrinsic;
mod lengths;
mod masks;
mod natural;
mod operation;
mod order;
mod parts;
mod read;
mod reader;
mod routes;
mod rule;
mod scope;
mod slots;
mod states;
mod tables;
mod term;
mod wiring;

use tdgen_dsl::Origin;
use tdgen_runtime::condition::ConditionId;
use tdgen_runtime::isa::states::{Needs, Setter, VectorSetter};
use tdgen_runtime::isa::tables::{Lengths, Term};
use tdgen_runtime::isa::transfers::{ClassRow, LaneTransfer, Piece, Route};
use tdgen_runtime::isa::{AsmPiece, asm_pieces};
use tdgen_runtime::select::tables::Control;
use tdgen_runtime::{Assumptions, ClassId, ConventionId, IntrinsicId, Op, Type};

pub use expr::{Expr, InstructionId, Node, NodeId, NodeKind, OutputId};
pub(crate) use parts::Part;
pub use slots::Slot;

/// All that a description says about lowering, each list in order of declaration.
#[derive(Clone, Debug, Default)]
pub struct Lowerings {
    /// The terms of each derived operation's definition, in the order of [`Op::DERIVED`].
    pub definitions: Vec<Vec<Term>>,
    /// Flags and other further results.
    pub outputs: Vec<Output>,
    /// Machine instructions.
    pub instructions: Vec<Instruction>,
    /// The target's own operations, which an `IntrinsicId` indexes.
    pub intrinsics: Vec<Intrinsic>,
    /// Every way to do an operation.
    pub rules: Vec<Rule>,
    /// The rules that only a selection uses: those from several operations, and those to an instruction of its own.
    pub combinations: Vec<Rule>,
    /// What must lower.
    pub guarantees: Vec<Guarantee>,
    /// Where every move and constant must have instructions.
    pub machine_guarantees: Vec<MachineGuarantee>,
    /// What the instructions for moves, constants, loads and stores do.
    pub transfers: Transfers,
    /// The instructions that set the machine's state.
    pub states: States,
    /// What the target grants to every caller.
    pub assumes: Assumptions,
    /// Whether that grant stops short of the rules that make up a NaN's payload.
    pub makes_up_no_nan: bool,
}

impl Lowerings {
    /// The intrinsic that an operation is, if it is one.
    pub fn intrinsic(&self, op: Op) -> Option<&Intrinsic> {
        if let Op::Intrinsic(id) = op { self.intrinsics.get(usize::from(id.0)) } else { None }
    }

    /// Whether an operation is an intrinsic of bundled text.
    pub fn is_bundled_intrinsic(&self, op: Op) -> bool {
        self.intrinsic(op).is_some_and(|intrinsic| intrinsic.is_bundled)
    }

    /// The definition of an operation, if it is a derived one.
    pub fn definition(&self, op: Op) -> Option<&[Term]> {
        self.definitions.get(op.derived_position()?).map(Vec::as_slice)
    }

    /// Whether an expression uses an intrinsic that has no semantics, and the name of that.
    pub fn opaque_in(&self, expr: &Expr) -> Option<&str> {
        expr.nodes.iter().find_map(|node| match node.kind {
            NodeKind::Operation(op) => self.intrinsic(op)?.unknown.as_deref(),
            _ => None,
        })
    }

    /// The name by which callers know an operation.
    pub fn name_of(&self, op: Op) -> &str {
        self.intrinsic(op).map_or(op.name(), |intrinsic| &intrinsic.name)
    }

    /// Every operation: the intrinsics, whose names shadow those of the prelude, and then the prelude's.
    pub fn operations(&self) -> impl Iterator<Item = Op> + Clone + use<> {
        (0..self.intrinsics.len()).map(|id| Op::Intrinsic(IntrinsicId(id as u16))).chain(Op::ALL.iter().copied())
    }
}

/// A further result of instructions.
#[derive(Clone, Debug)]
pub struct Output {
    /// The record's name.
    pub name: String,
    /// Its type; `i1` for a flag.
    pub ty: Type,
    /// Whether it lives in the machine's flags, and not in a register.
    pub is_flag: bool,
}

/// A named input of an instruction, intrinsic or rule.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Operand {
    /// Its name, without the `$`.
    pub name: String,
    /// Its type.
    pub ty: Type,
    /// What may be passed for it.
    pub kind: OperandKind,
}

/// What may be passed for an operand.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum OperandKind {
    /// Any value of the type.
    Value,
    /// One constant in every lane, from `lo` to `hi`; lanes are read as signed if `lo` is negative.
    ///
    /// A rule that would pass anything else does not apply, so the range is a precondition of its proof.
    Immediate {
        /// The least value.
        lo: i64,
        /// The greatest value.
        hi: i64,
    },
    /// A constant with each lane from `lo` to `hi`, as a precondition in the same way. Only instructions have these.
    Lanes {
        /// The least value.
        lo: i64,
        /// The greatest value.
        hi: i64,
    },
    /// This flag, as an earlier instruction set it.
    Flag(OutputId),
}

/// A machine instruction.
#[derive(Clone, Debug)]
pub struct Instruction {
    /// The record's name.
    pub name: String,
    /// Where it is declared.
    pub origin: Origin,
    /// Its assembly: `$dst` is the result, and any other `$name` an operand or an output.
    pub asm: String,
    /// The features that it needs.
    pub when: ConditionId,
    /// Its inputs.
    pub operands: Vec<Operand>,
    /// What it computes. It holds no instruction.
    pub semantics: Expr,
    /// The node of `semantics` that is its result, unless it only sets outputs.
    pub result: Option<NodeId>,
    /// The type that its semantics gives, if that is one operation and the result has another type of the same width.
    pub recast_from: Option<Type>,
    /// Each further result, with its node of `semantics`.
    pub sets: Vec<(OutputId, NodeId)>,
    /// What it overwrites with unspecified values.
    pub clobbers: Vec<OutputId>,
    /// What it costs: at least 1, but 0 for a free copy.
    pub cost: u32,
    /// It does as `semantics` says only under these, so every rule that uses it assumes them too.
    pub assumes: Assumptions,
    /// The operand that the result overwrites.
    pub tied: Option<usize>,
    /// Classes that `Regs` gives, by the name in the assembly: `dst`, an operand's or an output's.
    pub classes: Vec<(String, ClassId)>,
    /// Numbers for the user's encoder.
    pub encoding: Vec<i64>,
    /// If it only picks lanes by an immediate, its mask for each value of that. Its rule's source shows the first.
    pub masks: Vec<Vec<Option<u32>>>,
    /// The features under which it writes a result before it has read every operand.
    pub early_clobber: Option<ConditionId>,
    /// What kind of transfer it is. A transfer is in no rule, and only a machine builder is given one.
    pub transfer: Option<Transfer>,
    /// For a branch, the node of `semantics` that says whether it is taken.
    pub condition: Option<NodeId>,
    /// Whether only a selection uses it.
    pub is_for_selection: bool,
    /// What must be set before it, and whether it takes its length from that.
    pub needs: Needs,
    /// If its last operand is a governing predicate, the instruction that gives that. A rule does not pass it.
    pub governed_by: Option<InstructionId>,
}

/// What sets the machine's state, in the order of the runtime's tables.
#[derive(Clone, Debug, Default)]
pub struct States {
    /// The instructions that set the machine up for vectors.
    pub vector_setters: Vec<VectorSetter>,
    /// The instructions that make a setting hold.
    pub setters: Vec<Setter>,
    scales: Vec<(u32, ConditionId)>,
}

/// The kinds of instruction that serve moves, constants and control.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Transfer {
    /// It has only registers and an immediate.
    Move,
    /// Its one operand is in memory.
    Load,
    /// Its result is in memory.
    Store,
    /// It serves a whole function, and has no semantics.
    Control(Control),
    /// It sets some state for later instructions, and has no semantics.
    Setter,
}

/// The runtime's view of the transfers.
#[derive(Clone, Debug, Default)]
pub struct Transfers {
    routes: Vec<Route>,
    pieces: Vec<Piece>,
    classes: Vec<ClassRow>,
    lanes: Vec<LaneTransfer>,
    is_big_endian: bool,
}

impl Instruction {
    /// Whether it is a branch, a call or the like, which has no semantics.
    pub fn is_control(&self) -> bool {
        matches!(self.transfer, Some(Transfer::Control(_)))
    }

    /// The operands that a rule passes to it.
    pub fn passed_operands(&self) -> &[Operand] {
        &self.operands[..self.operands.len() - usize::from(self.governed_by.is_some())]
    }

    /// Whether any value that it takes or gives is a scalable vector, other than a governing predicate.
    pub fn is_scalable(&self) -> bool {
        self.semantics.is_scalable() || self.passed_operands().iter().any(|operand| operand.ty.is_scalable())
    }

    /// Whether its assembly has the operand at this position.
    pub fn mentions(&self, operand: usize) -> bool {
        asm_pieces(&self.asm).any(|piece| piece == AsmPiece::Slot(&self.operands[operand].name))
    }

    /// The type of its result, unless it only sets outputs.
    pub fn result_type(&self) -> Option<Type> {
        self.result.map(|id| self.semantics.nodes[id].ty)
    }

    /// The class that `Regs` gives the register of this name.
    pub fn class_of(&self, name: &str) -> Option<ClassId> {
        self.classes.iter().find(|(named, _)| named == name).map(|&(_, class)| class)
    }
}

/// An operation that the description declares.
#[derive(Clone, Debug)]
pub struct Intrinsic {
    /// The name by which callers know it.
    pub name: String,
    /// The record's name.
    pub record: String,
    /// Where it is declared.
    pub origin: Origin,
    /// Its inputs.
    pub operands: Vec<Operand>,
    /// What it computes, from operations and earlier intrinsics. An opaque one has only itself here.
    pub semantics: Expr,
    /// The node of `semantics` that is its result.
    pub result: NodeId,
    /// Whether it works lane by lane, so that a use may have another lane count than is declared.
    pub any_lanes: bool,
    /// Whether it has no semantics, and so is an unknown function of its operands.
    pub is_opaque: bool,
    /// The name of an opaque intrinsic that it is or uses.
    pub unknown: Option<String>,
    /// The intrinsics that are its further results.
    pub further: Vec<IntrinsicId>,
    /// Whether bundled text declares it.
    pub is_bundled: bool,
}

impl Intrinsic {
    /// The type that picks it from among the intrinsics of its name.
    pub fn named_type(&self) -> Type {
        self.operands.first().map_or(self.result_type(), |operand| operand.ty)
    }

    /// The type of its result, as declared.
    pub fn result_type(&self) -> Type {
        self.semantics.nodes[self.result].ty
    }
}

/// One way to do an operation.
#[derive(Clone, Debug)]
pub struct Rule {
    /// Where it is declared.
    pub origin: Origin,
    /// What kind of record declares it. Only a [`RuleKind::Lowering`] needs a proof.
    pub kind: RuleKind,
    /// The features that it needs, beyond those of its instructions.
    pub when: ConditionId,
    /// What a caller must grant: its own assumptions and those of its instructions.
    pub assumes: Assumptions,
    /// The variables of `from`.
    pub operands: Vec<Operand>,
    /// Both sides.
    pub expr: Expr,
    /// What it lowers: one operation on operands and constants, or the `sext` or `zext` of such a comparison.
    /// Among the combinations, it may be any operations.
    pub from: NodeId,
    /// What it lowers that to, of the same type. For a library call it is `from`.
    pub to: NodeId,
    /// Which lane counts its types stand for.
    pub lengths: Lengths,
    /// Whether the prelude declares it.
    pub in_prelude: bool,
    /// Whether the prelude or a shipped target declares it.
    pub is_bundled: bool,
    /// Whether it may give a NaN whose payload is neither the machine's default nor an operand's.
    pub makes_up_nan: bool,
}

impl Rule {
    /// The operation that it lowers.
    pub fn op(&self) -> Op {
        if let NodeKind::Operation(op) = self.expr.pattern(self.from).0.kind { op } else { Op::Shuffle }
    }
}

/// The record behind a rule.
#[derive(Clone, Debug)]
pub enum RuleKind {
    /// A `Lowering`.
    Lowering,
    /// An instruction whose semantics is one operation.
    Instruction(InstructionId),
    /// An intrinsic's semantics, as its lowering of last resort.
    Semantics,
    /// A `LibCall`.
    LibCall {
        /// The function to call.
        symbol: String,
        /// What the call costs.
        cost: u32,
        /// Its calling convention, unless that is the caller's own.
        convention: Option<ConventionId>,
    },
}

/// A promise that operations lower.
#[derive(Clone, Debug)]
pub struct Guarantee {
    /// Where it is declared.
    pub origin: Origin,
    /// The feature sets that it covers.
    pub when: ConditionId,
    /// Each of these lowers...
    pub operations: Vec<Op>,
    /// ...on each of these that suits it.
    pub types: Vec<Type>,
}

/// A promise that every move and constant has instructions.
#[derive(Clone, Debug)]
pub struct MachineGuarantee {
    /// Where it is declared.
    pub origin: Origin,
    /// The feature sets that it covers.
    pub when: ConditionId,
}

impl Transfers {
    /// The instructions of any length that the engine uses for moves and constants.
    pub(crate) fn lane_instructions(&self) -> impl Iterator<Item = InstructionId> {
        self.lanes.iter().map(|transfer| usize::from(transfer.inst.0))
    }
}
