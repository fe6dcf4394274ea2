//! Remembering what a build read and made, so that repeating it costs a few `stat` calls.

use std::fs;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use anyhow::{Context, Result};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use super::Built;

/// The outcome of a build step.
pub(super) struct Made<T> {
    pub value: T,
    /// Files that the user may edit, even during the step. They need not exist.
    pub sources: Vec<PathBuf>,
    /// Files that the step made, or took from another.
    pub products: Vec<PathBuf>,
}

#[derive(Serialize, Deserialize)]
struct Stamp<T> {
    recipe: String,
    files: Vec<(PathBuf, Option<Version>)>,
    value: T,
}

/// Compared for equality, not age: moving an older file into place is a change too.
#[derive(PartialEq, Serialize, Deserialize)]
struct Version {
    modified: SystemTime,
    size: u64,
}

fn version(path: &Path) -> Option<Version> {
    let file = path.metadata().ok()?;
    Some(Version { modified: file.modified().ok()?, size: file.len() })
}

/// What `make` returned last time, if `recipe` and all its files are the same; else calls it.
pub(super) fn cached<T: Serialize + DeserializeOwned>(
    stamp_path: &Path,
    recipe: &str,
    make: impl FnOnce() -> Built<Made<T>>,
) -> Built<T> {
    let saved = fs::read(stamp_path).unwrap_or_default();
    if let Ok(stamp) = serde_json::from_slice::<Stamp<T>>(&saved)
        && stamp.recipe == recipe
        && stamp.files.iter().all(|(path, seen)| version(path) == *seen)
    {
        return Ok(stamp.value);
    }

    // The emptied stamp gives the starting time by the file system's own clock.
    let cannot_write = || format!("cannot write {}", stamp_path.display());
    fs::create_dir_all(stamp_path.with_file_name("")).with_context(cannot_write)?;
    fs::write(stamp_path, "\n").with_context(cannot_write)?;
    let started = stamp_path.metadata()?.modified()?;
    let Made { value, sources, products } = make()?;

    let source_count = sources.len();
    let files = sources.into_iter().chain(products).map(|path| (path.clone(), version(&path)));
    let stamp = Stamp { recipe: recipe.to_owned(), files: files.collect(), value };
    let mut seen = stamp.files[..source_count].iter().filter_map(|(_, seen)| seen.as_ref());
    if seen.all(|source| source.modified < started) {
        fs::write(stamp_path, serde_json::to_vec(&stamp)?).with_context(cannot_write)?;
    }
    Ok(stamp.value)
}

/// The files that the first rule of a Makefile-style `.d` file depends on.
pub(super) fn read_dep_info(path: &Path) -> Result<Vec<PathBuf>> {
    let text =
        fs::read_to_string(path).with_context(|| format!("cannot read {}", path.display()))?;
    let rule = text.lines().next().unwrap_or_default().replace("\\ ", "\0");
    let files = rule.split(' ').skip(1).filter(|file| !file.is_empty());
    Ok(files.map(|file| file.replace('\0', " ").into()).collect())
}
