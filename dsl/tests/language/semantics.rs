use crate::load;

/// The conformance tests also give this file to `llvm-tblgen`.
pub(crate) const TOUR: &str = include_str!("tour.td");

#[track_caller]
fn check(text: &str, path: &str, expected: &str) {
    let (records, (record, field)) = (load(text), path.split_once('.').unwrap());
    assert_eq!(records.def(record).unwrap().value(field).unwrap().to_string(), expected, "{path}");
}

#[test]
fn the_tour_gives_what_it_states() {
    let stated: Vec<_> = TOUR.lines().filter_map(|line| line.strip_prefix("//= ")?.split_once(' ')).collect();
    assert!(stated.len() > 20);
    stated.into_iter().for_each(|(path, expected)| check(TOUR, path, expected));
}

#[test]
fn let_appends_and_prepends() {
    let text = r#"def op; class A { list<int> L = [1]; string S = "a"; dag D = (op 1); list<int> U; int append = 0; }
        let append L = [2], prepend S = "b" in
        def X : A { let prepend L = [0]; let append D = (op 2); let append U = [5]; let append = 3; }"#;
    for (path, expected) in
        [("X.L", "[0, 1, 2]"), ("X.S", "\"ba\""), ("X.D", "(op 1, 2)"), ("X.U", "[5]"), ("X.append", "3")]
    {
        check(text, path, expected);
    }
}

#[test]
fn recursion_may_stop_on_a_field() {
    let down = "class Down<int n> { bit Done = !eq(n, 0); int Sum = !if(Done, 0, !add(n, Down<!sub(n, 1)>.Sum)); }";
    check(&format!("{down} def X : Down<4>;"), "X.Sum", "10");
    let halves = "class H<int n> { int Next = !srl(n, 1); int Steps = !cond(!eq(Next, 0) : 1, true : !add(1, H<!srl(n, 1)>.Steps)); }";
    check(&format!("{halves} def X : H<8>;"), "X.Steps", "4");
}

#[test]
fn cond_fills_a_bit_range() {
    let text = "class E<bit wide> { int Size = 5; bits<4> W = 0; let W{3...1} = !cond(wide : Size, true : 0b001); }";
    check(&format!("{text} def X : E<true>;"), "X.W", "{ 1, 0, 1, 0 }");
}

#[test]
fn a_long_description_keeps_its_order_across_parser_threads() {
    let links: String = (1..4000).map(|n| format!("let Seen = 1 in {{ def D{n} : Link<D{}.N>; }}\n", n - 1)).collect();
    let text = format!("class Link<int n> {{ int N = !add(n, 1); bit Seen; }} def D0 : Link<0>; {links}");
    check(&text, "D3999.N", "4000");
}
