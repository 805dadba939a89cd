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
