//! What a user of each crate builds with it.

use std::path::Path;

use crate::cargo;

/// Which of the compiler's two large dependencies `package` links. The build scripts of other crates are left out.
fn large_dependencies(package: &str) -> Vec<&'static str> {
    let arguments = format!("tree --locked --all-features --edges normal --prefix none --package {package}");
    let output = cargo(Path::new(env!("CARGO_MANIFEST_DIR")), &arguments).output().unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    let tree = String::from_utf8(output.stdout).unwrap();
    let is_listed = |name: &&str| tree.lines().any(|line| line.split(' ').next() == Some(name));
    ["object", "regalloc2"].into_iter().filter(is_listed).collect()
}

#[test]
#[ignore = "runs cargo"]
fn only_the_compiler_needs_an_allocator_and_an_object_writer() {
    assert_eq!(large_dependencies("tdgen-compile"), ["object", "regalloc2"]);
    for package in ["tdgen", "tdgen-build", "tdgen-targets"] {
        assert!(large_dependencies(package).is_empty(), "{package}");
    }
}
