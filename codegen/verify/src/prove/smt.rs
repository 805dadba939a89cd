//! A formula in SMT-LIB.
//!
//! It is written before any simplification, and uses the standard's own division and floats. So a solver that agrees
//! with the prover has checked its rewrites, its algebra and its circuits.

use tdgen_model::lowering::Rule;
use tdgen_runtime::Op;

use super::formula::Formula;
use super::symbolic::Unknown;
use crate::format::Format;
use crate::term::{Kind, Node, Term, Terms, recurse};

pub(super) fn script(formula: Formula, rule: &Rule, title: &str) -> String {
    let Formula { mut terms, unknowns, premise, cases, .. } = formula;
    let faults: Vec<_> = cases.iter().map(|case| terms.and(case.given, case.fault)).collect();
    let fault = terms.any(&faults);
    let wrong = terms.and(premise, fault);

    let name = |unknown| match unknown {
        Unknown::Bits { operand, lane } => format!("|${} {}|", rule.operands[operand].name, lane.unwrap_or(0)),
        Unknown::Poison { operand, lane } => format!("|${} {lane} is poison|", rule.operands[operand].name),
        Unknown::Choice { step, lane } => format!("|choice {step} {lane}|"),
        Unknown::Opaque { call, lane } => format!("|opaque {call} {lane}|"),
        Unknown::LawfulNan => unreachable!("a script claims only refinement"),
    };
    let variables = unknowns.into_iter().map(name).collect();
    let mut writer = Writer { terms, variables, ..Writer::default() };
    let wrong = writer.name(wrong);
    let Writer { declarations, bindings, ties, has_floats, .. } = writer;
    let logic = if has_floats { "QF_BVFP" } else { "QF_BV" };
    let mut lines =
        vec![format!("; {title}"), "; `unsat` means that the rule is right.".into(), format!("(set-logic {logic})")];
    let ends = ")".repeat(bindings.len());
    lines.extend(declarations.into_iter().chain(["(assert".into()]).chain(bindings));
    lines.extend([format!("(and (= {wrong} #b1)")].into_iter().chain(ties));
    format!("{}\ntrue){ends})\n(check-sat)\n", lines.join("\n"))
}

#[derive(Default)]
struct Writer {
    terms: Terms,
    variables: Vec<String>,
    names: Vec<Option<String>>,
    declarations: Vec<String>,
    /// Each opens a `let`. z3 takes minutes to read as many `define-fun`s.
    bindings: Vec<String>,
    /// Equations between a float and its bits.
    ties: Vec<String>,
    has_floats: bool,
}

fn truth(formula: &str) -> String {
    format!("(ite {formula} #b1 #b0)")
}

fn to_fp(format: Format) -> String {
    format!("(_ to_fp {} {})", format.exponent_width(), format.fraction + 1)
}

impl Writer {
    /// Defines the term, unless that is done.
    fn name(&mut self, term: Term) -> String {
        self.names.resize(self.terms.nodes.len(), None);
        if let Some(name) = &self.names[term.index()] {
            return name.clone();
        }
        let node = self.terms[term].clone();
        let name = match node.kind {
            Kind::Const(bits) => format!("(_ bv{bits} {})", node.width),
            Kind::Var(index) => {
                self.declarations.push(format!("(declare-const {} (_ BitVec {}))", self.variables[index], node.width));
                self.variables[index].clone()
            }
            _ => {
                let (name, body) = (format!("t{}", term.index()), recurse(|| self.body(term, &node)));
                self.bindings.push(format!("(let (({name} {body}))"));
                name
            }
        };
        self.names[term.index()] = Some(name.clone());
        name
    }

