//! Writing a bundle to a file, and never over anything but an earlier bundle.

use std::fs;
use std::path::{self, Path, PathBuf};

use anyhow::{Result, ensure};

use super::{Bundle, folder};
use crate::files::{self, digest};
use crate::scaffold::CargoTarget;

/// What stands before each inlined crate, after the line with its name.
const CRATE_HEADING: [&str; 2] = ["\n// From ", "#[allow(warnings"];

impl Bundle {
    /// Writes it to `path`, and the folders on the way.
    pub fn write_to(&self, path: &Path) -> Result<()> {
        if let Some(existing) = path.is_file().then(|| fs::read(path)).transpose()? {
            let real = path.canonicalize()?;
            let is_input =
                self.inputs.iter().any(|input| input.canonicalize().is_ok_and(|it| it == real));
            ensure!(
                !is_input,
                "{} is a source of the bundle; write to another file",
                path.display()
            );
            let is_bundle = existing.is_empty()
                || has_crate_heading(&existing)
                || self.receipt_for(&existing).exists();
            ensure!(
                is_bundle
                    && !self.is_part_of_workspace(&real)
                    && !self.is_part_of_workspace(&path::absolute(path)?),
                "{} is not an earlier bundle, so it stays; write to another file",
                path.display()
            );
        }
        files::replace_with_folders(path, self.source.as_bytes())?;
        // A bundle that inlines nothing looks like any other program.
        files::create(&self.receipt_for(self.source.as_bytes()), b"").map(drop)
    }

    /// Writes it below `target/`, and returns the path.
    pub fn save(&self) -> Result<PathBuf> {
        let path = folder(&self.workspace).join(&self.file_name);
        files::replace_with_folders(&path, self.source.as_bytes()).map(|()| path)
    }

    fn receipt_for(&self, contents: &[u8]) -> PathBuf {
        folder(&self.workspace).join(format!("written/{:016x}", digest(contents)))
    }

    /// A solution may itself be a bundle that somebody pasted and went on with.
    fn is_part_of_workspace(&self, path: &Path) -> bool {
        let workspace = &self.workspace;
        let is_a_problems =
            path.strip_prefix(workspace.root()).is_ok_and(|it| CargoTarget::at(it).is_some());
        let folders =
            [workspace.library_dir(), workspace.cases_dir(), workspace.root().join("templates")];
        is_a_problems || folders.iter().any(|folder| path.starts_with(folder))
    }
}

fn has_crate_heading(contents: &[u8]) -> bool {
    let [name, allowance] = CRATE_HEADING;
    let text = String::from_utf8_lossy(contents);
    text.split(name)
        .skip(1)
        .any(|rest| rest.lines().nth(1).is_some_and(|line| line.starts_with(allowance)))
}
