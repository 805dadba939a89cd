//! The statics `FEATURES`, which the resolver reads, and `CONDITIONS`, which a `ConditionId` indexes.

use bumpalo::Bump;
use proc_macro2::{Literal, TokenStream};
use quote::quote;
use tdgen_model::Target;
use tdgen_runtime::features::NameTable;

use super::text::{condition, number, numbers};

pub(super) fn emit(target: &Target, arena: &Bump) -> TokenStream {
    let tables = target.features.tables(arena);
    let name = tables.target;
    let words = number(tables.words);
    let (features, cpus) = (name_table(&tables.features), name_table(&tables.cpus));
    let (feature_rows, cpu_rows) = (Literal::byte_string(tables.feature_rows), Literal::byte_string(tables.cpu_rows));
    let (implies, implies_starts) = (numbers(tables.implies), numbers(tables.implies_starts));
    let constraints = tables.constraints.iter().map(|(holds, reason)| {
        let holds = condition(holds);
        quote! { (#holds, #reason) }
    });
    let conditions = target.conditions.tables(arena).iter().map(condition);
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
            constraints: &[#(#constraints),*],
        };

        static CONDITIONS: &[Condition<'static>] = &[#(#conditions),*];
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
