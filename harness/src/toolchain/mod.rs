//! Finding rustc and Cargo, and calling them as a judge does.

mod edition;
mod rustc;

use std::process::Command;

use anyhow::{Context, Result, ensure};

pub use edition::Edition;
pub use rustc::Rustc;

/// How a judge calls rustc.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Profile {
    pub edition: Edition,
    pub flags: Vec<String>,
}

/// The stdout of a tool that has to succeed. Its stderr is the error if it does not.
pub fn output_of(tool: &mut Command) -> Result<String> {
    let name = tool.get_program().display().to_string();
    let output = tool.output().with_context(|| format!("cannot run {name}"))?;
    ensure!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr).trim());
    Ok(String::from_utf8(output.stdout)?)
}
