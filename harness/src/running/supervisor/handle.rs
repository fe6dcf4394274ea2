//! The harness's end of a supervisor.

use std::ffi::OsString;
use std::io::{BufRead, BufReader, Read};
use std::net::Shutdown;
use std::os::fd::OwnedFd;
use std::os::unix::net::UnixStream;
use std::os::unix::process::CommandExt;
use std::path::PathBuf;
use std::process::{Child, Command, Stdio};
use std::sync::atomic::{AtomicBool, Ordering::SeqCst};
use std::sync::{Arc, Mutex, MutexGuard, Once, OnceLock, PoisonError, Weak};
use std::thread;

use anyhow::{Context, Result, anyhow, bail};
use serde::de::DeserializeOwned;
use signal_hook::consts::{SIGINT, SIGTERM};
use signal_hook::iterator::Signals;

use super::message::{Job, Runs, SUPERVISE_ARGUMENT, send};
use super::os;

/// The sockets of the supervisors that Ctrl-C must wait for.
static SOCKETS: Mutex<Vec<Weak<UnixStream>>> = Mutex::new(Vec::new());

static IS_INTERRUPTED: AtomicBool = AtomicBool::new(false);
static ON_INTERRUPT: OnceLock<Box<dyn Fn() + Send + Sync>> = OnceLock::new();

/// Has Ctrl-C call `notify` in place of ending the process. By then every program is dead and
/// every runner blocks for good, so some other thread must finish up and exit.
pub fn on_interrupt(notify: impl Fn() + Send + Sync + 'static) {
    let _ = ON_INTERRUPT.set(Box::new(notify));
}

pub struct Supervisor {
    process: Child,
    socket: Arc<UnixStream>,
}

impl Supervisor {
    /// Also returns a scratch folder, which the supervisor deletes when it ends.
    pub fn start() -> Result<(Self, PathBuf)> {
        static SIGNALS: Once = Once::new();
        SIGNALS.call_once(clear_up_on_signals);

        // Locked from here, as macOS takes two calls to make a socket that no child inherits.
        let mut sockets = sockets();
        let (ours, theirs) = UnixStream::pair()?;
        let socket = Arc::new(ours);
        let process = Command::new(os::own_executable()?)
            .arg0("ojrig")
            .arg(SUPERVISE_ARGUMENT)
            .stdin(OwnedFd::from(theirs))
            .stdout(Stdio::null())
            .process_group(0)
            .spawn()
            .context("cannot start a supervisor process")?;
        sockets.retain(|socket| socket.strong_count() > 0);
        sockets.push(Arc::downgrade(&socket));
        drop(sockets);
        let supervisor = Self { process, socket };
        let scratch: OsString = supervisor.receive()?;
        Ok((supervisor, scratch.into()))
    }

    pub fn execute(&mut self, job: &Job) -> Result<Runs> {
        // A supervisor that cannot be written to has gone, as reading then finds.
        let _ = send(&self.socket, job);
        self.receive::<Result<Runs, String>>()?.map_err(|message| anyhow!(message))
    }

    fn receive<T: DeserializeOwned>(&self) -> Result<T> {
        let mut line = String::new();
        let received = BufReader::new(&*self.socket).read_line(&mut line);
        halt_if_interrupted();
        if !received.is_ok_and(|length| length > 0) {
            bail!("the process that supervises programs has ended unexpectedly");
        }
        Ok(serde_json::from_str(&line)?)
    }
}

impl Drop for Supervisor {
    fn drop(&mut self) {
        let _ = self.socket.shutdown(Shutdown::Write);
        let _ = self.process.wait();
        halt_if_interrupted();
    }
}

fn sockets() -> MutexGuard<'static, Vec<Weak<UnixStream>>> {
    SOCKETS.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Blocks for good after a signal, so that what clearing up breaks is never shown as an error.
fn halt_if_interrupted() {
    if IS_INTERRUPTED.load(SeqCst) {
        drop(sockets());
    }
}

/// Holds off death by Ctrl-C until every supervisor has killed its program and gone.
fn clear_up_on_signals() {
    // Without the handler the supervisors still clear up, a moment after the prompt is back.
    let Ok(mut signals) = Signals::new([SIGINT, SIGTERM]) else { return };
    thread::spawn(move || {
        let Some(signal) = signals.forever().next() else { return };
        let locked = sockets();
        IS_INTERRUPTED.store(true, SeqCst);
        let open: Vec<_> = locked.iter().filter_map(Weak::upgrade).collect();
        for socket in &open {
            let _ = socket.shutdown(Shutdown::Write);
        }
        for socket in &open {
            let _ = (&**socket).read_to_end(&mut Vec::new());
        }
        if let Some(notify) = ON_INTERRUPT.get() {
            notify();
            loop {
                thread::park();
            }
        }
        let _ = signal_hook::low_level::emulate_default_handler(signal);
    });
}
