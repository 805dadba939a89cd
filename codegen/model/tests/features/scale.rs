use bumpalo::Bump;
use tdgen_runtime::FeatureRequest;
use tdgen_runtime::features::set;

#[test]
fn five_thousand_features_with_a_chain_of_a_thousand() {
    let target = crate::target(
        r##"def Link0 : Feature<"link0">;
           foreach n = 1...999 in def Link#n : Feature<"link"#n, "", [!cast<Feature>("Link"#!sub(n, 1))]>;
           foreach n = 0...3999 in def Leaf#n : Feature<"leaf"#n>;"##,
    );
    let arena = Bump::new();
    let tables = target.features.tables(&arena);
    let count = |flags| set::len(&tables.resolve::<Vec<u64>>(FeatureRequest::new("", flags)).unwrap());
    assert_eq!([count("+link999"), count("+link999,+leaf3999,-link500"), count("+link999,-link0")], [1000, 501, 0]);

    let bottom = tables.feature_named("link0").unwrap();
    assert_eq!(
        tables.explain::<Vec<u64>, _>(FeatureRequest::new("", "+link999"), bottom, |bit| bit).chain().count(),
        1000
    );
}

#[test]
fn names_of_any_length_are_found_anywhere_in_a_string() {
    let name = |length: usize| format!("{}{}", "x".repeat(length - 1), length % 10);
    let declarations: String = (1..=70).map(|length| format!("def : Feature<\"{}\">;", name(length))).collect();
    let (target, arena) = (crate::target(&declarations), bumpalo::Bump::new());
    let tables = target.features.tables(&arena);
    let resolve = |flags: &str| {
        let set = tables.resolve::<Vec<u64>>(tdgen_runtime::FeatureRequest::new("", flags));
        set.ok().map(|set| tables.names_of(set).to_string())
    };
    for (length, offset) in (2..=70).flat_map(|length| [0, 200, 253, 254, 300].map(|offset| (length, offset))) {
        let (before, name) = (",".repeat(offset), name(length));
        assert_eq!(resolve(&format!("{before}+{name},-1")), Some(name.clone()));
        assert_eq!(resolve(&format!("{before}+{name}x")), None);
        assert_eq!(resolve(&format!("{before}+y{}", &name[1..])), None);
    }
}
