use std::io::{self, Write};
use std::process::ExitCode;

use anyhow::{Result, bail};
use itertools::Itertools;

use crate::files;
use crate::terminal::{self, REJECTED};
use crate::upgrade::{self, Action, Breakage, Cause, Conflict, Upgrade};
use crate::workspace::Workspace;

/// Bring the workspace's library, Makefile, templates and starter problems up to this version
///
/// Files that you left alone are replaced, and your edits are merged in. If they conflict, or if
/// something would stop compiling, nothing changes and it exits with 1.
#[derive(clap::Args)]
pub struct Args {
    /// Show what would change, and change nothing
    #[arg(short = 'n', long)]
    dry_run: bool,
    /// Upgrade even if some of your programs would stop compiling
    #[arg(short, long)]
    force: bool,
}

pub fn run(args: Args) -> Result<ExitCode> {
    let workspace = Workspace::find()?;
    if !args.dry_run {
        finish_interrupted(&workspace)?;
    }
    let upgrade = Upgrade::prepare(&workspace)?;
    if !upgrade.revision.conflicts.is_empty() {
        explain_conflicts(&upgrade.revision.conflicts, &workspace)?;
        return Ok(REJECTED.into());
    }
    if !args.force {
        let spinner = terminal::spinner("{msg}", "checking that everything still compiles");
        let breakage = upgrade.try_out()?;
        spinner.finish_and_clear();
        if let Some(breakage) = breakage {
            explain_breakage(&breakage);
            return Ok(REJECTED.into());
        }
    }
    if !args.dry_run {
        upgrade.apply()?;
    }
    list_changes(&upgrade, args.dry_run)?;
    Ok(ExitCode::SUCCESS)
}

/// What other commands do first in a workspace. It never stops them.
pub fn look_after(workspace: &Workspace) {
    if let Err(error) = finish_interrupted(workspace) {
        eprintln!("warning: {error:#}");
    } else if upgrade::is_worth_mentioning(workspace) {
        eprintln!(
            "note: this workspace's library is older than ojrig's; `ojrig upgrade` updates it"
        );
    }
}

fn finish_interrupted(workspace: &Workspace) -> Result<()> {
    if let Some(rest) = Upgrade::unfinished(workspace)? {
        if !rest.revision.conflicts.is_empty() {
            explain_conflicts(&rest.revision.conflicts, workspace)?;
            bail!("an upgrade was interrupted, and cannot be finished yet");
        }
        rest.apply()?;
        eprintln!("note: finished an upgrade that was interrupted");
    }
    Ok(())
}

fn list_changes(Upgrade { from, to, revision, .. }: &Upgrade, is_dry_run: bool) -> io::Result<()> {
    let mut out = io::stdout().lock();
    if revision.changes.is_empty() {
        return writeln!(out, "This workspace is up to date with ojrig {to}.");
    }
    for change in &revision.changes {
        let verb = match change.action {
            Action::Add => "add",
            Action::Replace => "replace",
            Action::Merge => "merge",
            Action::Remove => "remove",
        };
        writeln!(out, "{verb:<8} {}", change.path.display())?;
    }
    if is_dry_run {
        writeln!(out, "Dry run: nothing was changed.")
    } else {
        writeln!(out, "Upgraded from ojrig {from} to {to}.")
    }
}

fn explain_conflicts(conflicts: &[Conflict], workspace: &Workspace) -> Result<()> {
    for Conflict { path, cause } in conflicts {
        let path = path.display();
        match cause {
            Cause::SameLines { lines, draft, marked } => {
                files::create(draft, marked.as_bytes())?;
                for line in lines {
                    eprintln!(
                        "conflict: {path}:{line}: you and this version both changed these lines"
                    );
                }
                let draft = draft.strip_prefix(workspace.root()).unwrap_or(draft).display();
                eprintln!("  Undo your change, or settle what lies between the markers in {draft}");
            }
            Cause::InTheWay => {
                eprintln!("conflict: {path}: yours is in the way of this version's");
                eprintln!("  Give yours another name");
            }
            Cause::Dropped => {
                eprintln!("conflict: {path}: you edited it, and this version no longer has it");
                eprintln!("  Move what you need to a file of your own, and delete this one");
            }
        }
    }
    eprintln!("Nothing was changed. Settle each conflict, and run `ojrig upgrade` again.");
    Ok(())
}

fn explain_breakage(Breakage { sources, errors }: &Breakage) {
    eprintln!("{}", errors.trim_end());
    eprintln!(
        "Nothing was changed, as this would stop compiling: {}\n\
         `ojrig upgrade --force` goes ahead and leaves that for you to mend.",
        sources.iter().map(|source| source.display()).join(", ")
    );
}
