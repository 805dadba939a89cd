//! The `Feature` enum.

use proc_macro2::{Ident, TokenStream};
use quote::quote;
use tdgen_model::Target;
use tdgen_model::features::{Feature, Features};

use super::identifiers::{camel_case, distinct};
use super::text::{code, doc, prose, strings};
use super::types::formatting;

pub(super) fn emit(target: &Target) -> TokenStream {
    let features = &target.features.features;
    let variants = variants(features);
    let docs = features.iter().map(|feature| doc(summary(feature, &target.features)));
    let descriptions = strings(features.iter().map(|feature| feature.description.as_str()));
    let formatting = formatting(&quote!(Feature));
    let title = doc(format_args!("A feature of {}. Features are ordered as their names are.", code(&target.name)));
    quote! {
        #title
        #[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
        #[non_exhaustive]
        pub enum Feature {
            #(#docs #variants,)*
        }

        static FEATURE_DESCRIPTIONS: rt::features::Strings<'static> = #descriptions;

        impl Feature {
            /// Every feature, in the byte order of their names.
            pub const ALL: &'static [Self] = &[#(Self::#variants),*];

            #[inline]
            fn at(bit: usize) -> Self {
                Self::ALL[bit]
            }

            /// The feature of this name. Letter case is forgiven where only one name then fits.
            pub fn from_name(name: &str) -> Option<Self> {
                FEATURES.features.find(name).map(Self::at)
            }

            /// Its name in flags.
            pub const fn name(self) -> &'static str {
                FEATURES.features.name(self as usize)
            }

            /// What the description says of it.
            pub const fn description(self) -> &'static str {
                FEATURE_DESCRIPTIONS.get(self as usize)
            }

            /// Whether turning it on turns `other` on. Each feature implies itself.
            pub const fn implies(self, other: Self) -> bool {
                FEATURES.implies(self as usize, other as usize)
            }

            /// The features that the description lists as implied by it.
            pub fn direct_implications(self) -> impl Iterator<Item = Self> {
                FEATURES.direct_implications(self as usize).map(Self::at)
            }

            /// Why `request` leaves it on or off. Unknown names are skipped, and flags that clash apply in order.
            pub fn explain(self, request: rt::FeatureRequest<'_>) -> rt::Explanation<'_, Self> {
                FEATURES.explain::<Words, Self>(request, self as usize, Self::at)
            }
        }

        #formatting

        impl ::core::str::FromStr for Feature {
            type Err = rt::FeatureError;

            fn from_str(name: &str) -> Result<Self, rt::FeatureError> {
                FEATURES.feature_named(name).map(Self::at)
            }
        }
    }
}

/// The variant of each bit.
fn variants(features: &[Feature]) -> Vec<Ident> {
    let mut declared: Vec<_> = features.iter().collect();
    declared.sort_by_key(|feature| feature.rank);
    let by_rank = distinct(declared.iter().map(|feature| camel_case(&feature.name)));
    features.iter().map(|feature| by_rank[feature.rank].clone()).collect()
}

fn summary(feature: &Feature, all: &Features) -> String {
    let mut summary = code(&feature.name);
    if !feature.description.is_empty() {
        summary = format!("{summary}: {}", prose(feature.description.trim_end_matches('.')));
    }
    if !feature.implies.is_empty() {
        summary = format!("{summary}. Implies {}", list(&feature.implies, all));
    }
    summary + "."
}

/// The names of these features, as Markdown.
pub(super) fn list(bits: &[u16], all: &Features) -> String {
    bits.iter().map(|&bit| code(all.name(bit))).collect::<Vec<_>>().join(", ")
}
