use std::path::PathBuf;

use crate::args::SearchArgs;
use crate::output::{self, Out, Result};

/// Evaluate any TableGen file, and print the JSON that llvm-tblgen --dump-json does
#[derive(clap::Args)]
#[command(after_help = "Example:\n  tdgen records llvm/lib/Target/X86/X86.td -I llvm/include > x86.json")]
pub(crate) struct Args {
    /// A TableGen file, or the name of a shipped target
    file: PathBuf,
    #[command(flatten)]
    search: SearchArgs,
    /// Evaluate everything, and print no records
    #[arg(long, short)]
    quiet: bool,
    /// Accepted as by every query, though records are always JSON
    #[arg(long, hide = true)]
    json: bool,
}

impl Args {
    pub(crate) fn run(self, out: &mut Out) -> Result {
        let records = self.search.records(&self.file)?;
        output::diagnostics(records.sources(), records.warnings());
        if !self.quiet {
            records.write_json(out)?;
        }
        // The process is about to end, and freeing a large back end piece by piece takes time.
        std::mem::forget(records);
        Ok(())
    }
}
