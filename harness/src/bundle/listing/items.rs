//! Which kind of part each item and each member is.

use syn::visit::{self, Visit};
use syn::{Ident, ImplItem, Item, ItemImpl, ItemTrait, TraitItem};

use super::modules::{self, Place};
use super::walk::{Walk, end_of, name_of};
use super::{Header, HeaderPath, Kind, Loaded, PartId, imports};

const LINKER_ATTRIBUTES: [&str; 4] = ["export_name", "global_allocator", "no_mangle", "used"];

pub fn item(walk: &mut Walk, item: &Item, parent: PartId, place: &Place) -> Loaded<()> {
    // The name comes first, or third after `unsafe(`.
    let mut attribute_names = walk.attributes().flat_map(|inside| inside.iter().take(3));
    let is_linked = attribute_names.any(|token| LINKER_ATTRIBUTES.contains(&token.text.as_str()));
    drop(attribute_names);

    let what = match item {
        Item::Mod(module) => return modules::module(walk, module, parent, place),
        Item::Impl(block) => return impl_block(walk, block, parent),
        Item::Trait(definition) => return trait_definition(walk, definition, parent),
        Item::Use(statement) => return imports::statement(walk, statement, parent),
        Item::ExternCrate(statement) => imports::extern_crate(statement),
        Item::Fn(_) | Item::Static(_) if is_linked => unnamed(Kind::Linked),
        Item::Fn(function) => named(Kind::Definition, &function.sig.ident),
        Item::Const(constant) if constant.ident != "_" => named(Kind::Definition, &constant.ident),
        Item::Static(variable) => named(Kind::Definition, &variable.ident),
        Item::Type(alias) => named(Kind::Definition, &alias.ident),
        Item::Struct(definition) => named(Kind::Type, &definition.ident),
        Item::Enum(definition) => named(Kind::Type, &definition.ident),
        Item::Union(definition) => named(Kind::Type, &definition.ident),
        Item::Macro(syn::ItemMacro { ident: Some(ident), .. }) => named(Kind::Macro, ident),
        _ => unnamed(Kind::Opaque),
    };
    walk.leaf(what, parent, end_of(item))
}

fn named(kind: Kind, ident: &Ident) -> (Kind, String) {
    (kind, name_of(ident))
}

fn unnamed(kind: Kind) -> (Kind, String) {
    (kind, String::new())
}

fn trait_definition(walk: &mut Walk, definition: &ItemTrait, parent: PartId) -> Loaded<()> {
    walk.part(named(Kind::Trait, &definition.ident), parent, end_of(definition), |walk, id| {
        walk.take_heading(&definition.brace_token, id);
        definition.items.iter().try_for_each(|member| {
            let what = match member {
                TraitItem::Fn(function) => named(Kind::Method, &function.sig.ident),
                TraitItem::Const(constant) => named(Kind::Constant, &constant.ident),
                TraitItem::Type(alias) => named(Kind::Associated, &alias.ident),
                _ => unnamed(Kind::MemberCall),
            };
            walk.leaf(what, id, end_of(member))
        })
    })
}

fn impl_block(walk: &mut Walk, block: &ItemImpl, parent: PartId) -> Loaded<()> {
    // The header points at tokens, so it replaces this kind once they have their places.
    walk.part(unnamed(Kind::Opaque), parent, end_of(block), |walk, id| {
        walk.take_heading(&block.brace_token, id);
        walk.listing.parts[id].kind = Kind::Impl(header(walk, block, id));
        block.items.iter().try_for_each(|member| {
            let what = match member {
                ImplItem::Fn(function) => named(Kind::Method, &function.sig.ident),
                ImplItem::Const(constant) => named(Kind::Constant, &constant.ident),
                ImplItem::Type(alias) => named(Kind::Associated, &alias.ident),
                _ => unnamed(Kind::MemberCall),
            };
            walk.leaf(what, id, end_of(member))
        })
    })
}

fn header(walk: &Walk, block: &ItemImpl, id: PartId) -> Header {
    let mut paths = Paths(Vec::new());
    if let Some((implemented, _)) = &block.trait_ {
        paths.visit_path(implemented);
    }
    paths.visit_type(&block.self_ty);

    let subject = |path: &syn::Path| {
        let (root, last) = (&path.segments.first()?.ident, &path.segments.last()?.ident);
        let is_parameter = block.generics.type_params().any(|own| own.ident == *root)
            || block.generics.const_params().any(|own| own.ident == *root);
        let end = end_of(last);
        let token =
            walk.listing.own_tokens(id).find(|&at| walk.listing.tokens[at].bytes.end == end)?;
        (!is_parameter).then(|| HeaderPath { root: name_of(root), token })
    };
    let mut subjects = paths.0.into_iter().map(subject);
    let implemented = block.trait_.as_ref().and_then(|_| subjects.next()?);
    Header { implemented, types: subjects.flatten().collect() }
}

/// Outer paths come before those in their arguments.
struct Paths<'a>(Vec<&'a syn::Path>);

impl<'a> Visit<'a> for Paths<'a> {
    fn visit_path(&mut self, path: &'a syn::Path) {
        self.0.push(path);
        visit::visit_path(self, path);
    }
}
