//! What a caller asks the resolver for.

use core::fmt;

/// How flags that disagree are settled.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Policy {
    /// Flags apply left to right, as in LLVM.
    #[default]
    Sequential,
    /// A flag is dropped if a later one turns its feature on by name, so `+half,-fp,+fp` keeps half.
    LastWins,
    /// Every flag must hold in the result, so their order does not matter. An unknown name is always an error.
    Strict,
}

impl Policy {
    /// Every policy.
    pub const ALL: &[Self] = &[Self::Sequential, Self::LastWins, Self::Strict];

    /// Its name on the command line.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Sequential => "sequential",
            Self::LastWins => "last-wins",
            Self::Strict => "strict",
        }
    }

    /// The policy of this name.
    pub fn from_name(name: &str) -> Option<Self> {
        Self::ALL.iter().copied().find(|policy| policy.name() == name)
    }
}

impl fmt::Display for Policy {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

/// All that decides a feature set: a CPU and flags, and any triple, architecture string, tuning and policy.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[must_use]
pub struct FeatureRequest<'a> {
    pub(super) cpu: &'a str,
    pub(super) tune_cpu: Option<&'a str>,
    pub(super) flags: &'a str,
    pub(super) policy: Policy,
    pub(crate) triple: &'a str,
    pub(super) march: &'a str,
}

impl<'a> FeatureRequest<'a> {
    /// Starts from `cpu` and its tuning, and applies `flags` under [`Policy::Sequential`]. Either may be empty.
    ///
    /// With the `std` feature, the CPU `native` is the host, for a target that describes it.
    pub const fn new(cpu: &'a str, flags: &'a str) -> Self {
        Self { cpu, tune_cpu: None, flags, policy: Policy::Sequential, triple: "", march: "" }
    }

    /// Turns on the mode of a triple, such as `x86_64-linux-gnu`, and takes its CPU if the request names none.
    ///
    /// The triple `native` is the host's.
    pub const fn triple(self, triple: &'a str) -> Self {
        Self { triple, ..self }
    }

    /// Starts from an architecture string, such as `rv64gc_zba` or `armv8.2-a+fp16`. The CPU then gives only tuning.
    pub const fn march(self, march: &'a str) -> Self {
        Self { march, ..self }
    }

    /// Takes the tuning from another CPU, or from none if `cpu` is empty.
    pub const fn tune_cpu(self, cpu: &'a str) -> Self {
        Self { tune_cpu: Some(cpu), ..self }
    }

    /// Settles flags that disagree by another policy.
    pub const fn policy(self, policy: Policy) -> Self {
        Self { policy, ..self }
    }
}
