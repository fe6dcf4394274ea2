//! Grading many cases at once, with the verdicts that they would get one at a time.

use std::num::NonZeroUsize;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{PoisonError, RwLock};
use std::thread;

use anyhow::Result;

use super::{Grade, Rules, Verdict};
use crate::build::Solution;
use crate::running::{Runner, in_order};
use crate::workspace::Case;

/// Runners are started as they are needed, and kept for the next problem.
pub struct Pool {
    runners: Vec<Option<Runner>>,
}

impl Pool {
    /// Runs `jobs` cases at a time, or one for each core.
    pub fn new(jobs: Option<NonZeroUsize>) -> Self {
        let jobs = jobs.or_else(|| thread::available_parallelism().ok()).map_or(1, usize::from);
        Self { runners: (0..jobs).map(|_| None).collect() }
    }

    pub fn jobs(&self) -> usize {
        self.runners.len()
    }

    /// As many jobs as are safe for programs with this memory limit.
    pub fn jobs_within(&self, memory_limit: u64) -> usize {
        self.jobs().min(most_runaways(memory_limit))
    }

    /// Grades every case and hands each to `report`, in order. An error of either ends it.
    pub fn grade(
        &mut self,
        solution: &Solution,
        rules: &Rules,
        cases: &[Case],
        mut report: impl FnMut(&Case, Grade) -> Result<()>,
    ) -> Result<()> {
        let workers = self.jobs_within(rules.limits.memory).min(cases.len());
        let turns = Turns { lock: RwLock::new(()), go_alone: AtomicBool::new(false), workers };
        let grade = |slot: &mut Option<Runner>, case: &Case| {
            let runner = match slot {
                Some(runner) => runner,
                None => slot.insert(Runner::new()?),
            };
            turns.take(|| runner.grade(solution, rules, case))
        };
        in_order(&mut self.runners[..workers], cases, grade, |case, grade| report(case, grade?))
    }
}

/// How many programs can reach `memory_limit` at once and leave the machine a quarter of its memory.
fn most_runaways(memory_limit: u64) -> usize {
    // SAFETY: `sysconf` only reads a setting.
    let pages =
        [libc::_SC_PHYS_PAGES, libc::_SC_PAGESIZE].map(|name| unsafe { libc::sysconf(name) });
    let installed: u64 = pages.into_iter().map(|factor| factor.unsigned_abs()).product();
    (installed / 4 * 3 / memory_limit).max(1) as usize
}

/// Neighbours slow a program through shared caches and cores even while it is running, so a
/// time-out counts only when the case had the machine to itself.
struct Turns {
    lock: RwLock<()>,
    /// While cases keep timing out alone, trying the next in company first would be a waste.
    go_alone: AtomicBool,
    workers: usize,
}

impl Turns {
    fn take(&self, mut grade: impl FnMut() -> Result<Grade>) -> Result<Grade> {
        if self.workers > 1 {
            let _shared = self.lock.read().unwrap_or_else(PoisonError::into_inner);
            if !self.go_alone.load(Relaxed) {
                let grade = grade()?;
                if grade.verdict() != Verdict::TimeLimit {
                    return Ok(grade);
                }
            }
        }
        let _alone = self.lock.write().unwrap_or_else(PoisonError::into_inner);
        let grade = grade()?;
        self.go_alone.store(grade.verdict() == Verdict::TimeLimit, Relaxed);
        Ok(grade)
    }
}
