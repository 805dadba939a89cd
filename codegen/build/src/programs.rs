//! The table of sequences that a compile puts into generated code: which one it is, and how it is made and stored.

mod classes;
mod file;
mod generate;
mod sets;

use std::fs;
use std::path::PathBuf;

use tdgen_model::Target;

use file::Fault;
pub use file::Programs;
pub use generate::generate;
use generate::generate_within;
pub use sets::{default_sets, feature_sets, lines_of_sets};

/// A description with more instructions than this gets a table only if its author asks.
const MOST_INSTRUCTIONS_BY_DEFAULT: usize = 256;
/// The work that a compile may spend on a table that nobody asked for.
const DEFAULT_WORK: u64 = 400_000;

/// Where a compile gets its table.
#[derive(Clone, Debug, Default)]
pub enum Source {
    /// A shipped target's own table, or else as many CPUs as a budget allows.
    #[default]
    Automatic,
    /// A search for these sets, each as [`feature_sets`] reads it.
    Sets(Vec<String>),
    /// A file that `tdgen precompute` has written.
    File(PathBuf),
}

impl Source {
    /// The table for a description. A file that is out of date gives a warning, as the code is right without it.
    pub fn programs(&self, target: &Target, warn: impl FnOnce(String)) -> Result<Programs, String> {
        let path = match self {
            Self::Automatic => return Ok(automatic(target)),
            Self::Sets(sets) => return generate(target, &feature_sets(target, sets)?),
            Self::File(path) => path,
        };
        let bytes = fs::read(path).map_err(|error| format!("cannot read {}: {error}", path.display()))?;
        match Programs::from_bytes(&bytes, file::fingerprint(target)) {
            Ok(programs) => Ok(programs),
            Err(Fault::Stale) => {
                let advice = "so it is not used; write it again with `tdgen precompute`";
                warn(format!("{} is for another description or another release of tdgen, {advice}", path.display()));
                Ok(Programs::none())
            }
            Err(Fault::Damaged) => Err(format!("{} is not a whole file from `tdgen precompute`", path.display())),
        }
    }
}

/// The table of the shipped target that a description is, unless it has changed what that rests on.
pub fn shipped(target: &Target) -> Option<Programs> {
    Programs::from_bytes(tdgen_descriptions::programs(&target.name)?, file::fingerprint(target)).ok()
}

fn automatic(target: &Target) -> Programs {
    if target.lowerings.rules.iter().all(|rule| rule.in_prelude) {
        return Programs::none();
    }
    if let Some(programs) = shipped(target) {
        return programs;
    }
    if target.lowerings.instructions.iter().filter(|it| it.transfer.is_none()).count() > MOST_INSTRUCTIONS_BY_DEFAULT {
        return Programs::none();
    }
    generate_within(target, &default_sets(target), DEFAULT_WORK)
}
