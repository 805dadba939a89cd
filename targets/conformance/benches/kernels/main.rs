//! The speed of loops that tdgen has compiled, beside `clang -O2` on the same vector code.
//!
//! The arguments are x86-64 CPUs whose code this machine can run. With `--listings`, it prints both assemblies too.

mod author;
mod kernels;

use std::path::Path;
use std::process::{Command, Stdio};
use std::{env, fs};

use tdgen_compile::Compiler;
use tdgen_runtime::{FeatureRequest, Platform};
use tdgen_targets::x86::Subtarget;

use author::Author;

const CLANG: &str = "clang-22";

fn output(command: &mut Command) -> String {
    let output = command.stderr(Stdio::inherit()).output().unwrap_or_else(|error| panic!("{command:?}: {error}"));
    assert!(output.status.success(), "{command:?}: {}", output.status);
    String::from_utf8(output.stdout).unwrap()
}

fn compare(cpu: &str, folder: &Path, prints_listings: bool) {
    let subtarget = Subtarget::from_request(FeatureRequest::new(cpu, "").triple("native")).unwrap();
    let mut compiler = Compiler::new(&subtarget).unwrap();
    let built = kernels::ALL.map(|(name, body)| (format!("tdgen_{name}"), Author::build(body)));
    let functions = || built.iter().map(|(name, function)| (name.as_str(), function));
    fs::write(folder.join("ours.o"), compiler.object(functions()).unwrap()).unwrap();

    let clang = |args: &[&str]| {
        output(Command::new(CLANG).current_dir(folder).args(["-O2", "-Wno-psabi", &format!("-march={cpu}")]).args(args))
    };
    if prints_listings {
        println!("{}", compiler.assembly(functions()).unwrap());
        println!("{}", clang(&["-S", "-masm=intel", "-fno-asynchronous-unwind-tables", "kernels.c", "-o", "-"]));
    }
    let names = kernels::ALL.map(|(name, _)| format!("X({name})")).join(" ");
    clang(&[&format!("-DKERNELS={names}"), "driver.c", "kernels.c", "ours.o", "-o", "driver"]);
    for line in output(&mut Command::new(folder.join("driver"))).lines() {
        let [name, ours, theirs] = line.split(' ').collect::<Vec<_>>()[..] else { panic!("the driver says {line}") };
        let [ours, theirs] = [ours, theirs].map(|time| time.parse::<f64>().unwrap());
        println!("| {cpu} | `{name}` | {ours:.0} ns | {theirs:.0} ns | {:.2} |", ours / theirs);
    }
}

fn main() {
    let (options, mut cpus): (Vec<_>, Vec<_>) = env::args().skip(1).partition(|arg| arg.starts_with("--"));
    if cpus.is_empty() {
        cpus.extend(["haswell", "native"].map(String::from));
    }
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("kernels.c"), include_str!("kernels.c")).unwrap();
    fs::write(folder.path().join("driver.c"), include_str!("driver.c")).unwrap();
    println!("| CPU | Kernel | tdgen | clang | Ratio |\n|---|---|--:|--:|--:|");
    for cpu in cpus {
        compare(&cpu, folder.path(), options.iter().any(|option| option == "--listings"));
    }
}
