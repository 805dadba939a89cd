//! Adds steps to a program.

use regalloc2::{Operand, PRegSet, RegClass, VReg};
use rustc_hash::FxHashMap;
use smallvec::SmallVec;
use tdgen_runtime::{Address, InstId, Selection};

use crate::error::{CompileError, Result};
use crate::program::{Area, Memory, Program, Step, StepKind};
use crate::target::{Holder, Shape, Target};

/// The most virtual registers that the allocator numbers.
const MOST_REGISTERS: usize = VReg::MAX;

pub(super) type Parts = SmallVec<[VReg; 4]>;
pub(super) type Selector<'a> = Selection<'a, InstId, VReg>;

/// How a call reaches a symbol.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Linking {
    /// By an address in the pool, which is filled in when the code is loaded.
    ByAddress,
    /// By a distance, which a linker fills in.
    ByDistance,
}

/// The constants that are made before a loop, in a block that dominates it.
#[derive(Default)]
pub(super) struct Hoisting {
    /// That block, while a block of the loop is being written.
    pub block: Option<u32>,
    pub constants: FxHashMap<(u32, Holder, SmallVec<[u8; 32]>), VReg>,
    /// How many constants each such block has in each file.
    pub counts: FxHashMap<(u32, RegClass), u32>,
    /// Their steps, in order.
    pub steps: Vec<u32>,
}

pub(super) struct Writer<'w, 'a> {
    pub target: &'w mut Target<'a>,
    pub program: &'w mut Program,
    pub linking: Linking,
    /// The registers that stand for the results of library calls, and of copies between groups.
    pub renamed: FxHashMap<VReg, VReg>,
    pub hoisting: Hoisting,
    /// The position of each symbol, and that of its address in the pool.
    pub symbols: FxHashMap<String, (u32, Option<u32>)>,
    /// A selection for the moves around a call, if none is under way.
    pub spare: Option<Box<Selector<'a>>>,
    /// The first error in a builder's method, which cannot give one.
    pub error: Option<CompileError>,
}

impl Writer<'_, '_> {
    pub(super) fn keep_error<T>(&mut self, result: Result<T>) -> Option<T> {
        result.map_err(|error| self.error = self.error.take().or(Some(error))).ok()
    }

    pub(super) fn check(&mut self) -> Result {
        self.error.take().map_or(Ok(()), Err)
    }

    #[inline]
    pub(super) fn register(&mut self, holder: Holder) -> VReg {
        let (file, number) = (self.target.files.class(holder.class), self.program.register_count);
        let Some(file) = file.filter(|_| number < MOST_REGISTERS) else {
            let error = match file {
                Some(_) => CompileError::of_limit(format_args!("it passes the limit of {MOST_REGISTERS} values")),
                None => CompileError::of_target(format_args!("no register of {} can be allocated", holder.ty)),
            };
            self.keep_error::<()>(Err(error));
            return VReg::new(0, RegClass::Int);
        };
        let widest = &mut self.program.widest[file as usize];
        if widest.is_none_or(|widest| widest.ty.bits() < holder.ty.bits()) {
            *widest = Some(holder);
            self.program.unreached.union_from(self.target.files.unaligned(holder.class));
        }
        self.program.register_count += 1;
        VReg::new(number, file)
    }

    #[inline]
    pub(super) fn resolved(&self, register: VReg) -> VReg {
        if self.renamed.is_empty() { register } else { self.renamed.get(&register).copied().unwrap_or(register) }
    }

    #[inline]
    pub(super) fn push(&mut self, kind: StepKind, operands: &[Operand], clobbers: Option<PRegSet>) {
        let program = &mut *self.program;
        let first = program.operands.len() as u32;
        program.operands.extend_from_slice(operands);
        program.clobbers.extend(clobbers);
        let clobbers = clobbers.map(|_| program.clobbers.len() as u32 - 1);
        program.steps.push(Step { kind, operands: first..program.operands.len() as u32, clobbers });
    }

