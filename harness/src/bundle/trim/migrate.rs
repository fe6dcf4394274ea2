//! Bringing a crate of an older edition up to the judge's, with the fixes that rustc proposes:
//! a missing `dyn` or `unsafe`, a `...` range, a pattern that 2024 wants spelled out.

use std::collections::BTreeSet;

use anyhow::Result;
use cargo_metadata::diagnostic::{Applicability, Diagnostic, DiagnosticSpan};

use crate::bundle::compiler::Compiler;
use crate::bundle::listing::Listing;
use crate::bundle::packages::Package;

/// The errors of a change in syntax that have a code. Most have none.
const SYNTAX_CODES: [&str; 2] = ["E0782", "E0783"];

/// Applies one round of fixes to the `kept` parts, and returns whether there were any.
pub fn migrate(
    listing: &mut Listing,
    kept: &[bool],
    packages: &[Package],
    compiler: &Compiler,
) -> Result<bool> {
    let edition = compiler.judge.edition;
    let is_older = |listing: &Listing, token: usize| {
        let part = &listing.parts[listing.tokens[token].part];
        !part.pinned && packages[part.package].edition < edition
    };
    if !(0..listing.tokens.len()).any(|at| kept[listing.tokens[at].part] && is_older(listing, at)) {
        return Ok(false);
    }
    let rendered = listing.render(kept);
    let analysis = compiler.analyze(&rendered.text, edition, &["--emit=metadata"])?;
    // A macro draws the same fix at each of its calls.
    let edits: BTreeSet<(usize, usize, &str)> = (analysis.diagnostics.iter().flat_map(fix))
        .filter_map(|span| {
            Some((
                span.byte_start as usize,
                span.byte_end as usize,
                span.suggested_replacement.as_deref()?,
            ))
        })
        .filter(|&(start, ..)| is_older(listing, rendered.token_at(start)))
        .collect();
    for &(start, end, replacement) in edits.iter().rev() {
        listing.replace(&rendered, start..end, replacement);
    }
    Ok(!edits.is_empty())
}

/// The edits of the first proposal for `error` that rustc is sure of.
fn fix(error: &Diagnostic) -> &[DiagnosticSpan] {
    let is_syntax =
        error.code.as_ref().is_none_or(|code| SYNTAX_CODES.contains(&code.code.as_str()));
    let is_sure = |span: &DiagnosticSpan| {
        span.suggestion_applicability == Some(Applicability::MachineApplicable)
    };
    let mut proposals = error.children.iter().map(|help| &help.spans[..]).filter(|_| is_syntax);
    proposals.find(|spans| spans.iter().any(is_sure)).unwrap_or_default()
}
