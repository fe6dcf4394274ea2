//! Running rustc on a bundle, alone in a scratch folder.

use std::ffi::OsString;
use std::fs;
use std::ops::Range;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result};
use cargo_metadata::diagnostic::{Diagnostic, DiagnosticSpan};

use super::Broken;
use crate::halt::Halt;
use crate::judges::Judge;
use crate::toolchain::{Edition, Profile, Rustc, output_of};

pub const SOURCE_FILE: &str = "bundle.rs";
/// So that an unoptimized analysis sees the same code as an optimized build.
const NO_ASSERTIONS: &str = "-Cdebug-assertions=off";

/// The `cfg` options that are set when `rustc` builds for `judge`.
pub fn cfg_for(judge: &Judge, rustc: &Rustc) -> Result<Vec<String>> {
    let listed = output_of(rustc.command(&judge.profile()).args([NO_ASSERTIONS, "--print=cfg"]))
        .with_context(|| format!("rustc refuses the flags of {}", judge.title))?;
    Ok(listed.lines().map(String::from).collect())
}

/// A compiler with a judge's flags and crates.
pub struct Compiler<'a> {
    pub rustc: &'a Rustc,
    pub judge: &'a Judge,
    pub crate_flags: Vec<OsString>,
    pub scratch: &'a Path,
}

pub struct Analysis {
    pub compiled: bool,
    pub diagnostics: Vec<Diagnostic>,
}

impl Compiler<'_> {
    /// Compiles `source` for the sake of the diagnostics, with no lints but those that `flags` force.
    pub fn analyze(&self, source: &str, edition: Edition, flags: &[&str]) -> Result<Analysis> {
        let mut command = self.command(source, edition)?;
        command.args(["--cap-lints=allow", "--error-format=json", "--json=diagnostic-short"]);
        let output = command.arg(NO_ASSERTIONS).args(flags).output().context("cannot run rustc")?;
        let lines = output.stderr.split(|&byte| byte == b'\n');
        let diagnostics = lines.filter_map(|line| serde_json::from_slice(line).ok()).collect();
        Ok(Analysis { compiled: output.status.success(), diagnostics })
    }

    /// Builds `source` as the judge does, and returns the executable.
    pub fn build(&self, source: &str, edition: Edition) -> Result<PathBuf, Halt<Broken>> {
        let executable = self.scratch.join("bundle");
        let mut command = self.command(source, edition)?;
        let output = command.arg("-o").arg(&executable).output().context("cannot run rustc")?;
        if !output.status.success() {
            let errors = String::from_utf8_lossy(&output.stderr).into_owned();
            return Err(Halt::Foreseen(Broken { errors, source: Some(source.to_owned()) }));
        }
        Ok(executable)
    }

    fn command(&self, source: &str, edition: Edition) -> Result<Command> {
        fs::write(self.scratch.join(SOURCE_FILE), source)
            .context("cannot write the bundle for rustc")?;
        let mut command = self.rustc.command(&Profile { edition, ..self.judge.profile() });
        command.current_dir(self.scratch).arg(SOURCE_FILE).args(&self.crate_flags);
        Ok(command)
    }
}

/// The bytes of the bundle that `span` is, or the outermost macro call that it came from.
pub fn place_of(mut span: &DiagnosticSpan) -> Range<usize> {
    while let Some(expansion) = &span.expansion {
        span = &expansion.span;
    }
    span.byte_start as usize..span.byte_end as usize
}
