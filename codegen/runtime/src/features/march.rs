//! What both styles of architecture string share: extensions by name, and what they imply together.

use super::FeatureTables;
use super::rows::MarchExtension;

impl<'a> FeatureTables<'a> {
    pub(super) fn extensions_named(&self, name: &str) -> impl Iterator<Item = &'a MarchExtension<'a>> {
        self.marches.extensions.iter().filter(move |row| row.name.eq_ignore_ascii_case(name))
    }

    pub(super) fn enable_extension(&self, set: &mut [u64], name: &str) {
        for row in self.extensions_named(name) {
            if row.when.holds(set) {
                self.enable_all(set, row.features);
            }
        }
    }

    /// Applies each implication whose condition did not hold in `before`, until none adds anything.
    pub(super) fn settle(&self, set: &mut [u64], before: &[u64]) {
        loop {
            let size = super::set::len(set);
            for (condition, features) in self.marches.implications {
                if condition.holds(set) && !condition.holds(before) {
                    self.enable_all(set, features);
                }
            }
            if super::set::len(set) == size {
                return;
            }
        }
    }
}
