//! What becomes of each file, given how it was shipped, how the user has it and how it is now.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::Result;
use itertools::Itertools;
use similar::{ChangeTag, TextDiff};
use walkdir::WalkDir;

use super::merge::{Merged, merge, normalized};
use crate::files;
use crate::scaffold::{Snapshot, shipped};
use crate::workspace::Workspace;

/// A README or Makefile that shares less than this with ours is the user's own, not an edit.
const LEAST_LIKENESS: f32 = 0.5;

#[derive(Default)]
pub struct Revision {
    /// Additions first, then the library and removals last, so that Cargo finds each step whole.
    pub changes: Vec<Change>,
    pub conflicts: Vec<Conflict>,
}

pub struct Change {
    /// From the workspace's root.
    pub path: PathBuf,
    pub action: Action,
    pub(super) before: Option<Vec<u8>>,
    pub(super) after: Option<Vec<u8>>,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Action {
    Add,
    Replace,
    Merge,
    Remove,
}

pub struct Conflict {
    pub path: PathBuf,
    pub cause: Cause,
}

pub enum Cause {
    /// Both changed these lines. Once the user has settled `draft`, it is taken for the file.
    SameLines { lines: Vec<usize>, draft: PathBuf, marked: String },
    /// The user has a file where this version puts a new one, or has edited one that is not text.
    InTheWay,
    /// The user has edited a file that this version drops.
    Dropped,
}

enum Decision {
    Stays,
    Becomes(Action, Option<Vec<u8>>),
    Conflicts(Cause),
}

impl Revision {
    pub(super) fn between(old: &Snapshot, new: &Snapshot, workspace: &Workspace) -> Result<Self> {
        let mut revision = Self::default();
        let paths = old.files.keys().merge(new.files.keys()).dedup();
        for path in paths.filter(|&path| old.files.get(path) != new.files.get(path)) {
            let yours = files::bytes_if_present(&workspace.root().join(path))?;
            let decision = match (old.files.get(path), &yours, new.files.get(path)) {
                (None, None, Some(new)) if !is_of_a_deleted_starter(path, old, workspace) => {
                    Decision::Becomes(Action::Add, Some(new.clone()))
                }
                // What the user has deleted stays deleted.
                (_, None, _) => Decision::Stays,
                (_, Some(yours), Some(new)) if is_same_text(yours, new) => Decision::Stays,
                (None, Some(_), _) if shipped::is_optional(path) => Decision::Stays,
                (None, Some(_), _) => Decision::Conflicts(Cause::InTheWay),
                (Some(old), Some(yours), None) if is_same_text(old, yours) => {
                    Decision::Becomes(Action::Remove, None)
                }
                (Some(_), Some(_), None) => Decision::Conflicts(Cause::Dropped),
                (Some(old), Some(yours), Some(new)) => {
                    decide_edit(path, [old, yours, new], workspace)?
                }
            };
            let path = path.clone();
            match decision {
                Decision::Stays => {}
                Decision::Becomes(action, after) => {
                    revision.changes.push(Change { path, action, before: yours, after })
                }
                Decision::Conflicts(cause) => revision.conflicts.push(Conflict { path, cause }),
            }
        }
        revision.spare_files_in_use(workspace);
        revision.changes.sort_by_key(|change| {
            (
                change.action == Action::Remove,
                change.action != Action::Add,
                !change.path.starts_with("src"),
            )
        });
        Ok(revision)
    }

    /// The user's programs may share a starter's module that this version no longer has.
    fn spare_files_in_use(&mut self, workspace: &Workspace) {
        let removed =
            self.changes.iter().filter(|it| it.action == Action::Remove).map(|it| &it.path);
        let in_use = removed
            .filter(|path| path.starts_with("problems") && self.leaves_a_user_of(path, workspace));
        let in_use = in_use.cloned().collect_vec();
        self.changes.retain(|change| !in_use.contains(&change.path));
    }

