//! Numbers the physical registers for the allocator, which knows three files of them that do not overlap.

use regalloc2::{PReg, PRegSet, RegClass};
use tdgen_runtime::select::Isa;
use tdgen_runtime::select::tables::FrameRow;
use tdgen_runtime::{ClassId, RegId, Register};

use crate::error::{CompileError, Result};

pub(crate) struct Files {
    /// For each class, its file.
    classes: Vec<Option<RegClass>>,
    /// For each name of a register, the allocator's number.
    numbers: Vec<Option<PReg>>,
    /// For each class and each number in its file, the widest name that the class has.
    names: Vec<[Option<RegId>; PReg::MAX]>,
    unaligned: Vec<PRegSet>,
    pub allocatable: PRegSet,
}

impl Files {
    pub(super) fn new(isa: &Isa<'_>, word: Register<ClassId>, frame: &FrameRow<'_>) -> Result<Self> {
        let (legalizer, tables) = (isa.lowerer.machine.legalizer, isa.encoder.tables);
        let start = |name: RegId| usize::from(tables.register(name).start.0);
        let members = |class| tables.members(class).iter().copied().filter(|&name| isa.encoder.has_register(name));
        let all = (0..tables.classes.len() as u16).map(ClassId);
        // Groups of sliding registers are in the file of their single registers.
        let slides_in = |class: &ClassId| isa.lowerer.machine.slides_in(*class);
        let singles = all.clone().filter(slides_in).max_by_key(|&class| members(class).count());
        let home = |class: ClassId| singles.filter(|_| slides_in(&class)).unwrap_or(isa.file(class));
        let mut homes = vec![home(word.class)];
        for class in legalizer.legal_types().filter_map(|ty| legalizer.class_of(ty)) {
            if !homes.contains(&home(class)) && members(class).next().is_some() {
                homes.push(home(class));
            }
        }
        let file_of = |class| {
            homes.iter().zip([RegClass::Int, RegClass::Float, RegClass::Vector]).find(|it| *it.0 == home(class))
        };
        let classes: Vec<_> = all.clone().map(|class| file_of(class).map(|(_, file)| file)).collect();

        let (mut of_starts, mut counts) = (vec![None::<PReg>; tables.registers.len()], [0; 3]);
        let mut names = vec![[None::<RegId>; PReg::MAX]; classes.len()];
        for (class, file) in all.clone().zip(&classes).filter_map(|(class, file)| Some((class, (*file)?))) {
            for name in members(class) {
                let (number, count) = (&mut of_starts[start(name)], &mut counts[file as usize]);
                if number.is_none() && *count < PReg::MAX {
                    (*number, *count) = (Some(PReg::new(*count, file)), *count + 1);
                }
                let Some(number) = *number else { continue };
                if number.class() != file {
                    return Err(CompileError::of_target(
                        "two register classes overlap, and do not have the same starts",
                    ));
                }
                let own = &mut names[usize::from(class.0)][number.hw_enc()];
                *own = own.filter(|&own| tables.register(own).bits >= tables.register(name).bits).or(Some(name));
            }
        }

        let every = (0..tables.registers.len() as u16).map(RegId);
        let numbers: Vec<_> = every.clone().map(|name| of_starts[start(name)]).collect();
        let mut allocatable = numbers.iter().flatten().copied().fold(PRegSet::empty(), PRegSet::with);
        let reserved = every.filter(|&name| tables.register(name).is_reserved);
        let set_aside =
            frame.unused.iter().copied().chain(frame.link).chain(frame.scratch).chain([frame.stack_pointer]);
        reserved.chain(set_aside).filter_map(|name| numbers[usize::from(name.0)]).for_each(|it| allocatable.remove(it));
        let unaligned = |class: ClassId| {
            let (file, names) = (classes[usize::from(class.0)], &names[usize::from(class.0)]);
            let is_group = names.iter().flatten().any(|&name| tables.register(name).is_group);
            let lacks = |it: &PReg| is_group && Some(it.class()) == file && names[it.hw_enc()].is_none();
            allocatable.into_iter().filter(lacks).fold(PRegSet::empty(), PRegSet::with)
        };
        let unaligned = all.map(unaligned).collect();
        Ok(Self { classes, numbers, names, unaligned, allocatable })
    }

    /// The registers at which no group of a class starts. A function that has such a group uses none of them.
    #[inline]
    pub(crate) fn unaligned(&self, class: ClassId) -> PRegSet {
        self.unaligned[usize::from(class.0)]
    }

    #[inline]
    pub(crate) fn class(&self, class: ClassId) -> Option<RegClass> {
        self.classes.get(usize::from(class.0)).copied().flatten()
    }

    #[inline]
    pub(crate) fn of_name(&self, name: RegId) -> Option<PReg> {
        self.numbers[usize::from(name.0)]
    }

    /// The name that a class has for a register.
    #[inline]
    pub(crate) fn name(&self, class: ClassId, register: PReg) -> Result<RegId> {
        let name = self.names[usize::from(class.0)][register.hw_enc()];
        name.ok_or_else(|| CompileError::of_target("a value is in a register that its class lacks"))
    }
}
