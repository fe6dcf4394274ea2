//! The outcome of one case, with enough of its files to explain it after they are gone.

use std::fmt;
use std::fs::File;
use std::os::unix::fs::FileExt;
use std::path::Path;

use anyhow::{Context, Result};

use super::{Difference, Ending, Limits, Run};
use crate::workspace::Role;

/// How much of each end of a file is kept for showing.
const PREVIEW_BYTES: u64 = 4096;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Verdict {
    Accepted,
    WrongAnswer,
    TimeLimit,
    MemoryLimit,
    OutputLimit,
    RuntimeError,
    CompileError,
    /// The checker or interactor failed, which says nothing of the solution.
    JudgeError,
    /// The program ran, but there was nothing to hold its output against.
    NoAnswer,
}

impl fmt::Display for Verdict {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.pad(match self {
            Self::Accepted => "AC",
            Self::WrongAnswer => "WA",
            Self::TimeLimit => "TLE",
            Self::MemoryLimit => "MLE",
            Self::OutputLimit => "OLE",
            Self::RuntimeError => "RE",
            Self::CompileError => "CE",
            Self::JudgeError => "JE",
            Self::NoAnswer => "NA",
        })
    }
}

#[derive(Clone, Debug)]
pub struct Judgement {
    pub reason: Reason,
    pub run: Run,
    pub limits: Limits,
    // These three are left empty for an accepted case.
    pub input: Preview,
    pub stdout: Preview,
    pub stderr: Preview,
}

/// Why a case got its verdict.
#[derive(Clone, Debug)]
pub enum Reason {
    Accepted,
    /// The solution crashed or passed a limit.
    Ended(Ending),
    /// It asked for more memory at once than the system would promise.
    AllocationFailed,
    /// Arithmetic overflowed, which a judge's build would let pass silently.
    Overflowed,
    Differs(Box<Difference>),
    Rejected {
        by: Role,
        message: Preview,
    },
    HelperFailed {
        helper: Role,
        ending: Ending,
        message: Preview,
    },
    NoAnswer,
}

impl Judgement {
    pub fn verdict(&self) -> Verdict {
        match self.reason {
            Reason::Accepted => Verdict::Accepted,
            Reason::Ended(Ending::OutOfTime) => Verdict::TimeLimit,
            Reason::Ended(Ending::OutOfMemory) | Reason::AllocationFailed => Verdict::MemoryLimit,
            Reason::Ended(Ending::TooMuchOutput) => Verdict::OutputLimit,
            Reason::Ended(_) | Reason::Overflowed => Verdict::RuntimeError,
            Reason::Differs(_) | Reason::Rejected { .. } => Verdict::WrongAnswer,
            Reason::HelperFailed { .. } => Verdict::JudgeError,
            Reason::NoAnswer => Verdict::NoAnswer,
        }
    }

    pub fn is_accepted(&self) -> bool {
        self.verdict() == Verdict::Accepted
    }
}

/// The two ends of a file of any size.
#[derive(Clone, Debug, Default)]
pub struct Preview {
    pub head: Vec<u8>,
    /// Empty when `head` is the whole file.
    pub tail: Vec<u8>,
    pub size: u64,
}

impl Preview {
    pub fn of(path: &Path) -> Result<Self> {
        let read = || {
            let file = File::open(path)?;
            let size = file.metadata()?.len();
            let part = |start, length| {
                let mut bytes = vec![0; length as usize];
                file.read_exact_at(&mut bytes, start).map(|()| bytes)
            };
            let (head, tail) =
                if size > 2 * PREVIEW_BYTES { (PREVIEW_BYTES, PREVIEW_BYTES) } else { (size, 0) };
            std::io::Result::Ok(Self { head: part(0, head)?, tail: part(size - tail, tail)?, size })
        };
        read().with_context(|| format!("cannot read {}", path.display()))
    }

    pub fn is_empty(&self) -> bool {
        self.size == 0
    }

    /// Rust's `panicked at FILE:LINE:COLUMN`, which a flood of logging may have pushed to the end.
    pub fn panic_place(&self) -> Option<&[u8]> {
        [&self.head, &self.tail].into_iter().find_map(|part| {
            let start = memchr::memmem::find(part, b"panicked at ")?;
            let line = part[start..].split(|&byte| byte == b'\n').next()?;
            Some(line.strip_suffix(b":").unwrap_or(line))
        })
    }

    /// Whether either end holds `text`.
    pub fn mentions(&self, text: &str) -> bool {
        let holds = |part| memchr::memmem::find(part, text.as_bytes()).is_some();
        holds(&self.head) || holds(&self.tail)
    }
}
