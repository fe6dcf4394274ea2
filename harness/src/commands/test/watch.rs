//! `ojrig test --watch`: a round now, and another for whatever each change touches.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::sync::mpsc;
use std::time::Duration;
use std::{env, fs, iter};

use anyhow::{Context, Result};
use console::{Term, style};
use itertools::Itertools;
use notify::{Event, RecursiveMode, Watcher};

use super::{Args, Scope, round};
use crate::grading::Pool;
use crate::terminal::{is_closed_pipe, report_failure};
use crate::workspace::Role;

/// An editor saves in several steps. They are over when nothing has happened for this long.
const SETTLE_TIME: Duration = Duration::from_millis(30);
/// Other files are left alone: a program that writes one would set off its own next round.
const WATCHED_EXTENSIONS: [&str; 5] = ["rs", "toml", "in", "out", "ans"];

/// What a verdict can depend on.
#[derive(Clone, Default)]
struct Sources {
    folders: Vec<PathBuf>,
    files: Vec<PathBuf>,
}

pub(super) fn watch(args: &Args, scope: &Scope, pool: &mut Pool) -> Result<ExitCode> {
    let sources = Sources::of(args, scope)?;
    let (sender, changes) = mpsc::channel();
    let (filter, filter_scope) = (sources.clone(), scope.clone());
    let mut watcher = notify::recommended_watcher(move |event: notify::Result<Event>| {
        let edit = event.into_iter().filter(|event| !event.kind.is_access());
        for path in edit.flat_map(|event| event.paths) {
            if filter.include(&path) && affects(&filter_scope, &path) {
                let _ = sender.send(path);
            }
        }
    })?;
    // A file is watched through its folder, since editors replace it.
    let parents = sources.files.iter().filter_map(|file| file.parent()).unique();
    let parents = parents.filter(|dir| !sources.folders.iter().any(|it| dir.starts_with(it)));
    let folders = sources.folders.iter().map(|dir| (dir.as_path(), RecursiveMode::Recursive));
    for (dir, mode) in parents.zip(iter::repeat(RecursiveMode::NonRecursive)).chain(folders) {
        watcher.watch(dir, mode).with_context(|| format!("cannot watch {}", dir.display()))?;
    }

    let mut due = scope.clone();
    let mut changed = BTreeSet::new();
    loop {
        if !args.json && Term::stdout().is_term() {
            Term::stdout().clear_screen()?;
        }
        let mut cut_short_by = None;
        let is_outdated = || {
            cut_short_by = cut_short_by.take().or_else(|| changes.try_recv().ok());
            cut_short_by.is_some()
        };
        match round::grade(args, &due, pool, is_outdated) {
            Err(error) if is_closed_pipe(&error) => return Err(error),
            Err(error) => drop(report_failure(&error)),
            Ok(_) => {}
        }
        if cut_short_by.is_none() {
            changed.clear();
            eprintln!("{}", style("watching for changes; Ctrl-C stops").for_stderr().dim());
        }
        changed.insert(cut_short_by.map_or_else(|| changes.recv(), Ok)?);
        changed.extend(iter::from_fn(|| changes.recv_timeout(SETTLE_TIME).ok()));
        due = narrowed(scope, &changed);
    }
}

impl Sources {
    fn of(args: &Args, scope: &Scope) -> Result<Self> {
        let mut sources = Self::default();
        let here = env::current_dir()?;
        for command in [&args.command, &args.overrides.checker, &args.overrides.interactor] {
            sources.add_files_named_in(command.as_deref(), &here);
        }
        if let Some(workspace) = scope.workspace() {
            fs::create_dir_all(workspace.cases_dir())?;
            sources.folders =
                vec![workspace.library_dir(), workspace.problems_dir(), workspace.cases_dir()];
            sources.files.push(workspace.manifest());
            for problem in scope.names()?.iter().filter_map(|name| workspace.problem(name).ok()) {
                for role in [Role::Checker, Role::Interactor] {
                    sources.add_files_named_in(
                        problem.helper(role).map(|it| it.named).as_deref(),
                        &problem.dir,
                    );
                }
            }
        }
        if scope.workspace().is_none() || args.cases.is_some() {
            let dir = args.cases_dir();
            let cannot = || format!("cannot watch {}", dir.display());
            sources.folders.push(dir.canonicalize().with_context(cannot)?);
        }
        Ok(sources)
    }

    fn add_files_named_in(&mut self, command: Option<&str>, dir: &Path) {
        let words = command.and_then(shlex::split).unwrap_or_default();
        let paths = words.iter().filter_map(|word| dir.join(word).canonicalize().ok());
        self.files.extend(paths.filter(|path| path.is_file()));
    }

    fn include(&self, path: &Path) -> bool {
        let is_hidden =
            path.file_name().is_some_and(|name| name.as_encoded_bytes().starts_with(b"."));
        let is_of_interest = match path.extension() {
            Some(found) => {
                WATCHED_EXTENSIONS.iter().any(|wanted| found.eq_ignore_ascii_case(wanted))
            }
            None => path.is_dir() && !path.ends_with("__pycache__"),
        };
        self.files.iter().any(|file| file == path)
            || is_of_interest && !is_hidden && self.folders.iter().any(|dir| path.starts_with(dir))
    }
}

/// A problem's own files matter to it alone; any other source matters to all.
fn affects(scope: &Scope, path: &Path) -> bool {
    let Scope::Problems(workspace, names) = scope else { return true };
    workspace.owner_of(path).is_none_or(|owner| names.contains(&owner))
}

/// The part of `scope` that must be judged again.
fn narrowed(scope: &Scope, changed: &BTreeSet<PathBuf>) -> Scope {
    let Some(workspace) = scope.workspace() else { return scope.clone() };
    let owners: Option<BTreeSet<_>> = changed.iter().map(|path| workspace.owner_of(path)).collect();
    owners
        .map_or_else(|| scope.clone(), |it| Scope::Problems(workspace.clone(), Vec::from_iter(it)))
}
