//! The `Cpu` enum.

use std::collections::HashMap;

use proc_macro2::TokenStream;
use quote::quote;
use tdgen_model::Target;
use tdgen_model::features::Features;

use super::features::list;
use super::identifiers::{camel_case, distinct};
use super::text::{code, doc, number};
use super::types::formatting;

/// A row of the runtime's table of CPU names.
struct Row<'a> {
    name: &'a str,
    /// The row whose variant it stands for, which may be itself.
    variant: usize,
    /// Its identifier, unless an earlier row with the same contents has that.
    wanted: Option<String>,
}

pub(super) fn emit(target: &Target) -> TokenStream {
    let features = &target.features;
    let rows = rows(features);
    let mut identifiers = distinct(rows.iter().filter_map(|row| row.wanted.clone())).into_iter();
    let identifiers: Vec<_> = rows.iter().map(|row| row.wanted.as_ref().and_then(|_| identifiers.next())).collect();

    let (mut variants, mut all, mut aliases) = (Vec::new(), Vec::new(), Vec::new());
    for (index, row) in rows.iter().enumerate() {
        let Some(identifier) = &identifiers[index] else { continue };
        if row.variant == index {
            let cpu = &features.cpus[index];
            let with = if cpu.features.is_empty() { "no features".to_owned() } else { list(&cpu.features, features) };
            let (doc, index) = (doc(format_args!("{}, with {with}.", code(row.name))), number(index));
            variants.push(quote! { #doc #identifier = #index });
            all.push(identifier);
        } else {
            let doc = doc(format_args!("{}, another name for {}.", code(row.name), code(rows[row.variant].name)));
            let variant = &identifiers[row.variant];
            aliases.push(quote! { #doc pub const #identifier: Self = Self::#variant; });
        }
    }
    let by_row = rows.iter().map(|row| &identifiers[row.variant]);
    let formatting = formatting(&quote!(Cpu));
    let title = doc(format_args!("A CPU of {}. An alias is a constant that equals its CPU.", code(&target.name)));
    quote! {
        #title
        #[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
        #[non_exhaustive]
        pub enum Cpu {
            #(#variants,)*
        }

        impl Cpu {
            /// Every CPU, in order of declaration.
            pub const ALL: &'static [Self] = &[#(Self::#all),*];

            #(#aliases)*

            fn at(row: usize) -> Self {
                static BY_ROW: &[Cpu] = &[#(Cpu::#by_row),*];
                BY_ROW[row]
            }

            /// The CPU of this name or alias. Letter case is forgiven where only one name then fits.
            pub fn from_name(name: &str) -> Option<Self> {
                FEATURES.cpus.find(name).map(Self::at)
            }

            /// Its name.
            pub const fn name(self) -> &'static str {
                FEATURES.cpus.name(self as usize)
            }

            /// The set that naming it gives: what it can run, its tuning, and all that they imply.
            pub const fn features(self) -> Features {
                self.untuned().union(self.tuning())
            }

            /// What it can run, without its tuning.
            pub const fn untuned(self) -> Features {
                let mut features = Features::EMPTY;
                FEATURES.add_cpu(&mut features.0, self as usize);
                features
            }

            /// Its tuning alone.
            pub const fn tuning(self) -> Features {
                let mut features = Features::EMPTY;
                FEATURES.add_tuning(&mut features.0, self as usize);
                features
            }
        }

        #formatting

        impl ::core::str::FromStr for Cpu {
            type Err = rt::FeatureError;

            fn from_str(name: &str) -> Result<Self, rt::FeatureError> {
                FEATURES.cpu_named(name).map(Self::at)
            }
        }
    }
}

fn rows(features: &Features) -> Vec<Row<'_>> {
    let mut rows: Vec<Row<'_>> = Vec::new();
    let mut first_like = HashMap::new();
    for (index, (name, cpu)) in features.cpu_names().enumerate() {
        let wanted = camel_case(name);
        let contents = [&features.cpus[cpu].features, &features.cpus[cpu].tuning].map(|bits| features.closure(bits));
        let first = *first_like.entry((wanted.clone(), contents)).or_insert(index);
        let same_as = if first == index { cpu } else { first };
        let variant = rows.get(same_as).map_or(index, |earlier| earlier.variant);
        rows.push(Row { name, variant, wanted: (first == index).then_some(wanted) });
    }
    rows
}
