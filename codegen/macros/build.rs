//! Has cargo watch a folder for the macro, which can itself name only files that exist.
//!
//! The macro puts a link there to each path at which it found no include. When a file appears at one of them, cargo
//! runs this script again and rebuilds the macro, and so expands every description anew.

use std::error::Error;
use std::path::PathBuf;
use std::time::SystemTime;
use std::{env, fs};

fn main() -> Result<(), Box<dyn Error>> {
    let folder = PathBuf::from(env::var_os("OUT_DIR").ok_or("cargo sets OUT_DIR")?).join("missing");
    if folder.exists() {
        fs::remove_dir_all(&folder)?;
    }
    let watched = if cfg!(unix) {
        fs::create_dir(&folder)?;
        fs::File::open(&folder)?.set_modified(SystemTime::UNIX_EPOCH)?;
        folder
    } else {
        "build.rs".into()
    };
    println!("cargo::rerun-if-changed={}", watched.display());
    Ok(())
}
