//! A generator or reference that stays running, and is asked for each input over a socket.
//!
//! It is one long run of a [`Runner`], on a thread of its own. So it has a helper's stack and memory
//! like any other, and cannot outlive `ojrig`.

use std::io::{self, BufReader, ErrorKind};
use std::os::unix::net::{UnixListener, UnixStream};
use std::path::PathBuf;
use std::thread::{self, JoinHandle};
use std::time::Duration;

use anyhow::{Context, Result, anyhow};
use nix::sys::signal::{Signal, kill};
use nix::unistd::Pid;
use ojrig::stress::protocol::{self, GREETING, PROBE, SERVE};

use super::fault::Misdeed;
use crate::running::{Ending, Limits, Preview, Program, Runner};

/// An ordinary program may spin on the empty input that a probe gives it.
const PROBE_TIME: Duration = Duration::from_millis(500);
/// Each request has a time limit, and the run as a whole has none.
const LIFETIME: Duration = Duration::from_secs(1 << 30);

pub struct Resident {
    socket: BufReader<UnixStream>,
    pid: Pid,
    stdout: PathBuf,
    /// Gives the ending and the stderr.
    run: Option<JoinHandle<Result<(Ending, Preview)>>>,
}

/// What a helper wrote, and the encoded draws of a generator that was asked for them.
pub struct Product {
    pub text: Vec<u8>,
    pub draws: Vec<u8>,
}

/// Whether `program` has one of the `main`s of `ojrig::stress`.
pub fn can_reside(program: &Program, limits: Limits) -> Result<bool> {
    let mut runner = Runner::new()?;
    runner.run(&program.with_args([PROBE]), None, Limits { time: PROBE_TIME, ..limits })?;
    Ok(Preview::of(&runner.stdout_path())?.mentions(&format!("{GREETING}\n")))
}

impl Resident {
    pub fn start(program: &Program, limits: Limits) -> Result<Self> {
        let mut runner = Runner::new()?;
        let stdout = runner.stdout_path();
        let address = stdout.with_file_name("socket");
        let listener = UnixListener::bind(&address)
            .with_context(|| format!("cannot listen on {}", address.display()))?;
        let program = program.with_args([SERVE.as_ref(), address.as_os_str()]);
        let run = thread::spawn(move || {
            let run = runner.run(&program, None, Limits { time: LIFETIME, ..limits });
            // Ends the wait below, should the program have died before it connected.
            let _ = UnixStream::connect(address);
            Ok((run?.ending, runner.stderr()?))
        });
        let (socket, _) = listener.accept()?;
        socket.set_read_timeout(Some(limits.time))?;
        let mut socket = BufReader::new(socket);
        let pid = protocol::receive(&mut socket).context("it ended as it started")?;
        let pid = Pid::from_raw(str::from_utf8(&pid)?.parse()?);
        Ok(Self { socket, pid, stdout, run: Some(run) })
    }

    /// After a [`Misdeed`] this resident is of no more use.
    pub fn ask(&mut self, request: &[u8]) -> Result<Result<Product, Misdeed>> {
        Ok(match self.exchange(request) {
            Ok(reply) if self.stdout.metadata()?.len() == 0 => Ok(reply),
            Ok(_) => Err(Misdeed::Printed(Preview::of(&self.stdout)?)),
            Err(error) => {
                let is_late = matches!(error.kind(), ErrorKind::WouldBlock | ErrorKind::TimedOut);
                if is_late {
                    kill(self.pid, Signal::SIGKILL)?;
                }
                let (ending, stderr) = self.finish()?;
                Err(Misdeed::Ended(if is_late { Ending::OutOfTime } else { ending }, stderr))
            }
        })
    }

    fn exchange(&mut self, request: &[u8]) -> io::Result<Product> {
        protocol::send(self.socket.get_ref(), &[request])?;
        let text = protocol::receive(&mut self.socket)?;
        Ok(Product { text, draws: protocol::receive(&mut self.socket)? })
    }

    fn finish(&mut self) -> Result<(Ending, Preview)> {
        let run = self.run.take().context("the helper has ended already")?;
        run.join().map_err(|_| anyhow!("the helper's thread panicked"))?
    }
}

impl Drop for Resident {
    fn drop(&mut self) {
        if self.run.is_some() {
            let _ = kill(self.pid, Signal::SIGKILL);
            let _ = self.finish();
        }
    }
}
