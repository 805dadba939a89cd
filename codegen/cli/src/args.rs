//! The groups of arguments that subcommands share.

use std::path::{Path, PathBuf};

use bumpalo::Bump;
use clap::Args;
use clap::builder::{PossibleValuesParser, TypedValueParser};
use tdgen_build::pipeline::{self, Proof, Search};
use tdgen_build::programs::{Programs, Source};
use tdgen_dsl::Records;
use tdgen_model::Target;
use tdgen_runtime::features::FeatureTables;
use tdgen_runtime::lower::Machine;
use tdgen_runtime::{FeatureErrorKind, FeatureRequest, Policy};

use crate::catalog::{self, Topic};
use crate::output::{self, Failure, Out, Result};

/// `-I` and `-D`.
#[derive(Args)]
pub(crate) struct SearchArgs {
    /// Also look for included files in DIR
    #[arg(short = 'I', value_name = "DIR")]
    include_dirs: Vec<PathBuf>,
    /// Define NAME for #ifdef
    #[arg(short = 'D', value_name = "NAME")]
    defines: Vec<String>,
}

impl SearchArgs {
    pub(crate) fn search(&self) -> Search {
        Search { include_dirs: self.include_dirs.clone(), defines: self.defines.clone() }
    }

    /// Evaluates a file or a shipped target.
    pub(crate) fn records(&self, target: &Path) -> Result<Records> {
        if let Some(name) = tdgen_descriptions::targets().find(|name| target.as_os_str() == *name) {
            return Ok(self.search().load(format!("tdgen/{name}.td").as_ref())?);
        }
        if target.extension().is_none() && target.components().count() == 1 && !target.is_file() {
            let shipped = tdgen_descriptions::targets().collect::<Vec<_>>().join(", ");
            return Err(Failure::Input(format!("`{}` is no file, nor a shipped target ({shipped})", target.display())));
        }
        Ok(self.search().load(target)?)
    }

    /// The model of a file or a shipped target, for a query: rules are taken on trust, and warnings left to `check`.
    pub(crate) fn model(&self, target: &Path) -> Result<Target> {
        Ok(pipeline::model(&self.records(target)?)?)
    }
}

/// The description to work on.
#[derive(Args)]
pub(crate) struct TargetArgs {
    /// A .td file, or the name of a shipped target
    pub(crate) target: PathBuf,
    #[command(flatten)]
    pub(crate) search: SearchArgs,
}

impl TargetArgs {
    pub(crate) fn records(&self) -> Result<Records> {
        self.search.records(&self.target)
    }

    /// See [`SearchArgs::model`].
    pub(crate) fn model(&self) -> Result<Target> {
        self.search.model(&self.target)
    }

    /// The model after all that a compile checks. Prints its warnings.
    pub(crate) fn checked(&self, proof: &ProofArgs) -> Result<Target> {
        self.check(&self.records()?, proof)
    }

    /// The same, for records that the caller keeps.
    pub(crate) fn check(&self, records: &Records, proof: &ProofArgs) -> Result<Target> {
        let target = pipeline::check(records, if proof.no_verify { Proof::Off } else { Proof::Bounded })?;
        output::diagnostics(records.sources(), &target.warnings);
        Ok(target)
    }
}

/// `--no-verify`.
#[derive(Args)]
pub(crate) struct ProofArgs {
    /// Only try the description's rules on edge values, and do not prove them
    #[arg(long)]
    no_verify: bool,
}

/// The feature set to work under.
#[derive(Args)]
pub(crate) struct FeatureArgs {
    /// Take the mode, default CPU, C convention, byte order and library calls of this triple; `native` is the host's
    #[arg(long)]
    triple: Option<String>,
    /// Start from an architecture string, such as rv64gc_zba, armv8.2-a+fp16 or x86-64-v3; --cpu then only tunes
    #[arg(long, value_name = "STRING")]
    march: Option<String>,
    /// Start from this CPU; `native` is the host, and `help` lists them
    #[arg(long)]
    pub(crate) cpu: Option<String>,
    /// Take the tuning from this CPU [default: --cpu]
    #[arg(long, value_name = "CPU")]
    tune_cpu: Option<String>,
    /// Flags such as +neon,-fp16; `+help` lists the features
    #[arg(long, value_name = "FLAGS", allow_hyphen_values = true)]
    features: Vec<String>,
    /// How flags that disagree are settled
    #[arg(long, default_value_t, value_parser = policies())]
    policy: Policy,
}

fn policies() -> impl TypedValueParser<Value = Policy> {
    PossibleValuesParser::new(Policy::ALL.iter().map(|policy| policy.name()))
        .map(|name| Policy::from_name(&name).expect("the parser knows only these names"))
}

