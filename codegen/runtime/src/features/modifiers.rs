//! Architecture strings in the style of AArch64: a base, then `+name` or `+noname` for each change to it.

use core::cmp::Reverse;
use core::fmt;

use super::error::{Fault, nearest};
use super::rows::MarchBase;
use super::{FeatureError, FeatureErrorKind, FeatureTables, Words, set};

/// Adding an extension can bring another, and removing that one can take a third with it.
const PASSES: [bool; 4] = [true, false, true, false];

impl<'a> FeatureTables<'a> {
    pub(super) fn read_modifiers<W: Words>(&self, text: &str) -> Result<W, FeatureError> {
        let bad = |fault, name| FeatureError::of(FeatureErrorKind::BadMarch, fault, name);
        let (name, modifiers) = text.split_once('+').unwrap_or((text, ""));
        let is_named = |base: &&MarchBase<'_>| base.names.iter().any(|known| known.eq_ignore_ascii_case(name));
        let Some(base) = self.marches.bases.iter().find(is_named) else {
            let known = self.marches.bases.iter().flat_map(|base| base.names).copied();
            return Err(bad(Fault::UnknownBase, name).with_other(nearest(name, known)));
        };

        let mut set: W = self.closure(base.features);
        for modifier in modifiers.split('+').filter(|modifier| !modifier.is_empty()) {
            let is_known = |name: &&str| self.extensions_named(name).next().is_some();
            let negated = modifier.split_at_checked(2).filter(|(no, _)| no.eq_ignore_ascii_case("no")).map(|it| it.1);
            match (is_known(&modifier), negated.filter(is_known)) {
                (true, _) => self.modify(&mut set, modifier, true),
                (false, Some(name)) => self.modify(&mut set, name, false),
                (false, None) => {
                    let name = negated.filter(|name| !name.is_empty()).unwrap_or(modifier);
                    return Err(bad(Fault::UnknownExtension, name).with_other(self.meant_extension(name)));
                }
            }
        }
        self.restore_versions(&mut set, base);
        Ok(set)
    }

    /// The extension for a feature of this name, or else the one whose own name is nearest.
    fn meant_extension(&self, name: &str) -> Option<&'a str> {
        let feature = self.features.find(name);
        let of_feature = self.plain_extensions().find(|&(_, own)| Some(own) == feature).map(|(name, _)| name);
        of_feature.or_else(|| nearest(name, self.marches.extensions.iter().map(|row| row.name)))
    }

    fn closure<W: Words>(&self, features: &[u16]) -> W {
        let mut set = W::empty(self.words);
        self.enable_all(set.as_mut(), features);
        set
    }

    fn modify<W: Words>(&self, set: &mut W, name: &str, enable: bool) {
        let mut before = W::empty(self.words);
        before.as_mut().copy_from_slice(set.as_ref());
        if enable {
            self.enable_extension(set.as_mut(), name);
            return self.settle(set.as_mut(), before.as_ref());
        }
        loop {
            let size = set::len(set.as_ref());
            for row in self.marches.extensions {
                let is_lost =
                    |feature| set::contains(before.as_ref(), feature) && !set::contains(set.as_ref(), feature);
                let lost_its_base = matches!(*row.features, [own] if self.direct_implications(own.into()).any(is_lost));
                if lost_its_base || row.name.eq_ignore_ascii_case(name) {
                    row.removes.iter().for_each(|&feature| self.apply(set.as_mut(), feature.into(), false));
                }
            }
            if set::len(set.as_ref()) == size {
                return;
            }
        }
    }

    /// A version of the architecture goes when an extension that it needs does. It comes back if that one has.
    fn restore_versions<W: Words>(&self, set: &mut W, base: &MarchBase<'_>) {
        let of_base: W = self.closure(base.features);
        let is_missing = |set: &[u64], feature: usize| {
            !set::contains(set, feature)
                && self.direct_implications(feature).all(|implied| set::contains(set, implied))
                && !self.marches.extensions.iter().any(|row| row.removes.contains(&(feature as u16)))
        };
        while let Some(feature) = set::bits(of_base.as_ref()).find(|&feature| is_missing(set.as_ref(), feature)) {
            set::insert(set.as_mut(), feature);
        }
    }

    /// The name and the feature of each extension that stands for one.
    fn plain_extensions(&self) -> impl Iterator<Item = (&'a str, usize)> + use<'a> {
        let rows = self.marches.extensions.iter();
        rows.filter_map(|row| if let [feature] = *row.features { Some((row.name, feature.into())) } else { None })
    }

    /// Calls `visit` with the modifiers that lead from a base toward `goal`, and gives the set that they reach.
    fn modifiers_toward<W: Words>(&self, base: &MarchBase<'_>, goal: &W, mut visit: impl FnMut(&str, bool)) -> W {
        let mut set: W = self.closure(base.features);
        for enable in PASSES {
            for (name, feature) in self.plain_extensions() {
                let is_wrong = |feature| {
                    set::contains(goal.as_ref(), feature) == enable && set::contains(set.as_ref(), feature) != enable
                };
                let decides = |other| if enable { self.implies(other, feature) } else { self.implies(feature, other) };
                let is_decided = || self.plain_extensions().any(|(_, it)| it != feature && is_wrong(it) && decides(it));
                if is_wrong(feature) && !is_decided() {
                    visit(name, enable);
                    self.modify(&mut set, name, enable);
                }
            }
        }
        self.restore_versions(&mut set, base);
        set
    }

    /// The position of the base that claims the least beyond a set. Ties go to more features, then to fewer modifiers.
    pub(super) fn nearest_base<W: Words>(&self, goal: &W) -> Option<usize> {
        (0..self.marches.bases.len()).min_by_key(|&position| {
            let mut count = 0;
            let reached = self.modifiers_toward(&self.marches.bases[position], goal, |_, _| count += 1);
            let beyond = set::bits(reached.as_ref()).filter(|&feature| !set::contains(goal.as_ref(), feature));
            (beyond.count(), Reverse(set::len(reached.as_ref())), count)
        })
    }

    pub(super) fn write_modifiers<W: Words>(
        &self,
        f: &mut fmt::Formatter<'_>,
        base: &MarchBase<'_>,
        goal: &W,
    ) -> fmt::Result {
        let mut result = f.write_str(base.names[0]);
        self.modifiers_toward(base, goal, |name, enable| {
            result = result.and_then(|()| write!(f, "+{}{name}", if enable { "" } else { "no" }));
        });
        result
    }
}
