//! Makes each page the documentation of a module, and compiles the description that pages include from `OUT_DIR`.

use std::error::Error;
use std::path::Path;
use std::{env, fs};

fn main() -> Result<(), Box<dyn Error>> {
    tdgen_build::compile("Toy.td")?;

    println!("cargo::rerun-if-changed=../../docs");
    let mut pages = vec!["README.md".to_owned(), "targets/tables/src/overview.md".to_owned()];
    for entry in fs::read_dir("../../docs")? {
        pages.push(format!("docs/{}", entry?.file_name().display()));
    }
    let modules = pages.iter().filter(|page| page.ends_with(".md")).map(|page| {
        let name = page.to_lowercase().replace(|letter: char| !letter.is_ascii_alphanumeric(), "_");
        format!("#[doc = include_str!(concat!(env!(\"CARGO_MANIFEST_DIR\"), \"/../../{page}\"))]\nmod {name} {{}}\n")
    });
    Ok(fs::write(Path::new(&env::var("OUT_DIR")?).join("pages.rs"), modules.collect::<String>())?)
}
