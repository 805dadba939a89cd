//! The `Features` set, and `resolve`.

use proc_macro2::TokenStream;
use quote::quote;
use tdgen_model::Target;

use super::text::number;

pub(super) fn emit(target: &Target) -> TokenStream {
    let name = &target.name;
    let words = number(target.features.words());
    let (resolving, operations, traits) = (resolving(), operations(), traits());
    quote! {
        /// The target's name.
        pub const NAME: &str = #name;

        type Words = [u64; #words];

        /// A set of features that holds all that its members imply.
        ///
        /// It displays as their names joined by commas, and parses from any string of flags.
        #[derive(Clone, Copy, PartialEq, Eq, Hash)]
        pub struct Features(Words);

        /// The features of `cpu` and its tuning after `flags`, left to right. An unknown name is an error.
        ///
        /// Either string may be empty. [`Features::resolve`] has more options.
        pub fn resolve(cpu: &str, flags: &str) -> Result<Features, rt::FeatureError> {
            FEATURES.resolve(rt::FeatureRequest::new(cpu, flags)).map(Features)
        }

        impl Features {
            /// No feature.
            pub const EMPTY: Self = Self([0; #words]);

            #resolving
            #operations
        }

        rt::__if_std! {
            impl Features {
                /// What the running machine can do, if this target is named `x86` or `aarch64` and the host is one.
                pub fn host() -> Option<Self> {
                    FEATURES.host().map(Self)
                }
            }
        }

        #traits
    }
}

fn resolving() -> TokenStream {
    quote! {
        /// The set that `request` asks for. An unknown name is an error.
        pub fn resolve(request: rt::FeatureRequest<'_>) -> Result<Self, rt::FeatureError> {
            FEATURES.resolve(request).map(Self)
        }

        /// The set that `request` asks for, reporting each unknown name and going on, as LLVM does.
        ///
        /// It fails under the strict policy, which forgives nothing, and on a wrong triple or architecture string.
        pub fn resolve_lenient(
            request: rt::FeatureRequest<'_>,
            report: impl FnMut(rt::FeatureError),
        ) -> Result<Self, rt::FeatureError> {
            FEATURES.resolve_lenient(request, report).map(Self)
        }

        /// For each flag of `request` that a flag for another feature undoes, how that happens.
        pub fn undone_flags(request: rt::FeatureRequest<'_>) -> impl Iterator<Item = rt::Explanation<'_, Feature>> {
            FEATURES.undone_flags::<Words, Feature>(request, Feature::at)
        }

        /// This set after `flags`, left to right. An unknown name is an error.
        pub fn with_flags(self, flags: &str) -> Result<Self, rt::FeatureError> {
            FEATURES.apply_flags(self.0, flags).map(Self)
        }

        /// Fails if the set breaks one of the target's constraints.
        pub fn check(self) -> Result<(), rt::ConstraintError> {
            FEATURES.check(&self.0)
        }

        /// Of the CPUs whose code this set can run, the one with the most features.
        pub fn best_cpu(self) -> Option<Cpu> {
            FEATURES.best_cpu(&self.0).map(Cpu::at)
        }

        /// A flag for every feature of the target, `+a,+b,-c`, which gives this set whatever the CPU.
        pub fn full_flags(self) -> impl fmt::Display {
            FEATURES.full_flags(self.0)
        }

        /// The fewest flags that give this set from `base`, a CPU or a set, under every policy.
        pub fn shortest_flags(self, base: impl Into<Self>) -> impl fmt::Display {
            FEATURES.shortest_flags(self.0, base.into().0)
        }
    }
}

fn operations() -> TokenStream {
    quote! {
        /// Whether `feature` is on.
        #[inline]
        pub const fn contains(&self, feature: Feature) -> bool {
            rt::features::set::contains(&self.0, feature as usize)
        }

        /// Whether every feature of `other` is on.
        #[inline]
        pub const fn contains_all(&self, other: Self) -> bool {
            rt::features::set::is_subset(&other.0, &self.0)
        }

        /// Turns on `feature` and all that it implies.
        #[inline]
        pub const fn enable(&mut self, feature: Feature) {
            FEATURES.apply(&mut self.0, feature as usize, true);
        }

        /// Turns off `feature` and all that implies it.
        #[inline]
        pub const fn disable(&mut self, feature: Feature) {
            FEATURES.apply(&mut self.0, feature as usize, false);
        }

        /// Disables `feature` if it is on, and else enables it.
        #[inline]
        pub const fn toggle(&mut self, feature: Feature) {
            let enable = !self.contains(feature);
            FEATURES.apply(&mut self.0, feature as usize, enable);
        }

        /// This set with `feature` and all that it implies.
        #[inline]
        #[must_use]
        pub const fn with(mut self, feature: Feature) -> Self {
            self.enable(feature);
            self
        }

        /// This set without `feature` and all that implies it.
        #[inline]
        #[must_use]
        pub const fn without(mut self, feature: Feature) -> Self {
            self.disable(feature);
            self
        }

        /// The features in either set.
        #[inline]
        #[must_use]
        pub const fn union(self, other: Self) -> Self {
            Self(rt::features::set::union(self.0, other.0))
        }

        /// The features in both sets.
        #[inline]
        #[must_use]
        pub const fn intersection(self, other: Self) -> Self {
            Self(rt::features::set::intersection(self.0, other.0))
        }

        /// The features in this set and not in `other`. They may imply others, so they are not a set of this type.
        pub const fn difference(self, other: Self) -> FeatureIter {
            FeatureIter::new(rt::features::set::difference(self.0, other.0), Feature::at)
        }

        /// The features that are on, in the byte order of their names.
        pub const fn iter(&self) -> FeatureIter {
            FeatureIter::new(self.0, Feature::at)
        }

        /// The number of features that are on.
        pub const fn len(&self) -> usize {
            rt::features::set::len(&self.0)
        }

        /// Whether no feature is on.
        pub const fn is_empty(&self) -> bool {
            self.len() == 0
        }
    }
}

fn traits() -> TokenStream {
    quote! {
        /// The features of a set, in the byte order of their names.
        pub type FeatureIter = rt::FeatureIter<Feature, Words>;

        impl Default for Features {
            fn default() -> Self {
                Self::EMPTY
            }
        }

        impl From<Feature> for Features {
            fn from(feature: Feature) -> Self {
                Self::EMPTY.with(feature)
            }
        }

        impl From<Cpu> for Features {
            fn from(cpu: Cpu) -> Self {
                cpu.features()
            }
        }

        impl<T: Into<Features>> ::core::ops::BitOr<T> for Features {
            type Output = Self;

            fn bitor(self, other: T) -> Self {
                self.union(other.into())
            }
        }

        impl<T: Into<Features>> ::core::ops::BitOrAssign<T> for Features {
            fn bitor_assign(&mut self, other: T) {
                *self = self.union(other.into());
            }
        }

        impl ::core::ops::BitAnd for Features {
            type Output = Self;

            fn bitand(self, other: Self) -> Self {
                self.intersection(other)
            }
        }

        impl ::core::ops::BitAndAssign for Features {
            fn bitand_assign(&mut self, other: Self) {
                *self = self.intersection(other);
            }
        }

        impl IntoIterator for Features {
            type Item = Feature;
            type IntoIter = FeatureIter;

            fn into_iter(self) -> FeatureIter {
                self.iter()
            }
        }

        impl IntoIterator for &Features {
            type Item = Feature;
            type IntoIter = FeatureIter;

            fn into_iter(self) -> FeatureIter {
                self.iter()
            }
        }

        impl Extend<Feature> for Features {
            fn extend<I: IntoIterator<Item = Feature>>(&mut self, features: I) {
                *self = features.into_iter().fold(*self, Self::with);
            }
        }

        impl ::core::iter::FromIterator<Feature> for Features {
            fn from_iter<I: IntoIterator<Item = Feature>>(features: I) -> Self {
                features.into_iter().fold(Self::EMPTY, Self::with)
            }
        }

        impl fmt::Display for Features {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                fmt::Display::fmt(&FEATURES.names_of(self.0), f)
            }
        }

        impl fmt::Debug for Features {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                f.debug_set().entries(self).finish()
            }
        }

        impl ::core::str::FromStr for Features {
            type Err = rt::FeatureError;

            fn from_str(flags: &str) -> Result<Self, rt::FeatureError> {
                Self::EMPTY.with_flags(flags)
            }
        }
    }
}
