//! Makes cargo run a build script again when a file appears that would shadow an included one.
//!
//! Cargo takes a watched path that is missing as changed, in every build. It passes over a broken link in a watched
//! folder, though, until the link leads somewhere. So the missing paths are watched through a folder of links.

use std::path::{self, Path};
use std::time::SystemTime;
use std::{fs, io};

/// Fills `folder` with a link to each of these paths, and has cargo watch it.
pub(crate) fn watch_for_new_files<'p>(folder: &Path, missing: impl Iterator<Item = &'p Path>) -> io::Result<()> {
    let missing: Vec<_> = missing.map(path::absolute).collect::<io::Result<_>>()?;
    if folder.exists() {
        fs::remove_dir_all(folder)?;
    }
    // Elsewhere, making a link needs rights that a build may lack.
    if missing.is_empty() || !cfg!(unix) {
        return Ok(());
    }
    fs::create_dir(folder)?;
    #[cfg(unix)]
    for (number, path) in missing.iter().enumerate() {
        std::os::unix::fs::symlink(path, folder.join(number.to_string()))?;
    }
    // Otherwise the folder would itself be newer than this run of the script.
    fs::File::open(folder)?.set_modified(SystemTime::UNIX_EPOCH)?;
    println!("cargo::rerun-if-changed={}", folder.display());
    Ok(())
}
