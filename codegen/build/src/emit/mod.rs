//! A target as Rust tokens: tables, enums, and thin typed wrappers over the runtime.
//!
//! Each topic has a file, and all write into one private module where `rt` is tdgen's runtime and `fmt` is
//! `core::fmt`. What they write must compile in every edition since 2018, and without `std`.

mod abi;
mod cpus;
mod encodings;
mod feature_set;
mod feature_tables;
mod features;
pub(crate) mod identifiers;
mod instructions;
mod lowering_tables;
mod selection;
mod subtarget;
mod text;
mod types;

use bumpalo::Bump;
use proc_macro2::TokenStream;
use quote::quote;
use tdgen_model::Target;

use crate::programs::Programs;

/// The items of `target`. `runtime` is the path of the `tdgen` crate.
pub fn tokens(target: &Target, programs: &Programs, runtime: &TokenStream) -> TokenStream {
    let arena = Bump::new();
    let topics = [
        features::emit(target),
        cpus::emit(target),
        feature_set::emit(target),
        feature_tables::emit(target, &arena),
        types::emit(target, &arena),
        instructions::emit(target),
        lowering_tables::emit(&target.lowerings.tables(&target.types, &arena)),
        encodings::emit(target, &target.encodings.tables(&target.registers, &arena)),
        abi::emit(&target.abi.tables(&arena)),
        selection::emit(&target.selection_tables(&arena)),
        subtarget::emit(target, programs),
    ];
    quote! {
        #[allow(unused_imports, unreachable_pub)]
        pub use self::__tdgen_generated::*;

        // The module keeps tables and fields private. A user needs only a part of it, and names are the author's.
        #[allow(dead_code, unreachable_code, unreachable_pub, unused, non_camel_case_types, non_upper_case_globals)]
        #[allow(clippy::enum_variant_names, clippy::upper_case_acronyms, clippy::wrong_self_convention)]
        #[allow(clippy::pedantic, clippy::nursery, clippy::restriction)]
        mod __tdgen_generated {
            use ::core::fmt;
            use #runtime::__private as rt;
            use self::rt::condition::Condition;

            #(#topics)*
        }
    }
}
