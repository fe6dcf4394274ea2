//! Writing an upgrade so that it can be finished after a crash.
//!
//! Every file's contents before and after go into one journal first, in a single rename. Finishing
//! is then an upgrade like any other, from the one set to the other, so it keeps later edits too.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};

use super::revision::Change;
use crate::files;
use crate::scaffold::{RECORD, Snapshot};
use crate::workspace::Workspace;

const JOURNAL: &str = ".ojrig/upgrading.zip";
const SIDES: [&str; 2] = ["before", "after"];

pub fn is_unfinished(workspace: &Workspace) -> bool {
    workspace.root().join(JOURNAL).exists()
}

/// The files before and after an unfinished upgrade.
pub fn read(workspace: &Workspace) -> Result<Option<(Snapshot, Snapshot)>> {
    let Some(bytes) = files::bytes_if_present(&workspace.root().join(JOURNAL))? else {
        return Ok(None);
    };
    let journal = Snapshot::from_zip(&bytes).context(JOURNAL)?;
    let [before, after] = SIDES.map(|side| {
        let own = |(path, contents): (&PathBuf, &Vec<u8>)| {
            Some((path.strip_prefix(side).ok()?.into(), contents.clone()))
        };
        Snapshot {
            version: journal.version.clone(),
            files: journal.files.iter().filter_map(own).collect(),
        }
    });
    Ok(Some((before, after)))
}

pub fn apply(workspace: &Workspace, changes: &[Change], record: Option<&[u8]>) -> Result<()> {
    let root = workspace.root();
    let writes =
        changes.iter().map(|it| (it.path.as_path(), [it.before.as_deref(), it.after.as_deref()]));
    let writes: Vec<_> =
        writes.chain(record.map(|record| (Path::new(RECORD), [None, Some(record)]))).collect();
    if writes.is_empty() && !is_unfinished(workspace) {
        return Ok(());
    }
    let entries = writes.iter().flat_map(|(path, sides)| {
        let entry = move |(side, contents): (&str, &Option<&[u8]>)| {
            Some((Path::new(side).join(path), (*contents)?.to_vec()))
        };
        SIDES.into_iter().zip(sides).filter_map(entry)
    });
    files::replace_with_folders(&root.join(JOURNAL), &Snapshot::new(entries.collect()).to_zip()?)?;

    for (path, [_, after]) in writes {
        let path = root.join(path);
        files::remove_drafts(&path.with_file_name(""));
        match after {
            Some(contents) => files::replace_with_folders(&path, contents)?,
            None => remove_with_empty_folder(&path)?,
        }
    }
    remove_with_empty_folder(&root.join(JOURNAL))
}

fn remove_with_empty_folder(path: &Path) -> Result<()> {
    fs::remove_file(path).with_context(|| format!("cannot remove {}", path.display()))?;
    let _ = fs::remove_dir(path.with_file_name(""));
    Ok(())
}
