//! What can be wrong with a request or a set. Errors borrow nothing and allocate nothing.

use core::fmt::Write;
use core::{error, fmt};

/// Why a request gives no feature set.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct FeatureError {
    kind: FeatureErrorKind,
    fault: Fault,
    name: Name,
    /// The suggestion, the other side of a clash, or whatever else the message needs.
    other: Option<Name>,
}

/// The kinds of [`FeatureError`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum FeatureErrorKind {
    /// The target has no CPU of this name.
    UnknownCpu,
    /// The target has no feature of this name.
    UnknownFeature,
    /// Under [`Policy::Strict`](crate::Policy::Strict), one flag turns on what another turns off.
    Clash,
    /// The CPU or triple is `native`, but the host is another kind of machine, or tdgen's `std` feature is off.
    NoHost,
    /// The target has no platform for this triple.
    UnknownTriple,
    /// The architecture string is malformed, or names what the target lacks.
    BadMarch,
}

/// Which message an error has.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Fault {
    UnknownCpu,
    UnknownFeature,
    Blanks,
    Clash,
    NoHostCpu,
    NoHostTriple,
    UnknownArchitecture,
    UnknownSystem,
    UnknownBase,
    UnknownExtension,
    Characters,
    EmptyExtension,
    FirstLetter,
    OnlyFirst,
    NoSeparator,
    Repeated,
    HasNoVersion,
    NeedsVersion,
    OtherVersion,
}

impl FeatureError {
    pub(super) fn of(kind: FeatureErrorKind, fault: Fault, name: &str) -> Self {
        Self { kind, fault, name: Name::new(name), other: None }
    }

    pub(super) fn with_other(self, other: Option<impl fmt::Display>) -> Self {
        Self { other: other.map(Name::new), ..self }
    }

    pub(super) fn no_host() -> Self {
        Self::of(FeatureErrorKind::NoHost, Fault::NoHostCpu, "native")
    }

    pub(super) fn clash(on: &str, off: &str) -> Self {
        Self::of(FeatureErrorKind::Clash, Fault::Clash, on).with_other(Some(off))
    }

    /// What went wrong.
    pub fn kind(&self) -> FeatureErrorKind {
        self.kind
    }

    /// The unknown name, or the feature that a clash turns on. Names past 56 bytes are cut, and end in `...`.
    pub fn name(&self) -> &str {
        self.name.as_str()
    }

    /// The known name that was probably meant.
    pub fn suggestion(&self) -> Option<&str> {
        self.other.as_ref().filter(|_| self.unknown_thing().is_some()).map(Name::as_str)
    }

    /// The feature that a clash turns off.
    pub fn clashes_with(&self) -> Option<&str> {
        self.other.as_ref().filter(|_| self.kind == FeatureErrorKind::Clash).map(Name::as_str)
    }

    /// What the name should have been the name of.
    fn unknown_thing(&self) -> Option<&'static str> {
        match self.fault {
            Fault::UnknownCpu => Some("CPU"),
            Fault::UnknownFeature => Some("feature"),
            Fault::UnknownArchitecture | Fault::UnknownBase => Some("architecture"),
            Fault::UnknownExtension => Some("extension"),
            _ => None,
        }
    }
}

impl fmt::Display for FeatureError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (name, other) = (self.name().escape_debug(), self.other.as_ref().map_or("", Name::as_str));
        match self.fault {
            Fault::UnknownCpu
            | Fault::UnknownFeature
            | Fault::UnknownArchitecture
            | Fault::UnknownBase
            | Fault::UnknownExtension => {
                write!(f, "unknown {} `{name}`", self.unknown_thing().unwrap_or_default())?;
                self.suggestion().map_or(Ok(()), |near| write!(f, "; did you mean `{near}`?"))
            }
            Fault::Blanks => write!(f, "unknown feature `{name}`; separate flags with commas, not with blanks"),
            Fault::Clash if other == self.name() => write!(f, "`+{other}` clashes with `-{other}`"),
            Fault::Clash => write!(f, "`+{0}` clashes with `-{other}`, as {0} implies {other}", self.name()),
            Fault::NoHostCpu => {
                let why = if cfg!(feature = "std") { "is not such a machine" } else { "needs tdgen's `std` feature" };
                write!(f, "the CPU `native` is the host, which {why}")
            }
            Fault::NoHostTriple => {
                f.write_str("the triple `native` is the host's, for which this target has no platform")
            }
            Fault::UnknownSystem => write!(f, "this target has no platform for the triple `{name}`"),
            Fault::Characters => write!(f, "an ISA string has only small letters, digits and `_`, unlike `{name}`"),
            Fault::EmptyExtension => write!(f, "an extension is missing after a `_` of `{name}`"),
            Fault::FirstLetter => write!(f, "`{name}` must be followed by one of the letters `{other}`"),
            Fault::OnlyFirst => write!(f, "`{name}` can only be the first extension of an ISA string"),
            Fault::NoSeparator => write!(f, "a `_` must come between the profile `{name}` and an extension"),
            Fault::Repeated => write!(f, "what comes before the extension `{name}` already names it"),
            Fault::HasNoVersion => write!(f, "`{name}` takes no version"),
            Fault::NeedsVersion => {
                write!(f, "the extension `{name}` is experimental, so give its version: `{name}{other}`")
            }
            Fault::OtherVersion => write!(f, "the only version of the extension `{name}` is `{other}`"),
        }
    }
}

