//! The procedural macro behind `tdgen::target!`, which is the way to use it.

mod options;

use proc_macro2::{Span, TokenStream};
use quote::{quote, quote_spanned};
use tdgen_build::programs::Source;
use tdgen_build::{pipeline, watch};

use options::Options;

/// The folder that build.rs has cargo watch.
const MISSING_INCLUDES: &str = concat!(env!("OUT_DIR"), "/missing");

/// Expands `RUNTIME_PATH; OPTIONS` to the items of a target.
#[doc(hidden)]
#[proc_macro]
pub fn expand_target(input: proc_macro::TokenStream) -> proc_macro::TokenStream {
    syn::parse(input).and_then(expand).unwrap_or_else(syn::Error::into_compile_error).into()
}

fn expand(options: Options) -> syn::Result<TokenStream> {
    let span = options.span;
    let failure = |error: tdgen_dsl::Error| syn::Error::new(span, without_level(&error.render(false), "error: "));
    let records = options.load().map_err(failure)?;
    let target = pipeline::check(&records, options.proof).map_err(failure)?;
    let mut tokens = TokenStream::new();
    let (programs_span, source) = &options.programs;
    let programs = source.programs(&target, |text| tokens.extend(warning(*programs_span, &text)));
    let programs = programs.map_err(|message| syn::Error::new(*programs_span, message))?;
    tokens.extend(pipeline::tokens(&target, &programs, &options.runtime));

    let programs_file = if let Source::File(path) = source { Some(path.as_path()) } else { None };
    for path in records.sources().paths().chain(programs_file) {
        let absolute = std::path::absolute(path).map_err(|error| syn::Error::new(span, error))?;
        let Some(absolute) = absolute.to_str() else {
            return Err(syn::Error::new(span, format!("cargo cannot watch {}: its path is not UTF-8", path.display())));
        };
        // Makes cargo rebuild when the file changes. The bytes never reach the binary.
        tokens.extend(quote! { const _: &[u8] = ::core::include_bytes!(#absolute); });
    }
    // This is best effort: a sandboxed build may not write there, and has no use for it.
    watch::add_links(MISSING_INCLUDES.as_ref(), records.sources().missed_paths()).ok();
    for path in options::stray_includes(&records) {
        let text = format!(
            "`{}` was found in rustc's working directory, so this crate builds only from there; write its path from the \
             crate's own folder, or add its folder to `include_dirs`",
            path.display()
        );
        tokens.extend(warning(span, &text));
    }
    if !target.warnings.is_empty() {
        tokens.extend(warning(span, &records.sources().render(&target.warnings, false)));
    }
    Ok(tokens)
}

/// Using a deprecated item is the only way that a macro can warn on stable Rust.
fn warning(span: Span, rendered: &str) -> TokenStream {
    let note = without_level(rendered, "warning: ");
    quote_spanned! {span=>
        const _: () = {
            #[deprecated(note = #note)]
            const DESCRIPTION_WARNING: () = ();
            DESCRIPTION_WARNING
        };
    }
}

/// rustc puts its own level before a message.
fn without_level<'a>(rendered: &'a str, level: &str) -> &'a str {
    rendered.strip_prefix(level).unwrap_or(rendered).trim_end()
}
