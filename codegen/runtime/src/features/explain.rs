//! Why a feature is on or off.

use core::{fmt, iter};

use super::flags::{self, Flag};
use super::{FeatureRequest, FeatureTables, Policy, Words, set};

/// The part of a request that left a feature as it is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Cause<'a, F> {
    /// Nothing turns it on or off, so it is off.
    Unmentioned,
    /// This CPU has it.
    Cpu(&'a str),
    /// The tuning of this CPU has it.
    Tuning(&'a str),
    /// This flag is the first of those that agree about it, after the last that does not.
    Flag(Flag<F>),
    /// This architecture string has it.
    March(&'a str),
    /// This triple turns it on.
    Triple(&'a str),
}

/// Why a feature is on or off. It displays as a sentence.
#[derive(Clone, Copy)]
pub struct Explanation<'a, F> {
    tables: &'a FeatureTables<'a>,
    feature_at: fn(usize) -> F,
    feature: usize,
    cause: Cause<'a, usize>,
    /// The two ends of the chain of implications: the first implies the second.
    ends: (usize, usize),
}

impl<'a, F> Explanation<'a, F> {
    /// The feature that is explained.
    pub fn feature(&self) -> F {
        (self.feature_at)(self.feature)
    }

    /// Whether it is on.
    pub fn is_enabled(&self) -> bool {
        !matches!(self.cause, Cause::Unmentioned | Cause::Flag(Flag { enable: false, .. }))
    }

    /// The CPU or flag that left it so.
    pub fn cause(&self) -> Cause<'a, F> {
        match self.cause {
            Cause::Unmentioned => Cause::Unmentioned,
            Cause::Cpu(name) => Cause::Cpu(name),
            Cause::Tuning(name) => Cause::Tuning(name),
            Cause::Flag(flag) => Cause::Flag(flag.map(self.feature_at)),
            Cause::March(march) => Cause::March(march),
            Cause::Triple(triple) => Cause::Triple(triple),
        }
    }

    /// Features of which each directly implies the next.
    ///
    /// For a feature that is on, they lead from one that the cause names to the feature. For one that is off, they
    /// lead from the feature to the one that the flag turns off.
    pub fn chain(&self) -> impl Iterator<Item = F> + use<'a, F> {
        self.chain_bits().map(self.feature_at)
    }

    fn chain_bits(&self) -> impl Iterator<Item = usize> + use<'a, F> {
        let (tables, (first, last)) = (self.tables, self.ends);
        iter::successors(Some(first), move |&at| tables.nearest_to(last, tables.direct_implications(at)))
    }
}

impl<F> fmt::Display for Explanation<'_, F> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let name = |feature| self.tables.features.name(feature);
        let (first, last) = self.ends;
        write!(f, "{} is {}: ", name(self.feature), if self.is_enabled() { "on" } else { "off" })?;
        match self.cause {
            Cause::Unmentioned => f.write_str("nothing turns it on")?,
            Cause::Cpu(cpu) => write!(f, "the CPU {cpu} has {}", name(first))?,
            Cause::Tuning(cpu) => write!(f, "the tuning of {cpu} has {}", name(first))?,
            Cause::March(march) => write!(f, "the architecture {march} has {}", name(first))?,
            Cause::Triple(triple) => write!(f, "the triple {triple} turns on {}", name(first))?,
            Cause::Flag(flag) if flag.enable => write!(f, "`{}` turns on {}", flag.map(name), name(first))?,
            Cause::Flag(flag) => write!(f, "`{}` turns off {}", flag.map(name), name(last))?,
        }
        let mut chain = self.chain_bits().skip(1);
        if !self.is_enabled()
            && let Some(second) = chain.next()
        {
            write!(f, ", and {} implies {}", name(first), name(second))?;
        }
        chain.try_for_each(|next| write!(f, ", which implies {}", name(next)))
    }
}

impl<F> fmt::Debug for Explanation<'_, F> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Explanation").field(&format_args!("{self}")).finish()
    }
}

