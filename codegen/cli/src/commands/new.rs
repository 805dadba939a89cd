use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::{fs, path};

use serde_json::Value;
use tdgen_build::pipeline::verbatim;

use crate::output::{Failure, Out, Result};

const FILES: [(&str, &str); 5] = [
    (".gitignore", "/target\n"),
    ("Cargo.toml", include_str!("../../template/Cargo.toml.in")),
    ("Chip.td", include_str!("../../template/Chip.td")),
    ("src/lib.rs", include_str!("../../template/lib.rs.in")),
    ("tests/chip.rs", include_str!("../../template/chip.rs.in")),
];

/// Crates that the new one uses, and so cannot be named as.
const TAKEN: [&str; 6] = ["alloc", "core", "proc_macro", "std", "tdgen", "test"];

/// Make a crate with a small description, and a test that proves its rules
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  tdgen new my-chip\n  tdgen new my-chip --path ~/src/tdgen")]
pub(crate) struct Args {
    /// A new or empty folder, after which the crate is named
    dir: PathBuf,
    /// Get tdgen from this git repository, not from crates.io
    #[arg(long, value_name = "URL")]
    git: Option<String>,
    /// Get tdgen from this checkout, not from crates.io
    #[arg(long, value_name = "DIR", conflicts_with = "git")]
    path: Option<PathBuf>,
    /// Accepted as by every command, though nothing is included
    #[arg(short = 'I', short_alias = 'D', hide = true)]
    _search: Vec<PathBuf>,
}

impl Args {
    pub(crate) fn run(self, out: &mut Out) -> Result {
        let dir = &self.dir;
        let fault = |error: io::Error| Failure::Input(format!("cannot make a crate in {}: {error}", dir.display()));
        let existed = dir.try_exists().map_err(fault)?;
        if existed && fs::read_dir(dir).map_err(fault)?.next().is_some() {
            return Err(fault(io::Error::other("it is not empty")));
        }

        let package = package_name(&path::absolute(dir).map_err(fault)?);
        let blanks = [
            ("package", package.clone()),
            ("crate", package.replace('-', "_")),
            ("tdgen", self.dependency("codegen/tdgen")?),
            ("tdgen-build", self.dependency("codegen/build")?),
        ];
        let written = FILES.iter().try_for_each(|(name, template)| {
            let file = dir.join(name);
            fs::create_dir_all(file.parent().unwrap_or(dir))?;
            fs::write(file, fill(template, &blanks))
        });
        if written.is_err() && !existed {
            // The first error is the one to report.
            let _ = fs::remove_dir_all(dir);
        }
        written.map_err(fault)?;
        Ok(writeln!(out, "Made the crate `{package}` in {}. Read Chip.td, and run `cargo test`.", dir.display())?)
    }

    /// The TOML that finds the crate which a checkout keeps in `folder`.
    fn dependency(&self, folder: &str) -> Result<String> {
        // A JSON string is a TOML string.
        let quoted = |text: &str| Value::from(text).to_string();
        if let Some(url) = &self.git {
            return Ok(format!("{{ git = {} }}", quoted(url)));
        }
        let Some(checkout) = &self.path else { return Ok(quoted(env!("CARGO_PKG_VERSION"))) };
        let fault =
            |why: &str| Failure::Input(format!("cannot use {} as a checkout of tdgen: {why}", checkout.display()));
        let path = checkout.join(folder).canonicalize().map_err(|error| fault(&format!("{folder}: {error}")))?;
        Ok(format!("{{ path = {} }}", quoted(path.to_str().ok_or_else(|| fault("its path is not UTF-8"))?)))
    }
}

/// The folder's name, changed as little as makes it a crate's.
fn package_name(dir: &Path) -> String {
    let name = dir.file_name().unwrap_or_default().display().to_string().to_ascii_lowercase();
    let words = name.split(|letter: char| !letter.is_ascii_alphanumeric() && letter != '_');
    let name = words.filter(|word| !word.is_empty()).collect::<Vec<_>>().join("-");
    let identifier = name.replace('-', "_");
    let is_taken = TAKEN.contains(&identifier.as_str()) || identifier.starts_with("tdgen_");
    if is_taken || verbatim(&identifier) != identifier {
        format!("chip-{name}").trim_end_matches('-').into()
    } else {
        name
    }
}

/// Replaces each `@name@`. What it puts in is never searched, as a URL may hold that sign.
fn fill(template: &str, blanks: &[(&str, String)]) -> String {
    template.split('@').enumerate().fold(String::new(), |text, (index, piece)| match index % 2 {
        0 => text + piece,
        _ => text + &blanks.iter().find(|(name, _)| *name == piece).expect("the template has only these blanks").1,
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn any_folder_gives_a_crate_name() {
        let names = ["my_chip", "My Chip.v2", "6502", "type", "tdgen-build", "芯片"];
        let expected = ["my_chip", "my-chip-v2", "chip-6502", "chip-type", "chip-tdgen-build", "chip"];
        assert_eq!(names.map(|name| package_name(name.as_ref())), expected);
    }
}
