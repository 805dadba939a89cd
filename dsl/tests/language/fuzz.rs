//! Seeded fuzzing. `TDGEN_FUZZ_RUNS` asks for a longer run.

use fastrand::Rng;

use crate::semantics::TOUR;
use crate::try_load;

fn runs() -> u64 {
    std::env::var("TDGEN_FUZZ_RUNS").map_or(250, |runs| runs.parse().unwrap())
}

/// Whether `text` loads. Either way, all that can be shown of it must be well formed.
fn survives(text: &str) -> bool {
    let outcome = std::panic::catch_unwind(|| match try_load(text) {
        Ok(records) => crate::json(&records).is_object(),
        Err(error) => {
            assert!(error.render(false).contains("error"));
            false
        }
    });
    outcome.unwrap_or_else(|_| panic!("this input caused a panic:\n{text}"))
}

#[test]
fn damaged_text_never_panics() {
    let live: String = TOUR.lines().filter(|line| !line.starts_with("//")).flat_map(|line| [line, "\n"]).collect();
    let pieces: Vec<_> = live.split_inclusive(|c: char| !c.is_alphanumeric()).collect();
    let odd =
        ["?", "é", "\\", "[{", "/*", "-1", "0", "\0", "#", "\n#endif\n", "include ", "NAME", "\"", "{}", "[]", "<>"];
    for seed in 0..runs() {
        let (mut rng, mut text) = (Rng::with_seed(seed), pieces.clone());
        for _ in 0..rng.usize(1..4) {
            let at = rng.usize(..text.len());
            match rng.u8(..5) {
                0 => _ = text.remove(at),
                1 => text.insert(at, odd[rng.usize(..odd.len())]),
                2 => text[at] = pieces[rng.usize(..pieces.len())],
                3 => text.insert(at, pieces[rng.usize(..pieces.len())]),
                _ => _ = text.drain(at..text.len().min(at + rng.usize(..20))),
            }
        }
        survives(&text.concat());
    }
}

fn expression(rng: &mut Rng, depth: u32) -> String {
    const LEAVES: &[&str] = &[
        "0",
        "1",
        "-1",
        "64",
        "0x8000000000000000",
        "?",
        "\"é\"",
        "\"\"",
        "0b10",
        "op",
        "[1, 2]",
        "[]<int>",
        "[\"s\"]",
        "(op 1:$a)",
        "n",
        "s",
        "l",
        "d",
        "b",
        "r",
        "F",
        "x",
        "NAME",
    ];
    const FORMS: &[&str] = &[
        "[@, @]",
        "{@, @}",
        "(op @, @)",
        "@ # @",
        "@[@]",
        "@[@...@]",
        "@{1-0}",
        "@.F",
        "K<@>",
        "!cond(@ : @)",
        "!foreach(x, @, @)",
        "!filter(x, @, @)",
        "!foldl(@, @, x, y, @)",
    ];
    let operators = tdgen_dsl::editor::operators();
    let form = match rng.u8(..4) {
        _ if depth == 0 => return LEAVES[rng.usize(..LEAVES.len())].to_owned(),
        0 => FORMS[rng.usize(..FORMS.len())].to_owned(),
        _ => {
            let name = operators[rng.usize(..operators.len())];
            let takes_type = ["cast", "isa", "exists", "instances", "getdagarg"].contains(&name);
            let ty =
                if takes_type { ["<int>", "<string>", "<K>", "<bits<2>>", "<list<bit>>"][rng.usize(..5)] } else { "" };
            format!("!{name}{ty}({})", vec!["@"; rng.usize(1..4)].join(", "))
        }
    };
    let fill = |c| {
        if c == '@' {
            let depth = rng.u32(..depth);
            expression(rng, depth)
        } else {
            String::from(c)
        }
    };
    form.chars().map(fill).collect()
}

#[test]
fn random_expressions_never_panic() {
    let loaded = (0..4 * runs()).filter(|&seed| {
        let rng = &mut Rng::with_seed(seed);
        // A parent multiclass takes its arguments unchecked, so any value reaches any operator.
        let given = ["3", "\"ab\"", "[0, 5]", "(op 1:$a)", "0b01", "K<1>"];
        let given = given.map(|fitting| if rng.u8(..5) == 0 { ["?", "op", "-1", "\"\"", "0b1"][rng.usize(..5)] } else { fitting });
        survives(&format!(
            "def op; class K<int k> {{ int F = k; }}
             multiclass M<int n, string s, list<int> l, dag d, bits<2> b, K r> {{ def a {{ int F = 2; field dag V = (op 0, {}); }} }}
             multiclass N : M<{}>; defm X : N;",
            expression(rng, 2),
            given.join(", "),
        ))
    });
    assert!(loaded.count() as u64 > runs() / 8, "too few expressions are well typed to test the evaluator");
}
