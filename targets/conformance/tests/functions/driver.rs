//! Links an object with `driver.c`, and runs its functions.

use std::fs;
use std::process::Command;

use tdgen_conformance::tools::{self, llvm};
use tempfile::TempDir;

use crate::machine::Machine;

/// A call of the function at this position, on memory that starts as these bytes.
pub(crate) type Record<'r> = (usize, &'r [u8]);

pub(crate) struct Driver<'d> {
    machine: &'d Machine,
    folder: TempDir,
}

impl<'d> Driver<'d> {
    /// A driver for the functions of these names, with some more C that they may call.
    pub(crate) fn new(machine: &'d Machine, names: &[String], source: &str) -> Self {
        let folder = tempfile::tempdir().unwrap();
        let table: String = names.iter().map(|name| format!(".quad {name}\\n")).collect();
        let source =
            format!("{}{source}__asm__(\".data\\n.balign 8\\nfunctions: {table}\");", include_str!("driver.c"));
        let mut clang = llvm("clang");
        clang.arg(format!("--target={}", machine.triple()));
        clang.arg(format!("-m{}={}", if machine.architecture == "x86_64" { "arch" } else { "cpu" }, machine.cpu));
        clang.args("-O1 -c -ffreestanding -fno-pic -fno-stack-protector -w -xc - -o".split(' '));
        tools::run(clang.arg(folder.path().join("driver.o")), &source);
        Self { machine, folder }
    }

    /// The object that llvm-mc makes of some assembly.
    pub(crate) fn assemble(&self, text: &str) -> Vec<u8> {
        let (mut assembler, path) = (llvm("llvm-mc"), self.folder.path().join("assembled.o"));
        assembler.args(["-filetype=obj", "-triple", &self.machine.triple(), "-mcpu", self.machine.cpu]);
        assembler.args((self.machine.architecture == "riscv64").then_some("-target-abi=lp64d"));
        tools::run(assembler.arg("-o").arg(&path), text);
        fs::read(path).unwrap()
    }

    /// The memory after each call. If one crashes, there are fewer.
    pub(crate) fn run(&self, object: &[u8], records: &[Record<'_>]) -> Vec<Vec<u8>> {
        let [driver, functions, program, input] =
            ["driver.o", "functions.o", "program", "input"].map(|name| self.folder.path().join(name));
        fs::write(&functions, object).unwrap();
        tools::run(llvm("ld.lld").arg("-o").args([&program, &driver, &functions]), "");
        let bytes = |&(function, memory): &Record<'_>| {
            [&(function as u32).to_le_bytes(), &(memory.len() as u32).to_le_bytes(), memory].concat()
        };
        fs::write(&input, records.iter().flat_map(bytes).collect::<Vec<_>>()).unwrap();

        // Wrong code may never end.
        let mut command = Command::new("timeout");
        command.arg("60");
        if !self.machine.is_native {
            command.arg(format!("qemu-{}", self.machine.architecture)).args(["-cpu", self.emulated_cpu()]);
        }
        command.arg(program).current_dir(self.folder.path()).stdin(fs::File::open(input).unwrap());
        let output = command.output().expect("`timeout` runs");
        assert!(!matches!(output.status.code(), Some(125..=127)), "{}", String::from_utf8_lossy(&output.stderr));
        let mut rest = &output.stdout[..];
        records.iter().map_while(|(_, memory)| Some(rest.split_off(..memory.len())?.to_vec())).collect()
    }

    fn emulated_cpu(&self) -> &'static str {
        // The lanes that an instruction need not keep are filled with ones.
        if self.machine.architecture == "riscv64" { "max,rvv_ta_all_1s=true" } else { "max" }
    }
}
