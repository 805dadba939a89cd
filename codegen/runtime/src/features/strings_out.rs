//! Sets as strings that resolve back to them.

use core::fmt;

use super::{FeatureTables, Flag, Words, set};

impl FeatureTables<'_> {
    /// The names of the features that are on, joined by commas.
    pub fn names_of(&self, set: impl AsRef<[u64]>) -> impl fmt::Display {
        fmt::from_fn(move |f| join(f, set::bits(set.as_ref()).map(|feature| self.features.name(feature))))
    }

    /// A flag for every feature, those that are on first. It gives `set` whatever the CPU.
    pub fn full_flags(&self, set: impl AsRef<[u64]>) -> impl fmt::Display {
        fmt::from_fn(move |f| self.write_flags(f, set.as_ref(), |_| true))
    }

    /// The fewest flags that turn `base` into `set` and all hold in it, so that every policy reads them alike.
    pub fn shortest_flags(&self, set: impl AsRef<[u64]>, base: impl AsRef<[u64]>) -> impl fmt::Display {
        fmt::from_fn(move |f| {
            let (set, base) = (set.as_ref(), base.as_ref());
            self.write_flags(f, set, |Flag { feature, enable }| match (enable, set::contains(base, feature)) {
                (true, false) => self.is_root(feature, set),
                (false, true) => self.direct_implications(feature).all(|implied| set::contains(set, implied)),
                _ => false,
            })
        })
    }

    /// The architecture string for a set, if the target has one. It leaves out what no such string can say.
    pub fn march_of<W: Words>(&self, set: W) -> Option<impl fmt::Display> {
        let is_cpu = self.marches.bases.is_empty();
        let start = match self.marches.are_isa_strings {
            _ if is_cpu => self.best_cpu(set.as_ref())?,
            true => self.isa_base(set.as_ref())?,
            false => self.nearest_base(&set)?,
        };
        Some(fmt::from_fn(move |f| match self.marches.are_isa_strings {
            _ if is_cpu => f.write_str(self.cpus.name(start)),
            true => self.write_isa_string(f, &self.marches.bases[start], set.as_ref()),
            false => self.write_modifiers(f, &self.marches.bases[start], &set),
        }))
    }

    /// Whether `feature` is the only one in `set` that implies it.
    pub fn is_root(&self, feature: usize, set: &[u64]) -> bool {
        let impliers = set::row_words(self.reach(feature, false, self.words));
        impliers.zip(set).map(|(impliers, word)| (impliers & word).count_ones()).sum::<u32>() == 1
    }

    fn write_flags(&self, f: &mut fmt::Formatter<'_>, set: &[u64], keep: impl Fn(Flag<usize>) -> bool) -> fmt::Result {
        let flags = [true, false].into_iter().flat_map(|enable| {
            let features = (0..self.features.len()).filter(move |&feature| set::contains(set, feature) == enable);
            features.map(move |feature| Flag { feature, enable })
        });
        join(f, flags.filter(|&flag| keep(flag)).map(|flag| flag.map(|feature| self.features.name(feature))))
    }
}

fn join(f: &mut fmt::Formatter<'_>, items: impl Iterator<Item = impl fmt::Display>) -> fmt::Result {
    items.enumerate().try_for_each(|(index, item)| write!(f, "{}{item}", if index == 0 { "" } else { "," }))
}
