//! Writing a table to a file, and using it.

use std::fs;

use crate::{TOY, run, stdout, tdgen};

#[test]
fn a_file_serves_until_the_description_changes() {
    let folder = tempfile::tempdir().unwrap();
    let [description, file] = ["Toy.td", "Toy.programs"].map(|name| folder.path().join(name).display().to_string());
    let edit = |more: &str| fs::write(&description, fs::read_to_string(TOY).unwrap() + more).unwrap();
    let precompute = ["precompute", &description, "micro", "-o", &file, "--check"];
    let table = |cpu| run(&mut tdgen(&["table", &description, "--cpu", cpu, "--programs", &file, "--json"]), b"");
    let [yes, no] = [true, false].map(|answer| format!("{{\"has_table\":{answer}}}\n"));

    edit("");
    assert!(stdout(&precompute[..5]).contains("feature sets 1, classes 1"));
    stdout(&precompute);
    assert_eq!([table("micro"), table("big")], [(0, yes.clone(), String::new()), (0, no.clone(), String::new())]);

    edit(r#"def : Cpu<"tiny", []>;"#);
    assert_eq!(table("tiny").1, yes);

    edit(r#"def NEG : Instruction<"neg $dst, $a", i32, (ins i32:$a), (abs $a)>;"#);
    let (status, answer, warning) = table("micro");
    assert!(status == 0 && answer == no && warning.contains("Toy.programs is for another description"), "{warning}");
    let (status, _, error) = run(&mut tdgen(&precompute), b"");
    assert!(status == 1 && error.contains("Toy.programs is out of date"), "{error}");

    let bytes = fs::read(&file).unwrap();
    fs::write(&file, &bytes[..bytes.len() - 1]).unwrap();
    let (status, _, error) = table("micro");
    assert!(status == 1 && error.contains("Toy.programs is not a whole file"), "{error}");
}
