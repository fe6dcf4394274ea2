//! Making a failure smaller. Every candidate comes from the generator, so every one is valid.

mod draws;
mod removal;
#[cfg(test)]
mod tests;

use std::collections::HashSet;
use std::mem::discriminant;
use std::time::{Duration, Instant};

use anyhow::Result;
use ojrig::random::Draw;

use super::worker::{Repeat, Worker};
use super::{Failure, Helped, Input, Origin, SharedStatus, Stage, hunt};
use crate::files::digest;
use crate::grading::{Grade, Reason, Verdict};
use crate::halt::foresee;
use draws::Subject;

/// Waiting out the real limit on every candidate would leave time for only a few. An endless loop
/// exceeds this one just as surely.
const HASTY_TIME_LIMIT: Duration = Duration::from_millis(50);
/// How many seeds in a row may bring nothing smaller, at least and for each that the failure took.
const LEAST_PATIENCE: u64 = 400;
const PATIENCE_PER_INPUT: u64 = 5;

/// Keeps the smallest failure so far in `status`. `index` is how many inputs passed before it.
pub fn shrink(
    workers: &mut [Worker],
    failure: Failure,
    index: u64,
    deadline: Instant,
    status: &SharedStatus,
) -> Helped<()> {
    let patience = LEAST_PATIENCE.max(PATIENCE_PER_INPUT * index);
    let limit = failure.grade.limits.time;
    let mut shrinker =
        Shrinker { workers, best: failure, patience, deadline, status: Some(status) };
    let is_time_out = shrinker.best.grade.verdict() == Verdict::TimeLimit;
    let is_done = is_time_out && limit > HASTY_TIME_LIMIT && shrinker.hurry(limit)?;
    if !is_done {
        shrinker.run()?;
    }
    if Instant::now() < deadline {
        status.amend_find(|find| find.stage = Stage::Shrunk);
    }
    Ok(())
}

struct Shrinker<'a, 'p> {
    workers: &'a mut [Worker<'p>],
    best: Failure,
    patience: u64,
    deadline: Instant,
    /// `None` while failures are only provisional.
    status: Option<&'a SharedStatus>,
}

