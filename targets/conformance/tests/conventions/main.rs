//! Each calling convention against clang-22's.
//!
//! clang compiles functions of random signatures, which copy their arguments to memory and return what they find there.
//! A driver calls each with noise in every register and slot but those that tdgen assigns.

mod drivers;
mod preserved;
mod record;
mod signatures;

use bumpalo::Bump;
use fastrand::Rng;
use tdgen_conformance::tools::{self, llvm};
use tdgen_conformance::{load, machine_for};
use tdgen_model::Target;
use tdgen_runtime::abi::Abi;
use tdgen_runtime::{Assignment, ConventionId, Extension, FeatureRequest, Location, Place, RegId};

use drivers::Driver;
use record::Record;
use signatures::Signature;

const SIGNATURES: usize = 1000;

/// A convention under some features.
#[derive(Clone, Copy)]
struct Setting {
    target: &'static str,
    triple: &'static str,
    /// The convention, unless it is the triple's.
    convention: Option<&'static str>,
    cpu: &'static str,
    flags: &'static str,
    /// What tells clang the same.
    clang: &'static str,
    /// The scalars that clang lacks there. With a `v` before it, a name stands only for vectors.
    lacks: &'static [&'static str],
    driver: fn() -> Driver,
}

impl Setting {
    /// The triple with the same convention whose objects are ELF, so that they run on Linux.
    fn elf_triple(&self) -> String {
        let is_elf = self.triple.contains("linux") || self.triple.ends_with("elf");
        format!("{}{}", self.triple, if is_elf { "" } else { "-elf" })
    }

    /// The IR of some C.
    fn compile(&self, source: &str) -> String {
        let options =
            "-O1 -S -emit-llvm -ffreestanding -fno-pic -fno-stack-protector -fomit-frame-pointer -w -xc - -o -";
        let mut clang = llvm("clang");
        tools::run(
            clang.arg(format!("--target={}", self.triple)).args(options.split(' ')).args(self.clang.split_whitespace()),
            source,
        )
    }

    fn attribute(&self) -> &'static str {
        if self.convention == Some("stdcall") { "__attribute__((stdcall)) " } else { "" }
    }
}

fn check(setting: Setting) {
    let (target, arena) = (load(setting.target), Bump::new());
    let request = FeatureRequest::new(setting.cpu, setting.flags);
    let (features, machine) = machine_for(&target, setting.triple, request, &arena);
    let named = setting.convention.map(|name| target.types.convention_named(name).unwrap());
    let (abi, driver) = (machine.abi(), (setting.driver)());
    let convention = named.or(abi.c_convention()).unwrap();
    preserved::check(&setting, &target, &features, abi.signature_rules(convention).unwrap().preserved);

    let mut rng = Rng::with_seed(setting.triple.bytes().chain(setting.clang.bytes()).map(u64::from).sum());
    let signatures: Vec<_> = (0..SIGNATURES).map(|_| Signature::random(&setting, &mut rng)).collect();
    let ir = setting.compile(&signatures::source(&signatures, setting.attribute()));
    let definitions: Vec<&str> = ir.lines().filter(|line| line.starts_with("define ")).collect();
    assert_eq!(definitions.len(), SIGNATURES);

    let assignments: Vec<_> = signatures.iter().map(|signature| assign(abi, convention, signature)).collect();
    let layout = record::Layout::new(&target, &driver, machine.linkage.is_big_endian);
    let calls = signatures.iter().zip(&assignments).enumerate();
    let before: Vec<_> =
        calls.map(|(index, (it, places))| Record::of_call(&layout, index, it, places, &mut rng)).collect();
    let after = driver.run(&setting.elf_triple(), &ir, &before);

    let mut faults = Vec::new();
    for (index, signature) in signatures.iter().enumerate() {
        let assignment = &assignments[index];
        let fault = match after.get(index) {
            Some(after) => before[index].fault(after, &layout, signature, assignment),
            None if index == after.len() => Some("it crashes".to_owned()),
            None => break,
        };
        let fault = fault.or_else(|| extension_fault(&setting, definitions[index], signature, assignment));
        faults.extend(fault.map(|fault| format!("{signature}: {fault}\n    {}", describe(&target, assignment))));
    }
    faults.sort_by_key(String::len);
    assert!(faults.is_empty(), "{} signatures differ:\n{}", faults.len(), faults[..faults.len().min(4)].join("\n"));
}

