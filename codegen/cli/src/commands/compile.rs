use std::io::Write;
use std::path::PathBuf;

use bumpalo::Bump;
use tdgen_build::pipeline;
use tdgen_build::programs::{self, Programs};
use tdgen_compile::{Allocator, CompileError, Compiler};
use tdgen_dsl::{Origin, Records, suggest};
use tdgen_model::Target;
use tdgen_model::lowering::Intrinsic;
use tdgen_runtime::IntrinsicId;
use tdgen_runtime::lower::{Lowerer, ProgramCache, ProgramTable};
use tdgen_runtime::select::Isa;

use crate::args::{FeatureArgs, ProofArgs, TargetArgs};
use crate::output::{self, Failure, Out, Result};
use crate::semantics::function_of;

/// Make a C function of each intrinsic that a description declares
#[derive(clap::Args)]
#[command(after_help = "Examples:
  tdgen compile Kernels.td --triple x86_64-linux-gnu --cpu haswell
  tdgen compile Kernels.td blend grey --triple aarch64-linux-gnu --emit obj -o kernels.o")]
pub(crate) struct Args {
    #[command(flatten)]
    target: TargetArgs,
    /// The intrinsics to compile; without any, each that the file itself declares with semantics
    names: Vec<String>,
    /// What to write
    #[arg(long, value_enum, default_value_t = Form::Asm)]
    emit: Form,
    /// The file to write; without it, assembly goes to standard output
    #[arg(short, long, value_name = "FILE", required_if_eq("emit", "obj"))]
    output: Option<PathBuf>,
    /// Allocate registers in one pass, which is quicker and gives worse code
    #[arg(long)]
    single_pass: bool,
    /// Let a float product and a sum of it be rounded as one
    #[arg(long)]
    contract: bool,
    #[command(flatten)]
    proof: ProofArgs,
    #[command(flatten)]
    features: FeatureArgs,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Form {
    /// Assembly
    Asm,
    /// A relocatable ELF object
    Obj,
}

impl Args {
    pub(crate) fn run(self, out: &mut Out) -> Result {
        let (records, arena) = (self.target.records()?, Bump::new());
        let target = self.target.check(&records, &self.proof)?;
        let (features, machine) = self.features.machine(&target, &arena, out)?;
        let programs = programs::shipped(&target).unwrap_or_else(Programs::none);
        let (table, cache) = (ProgramTable::new(programs.table()), ProgramCache::default());
        let lowerer = Lowerer { machine, table: &table, class: programs.class_of(&target, &features), cache: &cache };
        let isa = Isa { lowerer, encoder: target.encoder(&features, &arena), tables: &target.selection_tables(&arena) };
        let allocator = if self.single_pass { Allocator::SinglePass } else { Allocator::Backtracking };
        let mut compiler = Compiler::for_isa(isa).map_err(Failure::input)?.allocator(allocator);

        let mut functions = Vec::new();
        for id in self.chosen(&target, &records)? {
            let intrinsic = &target.lowerings.intrinsics[usize::from(id.0)];
            let function = function_of(&target.lowerings, id);
            let mut function = function.map_err(|cause| report(&records, &target, &intrinsic.name, &cause))?;
            if self.contract {
                function.allow_contraction();
            }
            functions.push((intrinsic.name.as_str(), function));
        }
        let named = functions.iter().map(|(name, function)| (*name, function));
        let bytes = match self.emit {
            Form::Asm => compiler.assembly(named).map(String::into_bytes),
            Form::Obj => compiler.object(named),
        };
        let bytes = bytes.map_err(|error: CompileError| match error.function() {
            Some(name) => report(&records, &target, name, error.cause()),
            None => Failure::input(error),
        })?;
        let Some(path) = &self.output else { return Ok(out.write_all(&bytes)?) };
        pipeline::write_if_changed(path, &bytes)
            .map_err(|error| Failure::Input(format!("cannot write {}: {error}", path.display())))
    }

    fn chosen(&self, target: &Target, records: &Records) -> Result<Vec<IntrinsicId>> {
        let (all, sources) = ((0..).map(IntrinsicId).zip(&target.lowerings.intrinsics), records.sources());
        if let Some(name) = self.names.iter().find(|name| all.clone().all(|(_, it)| it.name != **name)) {
            let meant =
                suggest(name, all.map(|(_, it)| it.name.as_str())).map(|meant| format!("; did you mean `{meant}`?"));
            return Err(Failure::Input(format!(
                "{} has no intrinsic `{name}`{}",
                self.target.target.display(),
                meant.unwrap_or_default()
            )));
        }
        // A multiclass of another file counts where it is instantiated.
        let is_in_root = |origin: &Origin| {
            let trace = origin.error("");
            trace
                .labels()
                .map(|(span, _)| span)
                .chain([origin.span()])
                .any(|span| Some(sources.location(span).file()) == sources.root())
        };
        let is_chosen = |it: &Intrinsic| match self.names.is_empty() {
            true => !it.is_opaque && !it.is_bundled && is_in_root(&it.origin),
            false => self.names.contains(&it.name),
        };
        let chosen: Vec<_> = all.filter(|(_, it)| is_chosen(it)).map(|(id, _)| id).collect();
        if chosen.is_empty() {
            return Err(Failure::Input(format!(
                "{} itself declares no intrinsic with semantics",
                self.target.target.display()
            )));
        }
        Ok(chosen)
    }
}

/// Reports an error at the last intrinsic of this name.
fn report(records: &Records, target: &Target, name: &str, cause: &str) -> Failure {
    let intrinsic =
        target.lowerings.intrinsics.iter().rfind(|it| it.name == name).expect("a function is named as its intrinsic");
    output::diagnostics(records.sources(), &[intrinsic.origin.error(format!("cannot compile `{name}`: {cause}"))]);
    Failure::Reported
}
