//! The statics `FEATURES`, which the resolver reads, and `CONDITIONS`, which a `ConditionId` indexes.

use bumpalo::Bump;
use proc_macro2::{Literal, TokenStream};
use quote::quote;
use tdgen_model::Target;
use tdgen_runtime::features::{MarchBase, MarchExtension, MarchTables, NameTable, TripleRow};

use super::text::{condition, debug, number, numbers};

pub(super) fn emit(target: &Target, arena: &Bump) -> TokenStream {
    let tables = target.features.tables(arena);
    let name = tables.target;
    let words = number(tables.words);
    let (features, cpus) = (name_table(&tables.features), name_table(&tables.cpus));
    let (feature_rows, cpu_rows) = (Literal::byte_string(tables.feature_rows), Literal::byte_string(tables.cpu_rows));
    let (implies, implies_starts) = (numbers(tables.implies), numbers(tables.implies_starts));
    let constraints = numbers(tables.constraints.iter().map(|(holds, why)| format!("({},{why:?})", condition(holds))));
    let conditions = numbers(target.conditions.tables(arena).iter().map(condition));
    let other_names = numbers(tables.other_names.iter().map(debug));
    let (triples, marches) = (numbers(tables.triples.iter().map(triple)), marches(&tables.marches));
    quote! {
        static FEATURES: rt::features::FeatureTables<'static> = rt::features::FeatureTables {
            target: #name,
            words: #words,
            features: #features,
            feature_rows: #feature_rows,
            implies: #implies,
            implies_starts: #implies_starts,
            cpus: #cpus,
            cpu_rows: #cpu_rows,
            constraints: #constraints,
            other_names: #other_names,
            triples: #triples,
            marches: #marches,
        };

        static CONDITIONS: &[Condition<'static>] = #conditions;
    }
}

fn name_table(table: &NameTable<'_>) -> TokenStream {
    let (text, seed) = (table.names.text, Literal::u64_unsuffixed(table.seed));
    let (starts, displacements, slots) =
        (numbers(table.names.starts), numbers(table.displacements), numbers(table.slots));
    quote! {
        rt::features::NameTable {
            names: rt::features::Strings { text: #text, starts: #starts },
            seed: #seed,
            displacements: #displacements,
            slots: #slots,
        }
    }
}

fn triple(
    TripleRow { architectures, systems, features, cpu, defaults, platform, is_big_endian }: &TripleRow<'_>,
) -> String {
    format!(
        "rt::features::TripleRow{{architectures:&{architectures:?},systems:&{systems:?},features:&{features:?},\
         cpu:{cpu:?},defaults:&{defaults:?},platform:{platform},is_big_endian:{is_big_endian}}}"
    )
}

fn marches(&MarchTables { are_isa_strings, bases, extensions, implications }: &MarchTables<'_>) -> TokenStream {
    let bases = numbers(bases.iter().map(|MarchBase { names, features, first_letters }| {
        format!("rt::features::MarchBase{{names:&{names:?},features:&{features:?},first_letters:{first_letters:?}}}")
    }));
    let extensions =
        numbers(extensions.iter().map(|MarchExtension { name, version, needs_version, when, features, removes }| {
            format!(
                "rt::features::MarchExtension{{name:{name:?},version:{version:?},needs_version:{needs_version},when:{},\
             features:&{features:?},removes:&{removes:?}}}",
                condition(when)
            )
        }));
    let implications =
        numbers(implications.iter().map(|(given, features)| format!("({},&{features:?})", condition(given))));
    quote! {
        rt::features::MarchTables {
            are_isa_strings: #are_isa_strings,
            bases: #bases,
            extensions: #extensions,
            implications: #implications,
        }
    }
}