fn assign(abi: Abi<'_>, convention: ConventionId, signature: &Signature) -> Assignment<RegId> {
    abi.assign(convention, signature.prototype(), |register| register)
        .unwrap_or_else(|error| panic!("{signature}: {error}"))
}

/// A callee may not rely on an extension that it is promised. So this compares what clang promises as a caller.
fn extension_fault(
    setting: &Setting,
    definition: &str,
    signature: &Signature,
    assignment: &Assignment<RegId>,
) -> Option<String> {
    let (head, parameters) = definition.split_once('@')?;
    let parameters = parameters.split(" %").filter(|it| !it.contains("sret("));
    let agrees = |text: &str, places: &[Place<RegId>]| match places {
        [Place { location: Location::Register(..), extension, bits, .. }] if extension.bits() > 8 || bits.len() > 1 => {
            text.contains("signext") == matches!(extension, Extension::Sign(_))
                && text.contains("zeroext") == matches!(extension, Extension::Zero(_))
        }
        _ => true,
    };
    let named = assignment.arguments().take(signature.named.unwrap_or(usize::MAX));
    let argument = parameters.zip(named).position(|(text, places)| !agrees(text, places));
    // LLVM's x86 back end neither gives nor takes the extension of a result that the IR has.
    let result = (setting.target != "x86" && !agrees(head, assignment.result())).then(|| "the result".to_owned());
    argument.map(|position| format!("argument {position}")).or(result).map(|it| format!("{it} extends otherwise"))
}

fn describe(target: &Target, assignment: &Assignment<RegId>) -> String {
    let place = |place: &Place<RegId>| match place.location {
        Location::Register(register, _) => {
            format!("{}{}", if place.by_reference { "*" } else { "" }, target.registers.get(register).name)
        }
        location => format!("{}{location:?}", if place.by_reference { "*" } else { "" }),
    };
    let places = |places: &[Place<RegId>]| places.iter().take(5).map(place).collect::<Vec<_>>().join(" ");
    format!(
        "({}) -> {}",
        assignment.arguments().map(places).collect::<Vec<_>>().join(", "),
        places(assignment.result())
    )
}

macro_rules! settings {
    ($($name:ident: $base:ident { $($field:ident: $value:expr),* },)*) => {$(
        #[test]
        #[ignore = "needs clang, LLVM and qemu"]
        fn $name() {
            check(Setting { $($field: $value,)* ..$base });
        }
    )*};
}

const X86_64: Setting = Setting {
    target: "x86",
    triple: "x86_64-unknown-linux-gnu",
    convention: None,
    cpu: "",
    flags: "",
    clang: "",
    lacks: &[],
    driver: || drivers::x86(64, "xmm"),
};
const HASWELL: Setting =
    Setting { cpu: "haswell", clang: "-march=haswell", driver: || drivers::x86(64, "ymm"), ..X86_64 };
const I686: Setting = Setting {
    triple: "i686-unknown-linux-gnu",
    clang: "-march=pentium4 -msse2",
    lacks: &["i128"],
    driver: || drivers::x86(32, "xmm"),
    ..X86_64
};
const AARCH64: Setting =
    Setting { target: "aarch64", triple: "aarch64-unknown-linux-gnu", driver: drivers::aarch64, ..X86_64 };
const ARM: Setting = Setting {
    target: "arm",
    triple: "armv7a-unknown-linux-gnueabihf",
    cpu: "cortex-a15",
    flags: "+neon",
    clang: "-mcpu=cortex-a15 -mfpu=neon",
    // Without the feature `bf16`, clang takes such a vector apart, against the standard.
    lacks: &["i128", "f128", "vbf16"],
    driver: drivers::arm,
    ..X86_64
};
const RV64: Setting =
    Setting { target: "riscv", triple: "riscv64-unknown-linux-gnu", driver: || drivers::riscv("lp64d"), ..X86_64 };