    /// A register with an address in the frame.
    pub(super) fn stack_address(&mut self, area: Area, offset: u32) -> VReg {
        let address = self.register(self.target.word);
        self.push(StepKind::StackAddress(area, offset), &[Operand::reg_def(address)], None);
        address
    }

    /// The address of some bytes of the frame that nothing else uses.
    pub(super) fn local(&mut self, bytes: u32, alignment: u32) -> Result<VReg> {
        let most = self.target.stack_alignment;
        if !alignment.is_power_of_two() || alignment > most {
            return Err(CompileError::of_function(format_args!(
                "a slot is aligned to a power of two up to {most}, not to {alignment}"
            )));
        }
        let offset = self.program.local_bytes.checked_next_multiple_of(alignment).unwrap_or(u32::MAX);
        self.program.local_bytes = offset.saturating_add(bytes);
        Ok(self.stack_address(Area::Local, offset))
    }

    /// Adds an instruction. `kind` makes its step from where its slots start.
    #[inline]
    pub(super) fn add_instruction(
        &mut self,
        inst: InstId,
        (results, operands): (&[VReg], &[tdgen_runtime::Operand<VReg>]),
        address: Option<Address<VReg>>,
        kind: impl FnOnce(u32) -> StepKind,
    ) {
        if let Err(error) = self.target.shape(inst) {
            self.keep_error::<()>(Err(error));
            return;
        }
        let (shape, mut all) = (self.target.known_shape(inst), SmallVec::<[Operand; 6]>::new());
        let (tie, fixed) = (tie(shape, operands), |slot: usize| shape.slots[slot].and_then(|slot| slot.fixed));
        let tied_fixed = shape.tied.and_then(|tied| fixed(0).or(fixed(shape.results + tied)));
        for (slot, &result) in results.iter().enumerate() {
            all.push(match (fixed(slot).or(tied_fixed.filter(|_| slot == 0)), tie.filter(|_| slot == 0)) {
                (Some(register), _) => Operand::reg_fixed_def(result, register),
                (None, Some(tie)) => Operand::reg_reuse_def(result, tie),
                (None, None) => Operand::reg_def(result),
            });
        }
        let used = |register: VReg, is_tied: bool| match shape.is_early_clobber && !is_tied {
            true => Operand::reg_use_at_end(self.resolved(register)),
            false => Operand::reg_use(self.resolved(register)),
        };
        for (position, register) in operands.iter().enumerate().filter_map(|(at, it)| Some((at, it.register()?))) {
            let is_tied = shape.tied == Some(position);
            all.push(match fixed(shape.results + position).or(tied_fixed.filter(|_| is_tied)) {
                Some(own) => Operand::reg_fixed_use(self.resolved(register), own),
                None => used(register, is_tied),
            });
        }
        if let Some(address) = address {
            all.extend([address.base].into_iter().chain(address.index).map(|register| used(register, false)));
        }

        let (clobbered, slots) = (shape.clobbered, self.program.slots.len() as u32);
        self.program.unreached.union_from(shape.unreached);
        self.program.overwritten.union_from(clobbered);
        self.program.slots.extend(operands.iter().map(|operand| operand.map(drop)));
        if shape.needs_state {
            self.program.needs_state = true;
            self.program.slots.push(tdgen_runtime::Operand::Flag);
        }
        self.push(kind(slots), &all, Some(clobbered).filter(|&set| set != PRegSet::empty()));
    }

    /// Adds an instruction whose operand in memory is this far into the pool.
    pub(super) fn add_on_pool(&mut self, inst: InstId, given: (&[VReg], &[tdgen_runtime::Operand<VReg>]), offset: u32) {
        self.add_instruction(inst, given, None, |slots| StepKind::Instruction(inst, slots, Memory::Pool(offset)));
    }
}

/// The position of the tied operand among the allocator's operands.
#[inline]
fn tie(shape: &Shape, operands: &[tdgen_runtime::Operand<VReg>]) -> Option<usize> {
    Some(shape.results + operands[..shape.tied?].iter().filter(|operand| operand.register().is_some()).count())
}
