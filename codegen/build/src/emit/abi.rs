//! The static `ABI`, which holds platforms and the rules for whole signatures, and the trait that reads it.

use proc_macro2::TokenStream;
use quote::quote;
use tdgen_runtime::Type;
use tdgen_runtime::abi::tables::{
    AbiTables, PlatformCall, PlatformRow, RegisterRule, Rule, SignatureRules, Types, Way,
};

use super::text::{list, numbers};
use super::types::type_text;

pub(super) fn emit(tables: &AbiTables<'_>) -> TokenStream {
    let conventions = numbers(tables.conventions.iter().map(|rules| optional(rules.as_ref().map(signature_rules))));
    let platforms = numbers(tables.platforms.iter().map(platform));
    quote! {
        static ABI: rt::abi::tables::AbiTables<'static> = {
            use self::rt::abi::tables::*;
            use self::rt::condition::ConditionId;
            use self::rt::{ClassId, ConventionId, RegId};
            AbiTables { conventions: #conventions, platforms: #platforms }
        };

        impl rt::Platform for Subtarget {
            const FEATURE_TABLES: &'static rt::features::FeatureTables<'static> = &FEATURES;
            const ABI_TABLES: &'static rt::abi::tables::AbiTables<'static> = &ABI;
            const SELECTION_TABLES: &'static rt::select::tables::SelectionTables<'static> = &SELECTION;

            fn resolve_request(request: rt::FeatureRequest<'_>) -> Result<Features, rt::FeatureError> {
                Features::resolve(request)
            }

            fn set_linkage(&mut self, linkage: rt::abi::Linkage<'static>) {
                self.linkage = linkage;
            }

            fn feature_words(&self) -> impl rt::features::Words {
                self.features.0
            }
        }
    }
}

fn optional(text: Option<String>) -> String {
    text.map_or_else(|| "None".to_owned(), |text| format!("Some({text})"))
}

fn platform(PlatformRow { conventions, calls }: &PlatformRow<'_>) -> String {
    let call = |&PlatformCall { position, symbol, convention, takes, gives }: &PlatformCall<'_>| {
        let [takes, gives] = [takes, gives].map(|ty: Option<Type>| optional(ty.map(type_text)));
        format!(
            "PlatformCall{{position:{position},symbol:{symbol:?},convention:{convention:?},\
             takes:{takes},gives:{gives}}}"
        )
    };
    format!("PlatformRow{{conventions:&{conventions:?},calls:{}}}", list(calls.iter().map(call)))
}

fn signature_rules(rules: &SignatureRules<'_>) -> String {
    let SignatureRules {
        result_address, returned_address, count, preserved, stack_start, stack_alignment, pops, ..
    } = rules;
    let [arguments, results] = [rules.arguments, rules.results].map(|rules| list(rules.iter().map(rule)));
    let (address, class) = (type_text(rules.address.0), rules.address.1);
    format!(
        "SignatureRules{{arguments:{arguments},results:{results},address:({address},{class:?}),\
         result_address:{result_address:?},returned_address:{returned_address:?},count:{count:?},\
         preserved:&{preserved:?},stack_start:{stack_start},stack_alignment:{stack_alignment},pops:Pops::{pops:?}}}"
    )
}

fn rule(Rule { when, roles, only_parts, types, extend_to, fill, at_high_end, way }: &Rule<'_>) -> String {
    let types = list(types.iter().map(|types| match *types {
        Types::Just(ty) => format!("Types::Just({})", type_text(ty)),
        range => format!("Types::{range:?}"),
    }));
    let way = match way {
        Way::InRegisters(RegisterRule { class, bits, seats, step, may_split, closes, shadows, copies }) => format!(
            "InRegisters(RegisterRule{{class:{class:?},bits:{bits},seats:&{seats:?},step:{step},\
             may_split:{may_split},closes:{closes},shadows:&{shadows:?},copies:{copies}}})"
        ),
        way => format!("{way:?}"),
    };
    format!(
        "Rule{{when:{when:?},roles:{roles},only_parts:{only_parts},types:{types},\
         extend_to:{extend_to},fill:Fill::{fill:?},at_high_end:{at_high_end},way:Way::{way}}}"
    )
}
