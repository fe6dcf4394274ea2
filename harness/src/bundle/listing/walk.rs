//! A cursor that deals one file's tokens out to parts.

use std::mem;
use std::ops::Range;

use syn::spanned::Spanned;

use super::tokens::{Presence, Token, Tokens};
use super::{Kind, Listing, Loaded, Part, PartId};

pub struct Walk<'a> {
    pub listing: &'a mut Listing,
    tokens: Vec<Token>,
    /// The first token that has no part yet.
    next: usize,
    pinned: bool,
}

/// The byte at which a piece of syntax ends.
pub fn end_of(syntax: &impl Spanned) -> usize {
    syntax.span().byte_range().end
}

pub fn name_of(ident: &syn::Ident) -> String {
    ident.to_string().trim_start_matches("r#").to_owned()
}

impl<'a> Walk<'a> {
    pub fn new(listing: &'a mut Listing, tokens: Vec<Token>, pinned: bool) -> Self {
        Self { listing, tokens, next: 0, pinned }
    }

    /// Makes a part of the tokens up to byte `end`, less those that `fill` gives to parts inside.
    pub fn part(
        &mut self,
        (kind, name): (Kind, String),
        parent: PartId,
        end: usize,
        fill: impl FnOnce(&mut Self, PartId) -> Loaded<()>,
    ) -> Loaded<()> {
        if self.is_absent() {
            self.advance(end);
            return Ok(());
        }
        let above = &self.listing.parts[parent];
        let start = self.listing.tokens.len();
        let id = self.listing.add(Part {
            kind,
            name,
            parent: Some(parent),
            module: if matches!(above.kind, Kind::Module) { parent } else { above.module },
            package: above.package,
            tokens: start..start,
            pinned: self.pinned,
        });
        fill(self, id)?;
        self.take_until(end, id);
        Ok(())
    }

    /// A part with none inside it.
    pub fn leaf(&mut self, what: (Kind, String), parent: PartId, end: usize) -> Loaded<()> {
        self.part(what, parent, end, |_, _| Ok(()))
    }

    pub fn take_until(&mut self, end: usize, part: PartId) {
        for at in self.advance(end) {
            self.listing.push(mem::take(&mut self.tokens[at]), part);
        }
    }

    /// Takes everything through the opening brace, and the inner attributes after it.
    pub fn take_heading(&mut self, brace: &syn::token::Brace, part: PartId) {
        self.take_until(brace.span.open().byte_range().end, part);
        self.take_inner_attributes(part);
    }

    pub fn take_inner_attributes(&mut self, part: PartId) {
        while self.tokens.text(self.next + 1) == "!"
            && let Some(inside) = self.tokens.attribute(self.next)
        {
            self.take_until(self.tokens[inside.end].bytes.end, part);
        }
    }

    /// Passes over the tokens up to byte `end`.
    pub fn advance(&mut self, end: usize) -> Range<usize> {
        let start = self.next;
        self.next +=
            self.tokens[start..].iter().take_while(|token| token.bytes.start < end).count();
        start..self.next
    }

    /// Whether an attribute of the next item rules it out on every judge.
    fn is_absent(&self) -> bool {
        self.tokens.attributes_from(self.next).any(|at| self.tokens[at].presence == Presence::No)
    }

    /// The inside of each attribute of the next item.
    pub fn attributes(&self) -> impl Iterator<Item = &[Token]> {
        self.tokens
            .attributes_from(self.next)
            .filter_map(|at| Some(&self.tokens[self.tokens.attribute(at)?]))
    }
}
