//! What tdgen costs a user's crate: the time that it adds to a clean build, and the size of each target's tables.

use std::fs;
use std::path::Path;
use std::process::Command;
use std::time::Instant;

use tdgen_conformance::oracle::TRIPLES;
use tdgen_conformance::tools::{llvm, repository, run};

fn main() {
    let root = repository().display();
    let toy = format!("{root}/examples/build-script/Toy.td");
    let runtime = format!("[dependencies]\ntdgen = {{ path = '{root}/codegen/tdgen'");
    let ways = [
        ("nothing", String::new(), String::new(), None),
        ("macro", format!("{runtime} }}"), format!("tdgen::target!(path = {toy:?});"), None),
        (
            "build.rs",
            format!(
                "{runtime}, default-features = false, features = ['alloc'] }}\n\
                 [build-dependencies]\ntdgen-build.path = '{root}/codegen/build'"
            ),
            r#"include!(concat!(env!("OUT_DIR"), "/toy.rs"));"#.to_owned(),
            Some(format!("fn main() {{ tdgen_build::compile({toy:?}).unwrap() }}")),
        ),
    ];
    println!("A clean debug build of a library with Toy.td\n{:10} {:>7} {:>7}", "way in", "wall s", "CPU s");
    for (way, dependencies, library, script) in ways {
        let folder = tempfile::tempdir().unwrap();
        make_crate(folder.path(), &dependencies, &library, script.as_deref());
        run(cargo(folder.path()).arg("fetch"), "");
        let (wall, cpu) = timed(cargo(folder.path()).arg("build"));
        println!("{way:10} {wall:7.1} {cpu:7.1}");
    }

    println!("\nOne target of tdgen-targets, optimized, once the macro is built");
    println!("{:10} {:>7} {:>7} {:>11}", "target", "wall s", "CPU s", "tables KiB");
    let folder = tempfile::tempdir().unwrap();
    make_crate(folder.path(), &format!("[dependencies]\ntdgen.path = '{root}/codegen/tdgen'"), "", None);
    run(cargo(folder.path()).args(["build", "--release"]), "");
    for (target, _) in TRIPLES {
        fs::write(folder.path().join("lib.rs"), format!("tdgen::target!(path = \"tdgen/{target}.td\");")).unwrap();
        let (wall, cpu) = timed(cargo(folder.path()).args(["build", "--release"]));
        let size = constant_bytes(&folder.path().join("target/release/libuser.rlib")).div_ceil(1024);
        println!("{target:10} {wall:7.1} {cpu:7.1} {size:11}");
    }
}

fn make_crate(folder: &Path, dependencies: &str, library: &str, script: Option<&str>) {
    let manifest = format!("[package]\nname = 'user'\nedition = '2024'\n[lib]\npath = 'lib.rs'\n{dependencies}\n");
    fs::write(folder.join("Cargo.toml"), manifest).unwrap();
    fs::copy(repository().join("Cargo.lock"), folder.join("Cargo.lock")).unwrap();
    fs::write(folder.join("lib.rs"), library).unwrap();
    script.into_iter().for_each(|script| fs::write(folder.join("build.rs"), script).unwrap());
}

fn cargo(folder: &Path) -> Command {
    let mut command = Command::new(env!("CARGO"));
    command.current_dir(folder).env("CARGO_TARGET_DIR", folder.join("target"));
    command
}

/// The seconds that a command takes, by the clock and on the processors.
fn timed(command: &mut Command) -> (f64, f64) {
    let (start, before) = (Instant::now(), cpu_seconds_of_children());
    run(command, "");
    (start.elapsed().as_secs_f64(), cpu_seconds_of_children() - before)
}

fn cpu_seconds_of_children() -> f64 {
    let status = fs::read_to_string("/proc/self/stat").expect("this benchmark needs Linux");
    // Fields 16 and 17 are user and system time, in hundredths of a second.
    status.split(' ').skip(15).take(2).map(|ticks| ticks.parse::<f64>().unwrap() / 100.0).sum()
}

/// The size of all read-only data in a library. A program links only the part that it uses.
fn constant_bytes(library: &Path) -> u64 {
    let sections = run(llvm("llvm-size").arg("-A").arg(library), "");
    let constant = sections.lines().filter(|line| line.starts_with(".rodata") || line.starts_with(".data.rel.ro"));
    constant.map(|line| line.split_whitespace().nth(1).unwrap().parse::<u64>().unwrap()).sum()
}
