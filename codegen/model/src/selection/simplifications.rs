//! Reads the prelude's simplifications, which hold for lanes of many types.

use tdgen_dsl::{Dag, Diagnostic, Origin, Record, Value};
use tdgen_runtime::select::tables::{Fact, MAX_SOURCE_TERMS, NO_TERM, Number, Pattern, Term, TermKind, TermType};
use tdgen_runtime::{Op, Role};

use super::pools::{BLANK, push};

type Arg<'r> = (Value<'r>, Option<&'r str>);

#[derive(Clone, Debug)]
pub(super) struct Simplification {
    pub origin: Origin,
    pub terms: Vec<Term>,
    pub pattern: Pattern,
    pub is_alternative: bool,
}

impl Simplification {
    pub(super) fn read(record: Record<'_>) -> Result<Self, Diagnostic> {
        let error = |field: &'static str| move |cause: String| record.origin().error(format!("in `{field}`: {cause}"));
        let (root, mut reader) =
            (|field| Ok::<_, Diagnostic>((Value::Dag(record.get(field)?), None)), Reader::default());
        let from = reader.source(root("From")?).map_err(error("From"))?;
        if reader.terms.len() > MAX_SOURCE_TERMS || !matches!(reader.terms[usize::from(from)].0, TermKind::Apply(_)) {
            return Err(error("From")(format!("it is an operation, of at most {MAX_SOURCE_TERMS} terms")));
        }
        reader.from = from;
        let to = reader.result(root("To")?, Some(from)).map_err(error("To"))?;
        let guard = match head(record.get("If")?) {
            "always" => NO_TERM,
            _ => reader.result(root("If")?, None).map_err(error("If"))?,
        };
        let (bits, is_exact) = (record.get("WidestLane")?, record.is_a("tdgen.Identity"));
        let pattern = Pattern { bits, from, to, guard, is_exact, ..BLANK };
        Ok(Self {
            origin: record.origin(),
            terms: reader.terms,
            pattern,
            is_alternative: record.is_a("tdgen.Alternative"),
        })
    }
}

#[derive(Default)]
struct Reader<'r> {
    terms: Vec<Term>,
    names: Vec<(&'r str, u8)>,
    from: u8,
}

impl<'r> Reader<'r> {
    fn add(&mut self, kind: TermKind, ty: TermType, args: &[u8]) -> Result<u8, String> {
        push(&mut self.terms, kind, ty, args).ok_or_else(|| "it has too many terms".to_owned())
    }

    fn named(&self, (_, name): Arg<'r>) -> Result<u8, String> {
        let found = self.names.iter().find(|(known, _)| Some(*known) == name);
        found.map(|&(_, term)| term).ok_or_else(|| format!("the source has no `${}`", name.unwrap_or("name")))
    }

    fn source(&mut self, arg @ (value, name): Arg<'r>) -> Result<u8, String> {
        if let Ok(known) = self.named(arg) {
            return Ok(known);
        }
        let term = match (value, name, number(value)) {
            (Value::Unset, Some("k" | "l" | "m" | "n"), _) => self.add(TermKind::Constant, TermType::Free, &[])?,
            (Value::Unset, Some(_), _) => self.add(TermKind::Value, TermType::Free, &[])?,
            (.., Some(number)) => self.add(TermKind::Number(number), TermType::Free, &[])?,
            (Value::Dag(dag), ..) => {
                let args: Vec<u8> = dag.args().map(|arg| self.source(arg)).collect::<Result<_, _>>()?;
                self.add(TermKind::Apply(operation(dag)?), TermType::Free, &args)?
            }
            _ => return Err(format!("`{value}` is no operand, number or dag")),
        };
        self.names.extend(name.map(|name| (name, term)));
        Ok(term)
    }

