//! The macro and the build script in a workspace member, and what cargo then says and rebuilds.

use std::fs;

use tdgen_conformance::tools::{output, repository, run, try_run};

use crate::{Scratch, cargo};

const CHIP: &str = "include \"tdgen/Target.td\"\ninclude \"parts/Features.td\"\n";
const PARTS: &str = "member/td/parts/Features.td";
const SHADOW: &str = "member/parts/Features.td";
const PRINT_FEATURES: &str = r#"fn main() { print!("{:?}", chip::Feature::ALL); }"#;

/// A workspace whose member is called `name`, and knows tdgen only as `gen_rt`.
fn workspace(name: &str, edition: u32, features: &str) -> Scratch {
    let scratch = Scratch::new();
    scratch.write("Cargo.toml", "[workspace]\nresolver = \"2\"\nmembers = [\"member\"]\n");
    fs::copy(repository().join("Cargo.lock"), scratch.path("Cargo.lock")).unwrap();
    let codegen = repository().join("codegen").display().to_string();
    let manifest = format!(
        "[package]\nname = '{name}'\nedition = '{edition}'\n\
         [dependencies]\n\
         gen_rt = {{ package = 'tdgen', path = '{codegen}/tdgen', default-features = false, features = {features} }}\n\
         [build-dependencies]\ntdgen-build.path = '{codegen}/build'\n"
    );
    scratch.write("member/Cargo.toml", &manifest);
    scratch.write("member/td/Chip.td", CHIP);
    scratch.write(PARTS, r#"def : Feature<"first">;"#);
    scratch
}

#[track_caller]
fn builds_nothing(scratch: &Scratch) {
    let messages = run(&mut cargo(&scratch.path(""), "build --message-format json"), "");
    assert!(messages.contains(r#""fresh":true"#) && !messages.contains(r#""fresh":false"#), "{messages}");
}

/// What holds however the description is compiled.
fn builds_when_it_must(scratch: &Scratch) {
    let cargo = |arguments| cargo(&scratch.path(""), arguments);
    assert_eq!(run(&mut cargo("run"), ""), "[first]");
    builds_nothing(scratch);

    scratch.write(PARTS, r#"def : Feature<"second">; dump "look here";"#);
    let edited = output(&mut cargo("run"), "");
    assert_eq!(edited.stdout, b"[second]");
    assert!(String::from_utf8(edited.stderr).unwrap().contains("look here"));

    let refuted = "def : Lowering<(abs i32:$a), (and $a, (i32 0x7fffffff))>;";
    for (mistake, cause) in [(r#"def : Feture<"third">;"#, "`Feature`"), (refuted, "expected")] {
        scratch.write(PARTS, &format!("\n{mistake}"));
        let error = try_run(&mut cargo("build"), "").unwrap_err();
        assert!([mistake, cause, "td/parts/Features.td:2:"].iter().all(|part| error.contains(part)), "{error}");
    }

    // The package's own folder is searched before that of the including file.
    scratch.write(PARTS, r#"def : Feature<"first">;"#);
    assert_eq!(run(&mut cargo("run"), ""), "[first]");
    scratch.write(SHADOW, r#"def : Feature<"shadow">;"#);
    assert_eq!(run(&mut cargo("run"), ""), "[shadow]");
    builds_nothing(scratch);
    fs::remove_file(scratch.path(SHADOW)).unwrap();
    assert_eq!(run(&mut cargo("run"), ""), "[first]");
}

#[test]
#[ignore = "runs cargo"]
fn the_macro() {
    let scratch = workspace("by-macro", 2024, "['macros', 'alloc']");
    // A new file rebuilds the macro itself. With a profile of its own, this test does not share that with the others.
    let manifest = fs::read_to_string(scratch.path("Cargo.toml")).unwrap();
    scratch.write("Cargo.toml", &(manifest + "[profile.dev.package]\ntdgen-macros.codegen-units = 1\n"));
    let modules = r#"
        mod chip { gen_rt::target!(path = "td/Chip.td"); }
        mod again { gen_rt::target!(source = "include \"Chip.td\"", include_dirs = ["td"]); }
        const _: () = assert!(again::Feature::ALL.len() == chip::Feature::ALL.len());
    "#;
    scratch.write("member/src/main.rs", &format!("{modules}{PRINT_FEATURES}"));
    builds_when_it_must(&scratch);

    // From the workspace's root, that is where rustc runs.
    scratch.write("Stray.td", "");
    scratch.write("member/src/main.rs", "gen_rt::target!(source = \"include \\\"Stray.td\\\"\");\nfn main() {}");
    let warnings = String::from_utf8(output(&mut cargo(&scratch.path(""), "build"), "").stderr).unwrap();
    assert!(warnings.contains("`Stray.td` was found in rustc's working directory"), "{warnings}");

    for (options, complaint) in [
        ("", "expected `path = "),
        (r#"file = "a""#, "unknown option `file`"),
        (r#"path = "a", source = "b""#, "only one of `path` and `source`"),
        (r#"path = "Missing.td""#, "Missing.td"),
    ] {
        scratch.write("member/src/main.rs", &format!("gen_rt::target!({options});\nfn main() {{}}"));
        let error = try_run(&mut cargo(&scratch.path(""), "build"), "").unwrap_err();
        assert!(error.contains(complaint), "{error}");
    }
}

#[test]
#[ignore = "runs cargo"]
fn the_build_script() {
    let scratch = workspace("by-script", 2021, "['alloc']");
    let builder = r#"tdgen_build::Builder::new().crate_path("::gen_rt").compile("td/Chip.td")"#;
    scratch.write("member/build.rs", &format!("fn main() -> Result<(), tdgen_build::Error> {{ {builder} }}"));
    let module = r#"mod chip { include!(concat!(env!("OUT_DIR"), "/chip.rs")); }"#;
    scratch.write("member/src/main.rs", &format!("{module}{PRINT_FEATURES}"));
    builds_when_it_must(&scratch);

    scratch.write("member/other/Chip.td", "");
    let both = |option: &str| {
        let second = format!(r#"tdgen_build::Builder::new(){option}.compile("other/Chip.td")"#);
        scratch.write(
            "member/build.rs",
            &format!("fn main() -> Result<(), tdgen_build::Error> {{ {builder}?; {second} }}"),
        );
        try_run(&mut cargo(&scratch.path(""), "run"), "")
    };
    assert!(both("").unwrap_err().contains("td/Chip.td and other/Chip.td would both be written to"));
    assert_eq!(both(r#".out_file("other.rs")"#).unwrap(), "[first]");
}

#[test]
#[ignore = "runs cargo"]
fn a_strict_old_crate_without_std() {
    for features in ["['macros']", "['macros', 'alloc']"] {
        let scratch = workspace("strict", 2018, features);
        scratch.write(
            "member/build.rs",
            r#"fn main() { tdgen_build::Builder::new().crate_path("gen_rt").compile("tdgen/wasm.td").unwrap(); }"#,
        );
        scratch.write(
            "member/src/lib.rs",
            r#"//! A crate with every lint on.
            #![no_std]
            #![forbid(unsafe_code)]
            #![deny(missing_docs, missing_debug_implementations, rust_2018_idioms, unreachable_pub, clippy::pedantic)]
            /// By the macro.
            pub mod chip { gen_rt::target!(path = "td/Chip.td"); }
            /// By the script.
            pub mod wasm { include!(concat!(env!("OUT_DIR"), "/wasm.rs")); }
            mod unused { include!(concat!(env!("OUT_DIR"), "/wasm.rs")); }
            "#,
        );
        run(&mut cargo(&scratch.path(""), "clippy -- --deny warnings"), "");
        run(cargo(&scratch.path(""), "doc --no-deps").env("RUSTDOCFLAGS", "--deny warnings"), "");
    }
}

#[test]
#[ignore = "runs cargo"]
fn five_thousand_features_with_a_chain_of_a_thousand() {
    let scratch = workspace("large", 2024, "['macros', 'alloc']");
    scratch.write(
        PARTS,
        r##"def Link0 : Feature<"link0">;
            foreach n = 1...999 in def Link#n : Feature<"link"#n, "", [!cast<Feature>("Link"#!sub(n, 1))]>;
            foreach n = 0...3999 in def Leaf#n : Feature<"leaf"#n>;"##,
    );
    scratch.write(
        "member/src/main.rs",
        r#"mod chip { gen_rt::target!(path = "td/Chip.td"); }
           const TOP: chip::Features = chip::Features::EMPTY.with(chip::Feature::Link999);
           fn main() { print!("{} {}", TOP.len(), chip::resolve("", "+link999,+leaf7,-link500").unwrap().len()); }"#,
    );
    assert_eq!(run(&mut cargo(&scratch.path(""), "run"), ""), "1000 501");
}
