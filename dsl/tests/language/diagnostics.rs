use crate::{errors, load, try_load};

#[test]
fn each_mistake_is_one_error_at_the_offending_text() {
    for (text, message, at) in [
        ("def A { int X = 1 }", "expected `;`, found `}`", "}"),
        ("def A : B<1 2>;", "expected `,` or `>`, found `2`", "2"),
        ("def A { int X = ; }", "expected a value, found `;`", ";"),
        ("def A { int X = 1;\ndef B;", "expected a field, a `let` or the closing `}`, found `def`", "def"),
        ("foreach i = [1] def A;", "expected `in`, found `def`", "def"),
        ("def A { string S = \"a;\n}", "this string is not closed on its line", "\""),
        ("def A", "expected `;` or a body in `{ }`, found the end of the file", "A"),
        ("let X = 1 in {", "this `{` is never closed", "{"),
        ("/* a /* b */", "this comment is never closed", "/*"),
        ("#else\n", "`#else` without an `#ifdef` or `#ifndef`", "#else"),
        ("def A { bits<2> B = 4; }", "cannot be resolved: `4` of type `int` does not fit in the type `bits<2>`", "A"),
        ("def A { int X = \"s\"; }", "`X` is of type `int`, and cannot be `\"s\"` of type `string`", "\"s\""),
        ("def A { int X = !add(1, [2]); }", "expected `int`, found a list", "[2]"),
        ("class C; def D; def A { list<C> L = [D]; }", "expected `C` in this list", "D"),
        ("def A { int X = !div(1, 0); }", "division by zero", "!div(1, 0)"),
        ("class C<int n>; def A : C;", "`C` needs a value for its argument `n`", "C"),
        ("def A { int X; int Y = X; }", "`Y` of `A` cannot be resolved: `X` is unset", "A"),
        ("def A { int X; int Y = !add(X, 1); let X = Y; }", "depends on itself", "A"),
        ("def A; def A;", "`A` is already defined", "A"),
        ("class A; class B : A; class A : B;", "`A` cannot derive from itself", "B"),
        ("foreach i = 1...9 in def A#i { assert !lt(i, 3), \"big\"; }", "assertion failed: big", "!lt(i, 3)"),
        ("class C : Gone; def A : C { let X = 1; } def B { int Y = A.X; }", "no class is named `Gone`", "Gone"),
        ("defm A : Gone; def B { dag D = (A_rr); }", "no multiclass is named `Gone`", "Gone"),
    ] {
        let found = errors(text);
        assert!(matches!(&found[..], [(said, place)] if said.contains(message) && place == at), "{text}\n{found:?}");
    }
}

#[test]
fn independent_errors_come_in_one_run() {
    let text =
        "class R { int Cost; } def A : R { let Cots = 1; } def B : R { let Cost = ; } def C : Q; def D { R X = B; }";
    let places: Vec<_> = errors(text).into_iter().map(|(_, place)| place).collect();
    assert_eq!(places, ["Cots", ";", "Q"]);
}

#[test]
fn misspelt_names_get_a_suggestion() {
    for (text, meant) in [
        ("class Rule { int Cost; } def A : Rule { let Cots = 1; }", "Cost"),
        ("class Rule; def A : Rul;", "Rule"),
        ("multiclass Both { def a; } defm A : Bth;", "Both"),
        ("def Simd; def A { dag D = (Smid); }", "Simd"),
        ("class R<int width>; def A : R<widht = 1>;", "width"),
        ("def A { int X = !szie([1]); }", "!size"),
        ("clas A;", "class"),
        ("class R; def Simd : R; def A { R X = !cast<R>(\"Smid\"); }", "Simd"),
    ] {
        let said = try_load(text).unwrap_err().to_string();
        assert!(said.contains(&format!("did you mean `{meant}`?")), "{said}");
    }
}

#[test]
fn an_error_shows_its_chain_of_instantiations() {
    let text = "class C<int n> { int Q = !div(8, n); }\nmulticlass M<int n> {\n  def _x : C<n>;\n}\nforeach i = [0] in\n  defm A#i : M<i>;";
    let said = try_load(text).unwrap_err().to_string();
    for part in ["test.td:3:7", "while evaluating this", "instantiated here", "with `i` = 0"] {
        assert!(said.contains(part), "{part} is not in\n{said}");
    }
}

#[test]
fn dumps_are_kept_with_the_warnings() {
    let records = load("foreach i = [1, 2] in dump \"i = \" # i;");
    assert_eq!(records.warnings().iter().map(|note| note.message()).collect::<Vec<_>>(), ["i = 1", "i = 2"]);
}
