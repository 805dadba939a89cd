//! A build script that names the feature sets that get a table, and a macro that takes a file.

use std::fs;

use tdgen_build::programs::{feature_sets, generate};
use tdgen_conformance::load;
use tdgen_conformance::tools::{output, repository};

use crate::{Scratch, cargo};

const MAIN: &str = r#"
    mod scripted { include!(concat!(env!("OUT_DIR"), "/toy.rs")); }
    mod stored { tdgen::target!(path = "Toy.td", programs = "Toy.programs"); }

    fn tables<S: tdgen::Backend>() -> [bool; 2] {
        ["micro", "big"].map(|cpu| S::new(S::resolve(cpu, "").unwrap()).unwrap().has_table())
    }

    fn main() {
        print!("{:?} {:?}", tables::<scripted::Subtarget>(), tables::<stored::Subtarget>());
    }
"#;

#[test]
#[ignore = "runs cargo"]
fn both_ways_in_take_a_choice_of_tables() {
    let (scratch, root) = (Scratch::new(), repository().display());
    fs::copy(repository().join("Cargo.lock"), scratch.path("Cargo.lock")).unwrap();
    let dependencies = format!(
        "[dependencies]\ntdgen.path = '{root}/codegen/tdgen'\n\
         [build-dependencies]\ntdgen-build.path = '{root}/codegen/build'\n"
    );
    scratch.write("Cargo.toml", &format!("[package]\nname = 'tables'\nedition = '2024'\n{dependencies}"));
    scratch.write(
        "build.rs",
        r#"fn main() { tdgen_build::Builder::new().precompute(["micro"]).compile("Toy.td").unwrap() }"#,
    );
    scratch.write("src/main.rs", MAIN);
    let toy = fs::read_to_string(repository().join("examples/build-script/Toy.td")).unwrap();
    scratch.write("Toy.td", &toy);
    let target = load(scratch.path("Toy.td").to_str().unwrap());
    let programs = generate(&target, &feature_sets(&target, &["big".to_owned()]).unwrap()).unwrap();
    fs::write(scratch.path("Toy.programs"), programs.to_bytes()).unwrap();
    let run = || {
        let ran = output(&mut cargo(&scratch.path(""), "run"), "");
        [ran.stdout, ran.stderr].map(|text| String::from_utf8(text).unwrap())
    };

    let [answers, messages] = run();
    assert_eq!(answers, "[true, false] [false, true]", "{messages}");

    scratch.write("Toy.td", &(toy + r#"def ABS : Instruction<"abs $dst, $a", i32, (ins i32:$a), (abs $a)>;"#));
    let [answers, messages] = run();
    assert_eq!(answers, "[true, false] [false, false]");
    assert!(messages.contains("Toy.programs is for another description"), "{messages}");
}
