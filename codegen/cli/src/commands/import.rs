use std::io::Write;

use crate::args::TargetArgs;
use crate::output::{Out, Result};

/// Print the features and CPUs of an LLVM back end as a small description that stands alone
#[derive(clap::Args)]
#[command(after_help = "Example:\n  tdgen import llvm/lib/Target/X86/X86.td -I llvm/include > X86.td")]
pub(crate) struct Args {
    #[command(flatten)]
    target: TargetArgs,
}

impl Args {
    pub(crate) fn run(self, out: &mut Out) -> Result {
        Ok(write!(out, "{}", tdgen_build::import::description(&self.target.model()?))?)
    }
}