impl<'p> Shrinker<'_, 'p> {
    /// Editing can end in a corner that another seed avoids, so the two take turns.
    fn run(&mut self) -> Helped<()> {
        let mut index = 0;
        loop {
            self.edit_draws()?;
            match self.find_smaller_seed(index)? {
                Some(found) => index = found + 1,
                None => return Ok(()),
            }
        }
    }

    /// Shrinks a time-out under a short limit, and says whether the result fails the real one too.
    fn hurry(&mut self, limit: Duration) -> Helped<bool> {
        let (workers, best) = (&mut *self.workers, self.best.clone());
        workers.iter_mut().for_each(|worker| worker.rules.limits.time = HASTY_TIME_LIMIT);
        let mut hasty = Shrinker { workers, best, status: None, ..*self };
        hasty.run()?;
        let input = hasty.best.input;
        self.workers.iter_mut().for_each(|worker| worker.rules.limits.time = limit);
        Ok(input.text == self.best.input.text || self.adopt_if_failing(input)?)
    }

    fn edit_draws(&mut self) -> Result<()> {
        if !self.workers[0].programs.generator.is_resident {
            return Ok(());
        }
        let origin = self.best.input.origin;
        let Some((input, draws)) = excused(self.workers[0].record(origin))? else { return Ok(()) };
        // It differs if the generator has other randomness.
        if input.text == self.best.input.text {
            let passing = HashSet::new();
            draws::shrink(&mut Edits { shrinker: self, origin, passing }, input.text, draws)?;
        }
        Ok(())
    }

    /// Tries other seeds at sizes up to the best's, and returns the index that it stopped at.
    fn find_smaller_seed(&mut self, from: u64) -> Helped<Option<u64>> {
        let Failure { input: Input { origin, text }, grade, .. } = &self.best;
        let attempt = |worker: &mut Worker, index| {
            let input = excused(worker.generate(hunt::origin(origin.seed, index, origin.size)))?;
            match input.filter(|input| input.text.len() < text.len()) {
                Some(input) => Ok(failure_like(grade, worker, input)?),
                None => Ok(None),
            }
        };
        let indices = from..from + self.patience;
        let found = hunt::first(self.workers, indices, Some(self.deadline), attempt)?;
        let Some((index, failure)) = found else { return Ok(None) };
        let is_sound = self.workers.len() == 1
            || excused(self.workers[0].disowns(&failure.input))? == Some(false);
        if is_sound {
            self.adopt_if_repeatable(failure)?;
        }
        Ok(Some(index))
    }

    fn adopt_if_failing(&mut self, input: Input) -> Result<bool> {
        match failure_like(&self.best.grade, &mut self.workers[0], input)? {
            // This one had the machine to itself, and a second would take as long again.
            Some(failure) if failure.grade.verdict() == Verdict::TimeLimit => {
                self.adopt(failure);
                Ok(true)
            }
            Some(failure) => self.adopt_if_repeatable(failure),
            None => Ok(false),
        }
    }

    /// Whatever is adopted may be saved at any moment, so it must hold up alone.
    fn adopt_if_repeatable(&mut self, failure: Failure) -> Result<bool> {
        match excused(self.workers[0].repeat(&failure))? {
            Some(Repeat::Failed(again))
                if again.answer == failure.answer || self.workers[0].rules.has_checker() =>
            {
                self.adopt(*again);
                Ok(true)
            }
            _ => Ok(false),
        }
    }

    fn adopt(&mut self, failure: Failure) {
        if let Some(status) = self.status {
            status.amend_find(|find| find.smallest = failure.clone());
        }
        self.best = failure;
    }
}

/// The real programs, as the subject of edits to one input's draws.
struct Edits<'s, 'a, 'p> {
    shrinker: &'s mut Shrinker<'a, 'p>,
    origin: Origin,
    /// Many edits make the same input.
    passing: HashSet<u64>,
}

impl Subject for Edits<'_, '_, '_> {
    fn generate(&mut self, draws: Vec<Draw>) -> Result<Option<(Vec<u8>, Vec<Draw>)>> {
        let made = excused(self.shrinker.workers[0].replay(self.origin, draws))?;
        Ok(made.map(|(input, draws)| (input.text, draws)))
    }

    fn fails(&mut self, text: &[u8]) -> Result<bool> {
        let fingerprint = digest(text);
        let fails = !self.passing.contains(&fingerprint)
            && self
                .shrinker
                .adopt_if_failing(Input { origin: self.origin, text: text.to_vec() })?;
        if !fails {
            self.passing.insert(fingerprint);
        }
        Ok(fails)
    }

    fn is_out_of_time(&self) -> bool {
        Instant::now() >= self.shrinker.deadline
    }
}

fn failure_like(model: &Grade, worker: &mut Worker, input: Input) -> Result<Option<Failure>> {
    let failure = excused(worker.try_on(input))?.flatten();
    Ok(failure.filter(|failure| is_same_kind(model, &failure.grade)))
}

/// The same verdict and, for a crash, the same signal or exit code and the same panic.
fn is_same_kind(one: &Grade, other: &Grade) -> bool {
    let is_same_reason = match (&one.reason, &other.reason) {
        (Reason::Ended(one), Reason::Ended(other)) => one == other,
        (Reason::Overflowed { place: one }, Reason::Overflowed { place: other }) => one == other,
        (one, other) => discriminant(one) == discriminant(other),
    };
    is_same_reason && one.stderr.panic_place() == other.stderr.panic_place()
}

/// A helper's fault on a candidate only rules that candidate out: the failure in hand is sound.
fn excused<T>(result: Helped<T>) -> Result<Option<T>> {
    Ok(foresee(result)?.ok())
}
