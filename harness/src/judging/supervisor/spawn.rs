//! Starting a program whose peak memory will be its own.
//!
//! Linux starts that figure at what the process had mapped when it called `exec`. After a
//! `posix_spawn` that is all of its parent's code, but after a `fork` only the pages written to.

use std::io;
use std::os::fd::OwnedFd;
use std::os::unix::process::CommandExt;

use nix::sys::resource::{Resource, getrlimit, setrlimit};
use nix::unistd::Pid;

#[cfg(target_os = "linux")]
use super::stub::Stub;
use crate::judging::{Limits, Program};

pub(super) struct Spawner {
    /// The quicker way, where it works.
    #[cfg(target_os = "linux")]
    stub: Option<Stub>,
}

impl Spawner {
    /// Only for a process with a single thread.
    pub fn new() -> Self {
        Self {
            #[cfg(target_os = "linux")]
            stub: Stub::start().ok().filter(Stub::is_small),
        }
    }

    /// Starts `program` as a child of this process, and the leader of a new process group.
    pub fn spawn(&self, program: &Program, stdio: [OwnedFd; 3], limits: Limits) -> io::Result<Pid> {
        let mut command = program.to_command();
        #[cfg(target_os = "linux")]
        if let Some(pid) = self.stub.as_ref().and_then(|stub| stub.spawn(&command, &stdio, limits))
        {
            return Ok(pid);
        }
        let [stdin, stdout, stderr] = stdio;
        command.stdin(stdin).stdout(stdout).stderr(stderr).process_group(0);
        // SAFETY: this process has a single thread. The hook is also what makes this a `fork`.
        unsafe {
            command.pre_exec(move || {
                impose(limits);
                Ok(())
            });
        }
        Ok(Pid::from_raw(command.spawn()?.id().cast_signed()))
    }
}

/// Sets the limits that the kernel keeps, as near as it allows.
pub(super) fn impose(limits: Limits) {
    // In whole pages, whatever their size.
    let stack = limits.memory & !0xffff;
    for (resource, wanted) in
        [(Resource::RLIMIT_STACK, stack), (Resource::RLIMIT_FSIZE, limits.output + 1)]
    {
        let _ =
            getrlimit(resource).and_then(|(_, hard)| setrlimit(resource, wanted.min(hard), hard));
    }
}
