//! What the compiler works out once from a subtarget.

mod files;
mod shapes;

use regalloc2::PRegSet;
use tdgen_runtime::select::Isa;
use tdgen_runtime::select::tables::{Control, ControlRow, FrameRow};
use tdgen_runtime::{ClassId, ConventionId, InstId, RegId, Register, Spill};

use crate::error::{CompileError, Result};
pub(crate) use files::Files;
pub(crate) use shapes::{Shape, SlotShape};

/// The type and the class of a register.
pub(crate) type Holder = Register<ClassId>;

pub(crate) struct Target<'a> {
    pub isa: Isa<'a>,
    pub convention: ConventionId,
    pub frame: &'a FrameRow<'a>,
    pub stack_alignment: u32,
    /// The register of an address.
    pub word: Holder,
    pub files: Files,
    /// The registers of which a call leaves any bit alone.
    pub preserved: PRegSet,
    /// The control instructions that its features have.
    controls: Vec<ControlRow>,
    shapes: Vec<Option<Box<Shape>>>,
    spills: Vec<(Holder, Spill<InstId>)>,
    /// Each legal type in its register.
    holders: Vec<Holder>,
}

impl<'a> Target<'a> {
    pub(crate) fn new(isa: Isa<'a>) -> Result<Self> {
        let (machine, lacks) = (isa.lowerer.machine, CompileError::of_target);
        if machine.loads_big_endian() {
            return Err(lacks("only a little-endian target can be compiled for"));
        }
        let convention = machine
            .abi()
            .c_convention()
            .ok_or_else(|| lacks("there is no C convention without a triple that gives one"))?;
        let frame = isa.tables.frames.iter().find(|frame| frame.conventions.contains(&convention));
        let frame = frame.ok_or_else(|| lacks("the description has no `Frame` for the C convention of this triple"))?;
        let rules =
            machine.abi().signature_rules(convention).ok_or_else(|| lacks("the C convention is no `SignatureConv`"))?;
        let word = machine.word().filter(|word| word.ty == rules.address.0);
        let word = word.ok_or_else(|| lacks("an address is not the widest legal integer"))?;
        let legalizer = machine.legalizer;
        let mut target = Self {
            isa,
            convention,
            frame,
            stack_alignment: rules.stack_alignment.max(1),
            word,
            files: Files::new(&isa, word, frame)?,
            preserved: PRegSet::empty(),
            controls: isa.tables.controls.iter().copied().filter(|row| isa.supports(row.0)).collect(),
            shapes: vec![None; machine.tables.instructions.len()],
            spills: Vec::new(),
            holders: legalizer.legal_types().filter_map(|ty| Some(Register::of(ty, legalizer.class_of(ty)?))).collect(),
        };
        target.preserved = target
            .preserved_by(convention)
            .filter_map(|name| target.files.of_name(name))
            .fold(PRegSet::empty(), PRegSet::with);
        Ok(target)
    }

    /// The registers that a call under some convention leaves alone, each by the name of the bits that it does.
    pub(crate) fn preserved_by(&self, convention: ConventionId) -> impl Iterator<Item = RegId> + use<'a> {
        let (rules, encoder) = (self.isa.lowerer.machine.abi().signature_rules(convention), self.isa.encoder);
        rules.into_iter().flat_map(|rules| rules.preserved).copied().filter(move |&name| encoder.has_register(name))
    }

    /// The control instructions of which `pick` makes something, in order of declaration.
    pub(crate) fn controls<T>(&self, pick: impl Fn(Control) -> Option<T>) -> impl Iterator<Item = (InstId, T)> {
        self.controls.iter().filter_map(move |&ControlRow(inst, control)| Some((inst, pick(control)?)))
    }

    /// The instructions of a kind that has no fields.
    pub(crate) fn all(&self, wanted: Control) -> impl Iterator<Item = InstId> {
        self.controls(move |control| (control == wanted).then_some(())).map(|(inst, ())| inst)
    }

    /// The first instruction of a kind that has no fields.
    pub(crate) fn control(&self, wanted: Control) -> Result<InstId> {
        self.all(wanted)
            .next()
            .ok_or_else(|| CompileError::of_target(format_args!("the description has no `{wanted:?}`")))
    }

    /// What an allocator must honour of an instruction.
    #[inline]
    pub(crate) fn shape(&mut self, inst: InstId) -> Result<&Shape> {
        match &mut self.shapes[usize::from(inst.0)] {
            Some(shape) => Ok(shape),
            unknown => Ok(unknown.insert(Box::new(Shape::new(&self.isa, &self.files, inst)?))),
        }
    }

    /// The same, for an instruction that has been selected.
    #[inline]
    pub(crate) fn known_shape(&self, inst: InstId) -> &Shape {
        self.shapes[usize::from(inst.0)].as_deref().expect("it was found when the instruction was selected")
    }

    /// Whether an instruction copies between sliding registers. All of those are allocated as the widest group that the
    /// function has, so the copy is needless.
    #[inline]
    pub(crate) fn changes_only_group(&self, inst: InstId) -> bool {
        let slides = |slot| self.isa.register(slot).is_some_and(|it| self.isa.lowerer.machine.slides_in(it.class));
        self.isa.row(inst).cost == 0 && self.isa.results(inst).iter().chain(self.isa.operands(inst)).all(slides)
    }

    /// The instructions that copy, load and store a register.
    pub(crate) fn spill(&mut self, holder: Holder) -> Result<Spill<InstId>> {
        if let Some(&(_, spill)) = self.spills.iter().find(|(own, _)| *own == holder) {
            return Ok(spill);
        }
        let lacks =
            || CompileError::of_target(format_args!("no transfers copy, load and store a register of {}", holder.ty));
        let spill = self.isa.lowerer.machine.spill(holder).ok_or_else(lacks)?;
        self.spills.push((holder, spill));
        Ok(spill)
    }

    /// A legal type that has at least `bits` in the same register as `name`, and as few more as can be.
    pub(crate) fn holder_in(&self, name: RegId, bits: u32) -> Result<Holder> {
        let register = self.files.of_name(name);
        let suits = |it: &Holder| {
            let is_there = register.is_some_and(|register| self.files.class(it.class) == Some(register.class()));
            is_there && !it.ty.is_scalable() && it.ty.bits() >= bits
        };
        self.holders.iter().copied().filter(suits).min_by_key(|it| (it.ty.bits(), it.ty.lanes())).ok_or_else(|| {
            let name = self.isa.encoder.tables.register(name).name;
            CompileError::of_target(format_args!(
                "the convention puts {bits} bits in `{name}`, where no legal type has room for them"
            ))
        })
    }
}
