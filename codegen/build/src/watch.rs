//! Makes cargo build again when a file appears that would shadow an included one.
//!
//! Cargo takes a watched path that is missing as changed, in every build. It passes over a broken link in a watched
//! folder, though, until the link leads somewhere. So the missing paths are watched through a folder of links.

use std::path::{self, Path};
use std::time::SystemTime;
use std::{fs, io};

use xxhash_rust::xxh3::xxh3_128;

/// For a build script: fills `folder` with a link to each of these paths, and has cargo watch it.
#[cfg(feature = "script")]
pub(crate) fn watch_for_new_files<'p>(folder: &Path, missing: impl Iterator<Item = &'p Path>) -> io::Result<()> {
    let mut missing = missing.peekable();
    if folder.exists() {
        fs::remove_dir_all(folder)?;
    }
    if missing.peek().is_none() || !cfg!(unix) {
        return Ok(());
    }
    fs::create_dir(folder)?;
    add_links(folder, missing)?;
    println!("cargo::rerun-if-changed={}", folder.display());
    Ok(())
}

/// Adds a link to each of these paths to a watched folder. Only Unix lets every user make links.
pub fn add_links<'p>(folder: &Path, missing: impl Iterator<Item = &'p Path>) -> io::Result<()> {
    for path in missing.filter(|_| cfg!(unix)) {
        let path = path::absolute(path)?;
        #[cfg_attr(not(unix), expect(unused_variables))]
        let link = folder.join(format!("{:032x}", xxh3_128(path.as_os_str().as_encoded_bytes())));
        #[cfg(unix)]
        match std::os::unix::fs::symlink(path, link) {
            Err(error) if error.kind() == io::ErrorKind::AlreadyExists => {}
            made => made?,
        }
        // Otherwise the folder would itself count as changed.
        fs::File::open(folder)?.set_modified(SystemTime::UNIX_EPOCH)?;
    }
    Ok(())
}
