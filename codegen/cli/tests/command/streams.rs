use std::io::{self, BufRead, BufReader, Write};
use std::process::Stdio;

use crate::{TOY, run, stdout, tdgen};

#[test]
fn a_batch_answers_every_line_and_places_each_fault() {
    let input = b"\xef\xbb\xbfbase\t+half\r\n\nbig\t+min,-fp\nmicro\t+simd\nmicro";
    let (status, stdout, stderr) = run(&mut tdgen(&["resolve", TOY, "--batch", "--policy", "strict"]), input);
    assert_eq!((status, stdout.as_str()), (1, "fp,half,simd\n\n\nfp,simd,tiny\ntiny\n"));
    let expected = [
        "error: line 3: `+min` clashes with `-fp`, as min implies fp",
        "error: line 4: these features break a constraint: vectors need the whole register file",
    ];
    assert_eq!(stderr.lines().collect::<Vec<_>>(), expected);
}

#[test]
fn a_batch_goes_on_after_bytes_that_are_not_text() {
    let (status, stdout, stderr) = run(&mut tdgen(&["resolve", TOY, "--batch"]), b"micro\n\xff\nmicro\n");
    assert_eq!((status, stdout.as_str()), (1, "tiny\n\ntiny\n"));
    assert!(stderr.starts_with("error: line 2: it is not UTF-8 text"), "{stderr}");
}

#[test]
fn a_batch_answers_before_its_input_ends() {
    let mut child = tdgen(&["resolve", TOY, "--batch"]).stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
    writeln!(child.stdin.as_ref().unwrap(), "base").unwrap();
    assert_eq!(BufReader::new(child.stdout.take().unwrap()).lines().next().unwrap().unwrap(), "fp,simd");
    assert!(child.wait().unwrap().success());
}

#[test]
fn a_closed_pipe_is_quiet() {
    for arguments in [&["records", TOY][..], &["emit", TOY], &["list", TOY, "cpus"], &["completions", "zsh"], &["-h"]] {
        let (reader, writer) = io::pipe().unwrap();
        drop(reader);
        assert_eq!(run(tdgen(arguments).stdout(writer), b""), (0, String::new(), String::new()), "{arguments:?}");
    }
}

#[test]
fn colour_follows_the_terminal_and_the_environment() {
    for arguments in [["check", "tests/cases/features-duplicate-name.td"], ["check", "nothing"]] {
        let has_colour = |variables: &[&str]| {
            run(tdgen(&arguments).envs(variables.iter().map(|name| (name, "1"))), b"").2.contains('\x1b')
        };
        assert!(has_colour(&["CLICOLOR_FORCE"]));
        assert!(!has_colour(&[]) && !has_colour(&["CLICOLOR_FORCE", "NO_COLOR"]));
    }
}

#[test]
fn every_command_has_an_example_and_a_completion() {
    let (help, completions) = (stdout(&["--help"]), stdout(&["completions", "fish"]));
    let listed = help.lines().skip_while(|line| *line != "Commands:").skip(1).take_while(|line| !line.is_empty());
    let commands: Vec<_> =
        listed.filter_map(|line| line.split_whitespace().next()).filter(|it| *it != "help").collect();
    assert!(commands.contains(&"resolve"));
    for command in commands {
        let help = stdout(&[command, "--help"]);
        let (_, examples) = help.split_once("\nExample").unwrap_or_else(|| panic!("`{command}` has no example"));
        assert!(examples.contains(&format!("tdgen {command}")) && completions.contains(command), "{command}");
    }
}