const RV32: Setting =
    Setting { triple: "riscv32-unknown-linux-gnu", lacks: &["i128"], driver: || drivers::riscv("ilp32d"), ..RV64 };
const S390X: Setting = Setting {
    target: "systemz",
    triple: "s390x-unknown-linux-gnu",
    lacks: &["bf16"],
    driver: drivers::systemz,
    ..X86_64
};

settings! {
    sysv64: X86_64 {},
    sysv64_with_avx: HASWELL {},
    sysv64_apple: X86_64 { triple: "x86_64-apple-macosx", lacks: &["f128"] },
    win64: X86_64 { triple: "x86_64-pc-windows-msvc", lacks: &["f128"] },
    win64_with_avx: HASWELL { triple: "x86_64-pc-windows-gnu" },
    i386: I686 {},
    i386_with_avx: I686 { cpu: "haswell", clang: "-march=haswell", driver: || drivers::x86(32, "ymm") },
    i386_windows: I686 { triple: "i686-pc-windows-msvc", lacks: &["i128", "f128"] },
    stdcall: I686 { triple: "i686-pc-windows-msvc", convention: Some("stdcall"), lacks: &["i128", "f128"] },
    aapcs64: AARCH64 {},
    aapcs64_apple: AARCH64 { triple: "arm64-apple-macosx", lacks: &["f128"] },
    // llc crashes on a variadic function that takes a half from the stack.
    // `va_arg` seeks an i128 where no caller puts it.
    aapcs64_windows: AARCH64 { triple: "aarch64-pc-windows-msvc", lacks: &["i128", "f128", "f16", "bf16"] },
    aapcs_hard: ARM {},
    aapcs_hard_with_halves: ARM {
        cpu: "cortex-a55", flags: "+fullfp16,+bf16", clang: "-march=armv8.2-a+fp16+bf16", lacks: &["i128", "f128"]
    },
    aapcs_soft: ARM { triple: "armv7a-unknown-linux-gnueabi", clang: "-mcpu=cortex-a15 -mfpu=neon -mfloat-abi=softfp" },
    lp64d: RV64 {},
    lp64f: RV64 { convention: Some("lp64f"), clang: "-mabi=lp64f", driver: || drivers::riscv("lp64f") },
    lp64: RV64 { convention: Some("lp64"), clang: "-mabi=lp64", driver: || drivers::riscv("lp64") },
    lp64e: RV64 {
        cpu: "generic-rv64", flags: "-i,+e,+m", clang: "-march=rv64em -mabi=lp64e", driver: || drivers::riscv("lp64e")
    },
    ilp32d: RV32 {},
    ilp32f: RV32 { convention: Some("ilp32f"), clang: "-mabi=ilp32f", driver: || drivers::riscv("ilp32f") },
    ilp32: RV32 { convention: Some("ilp32"), clang: "-mabi=ilp32", driver: || drivers::riscv("ilp32") },
    ilp32e: RV32 {
        cpu: "generic-rv32", flags: "-i,+e,+m", clang: "-march=rv32em -mabi=ilp32e", driver: || drivers::riscv("ilp32e")
    },
    s390x: S390X { clang: "-march=z10" },
    s390x_with_vectors: S390X { cpu: "z14", clang: "-march=z14" },
}

/// qemu has no AVX-512. On a host without it, the `assign` cases of the command still pin the ZMM registers.
#[test]
#[ignore = "needs clang and LLVM"]
#[cfg(target_arch = "x86_64")]
fn sysv64_with_the_widest_vectors_of_the_host() {
    let avx512 = Setting { cpu: "x86-64-v4", clang: "-march=x86-64-v4", driver: || drivers::x86(64, "zmm"), ..X86_64 };
    let avx = Setting { cpu: "sandybridge", clang: "-march=sandybridge", ..HASWELL };
    check(if is_x86_feature_detected!("avx512bw") && is_x86_feature_detected!("avx512vl") { avx512 } else { avx });
}
