use std::fs;

use crate::{TOY, stdout};

#[test]
fn an_import_has_all_that_its_source_says_of_features() {
    let folder = tempfile::tempdir().unwrap();
    for source in ["aarch64", TOY, "tests/cases/features-graph-keeps-text.td"] {
        let copy = folder.path().join("copy.td");
        fs::write(&copy, stdout(&["import", source])).unwrap();
        let copy = copy.to_str().unwrap();
        assert_eq!(stdout(&["diff", source, copy]), "");
        assert_eq!(stdout(&["import", copy]), fs::read_to_string(copy).unwrap());
    }
}

#[test]
fn generated_code_is_the_same_from_any_place() {
    let folder = tempfile::tempdir().unwrap();
    let copy = folder.path().join("Toy.td");
    fs::copy(TOY, &copy).unwrap();
    let code = stdout(&["emit", TOY]);
    assert_eq!(code, stdout(&["emit", copy.to_str().unwrap()]));
    assert!(code.contains("pub enum Feature") && !code.contains("unsafe"));
}

#[test]
#[cfg(any(target_arch = "x86_64", target_arch = "aarch64"))]
fn the_host_has_what_the_standard_library_detects() {
    #[cfg(target_arch = "aarch64")]
    use std::arch::is_aarch64_feature_detected as detected;
    #[cfg(target_arch = "x86_64")]
    use std::arch::is_x86_feature_detected as detected;

    let host = stdout(&["resolve", std::env::consts::ARCH.trim_end_matches("_64"), "--cpu", "native"]);
    macro_rules! agree {
        ($($name:tt)*) => {{$(assert_eq!(host.trim().split(',').any(|on| on == $name), detected!($name), $name);)*}};
    }
    #[cfg(target_arch = "aarch64")]
    agree!("neon" "crc" "lse" "dotprod" "sve");
    #[cfg(target_arch = "x86_64")]
    agree!("sse2" "sse4.2" "sse4a" "popcnt" "lzcnt" "bmi2" "avx2" "fma" "f16c" "avx512vl" "avx512fp16" "gfni" "sha");
}
