use crate::args::SearchArgs;
use crate::output::{Failure, Out, Result};

/// Serve an editor over the Language Server Protocol, on standard input and output
#[derive(clap::Args)]
#[command(after_help = "Example:\n  tdgen lsp -I llvm/include")]
pub(crate) struct Args {
    #[command(flatten)]
    search: SearchArgs,
    /// Accepted because some editors pass it
    #[arg(long, hide = true)]
    stdio: bool,
}

impl Args {
    pub(crate) fn run(self, _: &mut Out) -> Result {
        let search = self.search.search();
        tdgen_lsp::serve(search.include_dirs, search.defines).map_err(|error| Failure::Input(error.to_string()))
    }
}
