//! Hunting for an input on which a solution fails, and shrinking it.
//!
//! ```text
//! seed, size ─▶ generator ─▶ input ─┬─▶ reference ─▶ answer ─┬─▶ verdict
//!                  ▲                └─▶ solution  ─▶ output ─┘      │
//!                  └────────── edited draws, or other seeds ◀───────┘
//! ```

mod fault;
mod hunt;
mod programs;
mod resident;
mod search;
mod shrink;
mod worker;

use std::collections::HashSet;
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use itertools::Itertools;

pub use fault::{Fault, Helped, Misdeed};
use programs::Helper;
pub use programs::{Programs, Replacements};
use worker::Worker;

use crate::grading::Grade;
use crate::running::Preview;
use crate::workspace::Role;

/// With this many distinct inputs a generator is plainly varied, and counting them stops.
const MOST_REMEMBERED: usize = 100_000;

/// A run ends at the first failure, or once `count` or `time` is spent.
pub struct Plan {
    pub seed: u64,
    pub count: Option<u64>,
    pub time: Option<Duration>,
    pub max_size: u64,
    pub jobs: usize,
    /// `None` leaves a failure as it was found.
    pub shrink_time: Option<Duration>,
}

/// The generator's two arguments.
#[derive(Clone, Copy, Debug)]
pub struct Origin {
    pub seed: u64,
    pub size: u64,
}

#[derive(Clone)]
pub struct Input {
    /// Of a shrunk input, that of the one that it was shrunk from.
    pub origin: Origin,
    pub text: Vec<u8>,
}

#[derive(Clone)]
pub struct Failure {
    pub input: Input,
    /// What a saved case needs in order to fail again.
    pub answer: Option<Vec<u8>>,
    /// The reference's output.
    pub expected: Option<Preview>,
    pub grade: Grade,
}

/// How far a run has come. It is fit to report at any moment, so Ctrl-C loses nothing.
#[derive(Default)]
pub struct Status {
    pub passed: u64,
    seen: HashSet<u64>,
    pub find: Option<Find>,
    /// Set once a program was seen to vary beside others. The run goes on with one job.
    pub crowded: Option<Suspect>,
}

#[derive(Clone, Copy)]
pub enum Suspect {
    Solution,
    Helper(Role),
}

pub struct Find {
    /// Of the input that failed, counted from 1.
    pub number: u64,
    pub original_bytes: usize,
    pub smallest: Failure,
    pub stage: Stage,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Stage {
    Unshrunk,
    /// The solution passed each time that it was given the same input again. This is no case.
    Unrepeatable,
    /// At the end of a run, this means that shrinking was cut short.
    Shrinking,
    Shrunk,
}

#[derive(Default)]
pub struct SharedStatus(Mutex<Status>);

impl SharedStatus {
    pub fn lock(&self) -> MutexGuard<'_, Status> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn amend_find(&self, amend: impl FnOnce(&mut Find)) {
        self.lock().find.as_mut().map(amend);
    }
}

impl Status {
    /// How many of the passed inputs differ, unless they are too many to count.
    pub fn distinct(&self) -> Option<u64> {
        (self.seen.len() < MOST_REMEMBERED).then_some(self.seen.len() as u64)
    }

    fn pass(&mut self, fingerprint: u64) {
        self.passed += 1;
        if self.seen.len() < MOST_REMEMBERED {
            self.seen.insert(fingerprint);
        }
    }
}

/// The outcome is left in `status`.
pub fn run(programs: &Programs, plan: &Plan, status: &SharedStatus) -> Helped<()> {
    let mut workers: Vec<_> = (0..plan.jobs).map(|_| Worker::new(programs)).try_collect()?;
    let Some((index, failure)) = search::first_failure(&mut workers, plan, status)? else {
        return Ok(());
    };
    if let Some(time) = plan.shrink_time {
        status.amend_find(|find| find.stage = Stage::Shrinking);
        shrink::shrink(&mut workers, failure, index, Instant::now() + time, status)?;
    }
    Ok(())
}
