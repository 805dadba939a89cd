//! The text of tdgen's prelude and shipped target descriptions, and each shipped target's table of sequences.
//!
//! A description reaches these files by including `"tdgen/Target.td"`, `"tdgen/x86.td"` and so on.
#![no_std]

/// Each file's include name and text, sorted by name.
static FILES: &[(&str, &str)] = include!(concat!(env!("OUT_DIR"), "/files.rs"));

/// Names that descriptions may still include, each with text that includes the files of today.
const FORMER_NAMES: [(&str, &str); 3] = [
    ("tdgen/wasm/Formats.td", "include \"Forms.td\"\n"),
    ("tdgen/x86/Calls.td", "include \"LibCalls.td\"\ninclude \"Guarantee.td\"\n"),
    ("tdgen/x86/Encodings.td", "include \"Forms.td\"\n"),
];

/// The text that a description gets by including `name`, such as `"tdgen/Target.td"`.
pub fn file(name: &str) -> Option<&'static str> {
    let current = FILES.binary_search_by_key(&name, |&(name, _)| name).ok().map(|found| FILES[found]);
    current.or_else(|| FORMER_NAMES.into_iter().find(|&(former, _)| former == name)).map(|(_, text)| text)
}

/// The include name of every bundled file, in byte order.
pub fn files() -> impl Iterator<Item = &'static str> {
    FILES.iter().map(|&(name, _)| name)
}

/// The names of the shipped targets, in byte order. The target `NAME` is the file `tdgen/NAME.td`.
pub fn targets() -> impl Iterator<Item = &'static str> {
    files()
        .filter_map(|name| name.strip_prefix("tdgen/")?.strip_suffix(".td"))
        // The files of the vocabulary start with a capital.
        .filter(|name| !name.contains('/') && name.starts_with(char::is_lowercase))
}

/// The file that `tdgen precompute` has written for the shipped target of this name.
pub fn programs(target: &str) -> Option<&'static [u8]> {
    Some(match target {
        "aarch64" => include_bytes!("../programs/aarch64.programs"),
        "arm" => include_bytes!("../programs/arm.programs"),
        "riscv" => include_bytes!("../programs/riscv.programs"),
        "systemz" => include_bytes!("../programs/systemz.programs"),
        "wasm" => include_bytes!("../programs/wasm.programs"),
        "x86" => include_bytes!("../programs/x86.programs"),
        _ => return None,
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_former_name_includes_files_that_exist() {
        for (former, text) in FORMER_NAMES {
            let folder = &former[..=former.rfind('/').unwrap()];
            assert_eq!(file(former), Some(text));
            for included in text.split('"').skip(1).step_by(2) {
                assert!(files().any(|name| name.strip_prefix(folder) == Some(included)), "{included}");
            }
        }
    }
}
