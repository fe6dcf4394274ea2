//! Sleeping until there is something to look at.

use std::io::Read;
use std::os::fd::{AsFd, BorrowedFd};
use std::os::unix::net::UnixStream;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::time::Duration;

use anyhow::{Result, ensure};
use nix::errno::Errno;
use nix::poll::{PollFd, PollFlags, PollTimeout, poll};
use signal_hook::consts::{SIGCHLD, SIGHUP, SIGINT, SIGTERM};
use signal_hook::low_level::pipe;

/// What can wake the supervisor while a program runs.
pub(super) struct Events<'a> {
    /// The harness says nothing during a job, so this is readable only once it has hung up.
    harness: &'a UnixStream,
    child_exits: UnixStream,
}

impl<'a> Events<'a> {
    pub fn new(harness: &'a UnixStream) -> Result<Self> {
        let (child_exits, notifier) = UnixStream::pair()?;
        pipe::register(SIGCHLD, notifier)?;
        // `killall ojrig` reaches this process too. It outlives the harness, to clear up.
        for signal in [SIGINT, SIGTERM, SIGHUP] {
            signal_hook::flag::register(signal, Arc::new(AtomicBool::new(false)))?;
        }
        Ok(Self { harness, child_exits })
    }

    /// Sleeps until a child exits, `pipe` has something to read or `timeout` has passed, and says
    /// whether it was the pipe. Fails if the harness has gone.
    pub fn wait(&self, timeout: Duration, pipe: Option<BorrowedFd>) -> Result<bool> {
        let watched = [self.harness.as_fd(), self.child_exits.as_fd()].into_iter().chain(pipe);
        let mut polled: Vec<_> = watched.map(|fd| PollFd::new(fd, PollFlags::POLLIN)).collect();
        match poll(&mut polled, PollTimeout::try_from(timeout)?) {
            Ok(_) | Err(Errno::EINTR) => {}
            Err(error) => return Err(error.into()),
        }
        let is_ready = |index: usize| polled.get(index).and_then(PollFd::any) == Some(true);
        ensure!(!is_ready(0), "the harness hung up");
        if is_ready(1) {
            let _ = (&self.child_exits).read(&mut [0; 256])?;
        }
        Ok(is_ready(2))
    }
}
