//! The `RegisterClass` and `CallingConv` enums, and the static `TYPES` that the legalizer reads.

use bumpalo::Bump;
use proc_macro2::TokenStream;
use quote::quote;
use tdgen_model::Target;
use tdgen_model::types::Types;
use tdgen_runtime::Type;
use tdgen_runtime::condition::ConditionId;
use tdgen_runtime::legalize::{Convention, Declared, TypeTables};

use super::identifiers::{camel_case, distinct, verbatim};
use super::text::{code, doc, numbers, prose};

pub(super) fn emit(target: &Target, arena: &Bump) -> TokenStream {
    let topics = [register_classes(&target.types), conventions(target), tables(&target.types.tables(arena))];
    topics.into_iter().collect()
}

/// A constant expression for a type: its name if it has a constant, which reads better than its code.
pub(super) fn type_text(ty: Type) -> String {
    let (bits, lanes) = (ty.element_bits(), ty.lanes());
    let is_named = (bits == 1 || bits >= 8 && bits.is_power_of_two())
        && bits <= if ty.is_vector() { 64 } else { 128 }
        && (lanes == 3 || lanes <= 64 && lanes.is_power_of_two())
        && !ty.is_scalable();
    if is_named {
        format!("rt::Type::{}", ty.to_string().to_ascii_uppercase())
    } else {
        format!("rt::Type::from_code({:#x})", ty.code())
    }
}

fn register_classes(types: &Types) -> TokenStream {
    let variants = distinct(types.classes.iter().map(|class| verbatim(&class.name)));
    let docs = types.classes.iter().map(|class| doc(format_args!("{}: {} bits.", code(&class.name), class.bits)));
    let names = types.classes.iter().map(|class| &class.name);
    let formatting = formatting(&quote!(RegisterClass));
    quote! {
        /// A set of interchangeable registers.
        #[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
        #[non_exhaustive]
        pub enum RegisterClass {
            #(#docs #variants,)*
        }

        static CLASS_NAMES: &[&str] = &[#(#names),*];

        impl RegisterClass {
            /// Every class, in order of declaration.
            pub const ALL: &'static [Self] = &[#(Self::#variants),*];

            #[inline]
            fn at(id: rt::ClassId) -> Self {
                Self::ALL[id.0 as usize]
            }

            /// Its name in the description.
            pub const fn name(self) -> &'static str {
                CLASS_NAMES[self as usize]
            }

            /// The width of one register, which may be more than that of a type that it holds.
            pub const fn bits(self) -> u32 {
                TYPES.class_bits[self as usize]
            }
        }

        #formatting
    }
}

fn conventions(target: &Target) -> TokenStream {
    let conventions = &target.types.conventions;
    let variants = distinct(conventions.iter().map(|convention| camel_case(&convention.name)));
    let docs = conventions.iter().map(|convention| {
        let name = code(&convention.name);
        match target.types.guards[usize::from(convention.guard)] {
            ConditionId::ALWAYS => doc(format_args!("{name}.")),
            when => {
                let needs = target.conditions.describe(target.conditions.get(when)).to_string();
                doc(format_args!("{name}, which needs {}.", prose(&needs)))
            }
        }
    });
    let names = conventions.iter().map(|convention| &convention.name);
    let formatting = formatting(&quote!(CallingConv));
    quote! {
        /// A way to pass values to a function.
        #[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
        #[non_exhaustive]
        pub enum CallingConv {
            #(#docs #variants,)*
        }

        static CONVENTION_NAMES: &[&str] = &[#(#names),*];

        impl CallingConv {
            /// Every convention, in order of declaration.
            pub const ALL: &'static [Self] = &[#(Self::#variants),*];

            #[inline]
            fn at(id: rt::ConventionId) -> Self {
                Self::ALL[id.0 as usize]
            }

            /// The convention of this name.
            pub fn from_name(name: &str) -> Option<Self> {
                Self::ALL.iter().copied().find(|convention| convention.name() == name)
            }

            /// The name that the description gives it.
            pub const fn name(self) -> &'static str {
                CONVENTION_NAMES[self as usize]
            }
        }

        #formatting
    }
}

pub(super) fn formatting(named: &TokenStream) -> TokenStream {
    quote! {
        impl fmt::Display for #named {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                f.pad(self.name())
            }
        }

        impl fmt::Debug for #named {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                f.pad(self.name())
            }
        }
    }
}

fn tables(tables: &TypeTables<'_>) -> TokenStream {
    let guards = numbers(tables.guards.iter().map(|guard| format!("rt::condition::ConditionId({})", guard.0)));
    let class_bits = numbers(tables.class_bits);
    let class_kinds = numbers(tables.class_kinds.iter().map(|kind| format!("rt::legalize::ClassKind::{kind:?}")));
    let legal = declarations(tables.legal, |class| format!("rt::ClassId({})", class.0));
    let preferences = declarations(tables.preferences, |action| format!("rt::legalize::Preference::{action:?}"));
    let booleans = declarations(tables.booleans, |extend| format!("rt::Op::{extend:?}"));
    let passed_as = declarations(tables.passed_as, type_text);
    let most_parts = declarations(tables.most_parts, |most| most.to_string());
    let conventions = tables.conventions.iter().map(|&Convention { guard, rules, applies_to_parts }| {
        let rules = numbers(rules.iter().map(|&(ty, class)| format!("({}, rt::ClassId({}))", type_text(ty), class.0)));
        quote! { rt::legalize::Convention { guard: #guard, rules: #rules, applies_to_parts: #applies_to_parts } }
    });
    quote! {
        static TYPES: rt::TypeTables<'static> = rt::TypeTables {
            guards: #guards,
            class_bits: #class_bits,
            class_kinds: #class_kinds,
            legal: #legal,
            preferences: #preferences,
            booleans: #booleans,
            passed_as: #passed_as,
            most_parts: #most_parts,
            conventions: &[#(#conventions),*],
        };
    }
}

fn declarations<T: Copy>(declared: &[Declared<T>], text: impl Fn(T) -> String) -> TokenStream {
    numbers(declared.iter().map(|&Declared { ty, guard, value }| {
        format!("rt::legalize::Declared {{ ty: {}, guard: {guard}, value: {} }}", type_text(ty), text(value))
    }))
}
