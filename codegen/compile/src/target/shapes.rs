//! The constraints of an instruction, in the allocator's terms.

use regalloc2::{PReg, PRegSet};
use smallvec::SmallVec;
use tdgen_runtime::select::Isa;
use tdgen_runtime::{ClassId, InstId};

use super::files::Files;
use crate::error::{CompileError, Result};

#[derive(Clone)]
pub(crate) struct Shape {
    /// One for each result and then each operand, if it is a register.
    pub slots: SmallVec<[Option<SlotShape>; 5]>,
    pub results: usize,
    /// The position of the operand that the first result overwrites.
    pub tied: Option<usize>,
    pub is_early_clobber: bool,
    /// Whether the machine must be set up for it.
    pub needs_state: bool,
    pub clobbered: PRegSet,
    /// The registers that some slot does not reach, unless it is fixed.
    pub unreached: PRegSet,
}

#[derive(Clone, Copy)]
pub(crate) struct SlotShape {
    pub class: ClassId,
    pub fixed: Option<PReg>,
}

impl Shape {
    pub(super) fn new(isa: &Isa<'_>, files: &Files, inst: InstId) -> Result<Self> {
        let (encoder, name) = (isa.encoder, isa.row(inst).name);
        let row = encoder.row(inst).filter(|row| row.forms.1 > 0 || row.memory.is_some());
        let row = row.ok_or_else(|| CompileError::of_target(format_args!("`{name}` has no encoding")))?;
        let (mut slots, mut unreached) = (SmallVec::new(), PRegSet::empty());
        for (position, slot) in isa.results(inst).iter().chain(isa.operands(inst)).enumerate() {
            let Some(class) = isa.register(slot).map(|register| register.class) else {
                slots.push(None);
                continue;
            };
            let is_reached = |&it: &PReg| {
                files.class(class) == Some(it.class())
                    && files.name(class, it).is_ok_and(|name| encoder.takes(inst, position, name))
            };
            let reached: SmallVec<[PReg; 32]> = files.allocatable.into_iter().filter(is_reached).collect();
            let fixed = match reached[..] {
                [] => {
                    return Err(CompileError::of_target(format_args!(
                        "no register can be allocated to `${}` of `{name}`",
                        slot.name
                    )));
                }
                [only] => Some(only),
                [first, ..] => {
                    let others =
                        files.allocatable.into_iter().filter(|it| it.class() == first.class() && !reached.contains(it));
                    others.for_each(|other| unreached.add(other));
                    None
                }
            };
            slots.push(Some(SlotShape { class, fixed }));
        }
        let clobbered = row.clobbered.of(encoder.tables.lists).iter().filter_map(|&name| files.of_name(name));
        Ok(Self {
            slots,
            results: isa.results(inst).len(),
            tied: isa.row(inst).tied.map(usize::from),
            is_early_clobber: encoder.is_early_clobber(row),
            needs_state: isa.lowerer.machine.tables.states.needs_of(inst).is_some(),
            clobbered: clobbered.fold(PRegSet::empty(), PRegSet::with),
            unreached,
        })
    }
}
