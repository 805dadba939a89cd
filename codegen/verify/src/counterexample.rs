//! Tells an author, in the rule's own terms, how it goes wrong.

use std::fmt::{self, Write};
use std::ops::Range;

use tdgen_dsl::{Diagnostic, Origin};
use tdgen_model::lowering::{Lowerings, NodeId, NodeKind, Rule};
use tdgen_runtime::isa::tables::LaneCount;
use tdgen_runtime::{Assumptions, Op};

use crate::eval::{Run, float};
use crate::format::{Format, ones, signed};
use crate::obligation::{Failure, Obligation};
use crate::program::{Program, StepKind};
use crate::value::{State, Value};

/// Inputs on which a rule is wrong, with the value of each of its steps. The evaluator has run both sides on them.
#[derive(Clone, Debug)]
pub struct Counterexample {
    origin: Origin,
    summary: String,
    table: String,
    help: Option<&'static str>,
    inputs: Vec<Value>,
}

/// What a rule lowers, as in `(fminimum v4f32:$a, v4f32:$b)`.
pub fn describe(lowerings: &Lowerings, rule: &Rule) -> String {
    fn pattern(lowerings: &Lowerings, rule: &Rule, id: NodeId) -> String {
        let node = &rule.expr.nodes[id];
        let text = node_text(lowerings, rule, id, |arg| pattern(lowerings, rule, arg));
        match node.kind {
            NodeKind::Operand(_) => format!("{}:{text}", node.ty),
            NodeKind::Operation(Op::Select | Op::InsertLane) => text,
            NodeKind::Operation(op) if op.is_comparison() || op.reduces_by().is_some() => text,
            NodeKind::Operation(_) if node.args.first().is_none_or(|&arg| rule.expr.nodes[arg].ty != node.ty) => {
                format!("({} {text})", node.ty)
            }
            _ => text,
        }
    }
    pattern(lowerings, rule, rule.from)
}

fn node_text(lowerings: &Lowerings, rule: &Rule, id: NodeId, name: impl Fn(NodeId) -> String) -> String {
    let node = &rule.expr.nodes[id];
    let mut args: Vec<_> = node.args.iter().map(|&arg| name(arg)).collect();
    let operator = match &node.kind {
        NodeKind::Operand(index) => return format!("${}", rule.operands[*index].name),
        NodeKind::Constant(lanes) => {
            let shown = if lanes.iter().all(|&lane| lane == lanes[0]) { &lanes[..1] } else { lanes };
            let number = |&lane: &i64| {
                if lane < 256 && lane > -256 {
                    lane.to_string()
                } else {
                    format!("{:#x}", lane as u64 as u128 & ones(node.ty.element_bits()))
                }
            };
            args.extend(shown.iter().map(number));
            &node.ty.to_string()
        }
        NodeKind::LaneCount(count) => {
            args.push(if *count == LaneCount::Last { "last_lane" } else { "lane_numbers" }.to_owned());
            &node.ty.to_string()
        }
        NodeKind::Shuffle(mask) => {
            let lanes: Vec<_> = mask.iter().map(|lane| lane.map_or("?".into(), |lane| lane.to_string())).collect();
            args.push(format!("[{}]", lanes.join(", ")));
            "shuffle"
        }
        NodeKind::Operation(Op::Intrinsic(id)) => &lowerings.intrinsics[usize::from(id.0)].record,
        NodeKind::Operation(op) => op.name(),
        NodeKind::Instruction(id) => &lowerings.instructions[*id].name,
        NodeKind::Output(id) => &lowerings.outputs[*id].name,
    };
    format!("({operator}{}{})", if args.is_empty() { "" } else { " " }, args.join(", "))
}

impl Counterexample {
    pub(crate) fn new(lowerings: &Lowerings, rule: &Rule, obligation: &Obligation, failure: &Failure) -> Self {
        let inputs = failure.values[..rule.operands.len()].to_vec();
        let source = Run::one(&obligation.source, &inputs, 1, &mut |_, _| 0);
        let (expected, actual) =
            (&source.values[obligation.source.results[0]], &failure.values[obligation.target.results[0]]);

        let lanes = actual.ty.lanes();
        let only =
            failure.lane.filter(|_| is_lanewise(&obligation.source, lanes) && is_lanewise(&obligation.target, lanes));
        let row =
            |label: String, value: &Value| Row::new(label, value, only.map_or(0..value.len(), |lane| lane..lane + 1));
        let mut rows: Vec<_> = rule
            .operands
            .iter()
            .zip(&inputs)
            .map(|(operand, value)| row(format!("${}", operand.name), value))
            .collect();
        for (label, id) in steps(lowerings, rule) {
            rows.push(obligation.steps[id].map_or_else(
                || Row { label: label.clone(), ..Row::default() },
                |step| row(label.clone(), &failure.values[step]),
            ));
        }
        rows.push(row("expected".into(), expected));
        rows.extend(failure.lane.map(|_| row("actual".into(), actual)));

        let fault = match failure.lane {
            None => "it has undefined behaviour where the operation has none".into(),
            Some(lane) => {
                let text =
                    |value: &Value| if value.states[lane] == State::Poison { "poison".into() } else { value.hex(lane) };
                let place =
                    if actual.ty.is_vector() { format!("lane {lane} of the result") } else { "the result".into() };
                format!("{place} is {}, not {}", text(actual), text(expected))
            }
        };
        let mut table = only
            .filter(|_| lanes > 1)
            .map_or("on these values".into(), |lane| format!("on these values of lane {lane}"));
        if rule.assumes != Assumptions::NONE {
            write!(table, ", assuming {}", rule.assumes).expect("a string takes any text");
        }
        table = format!("{table}:{}", Table(&rows));
        let help = help(expected, actual, failure.lane, &inputs);
        let summary = format!("wrong lowering of `{}`: {fault}", describe(lowerings, rule));
        Self { origin: rule.origin.clone(), summary, table, help, inputs }
    }

