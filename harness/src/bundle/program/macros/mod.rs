//! Keeping each crate's macros to itself.
//!
//! An exported macro lands at the root of the bundle, where the solution's own `use lib::m` would
//! clash with it. So it is defined as `lib_m`, and imported back into `lib` as `m`.

mod resolve;
mod scopes;

use std::collections::BTreeSet;

use self::resolve::Resolver;
use self::scopes::Scopes;
use super::tokens::Tokens;
use super::{Crate, Import, Kind, Need, Part, PartId, Program};
use crate::bundle::packages::SOLUTION;

/// Renames the exported macros of the crate that was loaded last.
pub fn rename_exports(program: &mut Program, krate: &Crate, root: PartId) {
    let mut public = BTreeSet::new();
    for id in root..program.parts.len() {
        let Part { kind: Kind::Macro, name, .. } = &program.parts[id] else { continue };
        let (name, attribute) = (name.clone(), program.find_attribute(id, "macro_export"));
        // Edition 2015 cannot `use` a macro that is not exported.
        let wants_export = attribute.is_some() || is_imported_by_scope(program, id);
        if krate.package == SOLUTION || !wants_export {
            continue;
        }
        let Some(keyword) =
            program.own_tokens(id).find(|&at| program.tokens[at].text == "macro_rules")
        else {
            continue;
        };
        let exported = format!("{}_{name}", krate.module);
        program.tokens[keyword + 2].rewrite(&exported);
        program.tokens[keyword].rewrite("#[macro_export] macro_rules");
        if let Some(attribute) = attribute {
            program.erase(attribute);
            public.insert(name);
        }
    }

    let closing = program.tokens.pop().unwrap_or_default();
    for name in public {
        let text = format!("pub use crate::{}_{name} as {name};", krate.module);
        let import = Import { path: vec![name.clone()], is_glob: false, is_public: true };
        program.add_line((Kind::Import(import), name), root, text);
    }
    program.push(closing, root);
}

/// Points each macro that is named without a path at the one that it meant in its own crate.
pub fn redirect_calls(program: &mut Program, crates: &[Crate]) {
    let scopes = Scopes::of(program);
    let resolver = Resolver { program, crates, scopes: &scopes };
    let calls = scopes
        .calls
        .iter()
        .filter_map(|call| Some((call.at, resolver.redirection(call).transpose()?)));
    let imports = scopes.uses.iter().filter_map(|import| {
        let path = resolver.import_redirection(import)?;
        let is_aliased = program.tokens.text(import.at + 1) == "as";
        Some((import.at, Ok(if is_aliased { path } else { format!("{path} as {}", import.name) })))
    });
    for (at, redirection) in calls.chain(imports).collect::<Vec<_>>() {
        match redirection {
            Ok(path) => program.tokens[at].rewrite(path),
            Err(fault) => program.needs.push((at, Need::Macro(fault))),
        }
    }
}

/// Whether the macro `id` is followed by a `use` of its bare name, and has no namesake to be
/// mistaken for.
fn is_imported_by_scope(program: &Program, id: PartId) -> bool {
    let Part { name, module, package, .. } = &program.parts[id];
    let mut namesakes = program.named(name).map(|other| &program.parts[other]);
    let is_rival = |other: &Part| {
        matches!(other.kind, Kind::Macro) && other.package == *package && other.module != *module
    };
    !namesakes.any(is_rival)
        && program.bindings(*module, name).any(
            |part| matches!(&part.kind, Kind::Import(import) if import.path == [name.as_str()]),
        )
}
