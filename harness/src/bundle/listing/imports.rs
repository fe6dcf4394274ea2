//! Splitting `use` statements, so that each imported name is a part of its own.

use syn::{Ident, ItemExternCrate, ItemUse, UseTree, Visibility};

use super::walk::{Walk, end_of, name_of};
use super::{Import, Kind, Loaded, PartId};

pub fn statement(walk: &mut Walk, statement: &ItemUse, parent: PartId) -> Loaded<()> {
    walk.part((Kind::Use, String::new()), parent, end_of(statement), |walk, id| {
        walk.take_until(end_of(&statement.use_token), id);
        let prefix = Prefix { segments: Vec::new(), is_public: is_public(&statement.vis) };
        branch(walk, &statement.tree, prefix, id, end_of(&statement.tree))
    })
}

pub fn extern_crate(statement: &ItemExternCrate) -> (Kind, String) {
    let name = statement.rename.as_ref().map_or(&statement.ident, |(_, name)| name);
    let prefix = Prefix { segments: vec![&statement.ident], is_public: is_public(&statement.vis) };
    (prefix.import(false), name_of(name))
}

fn is_public(visibility: &Visibility) -> bool {
    !matches!(visibility, Visibility::Inherited)
}

#[derive(Clone)]
struct Prefix<'a> {
    segments: Vec<&'a Ident>,
    is_public: bool,
}

impl<'a> Prefix<'a> {
    /// In `a::{self}`, the path ends at `a`.
    fn and(mut self, segment: &'a Ident) -> Self {
        if segment != "self" || self.segments.is_empty() {
            self.segments.push(segment);
        }
        self
    }

    fn target(&self) -> String {
        self.segments.last().map(|last| name_of(last)).unwrap_or_default()
    }

    fn import(&self, is_glob: bool) -> Kind {
        let path = self.segments.iter().map(|segment| name_of(segment)).collect();
        Kind::Import(Import { path, is_glob, is_public: self.is_public })
    }
}

/// One part for `tree`, which runs to byte `end` so as to own its comma.
fn branch<'a>(
    walk: &mut Walk,
    tree: &'a UseTree,
    prefix: Prefix<'a>,
    parent: PartId,
    end: usize,
) -> Loaded<()> {
    match tree {
        UseTree::Path(path) => branch(walk, &path.tree, prefix.and(&path.ident), parent, end),
        UseTree::Name(leaf) => {
            let path = prefix.and(&leaf.ident);
            walk.leaf((path.import(false), path.target()), parent, end)
        }
        UseTree::Rename(leaf) => {
            walk.leaf((prefix.and(&leaf.ident).import(false), name_of(&leaf.rename)), parent, end)
        }
        UseTree::Glob(_) => walk.leaf((prefix.import(true), String::new()), parent, end),
        UseTree::Group(group) => walk.part((Kind::Use, String::new()), parent, end, |walk, id| {
            walk.take_heading(&group.brace_token, id);
            group.items.pairs().try_for_each(|pair| {
                let end = pair.punct().map_or_else(|| end_of(pair.value()), end_of);
                branch(walk, pair.value(), prefix.clone(), id, end)
            })
        }),
    }
}
