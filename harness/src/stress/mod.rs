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
mod shrink;
mod worker;

use std::collections::HashSet;
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher, Hash};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use itertools::Itertools;

pub use fault::{Fault, Helped, Misdeed};
use programs::Helper;
pub use programs::{Programs, Replacements};
use worker::Worker;

use crate::grading::{Grade, Verdict};
use crate::running::Preview;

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
    /// The solution passed when it was given the same input again.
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
    let Some((index, failure)) = find(&mut workers, plan, status)? else { return Ok(()) };
    if let Some(time) = plan.shrink_time {
        status.amend_find(|find| find.stage = Stage::Shrinking);
        shrink::shrink(&mut workers, failure, index, Instant::now() + time, status)?;
    }
    Ok(())
}

/// The first failure and its index, if it is one that happens again.
fn find(
    workers: &mut [Worker],
    plan: &Plan,
    status: &SharedStatus,
) -> Helped<Option<(u64, Failure)>> {
    let attempt = |worker: &mut Worker, index| {
        let input = worker.generate(hunt::origin(plan.seed, index, plan.max_size))?;
        let fingerprint = fingerprint(&input.text);
        let failure = worker.try_on(input)?;
        if failure.is_none() {
            status.lock().pass(fingerprint);
        }
        Ok(failure)
    };
    let deadline = plan.time.map(|time| Instant::now() + time);
    let mut indices = 0..plan.count.unwrap_or(u64::MAX);
    while let Some((index, failure)) = hunt::first(workers, indices.clone(), deadline, attempt)? {
        let (number, original_bytes) = (index + 1, failure.input.text.len());
        let (smallest, stage) = (failure.clone(), Stage::Unshrunk);
        status.lock().find = Some(Find { number, original_bytes, smallest, stage });
        if let Some(again) = workers[0].repeat(&failure)? {
            status.amend_find(|find| find.smallest = again.clone());
            return Ok(Some((index, again)));
        }
        if failure.grade.verdict() != Verdict::TimeLimit {
            status.amend_find(|find| find.stage = Stage::Unrepeatable);
            break;
        }
        // As in `ojrig test`, a time-out counts only when the solution had the machine to itself.
        let mut status = status.lock();
        (status.find, status.passed, indices.start) = (None, number, number);
    }
    Ok(None)
}

fn fingerprint(value: impl Hash) -> u64 {
    BuildHasherDefault::<DefaultHasher>::new().hash_one(value)
}
