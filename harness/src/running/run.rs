//! The limits that a program runs under, and how its run went.

use std::fmt;
use std::time::Duration;

use nix::sys::signal::Signal;
use serde::{Deserialize, Serialize};

use crate::workspace::{Megabytes, Seconds, Settings};

// Above what most problems allow, so that a limit nobody stated rejects nothing sound.
const DEFAULT_TIME: Seconds = Seconds(5.0);
const DEFAULT_MEMORY: Megabytes = Megabytes(1024.0);
const DEFAULT_OUTPUT: Megabytes = Megabytes(256.0);

const HELPER_TIME: Duration = Duration::from_secs(10);
const HELPER_MEMORY: Megabytes = Megabytes(2048.0);

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Limits {
    pub time: Duration,
    /// Bytes resident, over all of the program's processes. Also the size of its stack.
    pub memory: u64,
    /// Bytes in stdout, in stderr or in any one file.
    pub output: u64,
}

impl Limits {
    pub fn of(settings: &Settings) -> Self {
        Self {
            time: settings.time_limit.unwrap_or(DEFAULT_TIME).duration(),
            memory: settings.memory_limit.unwrap_or(DEFAULT_MEMORY).bytes(),
            output: settings.output_limit.unwrap_or(DEFAULT_OUTPUT).bytes(),
        }
    }

    /// The roomier limits of a checker, a generator or the like that serves a solution with these.
    pub fn for_helper(&self) -> Self {
        Self {
            time: HELPER_TIME.max(3 * self.time),
            memory: self.memory.max(HELPER_MEMORY.bytes()),
            output: self.output.max(DEFAULT_OUTPUT.bytes()),
        }
    }
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Run {
    pub ending: Ending,
    /// Elapsed time less any spent queueing for a core, and at least the CPU time.
    pub time: Duration,
    pub cpu_time: Duration,
    /// Peak resident bytes.
    pub memory: u64,
}

impl Run {
    pub fn succeeded(&self) -> bool {
        self.ending == Ending::Exited(0)
    }
}

/// A program that passed a limit has that for its ending, even if it then finished by itself.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Ending {
    Exited(i32),
    Signalled(i32),
    OutOfTime,
    OutOfMemory,
    TooMuchOutput,
    TooManyProcesses,
    /// Stopped because the other side of an interaction had settled the verdict.
    Dismissed,
}

impl fmt::Display for Ending {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match *self {
            Self::Exited(code) => write!(f, "exited with code {code}"),
            Self::Signalled(number) => match Signal::try_from(number) {
                Ok(signal) => write!(f, "was killed by {signal}"),
                Err(_) => write!(f, "was killed by signal {number}"),
            },
            Self::OutOfTime => f.write_str("passed its time limit"),
            Self::OutOfMemory => f.write_str("passed its memory limit"),
            Self::TooMuchOutput => f.write_str("passed its output limit"),
            Self::TooManyProcesses => f.write_str("started too many processes"),
            Self::Dismissed => f.write_str("was stopped"),
        }
    }
}
