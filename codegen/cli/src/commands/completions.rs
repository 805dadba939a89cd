use std::io::Write;

use clap::CommandFactory;
use clap_complete::Shell;

use crate::output::{Out, Result};

/// Print a shell's completion script
#[derive(clap::Args)]
#[command(after_help = "Example:\n  tdgen completions bash > ~/.local/share/bash-completion/completions/tdgen")]
pub(crate) struct Args {
    /// The shell to complete in
    shell: Shell,
}

impl Args {
    pub(crate) fn run(self, out: &mut Out) -> Result {
        // The generator panics on a write that fails, as one to a closed pipe does.
        let mut script = Vec::new();
        clap_complete::generate(self.shell, &mut crate::Cli::command(), "tdgen", &mut script);
        Ok(out.write_all(&script)?)
    }
}
