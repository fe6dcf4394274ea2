//! The supervisor's own `main`: take a job, run it, runs, until the harness hangs up.

use std::env;
use std::io::{self, BufRead, BufReader};
use std::os::fd::AsFd;
use std::os::unix::net::UnixStream;

use anyhow::{Context, Result};
use nix::sys::resource::{Resource, getrlimit, setrlimit};

use super::events::Events;
use super::message::send;
use super::{job, os};
use crate::running::workplace::Workplace;

/// Serves the harness on the socket that is stdin. Its first message names a scratch folder, which
/// lasts as long as it does.
pub fn supervise() -> Result<()> {
    let socket = &UnixStream::from(io::stdin().as_fd().try_clone_to_owned()?);
    let events = Events::new(socket)?;
    setrlimit(Resource::RLIMIT_CORE, 0, 0)?;
    // A soft limit is the user's habit, and no judge's.
    for resource in [Resource::RLIMIT_AS, Resource::RLIMIT_DATA, Resource::RLIMIT_CPU] {
        let _ = getrlimit(resource).and_then(|(_, hard)| setrlimit(resource, hard, hard));
    }
    os::become_supervisor()?;
    let scratch = tempfile::Builder::new().prefix("ojrig-").tempdir();
    let scratch = scratch.context("cannot make a scratch folder; see TMPDIR")?;
    // SAFETY: this process has a single thread.
    unsafe { env::set_var("TMPDIR", Workplace::empty_dir(scratch.path())) };
    send(socket, &scratch.path().as_os_str())?;
    for line in BufReader::new(socket).lines().map_while(Result::ok) {
        let runs = job::execute(&serde_json::from_str(&line)?, &events);
        if send(socket, &runs.map_err(|error| format!("{error:#}"))).is_err() {
            break;
        }
    }
    Ok(())
}
