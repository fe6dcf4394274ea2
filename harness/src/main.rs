//! The `ojrig` command. `commands` and `terminal` talk to the user; no other module does.

mod build;
mod bundle;
mod commands;
mod files;
mod grading;
mod halt;
mod import;
mod judges;
mod local_server;
mod running;
mod scaffold;
mod show;
mod stress;
mod submit;
mod terminal;
mod toolchain;
mod workspace;

use std::process::ExitCode;

use clap::Parser;

fn main() -> ExitCode {
    terminal::until_output_closes(|| {
        commands::Cli::parse().run().unwrap_or_else(|error| terminal::report_failure(&error))
    })
}
