//! Conditions over features, read from dags and numbered so that equal ones are stored once.

use std::fmt;

use bumpalo::Bump;
use rustc_hash::FxHashMap;
use tdgen_dsl::{Diagnostic, Record, Value};
use tdgen_runtime::condition::{Condition, ConditionId, Truths};

use crate::features::Features;
use crate::formula::Formula;

const MAX_DEPTH: usize = 32;
/// Counted with shared sub-dags written out, as a `defvar` can double a condition on each line.
const MAX_TERMS: usize = 20_000;

/// The distinct conditions of a target. The first always holds.
#[derive(Clone, Debug)]
pub struct Conditions {
    formulas: Vec<Formula>,
    ids: FxHashMap<Formula, ConditionId>,
    conjunctions: FxHashMap<Vec<ConditionId>, ConditionId>,
    bit_of_record: FxHashMap<String, u16>,
    feature_names: Vec<String>,
}

impl Conditions {
    /// A table for conditions over these features.
    pub fn new(features: &Features) -> Self {
        let always = Formula::All(Vec::new());
        Self {
            formulas: vec![always.clone()],
            ids: FxHashMap::from_iter([(always, ConditionId::ALWAYS)]),
            conjunctions: FxHashMap::default(),
            bit_of_record: features.features.iter().map(|feature| feature.record.clone()).zip(0..).collect(),
            feature_names: features.features.iter().map(|feature| feature.name.clone()).collect(),
        }
    }

    /// The condition in the `When` of `record`. A record without that field always applies.
    pub fn when(&mut self, record: Record<'_>) -> Result<ConditionId, Diagnostic> {
        if record.value("When").is_none() {
            return Ok(ConditionId::ALWAYS);
        }
        self.in_field(record, "When")
    }

    /// The condition in a field of `record`.
    pub fn in_field(&mut self, record: Record<'_>, field: &str) -> Result<ConditionId, Diagnostic> {
        let formula = self.read_field(record, field)?;
        self.intern(formula).ok_or_else(|| record.origin().error("past the limit of 65,536 distinct conditions"))
    }

    /// The number of `formula`, unless the table is full.
    pub fn intern(&mut self, formula: Formula) -> Option<ConditionId> {
        if let Some(&id) = self.ids.get(&formula) {
            return Some(id);
        }
        let id = ConditionId(self.formulas.len().try_into().ok()?);
        self.formulas.push(formula.clone());
        self.ids.insert(formula, id);
        Some(id)
    }

    /// The number of the condition that all of these hold, unless the table is full.
    pub fn conjunction(&mut self, mut parts: Vec<ConditionId>) -> Option<ConditionId> {
        parts.retain(|&part| part != ConditionId::ALWAYS);
        parts.sort_unstable();
        parts.dedup();
        if parts.len() <= 1 {
            return Some(parts.pop().unwrap_or(ConditionId::ALWAYS));
        }
        if let Some(&known) = self.conjunctions.get(&parts) {
            return Some(known);
        }
        let id = self.intern(Formula::All(parts.iter().map(|&part| self.get(part).clone()).collect()))?;
        Some(*self.conjunctions.entry(parts).or_insert(id))
    }

    /// Reads the condition in a field of `record`, without numbering it.
    pub fn read_field(&self, record: Record<'_>, field: &str) -> Result<Formula, Diagnostic> {
        self.read(record.value(field).unwrap_or(Value::Unset)).map_err(|message| {
            Diagnostic::error(message, record.field_span(field))
                .with_help("a condition is made of features, `all_of`, `any_of` and `not`: (all_of Simd, (not Half))")
        })
    }

    /// Reads a condition, or says what is wrong with it.
    pub fn read(&self, value: Value<'_>) -> Result<Formula, String> {
        self.read_term(value, 0, &mut 0)
    }

