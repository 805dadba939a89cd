//! Sets the length of our sequences beside those of `llc -O2`, and keeps the table in docs/instruction-counts.md true.
//!
//! With `TDGEN_BLESS` set, the table is written instead of compared.

mod assembly;
mod intrinsics;
mod ir;
mod llvm;
mod ours;
mod vectors;

use std::cmp::Ordering;
use std::collections::HashSet;
use std::fmt::Write;

use bumpalo::Bump;
use tdgen_conformance::wasm_operators::{self, Operator};
use tdgen_conformance::{load, tools};
use tdgen_runtime::lower::Machine;

const PAGE: &str = "docs/instruction-counts.md";
/// The page is computed from this heading to its end.
const HEADING: &str = "## Counts\n";

/// A column of the table.
struct Column {
    target: &'static str,
    triple: &'static str,
    cpu: &'static str,
    /// What the triple implies.
    features: &'static str,
}

const fn x86(cpu: &'static str) -> Column {
    Column { target: "x86", triple: "x86_64", cpu, features: "+64bit-mode" }
}

const fn aarch64(cpu: &'static str) -> Column {
    Column { target: "aarch64", triple: "aarch64", cpu, features: "" }
}

const COLUMNS: [Column; 4] = [x86("nehalem"), x86("haswell"), x86("skylake-avx512"), aarch64("neoverse-n1")];

/// For each row of a column, our count and LLVM's.
type Counts = Vec<(usize, usize)>;

/// How many cells are shorter than LLVM's, as long, and longer.
fn tally<'a>(cells: impl Iterator<Item = &'a (usize, usize)> + Clone) -> [usize; 3] {
    [Ordering::Less, Ordering::Equal, Ordering::Greater]
        .map(|order| cells.clone().filter(|(ours, theirs)| ours.cmp(theirs) == order).count())
}

fn table(rows: &[Operator], columns: &[Counts]) -> String {
    let line = |title: &str, cells: Vec<String>| format!("| {title} | {} |\n", cells.join(" | "));
    let head = |title| line(title, COLUMNS.map(|column| column.cpu.to_owned()).into()) + "|---|--:|--:|--:|--:|\n";

    let [shorter, equal, longer] = tally(columns.iter().flatten());
    let cells = shorter + equal + longer;
    let mut text = format!("{HEADING}\n");
    writeln!(text, "Of {cells} cells, tdgen is shorter in {shorter}, as long in {equal} and longer in {longer}.\n")
        .unwrap();
    text += &head("Cells");
    for (position, title) in ["shorter", "as long", "longer"].into_iter().enumerate() {
        text += &line(title, columns.iter().map(|counts| tally(counts.iter())[position].to_string()).collect());
    }

    text += "\nEach cell is tdgen / LLVM, in bold where tdgen is longer.\n\n";
    text += &head("Operator");
    let cell =
        |(ours, theirs)| if ours > theirs { format!("**{ours} / {theirs}**") } else { format!("{ours} / {theirs}") };
    for (position, row) in rows.iter().enumerate() {
        let title = format!("`{}`, by `{}`", row.name, row.operation.op().name());
        text += &line(&title, columns.iter().map(|counts| cell(counts[position])).collect());
    }
    text
}

/// LLVM's assembly for each row.
fn llvm_bodies(column: &Column, machine: Machine<'_>, rows: &[Operator]) -> Vec<String> {
    let function = |(position, row): (usize, &Operator)| {
        let signature = machine.signature(row.operation, row.ty).expect("an operator suits its type");
        ir::function(&llvm::name(position), column.target, row, &signature)
    };
    llvm::compile(column, &rows.iter().enumerate().map(function).collect::<Vec<_>>())
}

fn counts(column: &Column, rows: &[Operator]) -> Counts {
    let (target, arena) = (load(column.target), Bump::new());
    let machine = ours::machine(&target, column.cpu, column.features, &arena);
    let theirs = llvm_bodies(column, machine, rows);
    let count = |(row, body): (_, String)| (ours::work(machine, row).len(), assembly::work(column.target, &body));
    rows.iter().zip(theirs).map(count).collect()
}

#[test]
fn each_operator_is_that_instruction_on_wasm() {
    let (target, arena, rows) = (load("wasm"), Bump::new(), wasm_operators::all());
    let machine = ours::machine(&target, "generic", "+simd128", &arena);
    assert_eq!(rows.iter().map(|row| &row.name).collect::<HashSet<_>>().len(), 214);
    for row in rows.iter().filter(|row| row.name != "v128.const") {
        assert_eq!(ours::work(machine, row), [row.name.as_str()]);
    }
}

#[test]
#[ignore = "needs llc-22"]
fn sequences_are_as_short_as_llvms() {
    let rows = wasm_operators::all();
    let columns: Vec<Counts> = COLUMNS.iter().map(|column| counts(column, &rows)).collect();
    let computed = table(&rows, &columns);

    let path = tools::repository().join(PAGE);
    let page = std::fs::read_to_string(&path).expect("the page exists");
    let (method, written) = page.split_at(page.find(HEADING).expect("the page has the table's heading"));
    if std::env::var_os("TDGEN_BLESS").is_some() {
        std::fs::write(&path, format!("{method}{computed}")).expect("the page can be written");
    } else {
        assert!(written == computed, "{PAGE} is out of date; TDGEN_BLESS=1 writes this into it:\n\n{computed}");
    }

    for (column, counts) in COLUMNS.iter().zip(&columns) {
        let [_, _, longer] = tally(counts.iter());
        assert!(longer * 20 <= rows.len(), "on {}, over 5% of the operators are longer:\n\n{computed}", column.cpu);
    }
}