    fn body(&mut self, term: Term, node: &Node) -> String {
        let args: Vec<_> = node.args.iter().map(|&arg| self.name(arg)).collect();
        let call = |function: &str| format!("({function} {})", args.join(" "));
        match node.kind {
            Kind::Slice(start) => call(&format!("(_ extract {} {start})", start + node.width - 1)),
            Kind::Concat => args[1..].iter().fold(args[0].clone(), |low, high| format!("(concat {high} {low})")),
            Kind::Repeat => call(&format!("(_ repeat {})", node.width)),
            Kind::Not => call("bvnot"),
            Kind::And => call("bvand"),
            Kind::Or => call("bvor"),
            Kind::Xor => call("bvxor"),
            Kind::Add => call("bvadd"),
            Kind::Sub => call("bvsub"),
            Kind::Mul => call("bvmul"),
            Kind::UDiv => call("bvudiv"),
            Kind::URem => call("bvurem"),
            Kind::SDiv => call("bvsdiv"),
            Kind::SRem => call("bvsrem"),
            Kind::Eq => truth(&call("=")),
            Kind::Ult => truth(&call("bvult")),
            Kind::Slt => truth(&call("bvslt")),
            Kind::Ite => format!("(ite (= {} #b1) {} {})", args[0], args[1], args[2]),
            Kind::Pick => self.pick(node),
            Kind::Shl => self.shift("bvshl", node),
            Kind::LShr => self.shift("bvlshr", node),
            Kind::AShr => self.shift("bvashr", node),
            Kind::Least(op) => {
                let order = match op {
                    Op::UMin => "bvult",
                    Op::UMax => "bvugt",
                    Op::SMin => "bvslt",
                    _ => "bvsgt",
                };
                format!("(ite {} {} {})", call(order), args[0], args[1])
            }
            Kind::Float(op, format) => self.float(term, op, format, &args),
            Kind::Convert(from, to) => {
                self.bits_of(term, to, &format!("({} RNE ({} {}))", to_fp(to), to_fp(from), args[0]))
            }
            kind => {
                let expansion = self.terms.expand(kind, node.width, &node.args).expect("the other kinds are primitive");
                self.name(expansion)
            }
        }
    }

    fn pick(&mut self, node: &Node) -> String {
        let (&last, options) = node.args[1..].split_last().expect("an option");
        let chain = options.iter().enumerate().rev().fold(last, |rest, (index, &option)| {
            let is_here = self.terms.is(node.args[0], index as u128);
            self.terms.ite(is_here, option, rest)
        });
        self.name(chain)
    }

    /// The standard wants a count as wide as the value. An arithmetic shift always has one.
    fn shift(&mut self, function: &str, node: &Node) -> String {
        let width = node.width.max(self.terms.width(node.args[1]));
        let [value, count] = [0, 1].map(|index| {
            let wide = self.terms.resize(node.args[index], width);
            self.name(wide)
        });
        format!("((_ extract {} 0) ({function} {value} {count}))", node.width - 1)
    }

    fn float(&mut self, term: Term, op: Op, format: Format, args: &[String]) -> String {
        self.has_floats = true;
        let floats: Vec<_> = args.iter().map(|arg| format!("({} {arg})", to_fp(format))).collect();
        let call = |function: &str| format!("({function} {})", floats.join(" "));
        let unordered = || format!("(or (fp.isNaN {}) (fp.isNaN {}))", floats[0], floats[1]);
        let (width, exponent, precision) = (self.terms.width(term), format.exponent_width(), format.fraction + 1);
        let float = match op {
            Op::FCmpOeq => return truth(&call("fp.eq")),
            Op::FCmpUne => return truth(&format!("(not {})", call("fp.eq"))),
            Op::FCmpOlt => return truth(&call("fp.lt")),
            Op::FCmpOle => return truth(&call("fp.leq")),
            Op::FCmpOgt => return truth(&call("fp.gt")),
            Op::FCmpOge => return truth(&call("fp.geq")),
            Op::FCmpUno => return truth(&unordered()),
            Op::FCmpOrd => return truth(&format!("(not {})", unordered())),
            Op::FpToSi => return call(&format!("(_ fp.to_sbv {width}) RTZ")),
            Op::FpToUi => return call(&format!("(_ fp.to_ubv {width}) RTZ")),
            Op::SiToFp => format!("({} RNE {})", to_fp(format), args[0]),
            Op::UiToFp => format!("((_ to_fp_unsigned {exponent} {precision}) RNE {})", args[0]),
            Op::FFloor => call("fp.roundToIntegral RTN"),
            Op::FCeil => call("fp.roundToIntegral RTP"),
            Op::FTrunc => call("fp.roundToIntegral RTZ"),
            Op::FRoundEven => call("fp.roundToIntegral RNE"),
            Op::FRound => call("fp.roundToIntegral RNA"),
            Op::Fma => call("fp.fma RNE"),
            _ => call(&format!("fp.{} RNE", &op.name()[1..])),
        };
        self.bits_of(term, format, &float)
    }

    /// The standard has no function from a float to its bits, so they are a constant that an equation ties down.
    fn bits_of(&mut self, term: Term, format: Format, float: &str) -> String {
        self.has_floats = true;
        let (bits, width) = (format!("bits{}", term.index()), format.width);
        let read = format!("({} {bits})", to_fp(format));
        self.declarations.push(format!("(declare-const {bits} (_ BitVec {width}))"));
        self.ties.push(format!("(= {read} {float})"));
        format!("(ite (fp.isNaN {read}) (_ bv{} {width}) {bits})", format.default_nan())
    }
}