impl error::Error for FeatureError {}

/// A feature set breaks one of its target's constraints.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ConstraintError {
    pub(super) reason: &'static str,
}

impl ConstraintError {
    /// The reason that the description gives for the constraint.
    pub const fn reason(&self) -> &'static str {
        self.reason
    }
}

impl fmt::Display for ConstraintError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "these features break a constraint: {}", self.reason)
    }
}

impl error::Error for ConstraintError {}

/// A copy of a name, so that an error can outlive the string that caused it.
#[derive(Clone, Copy, PartialEq, Eq)]
struct Name {
    len: u8,
    bytes: [u8; Self::CAPACITY],
}

impl Name {
    const CAPACITY: usize = 56;

    fn new(name: impl fmt::Display) -> Self {
        let mut copy = Self { len: 0, bytes: [0; Self::CAPACITY] };
        if write!(copy, "{name}").is_err() {
            copy.len = copy.as_str().floor_char_boundary(Self::CAPACITY - 3) as u8;
            copy.bytes[copy.len.into()..].fill(0);
            copy.write_str("...").expect("room was made");
        }
        copy
    }

    fn as_str(&self) -> &str {
        str::from_utf8(&self.bytes[..self.len.into()]).expect("names are cut between characters")
    }
}

impl Write for Name {
    /// Keeps what fits, and fails if that is not all.
    fn write_str(&mut self, text: &str) -> fmt::Result {
        let room = &mut self.bytes[self.len.into()..];
        let kept = text.floor_char_boundary(room.len());
        room[..kept].copy_from_slice(&text.as_bytes()[..kept]);
        self.len += kept as u8;
        if kept == text.len() { Ok(()) } else { Err(fmt::Error) }
    }
}

impl fmt::Debug for Name {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.as_str().fmt(f)
    }
}

/// The first of the known names with the fewest edits from `name`, if a third of its letters or fewer must change.
pub(super) fn nearest<'a>(name: &str, known: impl Iterator<Item = &'a str>) -> Option<&'a str> {
    if name.is_empty() || name.len() > Name::CAPACITY {
        return None;
    }
    let most = name.len().div_ceil(3);
    let close = known.filter(|known| known.len().abs_diff(name.len()) <= most);
    let (edits, nearest) = close.map(|known| (edits(name.as_bytes(), known.as_bytes()), known)).min_by_key(|x| x.0)?;
    (edits <= most && edits < name.len()).then_some(nearest)
}

/// The insertions, deletions, changes and swaps of neighbours between two names, letter case aside.
fn edits(short: &[u8], other: &[u8]) -> usize {
    let same = |i: usize, j: usize| other[i].eq_ignore_ascii_case(&short[j]);
    let mut above: [usize; Name::CAPACITY + 1] = core::array::from_fn(|column| column);
    let mut two_above = above;
    for i in 0..other.len() {
        let mut row = [i + 1; Name::CAPACITY + 1];
        for j in 0..short.len() {
            row[j + 1] = (above[j] + usize::from(!same(i, j))).min(above[j + 1] + 1).min(row[j] + 1);
            if i > 0 && j > 0 && same(i, j - 1) && same(i - 1, j) {
                row[j + 1] = row[j + 1].min(two_above[j - 1] + 1);
            }
        }
        (two_above, above) = (above, row);
    }
    above[short.len()]
}
