//! One file that a judge can compile: the solution, then what it uses of its crates.
//!
//! [`packages`] finds the crates, [`program`] reads them into one list of tokens, [`trim`] chooses
//! among those, and [`rustc`] builds the result as the judge would.

mod clipboard;
mod needs;
mod offered;
mod packages;
mod program;
mod rustc;
mod size;
mod trim;

use std::path::{Path, PathBuf};
use std::{fmt, fs};

use anyhow::{Context, Result};
use tempfile::TempDir;

pub use self::clipboard::{HOLD_FLAG, copy_to_clipboard, hold_clipboard};
use self::program::Program;
use self::rustc::{Compiler, Rustc};
pub use self::size::kibibytes;
use crate::judges::{Edition, Judge};
use crate::workspace::{Problem, Workspace};

/// A bundle that compiled.
pub struct Bundle {
    pub source: String,
    /// The files that it was made from.
    pub inputs: Vec<PathBuf>,
    /// It lasts as long as this does.
    pub executable: PathBuf,
    /// What built the executable.
    pub rustc_version: String,
    /// The judge's, unless the compiler is too old for that.
    pub edition: Edition,
    _scratch: TempDir,
}

/// Code that does not compile, as distinct from a bundle that is refused.
/// Find it in an error with `downcast`.
#[derive(Debug)]
pub struct Broken {
    pub errors: String,
    /// The bundle that the errors point into, if it got that far.
    pub source: Option<String>,
}

impl Broken {
    fn unparsed(fault: String) -> Self {
        Self { errors: format!("error: {fault}\n"), source: None }
    }
}

impl fmt::Display for Broken {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.errors.fmt(f)
    }
}

impl std::error::Error for Broken {}

/// Where bundling keeps its files.
pub fn folder(workspace: &Workspace) -> PathBuf {
    workspace.root().join("target/ojrig/bundles")
}

/// Bundles `problem` for `judge`, and builds the result with `verifier` or the workspace's rustc.
pub fn build(
    workspace: &Workspace,
    problem: &Problem,
    judge: &Judge,
    verifier: Option<&Path>,
) -> Result<Bundle> {
    let verifier = verifier.map(Rustc::named).transpose()?;
    let rustc = Rustc::default_in(workspace.root())?;
    let packages = packages::find(workspace, problem, judge, &rustc)?;
    let mut program = Program::load(&packages, rustc.options_for(judge)?)?;
    let kept = trim::by_name(&program);
    let offered = needs::offered(&program, &kept, &packages, judge)?;

    let folder = folder(workspace);
    fs::create_dir_all(&folder).with_context(|| format!("cannot create {}", folder.display()))?;
    let scratch = tempfile::tempdir_in(&folder)?;
    let compiler_for = |rustc| -> Result<_> {
        let crate_flags = offered::build(&offered, judge, rustc, &folder)?;
        Ok(Compiler { rustc, judge, crate_flags, scratch: scratch.path() })
    };
    let mut compiler = compiler_for(&rustc)?;
    let kept = trim::refine(&mut program, kept, &packages, &compiler)?;
    let rendered = program.render(&kept);
    size::check(&program, &rendered, judge)?;

    let mut edition = judge.edition;
    if let Some(verifier) = &verifier {
        edition = verifier.edition_for(judge.edition);
        if edition != judge.edition {
            compiler.build(&rendered.text, judge.edition)?;
        }
        compiler = compiler_for(verifier)?;
    }
    Ok(Bundle {
        executable: compiler.build(&rendered.text, edition)?,
        rustc_version: compiler.rustc.version.to_string(),
        edition,
        source: rendered.text,
        inputs: program.files,
        _scratch: scratch,
    })
}
