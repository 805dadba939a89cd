//! Times whole processes.

use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::sync::LazyLock;
use std::time::Instant;

use tdgen_conformance::tools;

pub(crate) struct Cost {
    pub seconds: f64,
    pub mib: f64,
}

/// The command: `$TDGEN`, or else a release build of it.
pub(crate) fn tdgen() -> &'static Path {
    static BUILT: LazyLock<PathBuf> = LazyLock::new(|| {
        std::env::var_os("TDGEN").map(PathBuf::from).unwrap_or_else(|| {
            let mut cargo = Command::new(env!("CARGO"));
            tools::run(
                cargo.args(["build", "--release", "--package", "tdgen-cli"]).current_dir(tools::repository()),
                "",
            );
            Path::new(env!("CARGO_TARGET_TMPDIR")).with_file_name("release").join("tdgen")
        })
    });
    &BUILT
}

/// The quickest of several runs, with the output thrown away.
pub(crate) fn best(program: &Path, arguments: &[String], passes: usize) -> Cost {
    let run = |_| {
        let (mut time, start) = (Command::new("time"), Instant::now());
        let output = tools::output(time.args(["-f", "%M"]).arg(program).args(arguments).stdout(Stdio::null()), "");
        let (seconds, said) = (start.elapsed().as_secs_f64(), String::from_utf8_lossy(&output.stderr));
        assert!(output.status.success(), "{said}");
        let kib: f64 = said.lines().last().and_then(|line| line.parse().ok()).expect("the peak memory");
        Cost { seconds, mib: kib / 1024.0 }
    };
    (0..passes).map(run).min_by(|a, b| a.seconds.total_cmp(&b.seconds)).expect("at least one pass")
}
