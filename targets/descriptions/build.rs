//! Lists the files under `td/`, so that adding one is all that it takes to bundle it.

use std::path::{Path, PathBuf};
use std::{env, fs, io};

fn main() -> io::Result<()> {
    println!("cargo::rerun-if-changed=td");
    let mut files = Vec::new();
    collect("", &mut files)?;
    files.sort();

    let entries: String = files
        .iter()
        .map(|file| {
            format!("(\"tdgen/{file}\", include_str!(concat!(env!(\"CARGO_MANIFEST_DIR\"), \"/td/{file}\"))),\n")
        })
        .collect();
    let out_dir = PathBuf::from(env::var_os("OUT_DIR").expect("cargo sets OUT_DIR"));
    fs::write(out_dir.join("files.rs"), format!("&[\n{entries}]\n"))
}

fn collect(prefix: &str, files: &mut Vec<String>) -> io::Result<()> {
    for entry in fs::read_dir(Path::new("td").join(prefix))? {
        let entry = entry?;
        let name = format!("{prefix}{}", entry.file_name().display());
        if entry.file_type()?.is_dir() {
            collect(&format!("{name}/"), files)?;
        } else if name.ends_with(".td") {
            files.push(name);
        }
    }
    Ok(())
}