impl FeatureArgs {
    /// The set, which meets the target's constraints. Prints warnings, and answers a request for help.
    pub(crate) fn resolve(&self, target: &Target, out: &mut Out) -> Result<Vec<u64>> {
        let arena = Bump::new();
        let tables = target.features.tables(&arena);
        let set = self.resolve_unconstrained(target, &tables, out)?;
        check_constraints(&tables, &set, "")?;
        Ok(set)
    }

    /// The set, and the machine that it and the triple give.
    pub(crate) fn machine<'a>(
        &self,
        target: &'a Target,
        arena: &'a Bump,
        out: &mut Out,
    ) -> Result<(Vec<u64>, Machine<'a>)> {
        let features = self.resolve(target, out)?;
        let triple = target.features.tables(arena).triple_named(self.triple.as_deref().unwrap_or_default());
        let machine = target.machine_for(triple.map_err(Failure::input)?, &features, arena);
        Ok((features, machine))
    }

    /// As [`resolve`](Self::resolve), but the set may break a constraint.
    pub(crate) fn resolve_unconstrained(
        &self,
        target: &Target,
        tables: &FeatureTables<'_>,
        out: &mut Out,
    ) -> Result<Vec<u64>> {
        let flags = self.flags();
        let asks_help = |cpu: &Option<String>| cpu.as_deref() == Some("help") && tables.cpus.find("help").is_none();
        if asks_help(&self.cpu) || asks_help(&self.tune_cpu) {
            return catalog::print(target, Topic::Cpus, out).and(Err(Failure::Done));
        }
        if self.triple.as_deref() == Some("help") {
            return catalog::print(target, Topic::Triples, out).and(Err(Failure::Done));
        }
        if flags.split(',').any(|flag| matches!(flag.trim(), "+help" | "help")) && target.features.bit("help").is_none()
        {
            return catalog::print(target, Topic::Features, out).and(Err(Failure::Done));
        }

        let request = self.request(self.cpu.as_deref().unwrap_or_default(), &flags);
        let set = tables.resolve_lenient(request, output::warning).map_err(|error| match error.kind() {
            FeatureErrorKind::UnknownTriple if error.suggestion().is_none() => {
                Failure::Input(format!("{error}; `--triple help` lists the triples"))
            }
            _ => Failure::input(error),
        })?;
        for why in tables.undone_flags::<Vec<u64>, _>(request, |bit| bit) {
            let sign = if why.is_enabled() { '-' } else { '+' };
            output::warning(format_args!("`{sign}{}` is undone; {why}", tables.features.name(why.feature())));
        }
        Ok(set)
    }

    /// Whether they name any feature set.
    pub(crate) fn are_given(&self) -> bool {
        self.cpu.is_some() || self.triple.is_some() || self.march.is_some() || !self.features.is_empty()
    }

    /// Every `--features`, as one string.
    pub(crate) fn flags(&self) -> String {
        self.features.join(",")
    }

    /// A request with the triple, architecture string, tuning and policy of these arguments.
    pub(crate) fn request<'a>(&'a self, cpu: &'a str, flags: &'a str) -> FeatureRequest<'a> {
        let [triple, march] = [&self.triple, &self.march].map(|text| text.as_deref().unwrap_or_default());
        let request = FeatureRequest::new(cpu, flags).triple(triple).march(march).policy(self.policy);
        self.tune_cpu.as_deref().map_or(request, |tune_cpu| request.tune_cpu(tune_cpu))
    }
}

/// Prints an error, which starts with `place`, for each constraint that `set` breaks.
pub(crate) fn check_constraints(tables: &FeatureTables<'_>, set: &[u64], place: &str) -> Result {
    let mut result = Ok(());
    for reason in tables.broken_constraints(set) {
        output::error(format_args!("{place}these features break a constraint: {reason}"));
        result = Err(Failure::Reported);
    }
    result
}

/// Where a compile gets its table of sequences.
#[derive(Args)]
pub(crate) struct ProgramArgs {
    /// Give SET a table, in place of the default sets: CPU, FLAGS or CPU,FLAGS, where the CPU * is every CPU
    #[arg(long, value_name = "SET", allow_hyphen_values = true)]
    precompute: Vec<String>,
    /// Take the table from a FILE that `tdgen precompute` has written
    #[arg(long, value_name = "FILE", conflicts_with = "precompute")]
    programs: Option<PathBuf>,
}

impl ProgramArgs {
    /// The table. Prints a warning if its file is out of date.
    pub(crate) fn programs(self, target: &Target) -> Result<Programs> {
        let source = match self.programs {
            Some(file) => Source::File(file),
            None if self.precompute.is_empty() => Source::Automatic,
            None => Source::Sets(self.precompute),
        };
        source.programs(target, output::warning).map_err(Failure::Input)
    }
}

/// `--json`.
#[derive(Args)]
pub(crate) struct JsonArgs {
    /// Print the answer as JSON
    #[arg(long)]
    pub(crate) json: bool,
}
