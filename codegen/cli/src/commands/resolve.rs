use std::io::{self, BufRead, BufReader, Write};

use bumpalo::Bump;
use serde_json::json;
use tdgen_runtime::FeatureRequest;
use tdgen_runtime::features::{FeatureTables, set};

use crate::args::{FeatureArgs, JsonArgs, TargetArgs, check_constraints};
use crate::output::{self, Failure, Out, Result};

const EXAMPLES: &str = "\
Examples:
  tdgen resolve arm --cpu cortex-a9 --features=+neon,+fp16
  tdgen resolve x86 --cpu native --shortest=x86-64-v3
  tdgen resolve riscv --march rv64gc_zba
  printf 'haswell\\t-avx2\\n' | tdgen resolve x86 --batch";

/// Print the features that a CPU and flags turn on
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Args {
    #[command(flatten)]
    target: TargetArgs,
    #[command(flatten)]
    features: FeatureArgs,
    /// Answer each CPU<tab>FLAGS line of standard input
    #[arg(long, conflicts_with_all = ["cpu", "features"])]
    batch: bool,
    /// Print a flag for every feature, as +a,...,-z
    #[arg(long, conflicts_with_all = ["shortest", "best_cpu", "json"])]
    full: bool,
    /// Print the fewest flags that give the set from CPU [default: --cpu]
    #[arg(long, value_name = "CPU", require_equals = true, conflicts_with = "best_cpu")]
    shortest: Option<Option<String>>,
    /// Print the CPU with the most features among those that the set can run
    #[arg(long, conflicts_with = "json")]
    best_cpu: bool,
    /// Print the set as an architecture string, which --march takes
    #[arg(long, conflicts_with_all = ["full", "shortest", "best_cpu", "json"])]
    as_march: bool,
    #[command(flatten)]
    format: JsonArgs,
}

impl Args {
    pub(crate) fn run(self, out: &mut Out) -> Result {
        let target = self.target.model()?;
        let arena = Bump::new();
        let tables = target.features.tables(&arena);
        if self.batch {
            return self.batch(&tables, out);
        }
        let set = self.features.resolve_unconstrained(&target, &tables, out)?;
        self.print(&tables, self.features.cpu.as_deref().unwrap_or_default(), &set, out)?;
        out.flush()?;
        check_constraints(&tables, &set, "")
    }

    /// Prints one line for each that it reads, an empty one where there is no answer, and fails at the end if any did.
    fn batch(&self, tables: &FeatureTables<'_>, out: &mut Out) -> Result {
        let mut input = BufReader::with_capacity(1 << 16, io::stdin().lock());
        let mut bytes = Vec::new();
        let mut result = Ok(());
        for number in 1u64.. {
            // A program that waits for each answer gets it, and one that streams pays for few writes.
            if input.buffer().is_empty() {
                out.flush()?;
            }
            bytes.clear();
            let place = format!("line {number}: ");
            match input.read_until(b'\n', &mut bytes) {
                Ok(0) => break,
                Ok(_) => {}
                Err(error) => return Err(Failure::Input(format!("{place}cannot read standard input: {error}"))),
            }
            let Ok(line) = str::from_utf8(&bytes) else {
                result = Err(self.no_answer(format_args!("{place}it is not UTF-8 text"), out)?);
                continue;
            };
            let text = line.strip_prefix('\u{feff}').unwrap_or(line).trim_end_matches(['\r', '\n']);
            let (cpu, flags) = text.split_once('\t').unwrap_or((text, ""));
            let warn = |unknown| output::warning(format_args!("{place}{unknown}"));
            match tables.resolve_lenient::<Vec<u64>>(self.features.request(cpu, flags), warn) {
                Ok(set) => {
                    self.print(tables, cpu, &set, out)?;
                    result = result.and(check_constraints(tables, &set, &place));
                }
                Err(error) => result = Err(self.no_answer(format_args!("{place}{error}"), out)?),
            }
        }
        result
    }

    /// Prints the line that stands for no answer, and the reason.
    fn no_answer(&self, reason: std::fmt::Arguments<'_>, out: &mut Out) -> Result<Failure> {
        writeln!(out, "{}", if self.format.json { "null" } else { "" })?;
        output::error(reason);
        Ok(Failure::Reported)
    }

    fn print(&self, tables: &FeatureTables<'_>, cpu: &str, set: &[u64], out: &mut Out) -> Result {
        let best_cpu = || tables.best_cpu(set).map(|cpu| tables.cpus.name(cpu));
        let march = || tables.march_of(set.to_vec()).map(|march| march.to_string());
        if self.format.json {
            let answer = json!({
                "features": set::bits(set).map(|bit| tables.features.name(bit)).collect::<Vec<_>>(),
                "full": tables.full_flags(set).to_string(),
                "shortest": tables.shortest_flags(set, self.base(tables, cpu)?).to_string(),
                "best_cpu": best_cpu(),
                "march": march(),
                "broken_constraints": tables.broken_constraints(set).collect::<Vec<_>>(),
            });
            return output::json(out, &answer);
        }
        if self.full {
            writeln!(out, "{}", tables.full_flags(set))?;
        } else if self.shortest.is_some() {
            writeln!(out, "{}", tables.shortest_flags(set, self.base(tables, cpu)?))?;
        } else if self.as_march {
            writeln!(out, "{}", march().unwrap_or_default())?;
        } else if self.best_cpu {
            writeln!(out, "{}", best_cpu().unwrap_or_default())?;
        } else {
            writeln!(out, "{}", tables.names_of(set))?;
        }
        Ok(())
    }

    /// The set that the shortest flags start from.
    fn base(&self, tables: &FeatureTables<'_>, cpu: &str) -> Result<Vec<u64>> {
        let base = match &self.shortest {
            Some(Some(other)) => tables.resolve(FeatureRequest::new(other, "")),
            _ => tables.resolve_lenient(self.features.request(cpu, "").triple("").march(""), drop),
        };
        base.map_err(Failure::input)
    }
}