    fn leaves_a_user_of(&self, module: &Path, workspace: &Workspace) -> bool {
        let name = module.file_stem().unwrap_or_default().display();
        let uses_it = |file: &Path| {
            let text = match self.changes.iter().find(|change| change.path == file) {
                Some(change) => change.after.clone(),
                None => fs::read(workspace.root().join(file)).ok(),
            };
            let text = String::from_utf8_lossy(text.as_deref().unwrap_or_default());
            text.contains(&format!("{name}.rs\""))
                || file.parent() == module.parent() && text.contains(&format!("mod {name};"))
        };
        let is_searched = |path: &Path| {
            !files::is_hidden(path) && !path.ends_with("target") && path != workspace.cases_dir()
        };
        let walk = WalkDir::new(workspace.root()).min_depth(1).follow_links(true).into_iter();
        let mut entries = walk.filter_entry(|entry| is_searched(entry.path())).flatten();
        entries.any(|entry| {
            entry.path().extension() == Some("rs".as_ref())
                && entry.path().strip_prefix(workspace.root()).is_ok_and(uses_it)
        })
    }
}

/// How many lines the user's files differ by from those of `snapshot`, among `paths`.
pub fn distance<'a>(
    snapshot: &Snapshot,
    paths: impl Iterator<Item = &'a PathBuf>,
    workspace: &Workspace,
) -> usize {
    let distance_of = |path: &PathBuf| {
        let yours = normalized(&fs::read_to_string(workspace.root().join(path)).ok()?);
        let diff = TextDiff::from_lines(str::from_utf8(snapshot.files.get(path)?).ok()?, &yours);
        Some(diff.iter_all_changes().filter(|change| change.tag() != ChangeTag::Equal).count())
    };
    paths.filter_map(distance_of).sum()
}

fn decide_edit(
    path: &Path,
    sides @ [old, yours, new]: [&Vec<u8>; 3],
    workspace: &Workspace,
) -> Result<Decision> {
    if old == yours {
        return Ok(Decision::Becomes(Action::Replace, Some(new.clone())));
    }
    let action = if is_same_text(old, yours) { Action::Replace } else { Action::Merge };
    let [Ok(old), Ok(yours), Ok(new)] = sides.map(|side| str::from_utf8(side)) else {
        return Ok(Decision::Conflicts(Cause::InTheWay));
    };
    if shipped::is_optional(path) && likeness(old, yours) < LEAST_LIKENESS {
        return Ok(Decision::Stays);
    }
    let (lines, marked) = match merge(old, yours, new) {
        Merged::Clean(text) => return Ok(Decision::Becomes(action, Some(text.into()))),
        Merged::Conflicted { lines, marked } => (lines, marked),
    };
    // A draft holds only for the very sides that it was made from.
    let key = files::digest(sides) as u32;
    let draft = workspace.cache_dir().join(format!("conflicts/{key:08x}")).join(path);
    let is_marker = |line: &str| {
        line.starts_with("<<<<<<<") || line.starts_with(">>>>>>>") || line == "======="
    };
    Ok(match files::read_if_present(&draft)? {
        Some(settled) if !settled.is_empty() && !settled.lines().any(is_marker) => {
            Decision::Becomes(Action::Merge, Some(settled.into()))
        }
        _ => Decision::Conflicts(Cause::SameLines { lines, draft, marked }),
    })
}

/// The share of the lines of `old` that `yours` still has.
fn likeness(old: &str, yours: &str) -> f32 {
    let [old, yours] = [old, yours].map(normalized);
    let diff = TextDiff::from_lines(&old, &yours);
    let kept = diff.iter_all_changes().filter(|change| change.tag() == ChangeTag::Equal);
    kept.count() as f32 / old.lines().count() as f32
}

fn is_same_text(one: &[u8], other: &[u8]) -> bool {
    let texts = [one, other].map(|bytes| str::from_utf8(bytes).map(normalized));
    one == other || matches!(texts, [Ok(one), Ok(other)] if one == other)
}

fn is_of_a_deleted_starter(path: &Path, old: &Snapshot, workspace: &Workspace) -> bool {
    let (true, Some(name)) =
        (path.starts_with("problems") || path.starts_with("cases"), path.iter().nth(1))
    else {
        return false;
    };
    let solution = Path::new("problems").join(name).join("main.rs");
    old.files.contains_key(&solution) && !workspace.root().join(solution).exists()
}
