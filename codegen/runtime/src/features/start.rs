//! The set that flags are applied to: what a request's triple, architecture string, CPU and tuning turn on.

use super::rows::TripleRow;
use super::{FeatureError, FeatureRequest, FeatureTables, Words};

/// The parts of a request other than its flags, with each default filled in. An empty name stands for none.
#[derive(Clone, Copy)]
pub(super) struct Start<'a> {
    pub cpu: &'a str,
    pub tuning: &'a str,
    pub march: &'a str,
    /// What the triple turns on, and then the defaults that go with its CPU.
    pub of_triple: [&'a [u16]; 2],
}

impl<'a> FeatureTables<'a> {
    pub(super) fn start(&self, request: FeatureRequest<'a>) -> Result<Start<'a>, FeatureError> {
        let (triple, march) = (self.triple_named(request.triple)?, request.march.trim());
        let has_cpu = !request.cpu.trim().is_empty();
        let default = triple.filter(|_| !has_cpu && march.is_empty());
        let of_triple = [triple.map_or(&[][..], |row| row.features), default.map_or(&[][..], |row| row.defaults)];
        let named = default.map_or(request.cpu, |&TripleRow { cpu, .. }| cpu);
        let tuning = request.tune_cpu.unwrap_or(if !has_cpu && self.names_a_cpu(march) { march } else { named });
        // An architecture string says all that the code may use, so a CPU beside it only tunes.
        Ok(Start { cpu: if march.is_empty() { named } else { "" }, tuning, march, of_triple })
    }

    /// The set before any flag. `on_unknown` is told of an unknown CPU, and says whether to go on.
    #[inline(never)]
    pub(super) fn unusual_start<W: Words>(
        &self,
        request: FeatureRequest<'_>,
        on_unknown: &mut dyn FnMut(FeatureError) -> Result<(), FeatureError>,
    ) -> Result<W, FeatureError> {
        let start = self.start(request)?;
        let mut set: W = self.march_features(start.march)?;
        let cpu = self.add_cpu_named(set.as_mut(), start.cpu);
        let tuning = self.add_tuning_named(set.as_mut(), start.tuning);
        cpu.or_else(&mut *on_unknown)?;
        if tuning != cpu {
            tuning.or_else(on_unknown)?;
        }
        start.of_triple.iter().for_each(|features| self.enable_all(set.as_mut(), features));
        Ok(set)
    }

    /// Whether an architecture string is only a CPU's name, as on a target that declares no `March`.
    fn names_a_cpu(&self, march: &str) -> bool {
        !march.is_empty() && (self.marches.bases.is_empty() || march == "native")
    }

    /// The features of an architecture string, which may be empty.
    pub(super) fn march_features<W: Words>(&self, march: &str) -> Result<W, FeatureError> {
        let mut set = W::empty(self.words);
        if march.is_empty() || self.names_a_cpu(march) {
            return self.add_cpu_named(set.as_mut(), march).map(|()| set);
        }
        if self.marches.are_isa_strings { self.read_isa_string(march) } else { self.read_modifiers(march) }
    }

    pub(super) fn add_cpu_named(&self, set: &mut [u64], name: &str) -> Result<(), FeatureError> {
        match name.trim() {
            "" => Ok(()),
            "native" if self.cpus.find("native").is_none() => {
                self.add_host(set).then_some(()).ok_or_else(FeatureError::no_host)
            }
            name => self.cpu_named(name).map(|cpu| self.add_cpu(set, cpu)),
        }
    }

    pub(super) fn add_tuning_named(&self, set: &mut [u64], name: &str) -> Result<(), FeatureError> {
        match name.trim() {
            "" => Ok(()),
            // The host says what it can run, and not what runs well.
            "native" if self.cpus.find("native").is_none() => {
                self.describes_host().then_some(()).ok_or_else(FeatureError::no_host)
            }
            name => self.cpu_named(name).map(|cpu| self.add_tuning(set, cpu)),
        }
    }
}
