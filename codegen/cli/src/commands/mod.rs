//! One file a subcommand. Each has an `Args`, whose doc comment is its help, with a `run`.

mod assign;
mod check;
mod compile;
mod completions;
mod diff;
mod emit;
pub(crate) mod encode;
mod eval;
mod explain;
mod graph;
mod import;
pub(crate) mod legalize;
mod list;
mod lower;
mod lsp;
mod new;
mod precompute;
mod records;
mod resolve;
mod table;
mod verify;

use crate::output::{Out, Result};

macro_rules! commands {
    ($($variant:ident($module:ident),)*) => {
        #[derive(clap::Subcommand)]
        pub(crate) enum Command {
            $($variant($module::Args),)*
        }

        impl Command {
            pub(crate) fn run(self, out: &mut Out) -> Result {
                match self {
                    $(Self::$variant(args) => args.run(out),)*
                }
            }
        }
    };
}

commands! {
    New(new),
    Check(check),
    Emit(emit),
    Records(records),
    Import(import),
    List(list),
    Resolve(resolve),
    Explain(explain),
    Legalize(legalize),
    Assign(assign),
    Verify(verify),
    Lower(lower),
    Eval(eval),
    Encode(encode),
    Compile(compile),
    Table(table),
    Precompute(precompute),
    Diff(diff),
    Graph(graph),
    Lsp(lsp),
    Completions(completions),
}
