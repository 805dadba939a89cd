//! The arguments of `target!`.

use std::env;
use std::path::{Path, PathBuf};

use proc_macro2::{Span, TokenStream, TokenTree};
use syn::parse::{Parse, ParseStream};
use syn::punctuated::Punctuated;
use syn::{Ident, LitBool, LitStr, Token, bracketed};
use tdgen_build::pipeline::{Proof, Search};
use tdgen_build::programs::Source;
use tdgen_dsl::Records;

const USAGE: &str = "expected `path = \"...\"` or `source = \"...\"`, and optionally `include_dirs`, \
                     `defines`, `verify`, and `precompute` or `programs`";

pub(crate) struct Options {
    /// The path of the `tdgen` crate.
    pub(crate) runtime: TokenStream,
    /// Where diagnostics point.
    pub(crate) span: Span,
    /// Where the table of sequences comes from, with the option that says so.
    pub(crate) programs: (Span, Source),
    pub(crate) proof: Proof,
    description: Description,
    include_dirs: Vec<String>,
    defines: Vec<String>,
}

enum Description {
    Path(String),
    Source(String),
}

impl Options {
    pub(crate) fn load(&self) -> Result<Records, tdgen_dsl::Error> {
        let package = package_dir();
        let search = Search {
            include_dirs: self.include_dirs.iter().map(|dir| package.join(dir)).collect(),
            defines: self.defines.clone(),
        };
        // Includes are found as from a build script, which runs there.
        let loader = search.loader().working_dir(&package);
        match &self.description {
            Description::Path(path) if tdgen_descriptions::file(path).is_some() => loader.load(path),
            Description::Path(path) => loader.load(package.join(path)),
            Description::Source(text) => loader.load_source("source", text),
        }
    }
}

/// The files that inline text includes from rustc's working directory, if that is not the package's own.
pub(crate) fn stray_includes(records: &Records) -> impl Iterator<Item = &Path> {
    let includes = records.sources().includes().filter(|(directive, _)| directive.path().is_none());
    includes.filter_map(|(directive, file)| {
        let written = Path::new(directive.file_text()[directive.range()].trim_matches('"'));
        file.path().filter(|&path| path == written && path.is_relative() && package_dir() != Path::new(""))
    })
}

/// The directory of `Cargo.toml`, relative to rustc's own where possible, as rustc's messages give paths.
fn package_dir() -> PathBuf {
    let package = PathBuf::from(env::var_os("CARGO_MANIFEST_DIR").unwrap_or_default());
    env::current_dir().ok().and_then(|here| Some(package.strip_prefix(here).ok()?.to_owned())).unwrap_or(package)
}

impl Parse for Options {
    fn parse(input: ParseStream<'_>) -> syn::Result<Self> {
        let runtime = input.parse::<TokenTree>()?.into();
        input.parse::<Token![;]>()?;

        let (mut description, mut include_dirs, mut defines, mut programs) = (None, None, None, None);
        let mut verify = None;
        while !input.is_empty() {
            let key: Ident = input.parse().map_err(|error| syn::Error::new(error.span(), USAGE))?;
            input.parse::<Token![=]>()?;
            let is_repeated = match key.to_string().as_str() {
                "path" => description.replace((key.span(), Description::Path(string(input)?))).is_some(),
                "source" => description.replace((key.span(), Description::Source(string(input)?))).is_some(),
                "include_dirs" => include_dirs.replace(strings(input)?).is_some(),
                "defines" => defines.replace(strings(input)?).is_some(),
                "verify" => verify.replace(input.parse::<LitBool>()?.value).is_some(),
                "precompute" => programs.replace((key.span(), Source::Sets(strings(input)?))).is_some(),
                "programs" => {
                    programs.replace((key.span(), Source::File(package_dir().join(string(input)?)))).is_some()
                }
                _ => return Err(syn::Error::new(key.span(), format!("unknown option `{key}`: {USAGE}"))),
            };
            if is_repeated {
                let pair = if key == "precompute" || key == "programs" {
                    "`precompute` and `programs`"
                } else {
                    "`path` and `source`"
                };
                return Err(syn::Error::new(key.span(), format!("give each option once, and only one of {pair}")));
            }
            if !input.is_empty() {
                input.parse::<Token![,]>()?;
            }
        }

        let (span, description) = description.ok_or_else(|| syn::Error::new(Span::call_site(), USAGE))?;
        let (include_dirs, defines) = (include_dirs.unwrap_or_default(), defines.unwrap_or_default());
        let programs = programs.unwrap_or((span, Source::Automatic));
        let proof = verify.map_or(Proof::Bounded, |verify| if verify { Proof::Whole } else { Proof::Off });
        Ok(Self { runtime, span, programs, proof, description, include_dirs, defines })
    }
}

fn string(input: ParseStream<'_>) -> syn::Result<String> {
    Ok(input.parse::<LitStr>()?.value())
}

fn strings(input: ParseStream<'_>) -> syn::Result<Vec<String>> {
    let list;
    bracketed!(list in input);
    Ok(Punctuated::<_, Token![,]>::parse_terminated_with(&list, string)?.into_iter().collect())
}
