//! A program that is a folder, as a Kattis package's validator may be.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result, bail};
use walkdir::WalkDir;

use super::Built;
use super::stamp::{self, Consulted};
use crate::files::digest;
use crate::toolchain::output_of;
use crate::workspace::Language;

/// Where a folder of several files in one language starts, in order of preference.
const ENTRY_POINTS: [&str; 3] = ["main.rs", "__main__.py", "main.py"];

pub enum Contents {
    /// A `run` script, perhaps made by a `build` script.
    Scripts,
    /// Either C and C++ files, or the one file to start from.
    Sources(Vec<PathBuf>),
}

pub fn contents(folder: &Path) -> Result<Contents> {
    if ["build", "run"].iter().any(|script| folder.join(script).is_file()) {
        return Ok(Contents::Scripts);
    }
    let mut sources: Vec<_> =
        files_in(folder, 1).into_iter().filter(|it| Language::of(it).is_some()).collect();
    let is_compiled =
        |source: &PathBuf| matches!(Language::of(source), Some(Language::C | Language::Cpp));
    if sources.len() > 1 && !sources.iter().all(is_compiled) {
        sources = ENTRY_POINTS
            .iter()
            .map(|name| folder.join(name))
            .filter(|it| it.exists())
            .take(1)
            .collect();
    }
    if sources.is_empty() {
        bail!(
            "{} has no `run` script, and no one program in Rust, C, C++ or Python",
            folder.display()
        );
    }
    Ok(Contents::Sources(sources))
}

/// Copies `folder` to `copy` and runs its `build` there, if it has one. Gives the `run` script.
pub fn run_script(folder: &Path, copy: &Path, consulted: &mut Consulted) -> Built<PathBuf> {
    let sources = files_in(folder, usize::MAX);
    stamp::cached(&copy.with_extension("stamp"), digest(&sources), consulted, |reads, _| {
        reads.sources.clone_from(&sources);
        let _ = fs::remove_dir_all(copy);
        for source in &sources {
            let place = copy.join(source.strip_prefix(folder)?);
            fs::create_dir_all(place.with_file_name(""))?;
            fs::copy(source, place)?;
        }
        // An archive may have lost their modes.
        let script = "if [ -f build ]; then chmod +x build && ./build; fi && chmod +x run";
        output_of(Command::new("sh").args(["-c", script]).current_dir(copy))
            .with_context(|| format!("cannot build {}", folder.display()))?;
        reads.binaries.push(copy.join("run"));
        Ok(copy.join("run"))
    })
}

fn files_in(folder: &Path, depth: usize) -> Vec<PathBuf> {
    let entries = WalkDir::new(folder)
        .max_depth(depth)
        .follow_links(true)
        .sort_by_file_name()
        .into_iter()
        .flatten();
    let files = entries.filter(|entry| entry.file_type().is_file()).map(|entry| entry.into_path());
    files.filter(|file| !crate::files::is_hidden(file)).collect()
}
