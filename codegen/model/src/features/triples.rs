//! The triples of a description's platforms.

pub(super) mod read;

use bumpalo::Bump;
use tdgen_runtime::features::TripleRow;

use crate::names::strs;

/// One architecture of one platform.
#[derive(Clone, Debug)]
pub struct Triple {
    /// The spellings of the first word.
    pub architectures: Vec<String>,
    /// The spellings of what follows the vendor.
    pub systems: Vec<String>,
    /// What it turns on, whatever the CPU.
    pub features: Vec<u16>,
    /// The CPU of a request that names none, or nothing.
    pub cpu: String,
    /// What such a request gets beside that CPU.
    pub defaults: Vec<u16>,
    /// A position among the `Platform` records.
    pub platform: u16,
    /// Whether the highest byte of a value is first in memory.
    pub is_big_endian: bool,
}

impl Triple {
    /// Its first spelling.
    pub fn name(&self) -> String {
        format!("{}-{}", self.architectures[0], self.systems[0]).trim_end_matches('-').to_owned()
    }

    pub(super) fn row<'a>(&'a self, arena: &'a Bump) -> TripleRow<'a> {
        let Self { features, cpu, defaults, platform, is_big_endian, .. } = self;
        let (architectures, systems) = (strs(&self.architectures, arena), strs(&self.systems, arena));
        TripleRow {
            architectures,
            systems,
            features,
            cpu,
            defaults,
            platform: *platform,
            is_big_endian: *is_big_endian,
        }
    }
}
