//! Prints a description's records as JSON: `dump [--quiet] [-IDIR]... [-DNAME]... FILE`.

use std::process::ExitCode;

use tdgen_dsl::Loader;

fn main() -> ExitCode {
    let (mut loader, mut file, mut quiet) = (Loader::new(), String::new(), false);
    for argument in std::env::args().skip(1) {
        match argument.split_at_checked(2) {
            Some(("-I", directory)) => loader = loader.include_dir(directory),
            Some(("-D", name)) => loader = loader.define(name),
            _ if argument == "--quiet" => quiet = true,
            _ => file = argument,
        }
    }
    let written = loader.load(file).map_err(|error| error.to_string()).and_then(|records| {
        eprint!("{}", records.sources().render(records.warnings(), false));
        if quiet { Ok(()) } else { records.write_json(std::io::stdout().lock()).map_err(|error| error.to_string()) }
    });
    written.inspect_err(|error| eprintln!("{error}")).map_or(ExitCode::FAILURE, |()| ExitCode::SUCCESS)
}