impl<'a> FeatureTables<'a> {
    /// Why `request` leaves `feature` on or off. Unknown names are skipped, and flags that clash apply in order.
    pub fn explain<W: Words, F>(
        &'a self,
        request: FeatureRequest<'a>,
        feature: usize,
        feature_at: fn(usize) -> F,
    ) -> Explanation<'a, F> {
        let explanation = |cause, ends| Explanation { tables: self, feature_at, feature, cause, ends };
        let by_flag = |flag: Flag<usize>| {
            explanation(Cause::Flag(flag), if flag.enable { (flag.feature, feature) } else { (feature, flag.feature) })
        };

        let mut decisive: Option<Flag<usize>> = None;
        for flag in self.surviving_in_reverse::<W>(request.flags, request.policy) {
            match decisive {
                _ if !self.reaches(flag, feature) => {}
                Some(later) if later.enable != flag.enable => return by_flag(later),
                _ => decisive = Some(flag),
            }
        }
        let by_start = self.start_cause::<W>(request, feature).filter(|_| decisive.is_none_or(|flag| flag.enable));
        match (by_start, decisive) {
            (Some((cause, first)), _) => explanation(cause, (first, feature)),
            (None, Some(flag)) => by_flag(flag),
            (None, None) => explanation(Cause::Unmentioned, (feature, feature)),
        }
    }

    /// For each flag that is the last to name its feature and yet does not hold, why it does not.
    pub fn undone_flags<W: Words, F>(
        &'a self,
        request: FeatureRequest<'a>,
        feature_at: fn(usize) -> F,
    ) -> impl Iterator<Item = Explanation<'a, F>> {
        let policy = if request.policy == Policy::Strict { Policy::Sequential } else { request.policy };
        // A triple or an architecture string that is wrong is for the resolver to report.
        let result: Option<W> = self.resolve_lenient(request.policy(policy), drop).ok();
        let (mut named, mut undone) = (W::empty(self.words), W::empty(self.words));
        for Flag { feature, enable } in flags::known(&self.features, request.flags).rev() {
            let is_undone = result.as_ref().is_some_and(|result| set::contains(result.as_ref(), feature) != enable);
            if set::insert(named.as_mut(), feature) && is_undone {
                set::insert(undone.as_mut(), feature);
            }
        }
        super::FeatureIter::new(undone, |bit| bit).map(move |bit| self.explain::<W, F>(request, bit, feature_at))
    }

    /// The part of the start that has `feature`, and a feature of it that nothing else there implies, to start a chain.
    fn start_cause<W: Words>(&self, request: FeatureRequest<'a>, feature: usize) -> Option<(Cause<'a, usize>, usize)> {
        // A wrong name leaves its set empty, and is for the resolver to report.
        let start = self.start(request).ok()?;
        let [mut of_cpu, mut of_tuning, mut of_triple] = [(); 3].map(|()| W::empty(self.words));
        let _ = self.add_cpu_named(of_cpu.as_mut(), start.cpu);
        let _ = self.add_tuning_named(of_tuning.as_mut(), start.tuning);
        start.of_triple.iter().for_each(|features| self.enable_all(of_triple.as_mut(), features));
        let causes = [
            (Cause::March(start.march), self.march_features(start.march).ok()?),
            (Cause::Cpu(start.cpu), of_cpu),
            (Cause::Triple(request.triple), of_triple),
            (Cause::Tuning(start.tuning), of_tuning),
        ];
        causes.iter().find_map(|(cause, set)| {
            let roots = set::bits(set.as_ref()).filter(|&bit| self.is_root(bit, set.as_ref()));
            Some((*cause, self.nearest_to(feature, roots)?))
        })
    }

    /// Of the `candidates` that imply `goal`, the one that implies least, which tends to give the shortest chain.
    fn nearest_to(&self, goal: usize, candidates: impl Iterator<Item = usize>) -> Option<usize> {
        let size = |&feature: &usize| set::row_len(self.reach(feature, true, self.words));
        candidates.filter(|&feature| self.implies(feature, goal)).min_by_key(size)
    }
}
