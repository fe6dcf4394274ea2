//! Removing the statements, match arms and fields that `cfg` rules out on every judge.

use std::ops::Range;

use syn::spanned::Spanned;
use syn::visit::{self, Visit};

use super::attributes::without;
use super::tokens::{Presence, Token, Tokens};

pub fn remove(tokens: Vec<Token>, syntax: &syn::File) -> Vec<Token> {
    let mut finder = Finder { conditions: 0, candidates: Vec::new() };
    finder.visit_file(syntax);

    let mut erased = vec![false; tokens.len()];
    let index_of = |byte| tokens.partition_point(|token| token.bytes.start < byte);
    for bytes in finder.candidates {
        let (start, end) = (index_of(bytes.start), index_of(bytes.end));
        if tokens.attributes_from(start).any(|at| tokens[at].presence == Presence::No) {
            erased[start..end + usize::from(tokens.text(end) == ",")].fill(true);
        }
    }
    without(tokens, &erased)
}

/// Finding a node's bytes is slow, so only those with a `cfg` somewhere inside are candidates.
struct Finder {
    conditions: usize,
    candidates: Vec<Range<usize>>,
}

macro_rules! visit_candidates {
    ($($visit:ident: $node:ident),*) => {$(
        fn $visit(&mut self, node: &syn::$node) {
            let before = self.conditions;
            visit::$visit(self, node);
            if self.conditions > before {
                self.candidates.push(node.span().byte_range());
            }
        }
    )*};
}

impl Visit<'_> for Finder {
    fn visit_attribute(&mut self, attribute: &syn::Attribute) {
        self.conditions += usize::from(attribute.path().is_ident("cfg"));
    }

    visit_candidates!(
        visit_stmt: Stmt, visit_arm: Arm, visit_variant: Variant,
        visit_field: Field, visit_field_value: FieldValue, visit_field_pat: FieldPat
    );
}
