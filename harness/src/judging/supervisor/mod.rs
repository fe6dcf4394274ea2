//! Programs are started by a supervisor: a second `ojrig` process that does nothing else.
//!
//! ```text
//! ojrig ── Job ──▶ supervisor ──▶ program ──▶ whatever that starts
//!       ◀─ Report ─
//! ```
//!
//! Being a process of its own, one for each runner, buys three things.
//! - Linux starts a child's peak memory at its parent's, and this parent holds no case's data.
//! - It adopts the program's orphans, so whatever is below it belongs to the one case it runs.
//! - When `ojrig` dies, even by SIGKILL, it sees its socket close and clears up.

mod handle;
mod job;
#[cfg_attr(target_os = "linux", path = "os/linux.rs")]
#[cfg_attr(target_os = "macos", path = "os/macos.rs")]
mod os;
mod serve;
mod spawn;
#[cfg(target_os = "linux")]
mod stub;
mod tree;
mod watched;

use std::ffi::OsString;
use std::io::{self, Write};
use std::os::unix::net::UnixStream;

use serde::{Deserialize, Serialize};

pub(super) use handle::Supervisor;
pub use handle::on_interrupt;
pub use serve::supervise;

use super::{Limits, Program, Run};

/// The hidden flag of `ojrig test` that makes the process a supervisor.
pub const SUPERVISE_FLAG: &str = "supervise";

/// One program, with the files that its stdout and stderr go to.
#[derive(Serialize, Deserialize)]
pub(super) struct Launch {
    pub program: Program,
    pub limits: Limits,
    pub stdout: OsString,
    pub stderr: OsString,
}

#[derive(Serialize, Deserialize)]
pub(super) enum Job {
    Batch {
        launch: Launch,
        input: OsString,
    },
    /// Each one's stdout is the other's stdin. The interactor exits with `accepting` to accept.
    Interactive {
        solution: Launch,
        interactor: Launch,
        accepting: i32,
    },
}

#[derive(Serialize, Deserialize)]
pub(super) struct Report {
    pub run: Run,
    pub interactor: Option<Run>,
}

/// Messages are lines of JSON.
fn send(mut socket: &UnixStream, message: &impl Serialize) -> io::Result<()> {
    let mut line = serde_json::to_vec(message)?;
    line.push(b'\n');
    socket.write_all(&line)
}
