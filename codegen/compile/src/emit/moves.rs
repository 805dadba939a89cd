//! The instruction for each of the allocator's moves.

use regalloc2::Allocation;
use tdgen_runtime::{ClassId, InstId, Type};

use crate::error::{CompileError, Result};
use crate::program::{Program, SPILL_UNIT};
use crate::target::Target;

/// A copy, a load or a store.
#[derive(Clone, Copy)]
pub(super) struct MoveInstruction {
    pub inst: InstId,
    /// The class by whose names it takes its registers.
    pub class: ClassId,
    /// The vectors that it works on, if it has any length.
    pub vectors: Option<Type>,
}

impl MoveInstruction {
    pub(super) fn new(target: &mut Target<'_>, program: &Program, from: Allocation, to: Allocation) -> Result<Self> {
        let file = from.as_reg().or(to.as_reg()).expect("the allocator moves nothing from memory to memory").class();
        let holder = program.widest[file as usize].expect("a value is in the file");
        let (spill, bytes, isa) = (target.spill(holder)?, program.spill_bytes(file), target.isa);
        let class = isa.register(&isa.results(spill.copy)[0]).map_or(holder.class, |it| it.class);
        let (inst, vectors) = if from.is_reg() && to.is_reg() {
            (spill.copy, None)
        } else if spill.is_scalable {
            // A frame has a fixed size, so only the bits of the value go there.
            let access = isa.lowerer.machine.lane_access(holder.ty, 8 * bytes, SPILL_UNIT, to.is_stack());
            let lacks = || CompileError::of_target(format_args!("no slot of a frame can hold {}", holder.ty));
            access.map(|(inst, vectors)| (inst, Some(vectors))).ok_or_else(lacks)?
        } else if spill.bytes > bytes as usize {
            return Err(CompileError::of_target(format_args!("a store of {} takes {} bytes", holder.ty, spill.bytes)));
        } else {
            (if to.is_stack() { spill.store } else { spill.load }, None)
        };
        Ok(Self { inst, class, vectors })
    }
}
