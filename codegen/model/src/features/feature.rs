//! One feature, with its closures.

use tdgen_dsl::Origin;

/// One feature.
#[derive(Clone, Debug)]
pub struct Feature {
    /// Its name in flags.
    pub name: String,
    /// The record's name.
    pub record: String,
    /// Where it is declared.
    pub origin: Origin,
    /// Its place among the features in order of declaration.
    pub rank: usize,
    /// What it is for.
    pub description: String,
    /// The bits that it implies directly, in rising order.
    pub implies: Vec<u16>,
    /// The set of it and all that it implies.
    pub implied: Vec<u64>,
    /// The set of it and all that implies it.
    pub impliers: Vec<u64>,
}
