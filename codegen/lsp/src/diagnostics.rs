//! What is wrong with a root file, in the protocol's form.

use std::path::{Path, PathBuf};

use lsp_types::{DiagnosticRelatedInformation, DiagnosticSeverity};
use tdgen_build::pipeline;
use tdgen_dsl::editor::Analysis;
use tdgen_dsl::{Diagnostic, Location, Records, Sources};

use crate::positions::range_of;
use crate::uris::identity;

/// Gives the place that an editor can open for a location.
pub(crate) type Link<'a> = &'a dyn Fn(Location<'_>) -> Option<lsp_types::Location>;

/// Each diagnostic with the file to show it in.
pub(crate) fn check(link: Link<'_>, analysis: &Analysis, root: &Path) -> Vec<(PathBuf, lsp_types::Diagnostic)> {
    let records = &analysis.records;
    let found = if is_target(records) && !analysis.diagnostics().iter().any(Diagnostic::is_error) {
        pipeline::check(records, pipeline::Proof::Quick)
            .map_or_else(|error| error.diagnostics().to_vec(), |target| target.warnings)
    } else {
        analysis.diagnostics().to_vec()
    };
    found.iter().map(|diagnostic| convert(link, records.sources(), diagnostic, root)).collect()
}

/// Whether it includes the prelude, or has features as one of LLVM's back ends does.
fn is_target(records: &Records) -> bool {
    records.has_class("Guarded") && records.has_class("Lowering")
        || records.derived_from("SubtargetFeature").next().is_some()
}

fn convert(
    link: Link<'_>,
    sources: &Sources,
    diagnostic: &Diagnostic,
    root: &Path,
) -> (PathBuf, lsp_types::Diagnostic) {
    // A fault in bundled text is shown at the nearest place that the author can edit.
    let spans = || diagnostic.span().into_iter().chain(diagnostic.labels().map(|(span, _)| span));
    let mut places =
        spans().map(|span| sources.location(span)).chain(spans().flat_map(|span| sources.include_chain(span)));
    let (path, range) = match places.find_map(|place| Some((place.path()?, place))) {
        Some((path, place)) => (identity(path), range_of(place)),
        None => (root.to_owned(), lsp_types::Range::default()),
    };
    let severity = match (diagnostic.is_error(), diagnostic.is_warning()) {
        (true, _) => DiagnosticSeverity::ERROR,
        (_, true) => DiagnosticSeverity::WARNING,
        _ => DiagnosticSeverity::INFORMATION,
    };
    let lines: Vec<_> =
        [diagnostic.message()].into_iter().chain(diagnostic.notes()).chain(diagnostic.helps()).collect();
    let related = diagnostic.labels().filter_map(|(span, text)| {
        Some(DiagnosticRelatedInformation { location: link(sources.location(span))?, message: text.to_owned() })
    });
    let source = Some("tdgen".to_owned());
    (
        path,
        lsp_types::Diagnostic::new(
            range,
            Some(severity),
            None,
            source,
            lines.join("\n"),
            Some(related.collect()),
            None,
        ),
    )
}
