//! What can be wrong with a request or a set. Errors borrow nothing and allocate nothing.

use core::{error, fmt};

use super::NameTable;

/// Why a request gives no feature set.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct FeatureError {
    kind: FeatureErrorKind,
    name: Name,
    /// The suggestion, or the other side of a clash.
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
    /// The CPU is `native`, but the host is another kind of machine, or tdgen's `std` feature is off.
    NoHost,
}

impl FeatureError {
    pub(super) fn no_host() -> Self {
        Self { kind: FeatureErrorKind::NoHost, name: Name::new("native"), other: None }
    }

    pub(super) fn unknown(kind: FeatureErrorKind, name: &str, known: &NameTable<'_>) -> Self {
        Self { kind, name: Name::new(name), other: nearest(name, known).map(Name::new) }
    }

    pub(super) fn clash(on: &str, off: &str) -> Self {
        Self { kind: FeatureErrorKind::Clash, name: Name::new(on), other: Some(Name::new(off)) }
    }

    /// What went wrong.
    pub fn kind(&self) -> FeatureErrorKind {
        self.kind
    }

    /// The unknown name, or the feature that a clash turns on. Names past 56 bytes are cut, and end in `...`.
    pub fn name(&self) -> &str {
        self.name.as_str()
    }

    /// A known name that is close to the unknown one.
    pub fn suggestion(&self) -> Option<&str> {
        self.other.as_ref().filter(|_| self.kind != FeatureErrorKind::Clash).map(Name::as_str)
    }

    /// The feature that a clash turns off.
    pub fn clashes_with(&self) -> Option<&str> {
        self.other.as_ref().filter(|_| self.kind == FeatureErrorKind::Clash).map(Name::as_str)
    }
}

impl fmt::Display for FeatureError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let name = self.name();
        match self.clashes_with() {
            None if self.kind == FeatureErrorKind::NoHost => {
                let why = if cfg!(feature = "std") { "is not such a machine" } else { "needs tdgen's `std` feature" };
                return write!(f, "the CPU `native` is the host, which {why}");
            }
            Some(off) if off == name => return write!(f, "`+{name}` clashes with `-{off}`"),
            Some(off) => return write!(f, "`+{name}` clashes with `-{off}`, as {name} implies {off}"),
            None => {}
        }
        let what = if self.kind == FeatureErrorKind::UnknownCpu { "CPU" } else { "feature" };
        write!(f, "unknown {what} `{}`", name.escape_debug())?;
        self.suggestion().map_or(Ok(()), |near| write!(f, "; did you mean `{near}`?"))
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

    fn new(name: &str) -> Self {
        let (kept, cut) = match name.len() {
            ..=Self::CAPACITY => (name, ""),
            _ => (&name[..name.floor_char_boundary(Self::CAPACITY - 3)], "..."),
        };
        let len = kept.len() + cut.len();
        let mut bytes = [0; Self::CAPACITY];
        bytes[..kept.len()].copy_from_slice(kept.as_bytes());
        bytes[kept.len()..len].copy_from_slice(cut.as_bytes());
        Self { len: len as u8, bytes }
    }

    fn as_str(&self) -> &str {
        str::from_utf8(&self.bytes[..self.len.into()]).expect("names are cut between characters")
    }
}

impl fmt::Debug for Name {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.as_str().fmt(f)
    }
}

/// The first of the known names with the fewest edits from `name`, if a third of its letters or fewer must change.
fn nearest<'a>(name: &str, known: &NameTable<'a>) -> Option<&'a str> {
    if name.is_empty() || name.len() > Name::CAPACITY {
        return None;
    }
    let most = name.len().div_ceil(3);
    let close = known.iter().filter(|known| known.len().abs_diff(name.len()) <= most);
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
