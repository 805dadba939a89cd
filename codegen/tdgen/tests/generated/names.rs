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
