//! The `ojrig` command. `commands` and `terminal` talk to the user; no other module does.

mod bundle;
mod commands;
mod files;
mod import;
mod judges;
mod judging;
mod local_server;
mod scaffold;
mod show;
mod stress;
mod submit;
mod terminal;
mod workspace;

use std::process::ExitCode;

use clap::Parser;

fn main() -> ExitCode {
    terminal::until_output_closes(|| {
        commands::Cli::parse().run().unwrap_or_else(|error| terminal::report_failure(&error))
    })
}
