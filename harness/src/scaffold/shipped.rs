//! The files of a new workspace, which are built into this binary.
//!
//! Most are links into the checkout. The two solutions are copies, so that working on a problem
//! there neither rebuilds the harness nor changes what it hands out.

use std::path::Path;

use include_dir::{Dir, File, include_dir};

use super::Snapshot;

static WORKSPACE: Dir = include_dir!("$CARGO_MANIFEST_DIR/templates/workspace");

/// Under another name, because `cargo package` leaves out a folder that holds a `Cargo.toml`.
pub const MANIFEST_HEAD: &str = include_str!("../../templates/manifest.toml");

pub fn snapshot() -> Snapshot {
    let files = files_below(&WORKSPACE).into_iter();
    Snapshot::new(files.map(|file| (file.path().into(), file.contents().into())).collect())
}

pub fn text(path: &str) -> Option<&'static str> {
    WORKSPACE.get_file(path)?.contents_utf8()
}

/// Whether a workspace works without the shipped file at `path`, so that a folder may have its own.
pub fn is_optional(path: &Path) -> bool {
    path.iter().count() == 1
}

fn files_below(dir: &'static Dir) -> Vec<&'static File<'static>> {
    dir.files().chain(dir.dirs().flat_map(files_below)).collect()
}
