//! The stages of a compile, and its three kinds of result.

use std::fmt::{self, Write};

use regalloc2::{Algorithm, MachineEnv, PRegSet, RegallocOptions};
use rustc_hash::FxHashSet;
use tdgen_runtime::Platform;
use tdgen_runtime::select::Isa;

use crate::code::{Code, Relocation};
use crate::elf::{self, FUNCTION_ALIGNMENT};
use crate::emit::{Emitted, Listing, defined, emit, quoted};
use crate::error::{CompileError, Result};
use crate::function::Function;
use crate::program::Program;
use crate::target::Target;
use crate::translate::{Linking, Scratch, translate};

/// Compiles functions for one subtarget. Keep it for many: it learns each instruction's constraints on first use.
pub struct Compiler<'a> {
    target: Target<'a>,
    allocator: Allocator,
    scratch: Scratch<'a>,
    program: Program,
    context: regalloc2::Ctx,
}

/// How registers are allocated. Instructions are selected alike under each.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Allocator {
    /// By backtracking, for the best code.
    #[default]
    Backtracking,
    /// In one pass. It takes less time, and keeps every value that crosses between blocks on the stack.
    SinglePass,
}

impl<'a> Compiler<'a> {
    /// A compiler for a subtarget that was made with a triple, such as that of `Platform::host`.
    pub fn new(subtarget: &'a impl Platform) -> Result<Self> {
        Self::for_isa(subtarget.isa())
    }

    #[doc(hidden)]
    pub fn for_isa(isa: Isa<'a>) -> Result<Self> {
        let (allocator, program, context) = Default::default();
        Ok(Self { target: Target::new(isa)?, allocator, scratch: Scratch::new(isa), program, context })
    }

    /// The same compiler with this allocator.
    #[must_use]
    pub fn allocator(self, allocator: Allocator) -> Self {
        Self { allocator, ..self }
    }

    /// A function's code, to be loaded into memory.
    pub fn compile(&mut self, function: &Function) -> Result<Code> {
        let Emitted { bytes, pool_start, alignment, .. } = self.run(function, Linking::ByAddress, None)?;
        let (Program { pool, symbols, .. }, size) = (&self.program, self.target.word.ty.bits() as usize / 8);
        let relocation = |&(offset, symbol): &(u32, u32)| Relocation {
            offset: pool_start + offset as usize,
            size,
            symbol: symbols[symbol as usize].clone(),
        };
        Ok(Code {
            bytes,
            alignment: alignment.max(FUNCTION_ALIGNMENT),
            relocations: pool.addresses.iter().map(relocation).collect(),
        })
    }

