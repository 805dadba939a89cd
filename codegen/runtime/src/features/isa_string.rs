//! Architecture strings in the style of RISC-V: `rv64gc_zba`, `rv32i2p1_m2p0`, `rva22u64_zfa`.

use core::fmt;

use super::error::{Fault, nearest};
use super::rows::MarchBase;
use super::{FeatureError, FeatureErrorKind, FeatureTables, Words, set};

/// The letters that start the name of an extension of more than one letter.
const LONG_PREFIXES: [char; 3] = ['s', 'x', 'z'];

fn bad(fault: Fault, name: &str) -> FeatureError {
    FeatureError::of(FeatureErrorKind::BadMarch, fault, name)
}

impl FeatureTables<'_> {
    pub(super) fn read_isa_string<W: Words>(&self, text: &str) -> Result<W, FeatureError> {
        if !text.bytes().all(|byte| matches!(byte, b'a'..=b'z' | b'0'..=b'9' | b'_')) {
            return Err(bad(Fault::Characters, text));
        }
        let (base, rest) = self.split_isa_base(text)?;
        if rest.ends_with('_') || rest.contains("__") {
            return Err(bad(Fault::EmptyExtension, text));
        }
        let mut set = W::empty(self.words);
        self.enable_all(set.as_mut(), base.features);
        let written = || rest.split('_').flat_map(extensions);
        for (position, (name, version)) in written().enumerate() {
            self.check_extension(name, version)?;
            let may_be_first = position == 0 && !base.first_letters.is_empty();
            if !may_be_first && self.marches.bases.iter().any(|base| is_first_letter(base, name)) {
                return Err(bad(Fault::OnlyFirst, name));
            }
            if self.is_listed(name, base.features)
                || written().take(position).any(|(earlier, _)| self.covers(earlier, name))
            {
                return Err(bad(Fault::Repeated, name));
            }
            self.enable_extension(set.as_mut(), name);
        }
        self.settle(set.as_mut(), W::empty(self.words).as_ref());
        Ok(set)
    }

    /// Whether an extension stands for one of these features.
    fn is_listed(&self, name: &str, features: &[u16]) -> bool {
        self.extensions_named(name).any(|row| matches!(row.features, [feature] if features.contains(feature)))
    }

    /// Whether one extension is another, or is short for some letters of which the other is one, as `g` is.
    fn covers(&self, one: &str, other: &str) -> bool {
        one == other || other.len() == 1 && self.extensions_named(one).any(|row| self.is_listed(other, row.features))
    }

    /// The base that the text starts with, and the rest.
    fn split_isa_base<'t>(&self, text: &'t str) -> Result<(&MarchBase<'_>, &'t str), FeatureError> {
        let names = || self.marches.bases.iter().flat_map(|base| base.names.iter().map(move |&name| (base, name)));
        let fitting = names().filter_map(|(base, name)| Some((base, name, text.strip_prefix(name)?)));
        let Some((base, name, rest)) = fitting.min_by_key(|(_, _, rest)| rest.len()) else {
            let start = text.split('_').next().unwrap_or_default();
            return Err(bad(Fault::UnknownBase, start).with_other(nearest(start, names().map(|(_, name)| name))));
        };
        match base.first_letters {
            "" if rest.is_empty() || rest.starts_with('_') => Ok((base, rest)),
            "" => Err(bad(Fault::NoSeparator, name)),
            letters if rest.starts_with(|first| letters.contains(first)) => Ok((base, rest)),
            letters => Err(bad(Fault::FirstLetter, name).with_other(Some(letters))),
        }
    }

    fn check_extension(&self, name: &str, version: &str) -> Result<(), FeatureError> {
        let Some(row) = self.extensions_named(name).next() else {
            let known = self.marches.extensions.iter().map(|row| row.name);
            return Err(bad(Fault::UnknownExtension, name).with_other(nearest(name, known)));
        };
        let (major, minor) = version.split_once('p').unwrap_or((version, "0"));
        let given = major.parse().ok().zip(minor.parse().ok());
        match row.version {
            _ if version.is_empty() && !row.needs_version => Ok(()),
            None => Err(bad(Fault::HasNoVersion, name)),
            Some(known) if given == Some(known) => Ok(()),
            Some((major, minor)) => {
                let fault = if version.is_empty() { Fault::NeedsVersion } else { Fault::OtherVersion };
                Err(bad(fault, name).with_other(Some(format_args!("{major}p{minor}"))))
            }
        }
    }

    /// The position of the base that a set's ISA string starts with.
    pub(super) fn isa_base(&self, set: &[u64]) -> Option<usize> {
        self.marches.bases.iter().position(|base| {
            let has_first = self.listed(set).next().is_some_and(|(name, _)| is_first_letter(base, name));
            has_first && base.features.iter().all(|&feature| set::contains(set, feature.into()))
        })
    }

    /// Writes every extension with its version, as an object file's attributes do.
    pub(super) fn write_isa_string(
        &self,
        f: &mut fmt::Formatter<'_>,
        base: &MarchBase<'_>,
        set: &[u64],
    ) -> fmt::Result {
        f.write_str(base.names[0])?;
        for (position, (name, (major, minor))) in self.listed(set).enumerate() {
            write!(f, "{}{name}{major}p{minor}", if position == 0 { "" } else { "_" })?;
        }
        Ok(())
    }

    /// The name and version of each extension that a set has.
    fn listed(&self, set: &[u64]) -> impl Iterator<Item = (&str, (u32, u32))> {
        let has = |features: &[u16]| features.iter().all(|&feature| set::contains(set, feature.into()));
        self.marches
            .extensions
            .iter()
            .filter(move |row| has(row.features))
            .filter_map(|row| Some((row.name, row.version?)))
    }
}

fn is_first_letter(base: &MarchBase<'_>, name: &str) -> bool {
    name.len() == 1 && base.first_letters.contains(name)
}

/// The name and version of each extension between two underscores. Only the last can have a long name.
fn extensions(mut text: &str) -> impl Iterator<Item = (&str, &str)> {
    core::iter::from_fn(move || {
        let (name, version);
        if text.starts_with(LONG_PREFIXES) {
            (name, version) = text.split_at(without_version(text).len());
            text = "";
        } else {
            (name, text) = text.split_at_checked(1)?;
            (version, text) = text.split_at(version_length(text));
        }
        Some((name, version))
    })
}

fn is_digit(letter: char) -> bool {
    letter.is_ascii_digit()
}

/// The length of the `2` or `2p1` that the text starts with. A `p` after a number is always a part of the version.
fn version_length(text: &str) -> usize {
    let after_major = text.trim_start_matches(is_digit);
    let minor = after_major.strip_prefix('p').filter(|_| after_major.len() < text.len());
    text.len() - minor.map_or(after_major, |minor| minor.trim_start_matches(is_digit)).len()
}

/// A long name without the `2` or `2p1` that it ends in.
fn without_version(text: &str) -> &str {
    let stem = text.trim_end_matches(is_digit);
    let major = stem.strip_suffix('p').filter(|major| major.ends_with(is_digit));
    major.map_or(stem, |major| major.trim_end_matches(is_digit))
}
