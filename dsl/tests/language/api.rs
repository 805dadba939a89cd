use serde_json::json;
use tdgen_dsl::{Dag, Record, Value};

use crate::load;

#[test]
fn fields_read_as_rust_values() {
    let records = load(
        "def op; class C { int N = 300; list<bit> L = [1, 0]; string S; dag D = (op 1:$a, $b); } def B : C; def A : C;",
    );
    assert_eq!(records.derived_from("C").map(Record::name).collect::<Vec<_>>(), ["B", "A"]);
    assert_eq!(records.derived_from("Unknown").count(), 0);
    let (a, b) = (records.def("A").unwrap(), records.def("B").unwrap());
    assert_eq!(a.get("L"), Ok(vec![true, false]));
    assert_eq!((a.get::<Option<&str>>("S"), a.get::<Option<i64>>("Absent")), (Ok(None), Ok(None)));
    assert_eq!(a.get::<u8>("N").unwrap_err().message(), "`N` of `A` is `300`, but must be an integer from 0 to 255");
    let dag: Dag<'_> = a.get("D").unwrap();
    assert_eq!(dag.args().collect::<Vec<_>>(), [(Value::Int(1), Some("a")), (Value::Unset, Some("b"))]);
    assert_eq!(b.get("D"), Ok(dag));
}

#[test]
fn a_field_is_traced_to_the_argument_that_set_it() {
    let records = load(
        "class C<int n> { int N = n; int K = 5; } class D<int m> : C<m>; def A : D<42>; let N = 7 in def B : D<1>;",
    );
    let text = |record, field| records.sources().text(records.def(record).unwrap().field_span(field));
    assert_eq!([text("A", "N"), text("A", "K"), text("B", "N"), text("A", "Absent")], ["42", "5", "7", "A"]);
}

#[test]
fn replaced_lets_are_remembered() {
    let records = load(
        "class C { int N; } multiclass M<int n> { let N = n in let N = 2 in def x : C { let N = 3; } }
         defm A : M<1>; let N = 1 in def B : C;",
    );
    let lost = |name| {
        records.def(name).unwrap().overridden_lets("N").iter().map(|(_, value)| value.to_string()).collect::<Vec<_>>()
    };
    assert_eq!([lost("Ax"), lost("B")], [vec!["1", "2"], vec![]]);
}

#[test]
fn long_json_is_whole_and_stops_with_its_reader() {
    let records = load("class C<int n> { list<int> L = [n]; } foreach n = 0...4999 in def D#n : C<n>;");
    let all = crate::json(&records);
    assert_eq!(all["!instanceof"]["C"].as_array().unwrap().len(), 5000);
    (0..5000).for_each(|n| assert_eq!(all[format!("D{n}")]["L"], json!([n])));
    assert_eq!(records.write_json(&mut [0; 100][..]).unwrap_err().kind(), std::io::ErrorKind::WriteZero);
}

#[test]
fn json_has_llvms_form() {
    let records =
        load("class C; def op; def A : C { bits<1> R; field bits<2> W = {1, R}; dag D = (op \"\\\"\\n\":$s); }");
    let expected = json!({
        "!name": "A", "!anonymous": false, "!fields": ["W"], "!superclasses": ["C"], "!locs": ["test.td:1"],
        "R": [null],
        "W": [{"kind": "varbit", "var": "R", "index": 0, "printable": "R{0}"}, 1],
        "D": {
            "kind": "dag", "printable": "(op \"\"\n\":$s)", "args": [["\"\n", "s"]],
            "operator": {"kind": "def", "def": "op", "printable": "op"},
        },
    });
    let all = crate::json(&records);
    assert_eq!((&all["A"], &all["!instanceof"]), (&expected, &json!({"C": ["A"]})));
}
