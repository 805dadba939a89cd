//! A description's own names shadow those of bundled text.

use tdgen_dsl::{Loader, Record, Records};

const BUNDLED: &str = r#"
    class Kind { string Side = "bundled"; }
    multiclass Pair { def _left : Kind; }
    deftype Count = int;
    defvar limit = 1;
    def Thing : Kind;
    class Find<string name> { Kind Found = !cast<Kind>(name); }
    defm Inner : Pair;
    def User : Kind {
        Count Limit = limit;
        Kind Direct = Thing;
        Kind Cast = Find<"Thing">.Found;
        string Spelling = !cast<string>(Thing);
    }"#;

const OWN: &str = r#"
    class Kind { string Side = "own"; }
    multiclass Pair { def _right : Kind; }
    deftype Count = string;
    defvar limit = "none";
    def Thing : Kind;"#;

const USES: &str = r#"
    defm Outer : Pair;
    def Mine { Count Limit = limit; Kind Direct = Thing; list<Kind> All = !instances<Kind>(); }"#;

fn try_load(text: &str) -> Result<Records, tdgen_dsl::Error> {
    Loader::new().bundled(|name| (name == "bundled.td").then_some(BUNDLED)).load_source("test.td", text)
}

fn side<'r>(user: Record<'r>, field: &str) -> &'r str {
    user.get::<Record<'_>>(field).unwrap().get("Side").unwrap()
}

#[test]
fn each_side_sees_its_own_whichever_comes_first() {
    let include = "include \"bundled.td\"\n";
    for text in [format!("{include}{OWN}{USES}"), format!("{OWN}\n{include}{USES}")] {
        let records = try_load(&text).unwrap();
        let [user, mine, hidden] = ["User", "Mine", "tdgen.Thing"].map(|name| records.def(name).unwrap());
        assert_eq!([side(user, "Direct"), side(user, "Cast"), side(mine, "Direct")], ["bundled", "bundled", "own"]);
        assert_eq!((user.get("Limit").unwrap(), mine.get("Limit").unwrap()), (1i64, "none"));
        assert_eq!((user.get("Spelling").unwrap(), hidden.written_name()), ("Thing", "Thing"));
        assert!(records.is_bundled(hidden) && !records.is_bundled(mine));

        let names = |class| records.derived_from(class).map(Record::name).collect::<Vec<_>>();
        assert_eq!(names("Kind"), ["Thing", "Outer_right"]);
        assert_eq!(names("tdgen.Kind"), ["tdgen.Thing", "Inner_left", "User"]);
    }
}

#[test]
fn a_variable_shadows_a_record() {
    let (include, own) = ("include \"bundled.td\"\n", "defvar Thing = 7; def Mine { int Number = Thing; }\n");
    for text in [format!("{include}{own}"), format!("{own}{include}")] {
        let records = try_load(&text).unwrap();
        let [user, mine, hidden] = ["User", "Mine", "tdgen.Thing"].map(|name| records.def(name).unwrap());
        assert_eq!((side(user, "Direct"), mine.get("Number").unwrap()), ("bundled", 7i64));
        assert_eq!((user.get("Spelling").unwrap(), hidden.written_name()), ("Thing", "Thing"));
    }
}

#[test]
fn a_bundled_class_finds_the_records_of_the_text_that_uses_it() {
    let text = r#"include "bundled.td"
        def Thing : Kind { let Side = "own"; }
        def Mine { Kind Cast = Find<"Thing">.Found; list<Kind> All = !instances<Kind>("Thing"); }"#;
    let records = try_load(text).unwrap();
    let mine = records.def("Mine").unwrap();
    assert_eq!(side(mine, "Cast"), "own");
    assert_eq!(mine.get::<Vec<Record<'_>>>("All").unwrap(), [records.def("Thing").unwrap()]);
}

#[test]
fn a_description_still_cannot_have_one_name_twice() {
    let error = try_load("include \"bundled.td\"\ndef Thing; def Thing;").unwrap_err();
    assert!(error.to_string().contains("`Thing` is already defined"), "{error}");
}
