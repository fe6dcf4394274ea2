//! The supervisor's own `main`: take a job, run it, runs, until the harness hangs up.

use std::io::{self, BufRead, BufReader};
use std::os::fd::AsFd;
use std::os::unix::net::UnixStream;
use std::{env, fs};

use anyhow::Result;
use nix::sys::resource::{Resource, setrlimit};

use super::events::Events;
use super::message::send;
use super::{job, os};

/// Serves the harness on the socket that is stdin. Its first message names a scratch folder, which
/// lasts as long as it does.
pub fn supervise() -> Result<()> {
    let socket = &UnixStream::from(io::stdin().as_fd().try_clone_to_owned()?);
    let events = Events::new(socket)?;
    setrlimit(Resource::RLIMIT_CORE, 0, 0)?;
    os::become_supervisor()?;
    let scratch = tempfile::Builder::new().prefix("ojrig-").tempdir()?;
    let working_dir = scratch.path().join("cwd");
    fs::create_dir(&working_dir)?;
    env::set_current_dir(working_dir)?;
    send(socket, &scratch.path().as_os_str())?;
    for line in BufReader::new(socket).lines().map_while(Result::ok) {
        let runs = job::execute(&serde_json::from_str(&line)?, &events);
        if send(socket, &runs.map_err(|error| format!("{error:#}"))).is_err() {
            break;
        }
    }
    Ok(())
}