    /// The value of each of the rule's operands.
    pub fn inputs(&self) -> &[Value] {
        &self.inputs
    }

    /// An error that points at the rule.
    pub fn diagnostic(&self) -> Diagnostic {
        let error = self.origin.error(self.summary.clone()).with_note(self.table.clone());
        self.help.into_iter().fold(error, Diagnostic::with_help)
    }
}

impl fmt::Display for Counterexample {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}\n{}", self.summary, self.table)
    }
}

fn is_lanewise(program: &Program, lanes: u32) -> bool {
    program.steps.iter().all(|step| {
        let operands: Vec<_> = step.args.iter().map(|&arg| program.steps[arg].ty).collect();
        match step.kind {
            StepKind::Operation(op) => op.is_lanewise(&operands, step.ty) && step.ty.lanes() == lanes,
            StepKind::Shuffle(_) | StepKind::Gather(_) | StepKind::Opaque(_) => false,
            _ => step.ty.lanes() == lanes,
        }
    })
}

/// Numbers the steps of the rule's target, and leaves out constants and the bitcasts that keep each lane.
fn steps(lowerings: &Lowerings, rule: &Rule) -> Vec<(String, NodeId)> {
    let nodes = &rule.expr.nodes;
    let mut used = vec![false; nodes.len()];
    used[rule.to] = true;
    for (id, node) in nodes.iter().enumerate().rev() {
        if used[id] {
            node.args.iter().for_each(|&arg| used[arg] = true);
        }
    }
    let (mut names, mut steps) = (Vec::<String>::new(), Vec::new());
    for (id, node) in nodes.iter().enumerate() {
        let text = if used[id] { node_text(lowerings, rule, id, |arg| names[arg].clone()) } else { String::new() };
        names.push(match node.kind {
            _ if !used[id] => text,
            NodeKind::Operand(_) | NodeKind::Constant(_) | NodeKind::LaneCount(_) => text,
            NodeKind::Operation(Op::Bitcast) if nodes[node.args[0]].ty.lanes() == node.ty.lanes() => {
                names[node.args[0]].clone()
            }
            _ => {
                let name = format!("%{}", steps.len() + 1);
                steps.push((format!("{name} = {text}"), id));
                name
            }
        });
    }
    steps
}

fn help(expected: &Value, actual: &Value, lane: Option<usize>, inputs: &[Value]) -> Option<&'static str> {
    let lane = lane?;
    if actual.states[lane] == State::Poison {
        let spreads = inputs.iter().any(Value::has_poison);
        return spreads.then_some("an operation spreads the poison of its operands, unless they pass through `freeze`");
    }
    let format = actual.ty.is_float().then(|| Format::of(actual.ty))?;
    match (expected.low(lane), actual.low(lane)) {
        (a, b) if format.is_zero(a | b) => Some("if either zero will do, write `let Assumes = [NoSignedZeros]`"),
        (a, b) if format.is_nan(a) && format.is_nan(b) => {
            Some("a minimum or maximum gives the NaN of an input, quieted or not, unless the rule assumes `AnyNaN`")
        }
        _ => None,
    }
}

#[derive(Default)]
struct Row {
    label: String,
    hex: String,
    numbers: String,
}

impl Row {
    fn new(label: String, value: &Value, lanes: Range<usize>) -> Self {
        // An instruction sees the bits of a poison operand. Those of a poison step mean nothing.
        let hex = |lane| match value.hex(lane) {
            digits if value.lane(lane).is_none() && !label.starts_with('$') => "-".repeat(digits.len()),
            digits => digits,
        };
        let hex: Vec<_> = lanes.clone().map(hex).collect();
        let numbers: Vec<_> = lanes.map(|lane| number(value, lane)).collect();
        Self { label, hex: hex.join(","), numbers: numbers.join(", ") }
    }
}

struct Table<'a>(&'a [Row]);

impl fmt::Display for Table<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let widest =
            |column: fn(&Row) -> &String| self.0.iter().map(|row| column(row).len()).filter(|&len| len <= 72).max();
        let (labels, hex) = (widest(|row| &row.label).unwrap_or(0), widest(|row| &row.hex).unwrap_or(0));
        self.0.iter().try_for_each(|row| {
            write!(f, "\n{}", format!("  {:labels$}  {:hex$}  {}", row.label, row.hex, row.numbers).trim_end())
        })
    }
}

fn number(value: &Value, lane: usize) -> String {
    let (bits, width) = (value.low(lane), value.ty.element_bits());
    if value.states[lane] == State::Poison {
        return "poison".into();
    }
    if value.ty.is_int() {
        return match width {
            1 => (bits == 1).to_string(),
            2..=128 => signed(bits, width).to_string(),
            _ => value.big(lane).to_string(),
        };
    }
    let format = Format::of(value.ty);
    let sign = if format.is_negative(bits) { "-" } else { "" };
    match float::to_f64(format, bits) {
        _ if format.is_signalling(bits) => format!("{sign}sNaN"),
        _ if format.is_nan(bits) => format!("{sign}NaN"),
        nearest if width <= 32 => format!("{:?}", nearest as f32),
        nearest if float::convert(Format::F64, format, nearest.to_bits().into()) == bits => format!("{nearest:?}"),
        nearest => format!("about {nearest:?}"),
    }
}
