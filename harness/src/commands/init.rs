use std::io::{self, Write};
use std::path::PathBuf;
use std::process::ExitCode;

use crate::scaffold::create_workspace;

const FIRST_STEPS: &str = "In it, try:
  ojrig test        judge the two mazes
  ojrig new NAME    start a problem
  ojrig listen      receive problems from your browser";

/// Make a practice workspace with the library and two maze problems
#[derive(clap::Args)]
pub struct Args {
    /// The folder to make it in, which may exist already; no file in it is replaced
    #[arg(default_value = ".", value_hint = clap::ValueHint::DirPath)]
    dir: PathBuf,
}

pub fn run(Args { dir }: Args) -> anyhow::Result<ExitCode> {
    for file in create_workspace(&dir)? {
        eprintln!("note: kept your own {}", file.display());
    }
    writeln!(io::stdout(), "Created a workspace in {}. {FIRST_STEPS}", dir.display())?;
    Ok(ExitCode::SUCCESS)
}
