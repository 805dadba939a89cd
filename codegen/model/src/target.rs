//! A whole description, gathered from one reader a topic.

use bumpalo::Bump;
use std::path::Path;

use tdgen_dsl::{Diagnostic, Records};
use tdgen_runtime::Legalizer;
use tdgen_runtime::abi::Linkage;
use tdgen_runtime::condition::Truths;
use tdgen_runtime::encode::Encoder;
use tdgen_runtime::features::TripleRow;
use tdgen_runtime::lower::Machine;
use tdgen_runtime::select::tables::SelectionTables;

use crate::abi::Abi;
use crate::conditions::Conditions;
use crate::encoding::Encodings;
use crate::features::Features;
use crate::lowering::Lowerings;
use crate::registers::Registers;
use crate::selection::Selection;
use crate::types::Types;

/// Records of a description's own class of such a name would be passed over in silence, so these cannot be shadowed.
const CORE_CLASSES: &str = "Target SubtargetFeature Feature Processor ProcessorAlias Constraint Type RegisterClass \
    Legal TypeAction CallingConv Booleans Operation Intrinsic Imm Output Flag Instruction Lowering Expansion LibCall \
    Guarantee";

/// A description in which every record is well formed.
#[derive(Clone, Debug)]
pub struct Target {
    /// The name in its `Target` record, or else that of its file.
    pub name: String,
    /// Features, CPUs and constraints.
    pub features: Features,
    /// Each distinct `When`.
    pub conditions: Conditions,
    /// Register classes, type actions and calling conventions.
    pub types: Types,
    /// Physical registers.
    pub registers: Registers,
    /// Instructions, intrinsics, rules and guarantees.
    pub lowerings: Lowerings,
    /// The bytes of the instructions.
    pub encodings: Encodings,
    /// Platforms, and the conventions that place whole signatures.
    pub abi: Abi,
    /// Simplifications and frames.
    pub selection: Selection,
    /// What is allowed, and probably not meant.
    pub warnings: Vec<Diagnostic>,
}

impl Target {
    /// Reads a description, or gives every error and warning that it finds.
    ///
    /// Records written against LLVM's vocabulary, not the prelude's, give features and CPUs alone.
    pub fn from_records(records: &Records) -> Result<Self, Vec<Diagnostic>> {
        let mut diagnostics = Vec::new();
        let name = read_name(records, &mut diagnostics);
        let mut features = Features::read(records, &name, &mut diagnostics);
        let mut conditions = Conditions::new(&features);
        let (mut types, mut registers, mut lowerings, mut encodings, mut abi, mut selection) = Default::default();

        if records.def("tdgen_prelude").is_some() {
            diagnostics.extend(CORE_CLASSES.split(' ').filter_map(|class| redefinition(records, class)));
            features.read_constraints(records, &conditions, &mut diagnostics);
            features.read_requests(records, &conditions, &mut diagnostics);
            types = Types::read(records, &mut conditions, &mut diagnostics);
            registers = Registers::read(records, &types, &mut conditions, &mut diagnostics);
            lowerings = Lowerings::read(records, (&types, &registers), &mut conditions, &mut diagnostics);
            encodings = Encodings::read(records, (&types, &registers, &lowerings), &mut conditions, &mut diagnostics);
            abi = Abi::read(records, (&types, &registers, &lowerings), &mut conditions, &mut diagnostics);
            selection = Selection::read(records, (&types, &registers, &lowerings), &mut diagnostics);
        }

        let diagnostics: Vec<_> = diagnostics.into_iter().map(|it| records.sources().narrow(it)).collect();
        if diagnostics.iter().any(Diagnostic::is_error) {
            return Err(diagnostics);
        }
        Ok(Self {
            name,
            features,
            conditions,
            types,
            registers,
            lowerings,
            encodings,
            abi,
            selection,
            warnings: diagnostics,
        })
    }

    /// The tables that lowering reads, under the feature set with these words.
    pub fn machine<'a>(&'a self, features: &[u64], arena: &'a Bump) -> Machine<'a> {
        self.machine_for(None, features, arena)
    }

    /// The same, on the platform of a triple.
    pub fn machine_for<'a>(&'a self, triple: Option<&TripleRow<'_>>, features: &[u64], arena: &'a Bump) -> Machine<'a> {
        let truths = Truths(arena.alloc_slice_copy(&self.conditions.truths(features)));
        let legalizer = arena.alloc(self.legalizer(features, arena));
        let linkage = arena.alloc(Linkage::new(arena.alloc(self.abi.tables(arena)), triple));
        Machine::new(arena.alloc(self.lowerings.tables(&self.types, arena)), legalizer, truths).linked(linkage)
    }

    /// The encoder for the feature set with these words.
    pub fn encoder<'a>(&'a self, features: &[u64], arena: &'a Bump) -> Encoder<'a, 'a> {
        Encoder {
            lowering: arena.alloc(self.lowerings.tables(&self.types, arena)),
            tables: arena.alloc(self.encodings.tables(&self.registers, arena)),
            truths: Truths(arena.alloc_slice_copy(&self.conditions.truths(features))),
        }
    }

    /// The patterns, control instructions and frames.
    pub fn selection_tables<'a>(&'a self, arena: &'a Bump) -> SelectionTables<'a> {
        self.selection.tables((&self.types, &self.registers, &self.lowerings), arena)
    }

    /// The legalizer for the feature set with these words.
    pub fn legalizer<'a>(&'a self, features: &[u64], arena: &'a Bump) -> Legalizer<'a> {
        Legalizer::new(arena.alloc(self.types.tables(arena)), |guard| self.conditions.get(guard).holds(features))
    }
}

fn redefinition(records: &Records, class: &str) -> Option<Diagnostic> {
    let (own, bundled) = records.shadowed_class(class)?;
    Some(Diagnostic::error(format!("`{class}` is already defined"), own).with_label(bundled, "the prelude's is here"))
}

fn read_name(records: &Records, errors: &mut Vec<Diagnostic>) -> String {
    let mut declared = records.derived_from("Target");
    let Some(first) = declared.next() else {
        let file = Path::new(records.sources().root().unwrap_or_default());
        return file.file_stem().unwrap_or_default().display().to_string();
    };
    for extra in declared {
        let error = extra.origin().error("a description has at most one `Target`");
        errors.push(error.with_label(first.span(), "the first is here"));
    }
    // LLVM's `Target` has no `Name`.
    first.get::<&str>("Name").unwrap_or(first.name()).to_owned()
}
