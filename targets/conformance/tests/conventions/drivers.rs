//! For each machine, a program that reads a record, calls the function that it names, and writes the record back.

use std::fs;
use std::process::Command;

use tdgen_conformance::tools::{self, llvm};

use crate::record::{ADDRESS, INDEX, REGISTER_BYTES, REGISTERS, Record, SIZE, STACK_POINTER};

/// The room below the record, for the callee's frame.
const FRAME_BYTES: usize = 0x1_0000;

pub(crate) struct Driver {
    /// The registers that a record holds, in order.
    pub registers: Vec<String>,
    pub address_bytes: usize,
    /// The arguments of `llvm-mc`.
    assembler: String,
    text: String,
    /// The kind of qemu, or `None` for the host.
    emulator: Option<(String, &'static str)>,
}

impl Driver {
    /// The record after each call. If one crashes, there are fewer.
    pub(crate) fn run(&self, triple: &str, ir: &str, before: &[Record]) -> Vec<Vec<u8>> {
        let folder = tempfile::tempdir().unwrap();
        let [functions, driver, program, input] =
            ["functions.o", "driver.o", "program", "input"].map(|name| folder.path().join(name));
        // Windows would have the size of the arguments in the name of a function that pops them.
        let ir = ir.replace("@\"\\01_", "@\"");
        tools::run(
            llvm("llc")
                .args(["-O1", "-filetype=obj", "-relocation-model=static", "-mtriple", triple, "-o"])
                .arg(&functions),
            &ir,
        );
        let names = ir
            .lines()
            .filter(|line| line.starts_with("define "))
            .filter_map(|line| line.split_once('@')?.1.split('(').next());
        let table: String = names.map(|name| format!(".long {name}\n")).collect();
        let storage =
            format!(".section .state, \"aw\", %nobits\n.zero {FRAME_BYTES}\n.globl record\nrecord: .zero {SIZE}\n");
        let text = format!(".globl _start\n{}\n.data\n.balign 8\ncases:\n{table}{storage}", self.text);
        tools::run(llvm("llvm-mc").args(self.assembler.split(' ')).args(["-filetype=obj", "-o"]).arg(&driver), &text);
        let placement = format!("--section-start=.state={:#x}", ADDRESS - FRAME_BYTES);
        tools::run(llvm("ld.lld").args(["--no-relax", &placement, "-o"]).args([&program, &driver, &functions]), "");

        fs::write(&input, before.iter().flat_map(|record| record.bytes.iter().copied()).collect::<Vec<_>>()).unwrap();
        let mut command = self.emulator.as_ref().map_or_else(
            || Command::new(&program),
            |(machine, cpu)| {
                let mut qemu = Command::new(format!("qemu-{machine}"));
                qemu.args(["-cpu", cpu]).arg(&program);
                qemu
            },
        );
        let output =
            command.current_dir(folder.path()).stdin(fs::File::open(input).unwrap()).output().expect("qemu runs");
        eprint!("{}", String::from_utf8_lossy(&output.stderr));
        output.stdout.chunks_exact(SIZE).map(<[u8]>::to_vec).collect()
    }
}

fn numbered(prefix: &str, numbers: impl IntoIterator<Item = usize>) -> Vec<String> {
    numbers.into_iter().map(|number| format!("{prefix}{number}")).collect()
}

/// A line for each register, given its name and its distance from the first.
fn each(registers: &[String], line: impl Fn(&str, usize) -> String) -> String {
    registers.iter().zip((0..).step_by(REGISTER_BYTES)).map(|(name, offset)| line(name, offset) + "\n").collect()
}

/// `vectors` is the widest kind of register: `xmm`, `ymm` or `zmm`.
pub(crate) fn x86(bits: usize, vectors: &str) -> Driver {
    let general: &[&str] =
        if bits == 64 { &["rax", "rcx", "rdx", "rsi", "rdi", "r8", "r9"] } else { &["eax", "ecx", "edx"] };
    let registers =
        [general.iter().map(|&name| name.to_owned()).collect(), numbered("zmm", 0..8), numbered("st", 0..2)].concat();
    let transfer = |is_load: bool| {
        each(&registers, |name, offset| {
            let memory = format!("[record + {}]", REGISTERS + offset);
            let (mnemonic, name) = match name.strip_prefix("zmm") {
                _ if name.starts_with("st") => {
                    return if is_load { "fninit".to_owned() } else { format!("fstp qword ptr {memory}") };
                }
                Some(number) => (if vectors == "xmm" { "movups" } else { "vmovups" }, format!("{vectors}{number}")),
                None => ("mov", name.to_owned()),
            };
            if is_load { format!("{mnemonic} {name}, {memory}") } else { format!("{mnemonic} {memory}, {name}") }
        })
    };
    let (load, store) = (transfer(true), transfer(false));
    let (bp, [read, write, exit], [file, buffer], call) = match bits {
        64 => ("rbp", [0, 1, 60], ["edi", "esi"], "syscall"),
        _ => ("ebp", [3, 4, 1], ["ebx", "ecx"], "int 0x80"),
    };
    let text = format!(
        ".intel_syntax noprefix
        _start: mov eax, {read}; mov {file}, 0; lea {buffer}, [record]; mov edx, {SIZE}; {call}
        test eax, eax; jle done
        lea esp, [record]; mov ebp, [record + {INDEX}]; mov ebp, [cases + 4 * {bp}]
        {load}
        call {bp}
        {store}
        mov [record + {STACK_POINTER}], esp
        mov eax, {write}; mov {file}, 1; lea {buffer}, [record]; mov edx, {SIZE}; {call}
        jmp _start
        done: mov eax, {exit}; mov {file}, 0; {call}"
    );
    let machine = if bits == 64 { "x86_64" } else { "i386" };
    let emulator = (vectors != "zmm").then(|| (machine.to_owned(), "max"));
    Driver { registers, address_bytes: bits / 8, assembler: format!("-triple={machine}-linux"), text, emulator }
}

pub(crate) fn aarch64() -> Driver {
    let registers = [numbered("x", 0..9), numbered("v", 0..8)].concat();
    let transfer =
        |mnemonic| each(&registers, |name, offset| format!("{mnemonic} {}, [x20, #{offset}]", name.replace('v', "q")));
    let (load, store) = (transfer("ldr"), transfer("str"));
    let text = format!(
        "_start: ldr x19, =record; mov x0, #0; mov x1, x19; mov x2, #{SIZE}; mov x8, #63; svc #0
        cmp x0, #0; b.le done
        mov sp, x19; add x20, x19, #{REGISTERS}
        ldr w21, [x19, #{INDEX}]; ldr x22, =cases; ldr w21, [x22, x21, lsl #2]
        {load}
        blr x21
        {store}
        mov x0, sp; str w0, [x19, #{STACK_POINTER}]
        mov x0, #1; mov x1, x19; mov x2, #{SIZE}; mov x8, #64; svc #0
        b _start
        done: mov x0, #0; mov x8, #93; svc #0
        .ltorg"
    );
    let emulator = Some(("aarch64".to_owned(), "max"));
    Driver { registers, address_bytes: 8, assembler: "-triple=aarch64-linux".to_owned(), text, emulator }
}

pub(crate) fn arm() -> Driver {
    let registers = [numbered("r", 0..4), numbered("q", 0..4)].concat();
    let transfer = |core: &str, vector: &str| {
        each(&registers, |name, offset| match name.starts_with('q') {
            true => format!("add r12, r9, #{offset}; {vector}.8 {{{name}}}, [r12]"),
            false => format!("{core} {name}, [r9, #{offset}]"),
        })
    };
    let (load, store) = (transfer("ldr", "vld1"), transfer("str", "vst1"));
    let text = format!(
        "_start: ldr r8, =record; mov r0, #0; mov r1, r8; ldr r2, ={SIZE}; mov r7, #3; svc #0
        cmp r0, #0; ble done
        mov sp, r8; add r9, r8, #{REGISTERS}
        ldr r10, [r8, #{INDEX}]; ldr r4, =cases; ldr r10, [r4, r10, lsl #2]
        {load}
        blx r10
        {store}
        str sp, [r8, #{STACK_POINTER}]
        mov r0, #1; mov r1, r8; ldr r2, ={SIZE}; mov r7, #4; svc #0
        b _start
        done: mov r0, #0; mov r7, #1; svc #0
        .ltorg"
    );
    let emulator = Some(("arm".to_owned(), "max"));
    Driver {
        registers,
        address_bytes: 4,
        assembler: "-triple=armv7a-linux-gnueabi -mattr=+neon".to_owned(),
        text,
        emulator,
    }
}

/// `abi` is the name of the convention, which objects must agree on. An embedded one has a system call's number in t0.
pub(crate) fn riscv(abi: &str) -> Driver {
    let bits = if abi.starts_with("lp64") { 64 } else { 32 };
    let registers = [numbered("x", 10..18), numbered("f", 10..18)].concat();
    let transfer = |way: char| {
        each(&registers, |name, offset| match name.starts_with('f') {
            true => format!("f{way}d {name}, {offset}(s1)"),
            false => format!("{way}{} {name}, {offset}(s1)", if bits == 64 { 'd' } else { 'w' }),
        })
    };
    let (load, store) = (transfer('l'), transfer('s'));
    let text = format!(
        ".option arch, +d
        _start: li a0, 0; lla a1, record; li a2, {SIZE}; li a7, 63; mv t0, a7; ecall
        blez a0, done
        lla sp, record; lla s1, record + {REGISTERS}
        lw s0, record + {INDEX}; slli s0, s0, 2; lla t0, cases; add s0, s0, t0; lw s0, 0(s0)
        {load}
        jalr s0
        {store}
        sw sp, record + {STACK_POINTER}, t0
        li a0, 1; lla a1, record; li a2, {SIZE}; li a7, 64; mv t0, a7; ecall
        j _start
        done: li a0, 0; li a7, 93; mv t0, a7; ecall"
    );
    let floats = if abi.ends_with(['f', 'd']) { "+d" } else { "-d" };
    let assembler = format!("-triple=riscv{bits}-linux -mattr={floats} -target-abi={abi}");
    let emulator = Some((format!("riscv{bits}"), if bits == 64 { "rv64" } else { "rv32" }));
    Driver { registers, address_bytes: bits / 8, assembler, text, emulator }
}

pub(crate) fn systemz() -> Driver {
    let registers = [numbered("r", 2..7), numbered("f", [0, 2, 4, 6]), numbered("v", 24..32)].concat();
    let transfer = |[general, float, vector]: [&str; 3]| {
        each(&registers, |name, offset| {
            let mnemonic = if name.starts_with('r') {
                general
            } else if name.starts_with('f') {
                float
            } else {
                vector
            };
            format!("{mnemonic} %{name}, {offset}(%r9)")
        })
    };
    let (load, store) = (transfer(["lg", "ld", "vl"]), transfer(["stg", "std", "vst"]));
    let text = format!(
        "_start: larl %r10, record; lghi %r2, 0; lgr %r3, %r10; lghi %r4, {SIZE}; svc 3
        cghi %r2, 0; jle done
        lgr %r15, %r10; la %r9, {REGISTERS}(%r10)
        llgf %r11, {INDEX}(%r10); sllg %r11, %r11, 2; larl %r12, cases; llgf %r11, 0(%r11,%r12)
        {load}
        basr %r14, %r11
        {store}
        st %r15, {STACK_POINTER}(%r10)
        lghi %r2, 1; lgr %r3, %r10; lghi %r4, {SIZE}; svc 4
        j _start
        done: lghi %r2, 0; svc 1"
    );
    let emulator = Some(("s390x".to_owned(), "max"));
    Driver { registers, address_bytes: 8, assembler: "-triple=s390x-linux -mattr=+vector".to_owned(), text, emulator }
}
