//! Writing a bundle to a file, and never over anything but an earlier bundle, unedited.

use std::fs;
use std::path::{self, Path, PathBuf};

use anyhow::{Result, ensure};

use super::{Bundle, folder};
use crate::files::{self, digest};
use crate::scaffold::CargoTarget;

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
                || [None, Some(&*real)].iter().any(|&at| self.receipt_for(&existing, at).exists());
            ensure!(
                is_bundle
                    && !self.is_part_of_workspace(&real)
                    && !self.is_part_of_workspace(&path::absolute(path)?),
                "{} is not an earlier bundle as ojrig made it, so it stays; \
                 delete it, or write to another file",
                path.display()
            );
        }
        files::replace_with_folders(path, self.source.as_bytes())?;
        path.canonicalize().map_or(Ok(()), |real| self.keep_receipt_at(Some(&real)))
    }

    /// Nothing in a file's text shows whether it was edited, so each bundle's digest is kept.
    pub(super) fn keep_receipt(&self) -> Result<()> {
        // One that inlines nothing may be the user's own text, which is a bundle only where it is put.
        let is_a_source =
            self.inputs.iter().any(|it| fs::read(it).is_ok_and(|it| it == self.source.as_bytes()));
        if is_a_source { Ok(()) } else { self.keep_receipt_at(None) }
    }

    /// Without a `place`, it holds for any.
    fn keep_receipt_at(&self, place: Option<&Path>) -> Result<()> {
        files::create(&self.receipt_for(self.source.as_bytes(), place), b"").map(drop)
    }

    /// Writes it below `target/`, and returns the path.
    pub fn save(&self) -> Result<PathBuf> {
        let path = folder(&self.workspace).join(&self.file_name);
        files::replace_with_folders(&path, self.source.as_bytes()).map(|()| path)
    }

    fn receipt_for(&self, contents: &[u8], place: Option<&Path>) -> PathBuf {
        folder(&self.workspace).join(format!("written/{:016x}", digest((contents, place))))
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