    /// A number or a conversion takes the type of the term `like`.
    fn result(&mut self, arg @ (value, name): Arg<'r>, like: Option<u8>) -> Result<u8, String> {
        let ty = || like.map(TermType::Like).ok_or_else(|| format!("nothing gives `{value}` a type"));
        let dag = match (value, name, number(value)) {
            (_, Some(_), _) => return self.named(arg),
            (.., Some(number)) => return self.add(TermKind::Number(number), ty()?, &[]),
            (Value::Dag(dag), ..) => dag,
            _ => return Err(format!("`{value}` is no operand, number or dag")),
        };
        let args: Vec<Arg<'r>> = dag.args().collect();
        match (head(dag), &args[..]) {
            ("as_result", &[inner]) => self.result(inner, Some(self.from)),
            ("as_type_of", &[model, inner]) => self.result(inner, Some(self.named(model)?)),
            ("width_of", &[other]) => self.add(TermKind::Number(Number::WidthOf(self.named(other)?)), ty()?, &[]),
            ("zeros_of", &[operand]) => self.fact(Fact::Zeros, self.named(operand)?),
            ("signs_of", &[operand]) => self.fact(Fact::Signs, self.named(operand)?),
            (_, &[operand]) if matches!(operation(dag)?.result_role(), Role::Chosen(_)) => {
                let operand = self.result(operand, None)?;
                self.add(TermKind::Apply(operation(dag)?), ty()?, &[operand])
            }
            _ => self.operation(operation(dag)?, &args, like),
        }
    }

    /// A proof makes an operand that has the fact, and it cannot make one that has two.
    fn fact(&mut self, fact: Fact, operand: u8) -> Result<u8, String> {
        let is_other =
            |term: &Term| matches!(term.0, TermKind::Fact(other) if other != fact) && term.args() == [operand];
        if self.terms[usize::from(operand)].0 != TermKind::Value || self.terms.iter().any(is_other) {
            return Err("a fact is of an operand, and an operand has one kind of fact".to_owned());
        }
        self.add(TermKind::Fact(fact), TermType::Like(operand), &[operand])
    }

    /// An operand with no type of its own takes that of one beside it, or else that of the result.
    fn operation(&mut self, op: Op, args: &[Arg<'r>], like: Option<u8>) -> Result<u8, String> {
        let is_same = |position: &usize| op.operand_roles()[*position] == Role::Same;
        let mut positions: Vec<usize> = (0..args.len()).collect();
        positions.sort_by_key(|&position| !has_type(args[position]));
        let (mut links, mut like) = (vec![0; args.len()], like.filter(|_| op.result_role() == Role::Same));
        for position in positions {
            links[position] = self.result(args[position], like.filter(|_| is_same(&position)))?;
            like = if is_same(&position) && has_type(args[position]) { Some(links[position]) } else { like };
        }
        self.add(TermKind::Apply(op), TermType::Free, &links)
    }
}

/// Whether a term has a type wherever it stands.
fn has_type((value, name): Arg<'_>) -> bool {
    let Value::Dag(dag) = value else { return name.is_some() };
    match Op::from_name(head(dag)) {
        Some(op) if matches!(op.result_role(), Role::Chosen(_)) => false,
        Some(op) => dag.args().zip(op.operand_roles()).any(|(arg, &role)| role == Role::Same && has_type(arg)),
        None => head(dag) != "width_of",
    }
}

fn head(dag: Dag<'_>) -> &str {
    if let Value::Record(record) = dag.operator() { record.written_name() } else { "" }
}

fn operation(dag: Dag<'_>) -> Result<Op, String> {
    let op = Op::from_name(head(dag)).filter(|op| op.operand_roles().len() == dag.args().count());
    op.ok_or_else(|| format!("`{}` is no operation on {} operands", head(dag), dag.args().count()))
}

fn number(value: Value<'_>) -> Option<Number> {
    let Value::Record(record) = value else { return value.as_int().map(Number::Bits) };
    match record.written_name() {
        "lane_width" => Some(Number::Width),
        "top_bit" => Some(Number::Top),
        "least_signed" => Some(Number::Least),
        "greatest_signed" => Some(Number::Greatest),
        _ => None,
    }
}
