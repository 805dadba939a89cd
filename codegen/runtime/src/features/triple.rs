//! Finding a triple, such as `x86_64-unknown-linux-gnu`, among those that a description declares.

use super::error::{Fault, nearest};
use super::rows::TripleRow;
use super::{FeatureError, FeatureErrorKind, FeatureTables, host};

impl<'a> FeatureTables<'a> {
    /// The row of a triple, or `None` if it is blank. The triple `native` is the host's.
    pub fn triple_named(&self, triple: &str) -> Result<Option<&'a TripleRow<'a>>, FeatureError> {
        match triple.trim() {
            "" => Ok(None),
            "native" => {
                let row = host::TRIPLE.and_then(|(architecture, system)| self.find_triple(architecture, system));
                row.map(Some).ok_or_else(|| FeatureError::of(FeatureErrorKind::NoHost, Fault::NoHostTriple, "native"))
            }
            triple => {
                let (architecture, rest) = triple.split_once('-').unwrap_or((triple, ""));
                let after_vendor = rest.split_once('-').map(|(_, system)| system).filter(|system| !system.is_empty());
                let row = [rest].into_iter().chain(after_vendor).find_map(|it| self.find_triple(architecture, it));
                row.map(Some).ok_or_else(|| self.unknown_triple(triple, architecture))
            }
        }
    }

    fn find_triple(&self, architecture: &str, system: &str) -> Option<&'a TripleRow<'a>> {
        let fits = |row: &&TripleRow<'_>| row.systems.iter().any(|declared| is_system(system, declared));
        self.triples.iter().filter(|row| row.architectures.contains(&architecture)).find(fits)
    }

    #[cold]
    fn unknown_triple(&self, triple: &str, architecture: &str) -> FeatureError {
        let known = || self.triples.iter().flat_map(|row| row.architectures).copied();
        if known().any(|name| name == architecture) {
            return FeatureError::of(FeatureErrorKind::UnknownTriple, Fault::UnknownSystem, triple);
        }
        let error = FeatureError::of(FeatureErrorKind::UnknownTriple, Fault::UnknownArchitecture, architecture);
        error.with_other(nearest(architecture, known()))
    }
}

/// Whether the words are the declared ones, each with or without a version: `macosx13.0` is `macosx`.
fn is_system(given: &str, declared: &str) -> bool {
    let is_version = |text: &str| text.bytes().all(|byte| byte.is_ascii_digit() || byte == b'.');
    let is_word = |(given, declared): (&str, &str)| given.strip_prefix(declared).is_some_and(is_version);
    given.split('-').count() == declared.split('-').count() && given.split('-').zip(declared.split('-')).all(is_word)
}
