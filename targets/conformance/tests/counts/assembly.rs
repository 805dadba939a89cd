//! Counts the work in LLVM's assembly: all but copies, the making of constants, and entry and exit.

use std::collections::HashSet;

/// The work in the body of one function.
pub(crate) fn work(target: &str, body: &str) -> usize {
    let lines = body.lines().map(str::trim).filter(|line| !line.starts_with('.') && !line.ends_with(':'));
    let lines = lines.filter(|line| !line.is_empty()).map(|line| line.split_once(['\t', ' ']).unwrap_or((line, "")));
    on_registers(if target == "x86" { &X86 } else { &AARCH64 }, lines)
}

/// A register's bank and number, whatever part of it is named.
type Register = (&'static str, String);

struct Syntax {
    register: fn(&str) -> Option<Register>,
    /// Entry and exit.
    frame: &'static [&'static str],
    /// These copy a whole register, if both operands are plain registers of one bank.
    copies: &'static [&'static str],
    /// A mnemonic that starts with one of these does not read its first operand.
    loads: &'static [&'static str],
    /// One that starts with one of these gives a constant if its sources are all one register.
    idioms: &'static [&'static str],
    /// One that starts with one of these reads the flags, which are never constant.
    conditionals: &'static [&'static str],
}

const X86: Syntax = Syntax {
    register: x86_register,
    frame: &["ret", "push", "pop", "vzeroupper"],
    copies: &["mov", "movaps", "movapd", "movdqa", "vmovaps", "vmovapd", "vmovdqa", "vmovdqa64", "kmovq"],
    loads: &["mov", "vmov", "kmov", "vbroadcast", "vpbroadcast", "vpmovsx", "vpmovzx"],
    idioms: &["xor", "pxor", "vxor", "vpxor", "pcmpeq", "vpcmpeq", "kxnor"],
    conditionals: &["set", "cmov", "adc", "sbb"],
};

const AARCH64: Syntax = Syntax {
    register: aarch64_register,
    frame: &["ret"],
    copies: &["mov", "fmov"],
    loads: &["mov", "mvni", "fmov", "dup", "adrp", "ldr"],
    idioms: &[],
    conditionals: &["cs", "cinc", "cinv", "cneg", "fcsel"],
};

fn x86_register(name: &str) -> Option<Register> {
    let numbered = |bank, prefixes: &[&str]| {
        let number = prefixes.iter().find_map(|prefix| name.strip_prefix(prefix))?.trim_end_matches(['d', 'w', 'b']);
        number.parse::<u8>().is_ok().then(|| (bank, number.to_owned()))
    };
    let named = || {
        let stem = name.trim_start_matches(['r', 'e']).trim_end_matches(['x', 'l', 'h']);
        ["a", "b", "c", "d", "si", "di", "bp", "sp"].contains(&stem).then(|| ("general", stem.to_owned()))
    };
    numbered("vector", &["xmm", "ymm", "zmm"]).or(numbered("mask", &["k"])).or(numbered("general", &["r"])).or(named())
}

fn aarch64_register(name: &str) -> Option<Register> {
    let (letter, number) = name.split('.').next()?.split_at_checked(1)?;
    let bank = if "wx".contains(letter) { "general" } else { "vector" };
    let is_register = name == "sp" || ("wxbhsdqv".contains(letter) && number.parse::<u8>().is_ok());
    is_register.then(|| (bank, number.to_owned()))
}

fn on_registers<'a>(syntax: &Syntax, lines: impl Iterator<Item = (&'a str, &'a str)>) -> usize {
    let (mut constants, mut work) = (HashSet::new(), 0);
    for (mnemonic, operands) in lines.filter(|(mnemonic, _)| !syntax.frame.contains(mnemonic)) {
        let words = operands.split(|letter: char| !letter.is_alphanumeric() && !"._".contains(letter));
        let registers: Vec<Register> = words.filter_map(syntax.register).collect();
        // A store has no result, and a branch no register.
        let is_store = operands.split(',').next().is_some_and(|first| first.contains("ptr"));
        let Some((result, sources)) = registers.split_first().filter(|_| !is_store) else {
            work += 1;
            continue;
        };
        let is_one_of = |stems: &[&str]| stems.iter().any(|stem| mnemonic.starts_with(stem));
        let is_plain = !operands.contains(['[', '{']);

        // A write mask or a lane keeps the rest of the first operand.
        let is_partial = operands.split(',').next().is_some_and(|first| first.contains(['[', '{']));
        let reads_constants = sources.iter().all(|source| constants.contains(source))
            && (constants.contains(result) || (is_one_of(syntax.loads) && !is_partial));
        let is_idiom = is_one_of(syntax.idioms) && is_plain && matches!(&registers[..], [.., a, b] if a == b);
        let is_copy = syntax.copies.contains(&mnemonic) && is_plain && matches!(sources, [from] if from.0 == result.0);

        if (reads_constants && !is_one_of(syntax.conditionals)) || is_idiom {
            constants.insert(result.clone());
        } else {
            constants.remove(result);
            work += usize::from(!is_copy);
        }
    }
    work
}

#[test]
fn only_work_is_counted() {
    let cases = [
        ("x86", "movdqa xmm2, xmm0\n mov ecx, eax\n ret", 0),
        ("x86", "pxor xmm1, xmm1\n pcmpeqd xmm2, xmm2\n movdqa xmm3, xmmword ptr [rip + .LCPI0_0]", 0),
        ("x86", "mov eax, 255\n vpbroadcastb xmm1, eax\n kmovd k1, eax", 0),
        ("x86", "pand xmm0, xmmword ptr [rip + .LCPI0_0]\n pxor xmm0, xmm1\n psrlw xmm0, 1", 3),
        ("x86", "pxor xmm1, xmm1\n psubb xmm1, xmm0\n psrlw xmm1, 1", 2),
        ("x86", "movd eax, xmm0\n pextrw ecx, xmm0, 1\n movsd xmm0, xmm1\n vmovaps xmm0 {k1}, xmm1", 4),
        ("x86", "movaps xmmword ptr [rsp - 24], xmm0\n movzx eax, byte ptr [rsp - 24]", 2),
        ("x86", "xor eax, eax\n ptest xmm0, xmm0\n setne al", 2),
        ("aarch64", "mov w8, #64\n dup v1.2d, x8\n movi v2.2d, #0\n fneg v2.2d, v2.2d\n mov v3.16b, v0.16b", 0),
        ("aarch64", "adrp x8, .LCPI0_0\n ldr q1, [x8, :lo12:.LCPI0_0]\n add v0.4s, v0.4s, v1.4s", 1),
        ("aarch64", "fmov x8, d0\n mov x9, v0.d[1]\n mov v0.d[1], v1.d[0]\n dup v1.2d, x8", 4),
    ];
    for (target, body, expected) in cases {
        assert_eq!(work(target, body), expected, "{body}");
    }
}
