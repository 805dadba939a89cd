//! Test threads have 2 MiB of stack, so these also show that no limit needs more.

use std::io;
use std::path::Path;

use tdgen_dsl::{Files, Loader};

use crate::{errors, load};

fn chain(first: &str, count: usize, link: impl Fn(usize) -> String) -> String {
    (0..count).fold(first.to_owned(), |text, n| text + &link(n))
}

#[test]
fn each_limit_is_named() {
    let doubling = |first, next: &str| {
        chain(first, 64, |n| format!("defvar v{} = {};", n + 1, next.replace('@', &format!("v{n}"))))
    };
    for (text, limit) in [
        (format!("defvar v = {};", "[".repeat(100_000)), "nesting of brackets"),
        ("if 1 then ".repeat(2_000) + "def A;", "nesting of statements"),
        (chain("def o; defvar v0 = (o);", 2_000, |n| format!("defvar v{} = (o v{n});", n + 1)), "nesting of one value"),
        (doubling("def o; defvar v0 = (o);", "(o @, @)") + "defvar text = !repr(v64);", "size of one value"),
        (
            doubling("class C { int v0 = 1;", "!add(@, @)").replace("int v0 = 1", "int v0")
                + "field int F = v64; } def A : C;",
            "size of one value",
        ),
        ("defvar v = !listsplat(0, 0x7fffffffffff);".to_owned(), "number of elements"),
        ("foreach i = 0...0x7fffffffffffffff in def A#i;".to_owned(), "number of elements"),
        ("def A { bits<4000000000> B; }".to_owned(), "number of elements"),
        ("class R<int n> { int V = R<!add(n, 1)>.V; } def A : R<0>;".to_owned(), "depth of instantiation"),
        (format!("class C<int n> {{ int V = !add({}n); }} def A : C<1>;", "n, ".repeat(30_000)), "depth of evaluation"),
        (
            chain("class A0; class B0;", 64, |n| {
                format!("class L{n} : A{n}; class R{n} : A{n}; class A{} : L{n}, R{n};", n + 1)
            }),
            "superclasses",
        ),
        (chain("", 200, |n| format!("def A{n} : Gone;")), "number of errors"),
    ] {
        let (said, _) = errors(&text).pop().unwrap();
        assert!(said.contains(limit) && said.contains("limit"), "{limit}: {said}");
    }
}

#[test]
fn a_huge_loop_that_always_fails_ends_with_one_error() {
    let found =
        errors("class C; foreach a = 0...9999 in foreach b = 0...9999 in def : C { C Next = !cast<C>(\"X\" # b); }");
    assert_eq!(found.len(), 1);
}

#[test]
fn includes_have_a_depth_limit() {
    struct Endless;
    impl Files for Endless {
        fn read(&self, path: &Path) -> io::Result<Vec<u8>> {
            Ok(format!("include \"{}\"", path.to_str().unwrap().parse::<u32>().unwrap() + 1).into())
        }
    }
    assert!(
        Loader::new().files(Endless).load("0").unwrap_err().to_string().contains("depth of includes passed the limit")
    );
}

#[test]
fn the_deepest_value_prints_on_a_small_stack() {
    let records = load(&format!("def o; def A {{ dag D = {}{}; }}", "(o ".repeat(990), ")".repeat(990)));
    let small = std::thread::Builder::new().stack_size(128 << 10);
    let print = move || {
        records.write_json(io::sink()).unwrap();
        records.def("A").unwrap().value("D").unwrap().to_string()
    };
    assert_eq!(small.spawn(print).unwrap().join().unwrap().matches('(').count(), 990);
}

#[test]
fn endless_json_is_refused_before_it_starts() {
    let text = chain("def o; defvar v0 = (o);", 22, |n| format!("defvar v{} = (o v{n}, v{n});", n + 1));
    let mut out = Vec::new();
    let error = load(&(text + "foreach i = 0...99 in def A#i { dag D = v22; }")).write_json(&mut out).unwrap_err();
    assert!(error.to_string().contains("limit") && out.is_empty());
}
