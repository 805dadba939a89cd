//! The TableGen language against llvm-tblgen, on LLVM's source tree, whose `llvm` folder `$LLVM_SOURCE` names.
//!
//! | Argument | Shows |
//! |---|---|
//! | `language` | LLVM's language tests get the same records, or the same line of rejection |
//! | `records` | Six back ends get the same records. LLVM needs 9 GiB for this |
//! | `speed` | `tdgen records --quiet` beside `--null-backend` on them |
//! | `json` | `tdgen records` beside `--dump-json` on them |
//! | `scaling` | What ten times the input costs. Needs no LLVM |
//! | `editor` | `tdgen lsp` after an edit, beside `tdgen check`. Needs no LLVM |
//!
//! With no argument it runs them all. Peak memory comes from GNU time.

#[path = "../../tests/tablegen/compare.rs"]
mod compare;
mod editor;
mod measure;

use std::path::{Path, PathBuf};
use std::{env, fs};

use compare::{Outcome, compare, descriptions};
use measure::{best, tdgen};

const BACK_ENDS: [&str; 6] = ["ARM", "AArch64", "X86", "RISCV", "WebAssembly", "SystemZ"];

fn main() {
    let named: Vec<_> = env::args().skip(1).filter(|arg| !arg.starts_with('-')).collect();
    let parts: [(&str, fn()); 6] = [
        ("language", language),
        ("records", records),
        ("speed", || side_by_side(&["--quiet"], "--null-backend", 5)),
        ("json", || side_by_side(&[], "--dump-json", 1)),
        ("scaling", scaling),
        ("editor", editor::latency),
    ];
    for (name, run) in parts.into_iter().filter(|(name, _)| named.is_empty() || named.iter().any(|arg| arg == name)) {
        println!("== {name}");
        run();
    }
}

fn source(path: &str) -> PathBuf {
    PathBuf::from(env::var_os("LLVM_SOURCE").expect("LLVM_SOURCE names the llvm folder of LLVM's source")).join(path)
}

fn back_end(name: &str) -> (PathBuf, [PathBuf; 2]) {
    let folder = source("lib/Target").join(name);
    (folder.join(format!("{name}.td")), [source("include"), folder])
}

fn language() {
    let include_dirs = [source("include"), source("test/TableGen")];
    let (mut accepted, mut rejected, mut different) = (0, 0, 0);
    for file in descriptions(&include_dirs[1], false) {
        let text = fs::read_to_string(&file).expect("a readable test");
        if ["-gen-", "-print-enums", "-print-sets"].iter().any(|back_end| text.contains(back_end)) {
            continue;
        }
        match compare(&file, &include_dirs) {
            Outcome::SameRecords => accepted += 1,
            Outcome::SameRejection => rejected += 1,
            Outcome::OtherRejection(how) | Outcome::Different(how) => {
                println!("{}: {how}", file.display());
                different += 1;
            }
        }
    }
    println!("{accepted} with the same records, {rejected} rejected on the same line, {different} different");
    assert_eq!(different, 0);
}

fn records() {
    for name in BACK_ENDS {
        let (file, include_dirs) = back_end(name);
        match compare(&file, &include_dirs) {
            Outcome::SameRecords => println!("{name}: the same records"),
            Outcome::SameRejection => panic!("{name}: rejected by both"),
            Outcome::OtherRejection(how) | Outcome::Different(how) => panic!("{name}: {how}"),
        }
    }
}

fn side_by_side(flags: &[&str], llvm_flag: &str, passes: usize) {
    println!("{:12} {:>8} {:>8} {:>7} {:>9} {:>9}", "", "tdgen s", "LLVM s", "ratio", "tdgen MiB", "LLVM MiB");
    for name in BACK_ENDS {
        let (file, include_dirs) = back_end(name);
        let input =
            include_dirs.map(|dir| format!("-I{}", dir.display())).into_iter().chain([file.display().to_string()]);
        let arguments =
            |first: &[&str]| first.iter().map(|&word| word.to_owned()).chain(input.clone()).collect::<Vec<_>>();
        let ours = best(tdgen(), &arguments(&[&["records"], flags].concat()), passes);
        let theirs = best(Path::new("llvm-tblgen-22"), &arguments(&[llvm_flag]), passes);
        let ratio = theirs.seconds / ours.seconds;
        println!(
            "{name:12} {:8.3} {:8.3} {ratio:7.1} {:9.0} {:9.0}",
            ours.seconds, theirs.seconds, ours.mib, theirs.mib
        );
    }
}

/// Some text for a number.
type Text<'a> = &'a dyn Fn(usize) -> String;

fn scaling() {
    let folder = tempfile::tempdir().expect("a temporary folder");
    let write = |name: &str, text: String| fs::write(folder.path().join(name), text).expect("room for a file");
    let many = |count: usize, piece: Text<'_>| (0..count).map(piece).collect::<String>();
    let shapes: [(&str, usize, Text<'_>); 4] = [
        ("records", 50_000, &|count| {
            format!("class C<int n> {{ int N = !add(n, 1); }} {}", many(count, &|n| format!("def D{n} : C<{n}>;\n")))
        }),
        ("fields", 30_000, &|count| {
            format!("def D {{ int F0 = 0; {} }}", many(count, &|n| format!("int F{} = !add(F{n}, 1);\n", n + 1)))
        }),
        ("elements", 100_000, &|count| {
            format!("def D {{ list<int> L = !foreach(x, [{}], !mul(x, 2)); }}", many(count, &|n| format!("{n}, ")))
        }),
        ("includes", 2_000, &|count| {
            (0..count).for_each(|n| write(&format!("{n}.td"), format!("def D{n};\n")));
            many(count, &|n| format!("include \"{n}.td\"\n"))
        }),
    ];
    println!("{:10} {:>8} {:>8} {:>8} {:>7} {:>8}", "", "count", "s", "MiB", "time x", "memory x");
    for (name, count, text) in shapes {
        let [small, large] = [count, 10 * count].map(|count| {
            write("main.td", text(count));
            best(tdgen(), &["records".to_owned(), folder.path().join("main.td").display().to_string()], 3)
        });
        let (time, memory) = (large.seconds / small.seconds, large.mib / small.mib);
        println!("{name:10} {:8} {:8.3} {:8.0} {time:7.1} {memory:8.1}", 10 * count, large.seconds, large.mib);
    }
}