    /// A relocatable ELF object that defines these functions. They may call each other by their names.
    pub fn object<'f>(&mut self, functions: impl IntoIterator<Item = (&'f str, &'f Function)>) -> Result<Vec<u8>> {
        let (mut names, mut definitions) = (FxHashSet::default(), Vec::new());
        self.check_is_elf()?;
        for (name, function) in functions {
            let emitted = self.run_named(name, function, &mut names, None)?;
            definitions.push(elf::Definition { name, emitted, symbols: std::mem::take(&mut self.program.symbols) });
        }
        elf::write(self.target.frame, self.target.word.ty.bits() == 64, &definitions)
    }

    /// The same functions as assembly, which LLVM's assembler makes such an object of.
    pub fn assembly<'f>(&mut self, functions: impl IntoIterator<Item = (&'f str, &'f Function)>) -> Result<String> {
        let (mut names, mut text) =
            (FxHashSet::default(), format!("\t.text\n\t{}\n", self.target.frame.directives).replace("\t\n", ""));
        for (number, (name, function)) in functions.into_iter().enumerate() {
            let emitted = self.run_named(name, function, &mut names, Some(Listing(number)))?;
            write_function(&mut text, (name, number), &emitted).expect("a string takes any text");
        }
        Ok(text + "\n\t.section .note.GNU-stack, \"\", %progbits\n")
    }

    fn check_is_elf(&self) -> Result {
        match self.target.frame.elf_machine {
            0 => Err(CompileError::of_target("the objects of this platform are not ELF")),
            _ => Ok(()),
        }
    }

    fn run_named<'f>(
        &mut self,
        name: &'f str,
        function: &Function,
        names: &mut FxHashSet<&'f str>,
        listing: Option<Listing>,
    ) -> Result<Emitted> {
        let check = |name: &str| match name.is_empty() || name.contains(char::is_control) {
            true => Err(CompileError::of_function(format_args!(
                "{name:?} is no symbol, which has some characters and no control character"
            ))),
            false => Ok(()),
        };
        let emitted = check(name).and_then(|()| {
            names
                .insert(name)
                .then_some(())
                .ok_or_else(|| CompileError::of_function("two functions have this name"))?;
            let emitted = self.run(function, Linking::ByDistance, listing)?;
            self.program.symbols.iter().try_for_each(|symbol| check(symbol)).map(|()| emitted)
        });
        emitted.map_err(|error| error.named(name))
    }

    fn run(&mut self, function: &Function, linking: Linking, listing: Option<Listing>) -> Result<Emitted> {
        translate(function, (&mut self.target, linking), &mut self.scratch, &mut self.program)?;
        let environment = self.environment();
        let mut allocate = |algorithm| {
            let options = RegallocOptions { verbose_log: false, validate_ssa: cfg!(debug_assertions), algorithm };
            regalloc2::run_with_ctx(&self.program, &environment, &options, &mut self.context).map(drop)
        };
        // The single pass gives up on some constraints that can be met, such as those of masked vector instructions.
        let allocated = match self.allocator {
            Allocator::Backtracking => allocate(Algorithm::Ion),
            Allocator::SinglePass => allocate(Algorithm::Fastalloc).or_else(|_| allocate(Algorithm::Ion)),
        };
        allocated
            .map_err(|error| CompileError::of_target(format_args!("its registers cannot be allocated: {error}")))?;
        let allocation = &self.context.output;
        emit(&mut self.target, &self.program, allocation, listing)
    }

    /// The registers that every instruction of the program reaches. Those that would have to be saved come last.
    fn environment(&self) -> MachineEnv {
        let (mut usable, mut sets) = (self.target.files.allocatable, [[PRegSet::empty(); 3]; 2]);
        usable.intersect_from(self.program.unreached.invert());
        for register in usable {
            sets[usize::from(self.target.preserved.contains(register))][register.class() as usize].add(register);
        }
        let [preferred_regs_by_class, non_preferred_regs_by_class] = sets;
        MachineEnv {
            preferred_regs_by_class,
            non_preferred_regs_by_class,
            scratch_by_class: [None; 3],
            fixed_stack_slots: Vec::new(),
        }
    }
}

impl fmt::Debug for Compiler<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Compiler").field("allocator", &self.allocator).finish_non_exhaustive()
    }
}

fn write_function(text: &mut String, (name, number): (&str, usize), emitted: &Emitted) -> fmt::Result {
    let (alignment, start, name) = (emitted.alignment.max(FUNCTION_ALIGNMENT), quoted(name), defined(name));
    writeln!(text, "\n\t.globl {name}\n\t.type {name}, %function\n\t.balign {alignment}\n{name}:")?;
    writeln!(text, "{}\t.size {name}, . - {start}", emitted.text)?;
    let constants = &emitted.bytes[emitted.pool_start..];
    if !constants.is_empty() {
        writeln!(text, "\t.balign {}\n.L{number}_constants:", emitted.alignment)?;
    }
    let line = |bytes: &[u8]| bytes.iter().map(|byte| format!("{byte:#04x}")).collect::<Vec<_>>().join(", ");
    constants.chunks(16).try_for_each(|bytes| writeln!(text, "\t.byte {}", line(bytes)))
}
