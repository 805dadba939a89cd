//! Making C functions of a description's intrinsics.

use std::fs;

use crate::{run, stdout, tdgen};

/// A description of its own, whose included file also has an intrinsic.
fn description(intrinsics: &str) -> (tempfile::TempDir, String) {
    let folder = tempfile::tempdir().unwrap();
    let included = r#"include "WrenFunctions.td"
        def twice : Intrinsic<"twice", i32, (ins i32:$a), (add $a, $a)>;"#;
    fs::write(folder.path().join("Included.td"), included).unwrap();
    let path = folder.path().join("Own.td");
    fs::write(&path, format!("include \"Included.td\"\n{intrinsics}")).unwrap();
    (folder, path.display().to_string())
}

const WREN: [&str; 5] = ["compile", "-I", "../../examples", "--triple", "wren"];
const TWO: &str = r#"
    def : Intrinsic<"mix", i32, (ins i32:$a, i32:$b), (xor (twice $a), $b)>;
    def : Intrinsic<"both", i32, (ins i32:$a, i32:$b), (and $a, $b)>;"#;

#[test]
fn it_compiles_what_the_file_declares_or_what_is_named() {
    let (_folder, path) = description(TWO);
    let compile = |more: &[&str]| stdout(&[&WREN[..], &[&path], more].concat());
    let names =
        |text: &str| text.lines().filter_map(|line| line.strip_prefix("\t.globl ")).collect::<Vec<_>>().join(" ");
    assert_eq!(names(&compile(&[])), "mix both");
    assert_eq!(names(&compile(&["twice", "--single-pass"])), "twice");
    assert!(compile(&["both"]).contains("both:\n\tand r0, r0, r1\n\tret\n"));
}

#[cfg(unix)]
#[test]
fn it_writes_to_what_is_no_regular_file() {
    let (_folder, path) = description(TWO);
    let compile = |more: &[&str]| stdout(&[&WREN[..], &[&path], more].concat());
    assert_eq!(compile(&["-o", "/dev/stdout"]), compile(&[]));
}

#[test]
fn it_writes_an_object_to_a_file() {
    let (folder, path) = description(TWO);
    let object = folder.path().join("own.o").display().to_string();
    assert_eq!(stdout(&[&WREN[..], &[&path, "--emit", "obj", "-o", &object]].concat()), "");
    let bytes = fs::read(object).unwrap();
    let has = |part: &[u8]| bytes.windows(part.len()).any(|window| window == part);
    // `and r0, r0, r1` and `ret` take three bytes each.
    assert!(bytes.starts_with(b"\x7fELF") && has(b"both\0") && has(&[0x2f, 0, 0x10, 0x9f, 0, 0]), "{bytes:02x?}");
    assert_eq!(run(&mut tdgen(&[&WREN[..], &[&path, "--emit", "obj"]].concat()), b"").0, 2);
}

#[test]
fn an_error_says_what_cannot_be_compiled() {
    let refusal = |intrinsics: &str, options: &[&str], more: &[&str]| {
        let (_folder, path) = description(intrinsics);
        let (status, output, error) = run(&mut tdgen(&[options, &[&path], more].concat()), b"");
        assert_eq!((status, output.as_str()), (1, ""), "{error}");
        error
    };
    assert!(refusal(TWO, &WREN, &["bath"]).contains("has no intrinsic `bath`; did you mean `both`?"));
    assert!(refusal("", &WREN, &[]).contains("itself declares no intrinsic with semantics"));
    assert!(refusal(TWO, &WREN[..3], &[]).contains("there is no C convention without a triple"));
    let error = refusal(r#"def : Intrinsic<"plus", i32, (ins i32:$a, Imm<i32, 0, 7>:$n), (add $a, $n)>;"#, &WREN, &[]);
    assert!(error.contains("cannot compile `plus`: `$n` must be a constant") && error.contains("Own.td:2:"), "{error}");
}

#[test]
fn some_platforms_are_refused() {
    let (_folder, path) = description(
        r#"def : Intrinsic<"same", i32, (ins i32:$a), (twice $a)>;
        def Big : Architecture<["big"]>, BigEndian;
        def : Platform<[Big], BareSystems, [WrenC]>;
        let PopsArguments = true in
        def Pops : SignatureConv<"pops", i32, [OnStack<Words, 4>], [InRegisters<Words, R, [R0]>], []>;
        def : Frame<[Pops], R15>;
        def : Platform<[Architecture<["pops"]>], BareSystems, [Pops]>;"#,
    );
    for (triple, cause) in
        [("big", "only a little-endian target"), ("pops", "the callee takes arguments off the stack")]
    {
        let (status, _, error) = run(&mut tdgen(&[&WREN[..4], &[triple, &path]].concat()), b"");
        assert!(status == 1 && error.contains(cause), "{error}");
    }
}
