//! Creating several files, all or none.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::Result;
use tempfile::TempPath;

use super::{draft, replace, writing};

/// Files are written as hidden drafts, which is where a full disk shows, and appear only at
/// [`commit`](Self::commit). Dropped before that, it leaves nothing behind.
#[derive(Default)]
pub struct Batch {
    drafts: Vec<(PathBuf, TempPath)>,
    replacement: Option<(PathBuf, Vec<u8>)>,
    made_folders: Vec<PathBuf>,
    made_files: Vec<PathBuf>,
}

impl Batch {
    /// Adds a new file and the folders on the way to it, or returns `false` if it is taken.
    pub fn create(&mut self, path: &Path, contents: &[u8]) -> Result<bool> {
        if self.is_taken(path) {
            return Ok(false);
        }
        writing(path, || {
            let is_missing = |folder: &&Path| !folder.as_os_str().is_empty() && !folder.exists();
            let missing: Vec<_> = path.ancestors().skip(1).take_while(is_missing).collect();
            self.made_folders.extend(missing.iter().rev().map(PathBuf::from));
            missing.first().map_or(Ok(()), fs::create_dir_all)?;
            self.drafts.push((path.into(), draft(path, contents, None)?.into_temp_path()));
            Ok(true)
        })
    }

    pub fn is_taken(&self, path: &Path) -> bool {
        path.symlink_metadata().is_ok() || self.drafts.iter().any(|(planned, _)| planned == path)
    }

    /// Has the one existing file `path` replaced, once the new ones are in place.
    pub fn then_replace(&mut self, path: &Path, contents: &[u8]) {
        self.replacement = Some((path.into(), contents.into()));
    }

    /// The files appear in the order in which they were added.
    pub fn commit(mut self) -> Result<()> {
        for (path, draft) in self.drafts.drain(..) {
            writing(&path, || Ok(draft.persist_noclobber(&path).map_err(|it| it.error)?))?;
            self.made_files.push(path);
        }
        if let Some((path, contents)) = &self.replacement {
            replace(path, contents)?;
        }
        self.made_files.clear();
        self.made_folders.clear();
        Ok(())
    }
}

impl Drop for Batch {
    fn drop(&mut self) {
        self.drafts.clear();
        self.made_files.iter().for_each(|file| drop(fs::remove_file(file)));
        self.made_folders.iter().rev().for_each(|folder| drop(fs::remove_dir(folder)));
    }
}
