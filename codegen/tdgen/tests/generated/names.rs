//! Names and text that could break generated code.

/// A module whose own items shadow what generated code uses.
mod awkward {
    #[expect(dead_code)]
    struct Option;
    #[expect(dead_code)]
    type Result = ();

    tdgen::target!(
        source = r#"
            include "tdgen/Target.td"
            foreach name = ["sse4.2", "64bit", "type", "Self", "ALL", "a.b", "a-b", "A-B", "größe", "`", "Err"] in
              def : Feature<name, "*/ \"]\n```\n[link] <b> http://x">;
            def Mmx : Feature<"mmx">;
            def : Cpu<"pentium4", [Mmx]>;
            def : Cpu<"pentium_4", [Mmx]>;
            def : Cpu<"pentium-4", []>;
            def : ProcessorAlias<"p4", "pentium_4">;
            def : ProcessorAlias<"pentium.4", "pentium-4">;
        "#
    );
}

/// Targets in which each name that generated code uses is also that of a record of one kind.
macro_rules! with_generated_names {
    ($($module:ident: $source:tt,)*) => {$(
        mod $module {
            tdgen::target!(source = $source, include_dirs = ["tests/generated"]);
        }
    )*};
}

with_generated_names! {
    as_classes: r##"include "Names.td" foreach n = Names in def ""#n : RegisterClass<32>;"##,
    as_instructions: r##"include "Names.td" foreach n = Names in def ""#n : Counter;"##,
    as_others: r#"
        include "Names.td"
        def Bank : RegisterBank<32>;
        foreach at = !range(Names) in {
          def : Feature<Names[at]>;
          def : Cpu<Names[at], []>;
          def : Register<Names[at], Bank, at>;
          def : CallingConv<Names[at], []>;
          
          def : Intrinsic<Names[at], i32, (ins i32:$a), (abs $a)>;
        }
    "#,
}

#[test]
fn a_record_may_have_any_name_that_generated_code_uses() {
    assert_eq!(as_classes::RegisterClass::at_.name(), "at");
    assert_eq!(as_classes::RegisterClass::name.name(), "name");
    assert_eq!(as_instructions::Inst::info.name(), "info");
    assert_eq!(as_instructions::Inst::ALL.len(), as_classes::RegisterClass::ALL.len() - 1);
    assert!(as_others::Cpu::ALL.iter().all(|&cpu| as_others::resolve(cpu.name(), "+at").is_ok()));
}

/// A target with nothing in it.
mod empty {
    tdgen::target!(source = "");
}

use awkward::{Cpu, Feature};

#[test]
fn awkward_names_are_sound_identifiers() {
    let features = [Feature::Sse4_2, Feature::_64bit, Feature::Type, Feature::Self_, Feature::ALL_, Feature::Unnamed];
    assert_eq!(features.map(Feature::name), ["sse4.2", "64bit", "type", "Self", "ALL", "`"]);
    assert_eq!([Feature::AB, Feature::AB_2, Feature::AB_3].map(Feature::name), ["a.b", "a-b", "A-B"]);
    assert!(Feature::ALL.iter().all(|&feature| feature.name().parse() == Ok(feature)));
    assert_eq!(Feature::Type.description(), "*/ \"]\n```\n[link] <b> http://x");
}

#[test]
fn case_is_forgiven_only_where_unambiguous() {
    assert_eq!(["A.B", "a-B"].map(Feature::from_name), [Some(Feature::AB), None]);
}

#[test]
fn equal_cpus_with_one_identifier_are_one_variant() {
    assert_eq!(Cpu::ALL, [Cpu::Pentium4, Cpu::Pentium4_2]);
    let found = ["pentium4", "pentium_4", "p4", "pentium-4", "pentium.4"].map(|name| Cpu::from_name(name).unwrap());
    assert_eq!(found, [Cpu::Pentium4, Cpu::Pentium4, Cpu::P4, Cpu::Pentium4_2, Cpu::Pentium4_2]);
}

#[test]
fn an_empty_description_resolves() {
    assert_eq!(empty::resolve("", " ,"), Ok(empty::Features::EMPTY));
    assert!(empty::resolve("", "+a").is_err() && empty::resolve("a", "").is_err());
}
