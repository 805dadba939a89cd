//! Sets the length of our sequences beside those of `llc -O2`, and keeps the table in docs/instruction-counts.md true.
//!
//! With `TDGEN_BLESS` set, the table is written instead of compared.

mod assembly;
mod llvm;
mod ours;

use std::cmp::Ordering;
use std::fmt::Write;

use tdgen_conformance::tools;
use tdgen_runtime::{Op, Type};

const PAGE: &str = "docs/instruction-counts.md";
/// The page is computed from this heading to its end.
const HEADING: &str = "## Counts\n";

/// A column of the table.
struct Column {
    title: &'static str,
    target: &'static str,
    triple: &'static str,
    cpu: &'static str,
    features: &'static str,
}

const COLUMNS: [Column; 5] = [
    Column { title: "x86-64", target: "x86", triple: "x86_64", cpu: "x86-64", features: "" },
    Column { title: "haswell", target: "x86", triple: "x86_64", cpu: "haswell", features: "" },
    Column { title: "skylake-avx512", target: "x86", triple: "x86_64", cpu: "skylake-avx512", features: "" },
    Column { title: "AArch64 generic", target: "aarch64", triple: "aarch64", cpu: "generic", features: "" },
    Column { title: "wasm simd128", target: "wasm", triple: "wasm32", cpu: "generic", features: "+simd128" },
];

/// A row of the table.
#[derive(Clone, Copy)]
struct Row {
    op: Op,
    ty: Type,
    /// The second operand, if that is a constant.
    by: Option<u8>,
}

impl Row {
    fn is_unary(self) -> bool {
        matches!(self.op, Op::Abs | Op::FAbs | Op::Ctpop | Op::Ctlz | Op::Cttz)
    }

    fn title(self) -> String {
        let by = self.by.map(|count| format!(" by {count}")).unwrap_or_default();
        format!("{}{by} {}", self.op.name(), self.ty)
    }
}

fn rows() -> Vec<Row> {
    use Op::*;
    let integers = |op, by| [Type::V16I8, Type::V8I16, Type::V4I32, Type::V2I64].map(|ty| Row { op, ty, by });
    let floats = |op| [Type::V4F32, Type::V2F64].map(|ty| Row { op, ty, by: None });
    let on_integers = [SMin, SMax, UMin, UMax, SAddSat, UAddSat, SSubSat, USubSat, Ctpop, Ctlz, Cttz, Abs, RotL, RotR];
    let on_floats = [FMinimum, FMaximum, FMinimumNum, FMaximumNum, FMinNum, FMaxNum, FAbs];
    let plain = on_integers.into_iter().flat_map(|op| integers(op, None));
    plain.chain(integers(RotL, Some(3))).chain(on_floats.into_iter().flat_map(floats)).collect()
}

/// For each row of a column, our count and LLVM's.
type Counts = Vec<(usize, usize)>;

/// How many cells are shorter than LLVM's, as long, and longer.
fn tally<'a>(cells: impl Iterator<Item = &'a (usize, usize)> + Clone) -> [usize; 3] {
    [Ordering::Less, Ordering::Equal, Ordering::Greater]
        .map(|order| cells.clone().filter(|(ours, theirs)| ours.cmp(theirs) == order).count())
}

fn table(rows: &[Row], columns: &[Counts]) -> String {
    let line = |title: &str, cells: Vec<String>| format!("| {title} | {} |\n", cells.join(" | "));
    let head =
        |title| line(title, COLUMNS.map(|column| column.title.to_owned()).into()) + "|---|--:|--:|--:|--:|--:|\n";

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
    text += &head("Operation");
    let cell =
        |(ours, theirs)| if ours > theirs { format!("**{ours} / {theirs}**") } else { format!("{ours} / {theirs}") };
    for (position, row) in rows.iter().enumerate() {
        text += &line(&row.title(), columns.iter().map(|counts| cell(counts[position])).collect());
    }
    text
}

#[test]
#[ignore = "needs llc-22"]
fn sequences_are_as_short_as_llvms() {
    let rows = rows();
    let counts = |column| ours::counts(column, &rows).into_iter().zip(llvm::counts(column, &rows)).collect();
    let columns: Vec<Counts> = COLUMNS.iter().map(counts).collect();
    let computed = table(&rows, &columns);

    let path = tools::repository().join(PAGE);
    let page = std::fs::read_to_string(&path).expect("the page exists");
    let (method, written) = page.split_at(page.find(HEADING).expect("the page has the table's heading"));
    if std::env::var_os("TDGEN_BLESS").is_some() {
        std::fs::write(&path, format!("{method}{computed}")).expect("the page can be written");
    } else {
        assert!(written == computed, "{PAGE} is out of date; TDGEN_BLESS=1 writes this into it:\n\n{computed}");
    }

    let [shorter, equal, longer] = tally(columns.iter().flatten());
    assert!(longer * 10 <= shorter + equal + longer, "over a tenth of the cells are longer:\n\n{computed}");
    assert!(shorter > 0, "no cell is shorter:\n\n{computed}");
}