    fn read_term(&self, value: Value<'_>, depth: usize, terms: &mut usize) -> Result<Formula, String> {
        *terms += 1;
        if depth > MAX_DEPTH || *terms > MAX_TERMS {
            return Err(format!("this condition passes the limit of {MAX_DEPTH} levels or {MAX_TERMS} terms"));
        }
        let dag = match value {
            Value::Dag(dag) => dag,
            Value::Record(record) => {
                let bit = self.bit_of_record.get(record.name());
                return bit.map(|&bit| Formula::Feature(bit)).ok_or_else(|| format!("`{value}` is not a feature"));
            }
            _ => return Err(format!("`{value}` is not a condition")),
        };
        let mut parts =
            dag.args().map(|(part, _)| self.read_term(part, depth + 1, terms)).collect::<Result<Vec<_>, _>>()?;
        let operator = match dag.operator() {
            Value::Record(record) => record.written_name(),
            _ => "",
        };
        match (operator, parts.len()) {
            ("all_of" | "any_of", 1) => Ok(parts.remove(0)),
            ("all_of", _) => Ok(Formula::All(parts)),
            ("any_of", _) => Ok(Formula::Any(parts)),
            ("not", 1) => Ok(Formula::Not(Box::new(parts.remove(0)))),
            ("not", count) => Err(format!("`not` takes one condition, not {count}")),
            _ => Err(format!("`{}` does not combine conditions", dag.operator())),
        }
    }

    /// The bit of a feature's record, unless that has had an error.
    pub fn bit_of(&self, feature: Record<'_>) -> Option<u16> {
        self.bit_of_record.get(feature.name()).copied()
    }

    /// The bits of the features that a field of `record` lists.
    pub fn listed_features(&self, record: Record<'_>, field: &str) -> Result<Vec<u16>, Diagnostic> {
        Ok(record.get::<Vec<Record<'_>>>(field)?.into_iter().filter_map(|feature| self.bit_of(feature)).collect())
    }

    /// The condition with this number.
    pub fn get(&self, id: ConditionId) -> &Formula {
        &self.formulas[usize::from(id.0)]
    }

    /// Every condition, in the order of their numbers.
    pub fn formulas(&self) -> &[Formula] {
        &self.formulas
    }

    /// A formula in words and feature names, such as `simd and not half`.
    pub fn describe(&self, formula: &Formula) -> impl fmt::Display {
        fmt::from_fn(move |f| self.write(f, formula, false))
    }

    fn write(&self, f: &mut fmt::Formatter<'_>, formula: &Formula, is_inner: bool) -> fmt::Result {
        let (parts, separator, if_empty) = match formula {
            Formula::Feature(bit) => return f.write_str(&self.feature_names[usize::from(*bit)]),
            Formula::Not(inner) => return f.write_str("not ").and_then(|()| self.write(f, inner, true)),
            Formula::All(parts) => (parts, " and ", "always"),
            Formula::Any(parts) => (parts, " or ", "never"),
        };
        if parts.is_empty() {
            return f.write_str(if_empty);
        }
        let (open, close) = if is_inner { ("(", ")") } else { ("", "") };
        for (index, part) in parts.iter().enumerate() {
            f.write_str(if index == 0 { open } else { separator })?;
            self.write(f, part, true)?;
        }
        f.write_str(close)
    }

    /// A bit for each condition that holds for a feature set.
    pub fn truths(&self, features: &[u64]) -> Vec<u64> {
        let mut truths = vec![0; self.words()];
        Truths::fill(&mut truths, &self.formulas, |formula| formula.holds(features));
        truths
    }

    /// The number of words that hold a bit for each condition.
    pub fn words(&self) -> usize {
        self.formulas.len().div_ceil(64)
    }

    /// The table that a [`ConditionId`] indexes at run time.
    pub fn tables<'a>(&self, arena: &'a Bump) -> &'a [Condition<'a>] {
        arena.alloc_slice_fill_iter(self.formulas.iter().map(|formula| formula.table(arena)))
    }
}
