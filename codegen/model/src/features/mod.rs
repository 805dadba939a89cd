//! Features, CPUs and constraints, with every closure under implication.

mod closure;
pub mod diff;
mod feature;
pub mod graph;
mod march;
mod perfect_hash;
mod read;
mod tables;
mod triples;

pub use feature::Feature;
pub use march::Marches;
use tdgen_dsl::Origin;
use tdgen_runtime::features::set;
pub use triples::Triple;

use crate::formula::Formula;

/// All that a description says about features. A set is [`words`](Self::words) words, lowest bit first.
#[derive(Clone, Debug, Default)]
pub struct Features {
    /// The target's name, by which the runtime tells whether the host is such a machine.
    pub target: String,
    /// The features in the byte order of their names, so that a position is a bit.
    pub features: Vec<Feature>,
    /// The CPUs, in order of declaration.
    pub cpus: Vec<Cpu>,
    /// Other names for CPUs, in order of declaration.
    pub aliases: Vec<Alias>,
    /// What every usable set satisfies.
    pub constraints: Vec<Constraint>,
    /// The names that other tools have for features, each with its feature.
    pub other_names: Vec<(String, u16)>,
    /// The triples, of which the first that fits is taken.
    pub triples: Vec<Triple>,
    /// The parts of architecture strings.
    pub marches: Marches,
}

/// One CPU.
#[derive(Clone, Debug)]
pub struct Cpu {
    /// Its name.
    pub name: String,
    /// Where it is declared.
    pub origin: Origin,
    /// The bits that it lists as what it can run, in rising order.
    pub features: Vec<u16>,
    /// The bits that it lists as its tuning, in rising order.
    pub tuning: Vec<u16>,
}

/// Another name for a CPU.
#[derive(Clone, Debug)]
pub struct Alias {
    /// The other name.
    pub name: String,
    /// A position in [`Features::cpus`].
    pub cpu: usize,
}

/// A condition on usable sets.
#[derive(Clone, Debug)]
pub struct Constraint {
    /// Where it is declared.
    pub origin: Origin,
    /// What must hold.
    pub holds: Formula,
    /// Why.
    pub reason: String,
}

impl Features {
    /// The number of words in a set.
    pub fn words(&self) -> usize {
        self.features.len().div_ceil(64).max(1)
    }

    /// The bit of the feature with exactly this name.
    pub fn bit(&self, name: &str) -> Option<u16> {
        self.features.binary_search_by(|feature| feature.name.as_str().cmp(name)).ok().map(|bit| bit as u16)
    }

    /// The name of the feature with this bit.
    pub fn name(&self, bit: u16) -> &str {
        &self.features[usize::from(bit)].name
    }

    /// The names of the features in a set, in byte order.
    pub fn names(&self, set: &[u64]) -> impl Iterator<Item = &str> {
        set::bits(set).map(|bit| self.features[bit].name.as_str())
    }

    /// The set of these features and all that they imply.
    pub fn closure<'b>(&self, bits: impl IntoIterator<Item = &'b u16>) -> Vec<u64> {
        let mut set = vec![0; self.words()];
        for &bit in bits {
            closure::add(&mut set, &self.features[usize::from(bit)].implied);
        }
        set
    }

    /// The set that naming `cpu` gives: its features, its tuning, and all that they imply.
    pub fn of_cpu(&self, cpu: &Cpu) -> Vec<u64> {
        self.closure(cpu.features.iter().chain(&cpu.tuning))
    }

    /// Each name of a CPU with its position in [`cpus`](Self::cpus), in the order of the runtime's table.
    pub fn cpu_names(&self) -> impl Iterator<Item = (&str, usize)> {
        let own = self.cpus.iter().map(|cpu| cpu.name.as_str()).zip(0..);
        own.chain(self.aliases.iter().map(|alias| (alias.name.as_str(), alias.cpu)))
    }
}
