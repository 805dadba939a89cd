//! What became of each instruction.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt;

/// The outcome of a run. Each instruction is in just one of its three parts.
#[derive(Clone, Debug, Default)]
pub struct Report {
    /// The instructions that matched wherever they ran.
    pub matched: BTreeSet<String>,
    /// The instructions that assembled and ran nowhere, under the features that they need, joined by commas.
    pub not_run: BTreeMap<String, BTreeSet<String>>,
    /// The first problem of each other instruction.
    pub failures: BTreeMap<String, String>,
    /// The number of inputs on which a result was compared.
    pub inputs: usize,
}

impl Report {
    pub(super) fn pass(&mut self, name: &str, inputs: usize) {
        self.matched.insert(name.to_owned());
        self.inputs += inputs;
    }

    pub(super) fn miss(&mut self, name: &str, needs: &str) {
        if !self.has_met(name) {
            self.not_run.entry(needs.to_owned()).or_default().insert(name.to_owned());
        }
    }

    pub(super) fn fail(&mut self, name: &str, problem: String) {
        self.failures.entry(name.to_owned()).or_insert(problem);
    }

    pub(super) fn has_met(&self, name: &str) -> bool {
        self.matched.contains(name)
            || self.failures.contains_key(name)
            || self.not_run.values().any(|names| names.contains(name))
    }

    /// Leaves each instruction in one part: a failure outweighs a match, and a match outweighs a miss.
    pub(super) fn settled(mut self) -> Self {
        self.not_run.retain(|_, names| {
            names.retain(|name| !self.matched.contains(name) && !self.failures.contains_key(name));
            !names.is_empty()
        });
        self.matched.retain(|name| !self.failures.contains_key(name));
        self
    }
}

impl fmt::Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (needs, names) in &self.not_run {
            let names: Vec<_> = names.iter().map(String::as_str).collect();
            writeln!(f, "not run, as this machine lacks {needs}: {}", names.join(" "))?;
        }
        for (name, problem) in &self.failures {
            writeln!(f, "FAILED {name}: {problem}")?;
        }
        let not_run: usize = self.not_run.values().map(BTreeSet::len).sum();
        let (matched, failed) = (self.matched.len(), self.failures.len());
        writeln!(f, "{matched} matched on {} inputs, {not_run} assembled and not run, {failed} failed", self.inputs)
    }
}
