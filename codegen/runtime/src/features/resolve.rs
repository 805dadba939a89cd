//! Resolving a request under each policy.

use core::hint::black_box;

use super::error::{Fault, nearest};
use super::flags::{self, Flag};
use super::{FeatureError, FeatureErrorKind, FeatureRequest, FeatureTables, Policy, Words, set};

/// Is told of each unknown name, and says whether to go on.
type OnUnknown<'f> = &'f mut dyn FnMut(FeatureError) -> Result<(), FeatureError>;

impl FeatureTables<'_> {
    /// The set that `request` asks for. An unknown name is an error.
    #[inline]
    pub fn resolve<W: Words>(&self, request: FeatureRequest<'_>) -> Result<W, FeatureError> {
        self.resolve_with(request, &mut Err)
    }

    /// The set that `request` asks for. Unless the policy is strict, an unknown CPU or feature is reported and skipped.
    #[inline]
    pub fn resolve_lenient<W: Words>(
        &self,
        request: FeatureRequest<'_>,
        mut report: impl FnMut(FeatureError),
    ) -> Result<W, FeatureError> {
        self.resolve_with(request, &mut |unknown| {
            if request.policy == Policy::Strict {
                return Err(unknown);
            }
            report(unknown);
            Ok(())
        })
    }

    /// Applies `flags` to `set` from left to right. An unknown name is an error.
    #[inline]
    pub fn apply_flags<W: Words>(&self, mut set: W, flags: &str) -> Result<W, FeatureError> {
        self.apply_sequentially(set.as_mut(), flags, &mut Err).map(|()| set)
    }

    /// The bit of the feature called `name`.
    pub fn feature_named(&self, name: &str) -> Result<usize, FeatureError> {
        self.features.find(name).ok_or_else(|| self.unknown_feature(name))
    }

    /// The position of the CPU or alias called `name`.
    pub fn cpu_named(&self, name: &str) -> Result<usize, FeatureError> {
        self.cpus.find(name).ok_or_else(|| {
            FeatureError::of(FeatureErrorKind::UnknownCpu, Fault::UnknownCpu, name)
                .with_other(nearest(name, self.cpus.iter()))
        })
    }

    #[cold]
    fn unknown_feature(&self, name: &str) -> FeatureError {
        if name.contains(char::is_whitespace) {
            return FeatureError::of(FeatureErrorKind::UnknownFeature, Fault::Blanks, name);
        }
        let of_extensions = self.marches.extensions.iter().filter_map(|row| match *row.features {
            [feature] => Some((row.name, feature)),
            _ => None,
        });
        let mut other_names = self.other_names.iter().copied().chain(of_extensions);
        let known = other_names.find(|(other, _)| other.eq_ignore_ascii_case(name));
        let meant = known.map(|(_, feature)| self.features.name(feature.into()));
        let error = FeatureError::of(FeatureErrorKind::UnknownFeature, Fault::UnknownFeature, name);
        error.with_other(meant.or_else(|| nearest(name, self.features.iter())))
    }

    #[inline(always)]
    fn resolve_with<W: Words>(
        &self,
        request: FeatureRequest<'_>,
        on_unknown: OnUnknown<'_>,
    ) -> Result<W, FeatureError> {
        let mut set = W::empty(self.words);
        match (self.cpus.find(request.cpu), request.tune_cpu) {
            (Some(cpu), None) if request.triple.is_empty() && request.march.is_empty() => {
                self.add_cpu(set.as_mut(), cpu);
                self.add_tuning(set.as_mut(), cpu);
            }
            _ => set = self.unusual_start(request, on_unknown)?,
        }
        if request.policy == Policy::LastWins {
            return self.apply_last_wins(set, request.flags, on_unknown);
        }
        self.apply_sequentially(set.as_mut(), request.flags, on_unknown)?;
        if request.policy == Policy::Strict {
            return self.check_every_flag_holds(set, request.flags);
        }
        Ok(set)
    }

    #[inline(always)]
    fn apply_sequentially(&self, set: &mut [u64], text: &str, on_unknown: OnUnknown<'_>) -> Result<(), FeatureError> {
        flags::scan(&self.features, text, |entry| match entry {
            Ok(Flag { feature, enable }) => {
                // Signs follow no pattern, and the optimizer would turn a fill that it could see into a branch.
                set::assign(set, self.reach(feature, enable, set.len()), black_box(set::fill(enable)));
                Ok(())
            }
            Err(name) => on_unknown(self.unknown_feature(name)),
        })
    }

    #[inline(never)]
    fn apply_last_wins<W: Words>(&self, mut set: W, text: &str, on_unknown: OnUnknown<'_>) -> Result<W, FeatureError> {
        flags::scan(&self.features, text, |entry| {
            entry.map(drop).or_else(|name| on_unknown(self.unknown_feature(name)))
        })?;
        // From the right, the first flag to reach a feature decides it.
        let mut decided = W::empty(self.words);
        for Flag { feature, enable } in self.surviving_in_reverse::<W>(text, Policy::LastWins) {
            let reach = set::row_words(self.reach(feature, enable, self.words));
            for ((word, decided), reach) in set.as_mut().iter_mut().zip(decided.as_mut()).zip(reach) {
                let fresh = reach & !*decided;
                *word = if enable { *word | fresh } else { *word & !fresh };
                *decided |= reach;
            }
        }
        Ok(set)
    }

    /// The flags that `policy` applies, last first.
    pub(super) fn surviving_in_reverse<W: Words>(
        &self,
        text: &str,
        policy: Policy,
    ) -> impl Iterator<Item = Flag<usize>> {
        let mut named_on = W::empty(self.words);
        flags::known(&self.features, text).rev().filter(move |flag| {
            if flag.enable {
                set::insert(named_on.as_mut(), flag.feature);
            }
            flag.enable || policy != Policy::LastWins || !set::contains(named_on.as_ref(), flag.feature)
        })
    }

    #[inline(never)]
    fn check_every_flag_holds<W: Words>(&self, set: W, text: &str) -> Result<W, FeatureError> {
        let flags = || flags::known(&self.features, text);
        let Some(broken) = flags().find(|flag| set::contains(set.as_ref(), flag.feature) != flag.enable) else {
            return Ok(set);
        };
        let culprit = flags()
            .find(|flag| flag.enable != broken.enable && self.reaches(*flag, broken.feature))
            .expect("only a flag of the other sign undoes a flag");
        let (on, off) = if broken.enable { (broken, culprit) } else { (culprit, broken) };
        Err(FeatureError::clash(self.features.name(on.feature), self.features.name(off.feature)))
    }

    /// Whether `flag` decides `feature`.
    pub(super) fn reaches(&self, flag: Flag<usize>, feature: usize) -> bool {
        set::row_contains(self.reach(flag.feature, flag.enable, self.words), feature)
    }
}
