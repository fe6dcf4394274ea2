//! What new programs start as. A workspace's own `templates/` comes before the built-in one.

use std::fs;

use anyhow::{Context, Result};

use super::shipped;
use super::text::without_bom;
use crate::files;
use crate::workspace::{Recipe, Role, Workspace};

/// The text of `templates/<stem>.rs`.
pub fn load(workspace: &Workspace, stem: &str) -> Result<String> {
    let file = format!("{stem}.rs");
    let own = workspace.root().join("templates").join(&file);
    match files::read_if_present(&own)? {
        Some(text) => Ok(without_bom(&text).to_owned()),
        None => built_in(&file).map(str::to_owned),
    }
}

/// Whether `program` is the built-in template for `role`, with nothing filled in.
pub fn is_untouched(program: &Recipe, role: Role) -> bool {
    let source = fs::read_to_string(program.path());
    let (Ok(source), Ok(template)) = (source, built_in(&format!("{role}.rs"))) else {
        return false;
    };
    without_bom(&source).split_whitespace().eq(template.split_whitespace())
}

fn built_in(path: &str) -> Result<&'static str> {
    let text = shipped::text(&format!("templates/{path}"));
    text.with_context(|| format!("this ojrig was built without templates/{path}"))
}
