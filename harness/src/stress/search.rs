//! Looking for the first failure that is the solution's own, and that a saved case would show.
//!
//! Programs that run side by side may share a file. So whatever goes wrong is tried again alone,
//! and if that ends differently, the search goes on from there with one job.

use std::time::Instant;

use super::worker::{Repeat, Worker};
use super::{Failure, Fault, Find, Helped, Misdeed, Plan, SharedStatus, Stage, Suspect, hunt};
use crate::files::digest;
use crate::grading::Verdict;
use crate::halt::{Halt, foresee};
use crate::running::Ending;
use crate::workspace::Role;

/// How often a solution that passes a second try gets another, in case it fails only at times.
const MOST_TRIES: usize = 10;

/// The failure and its index. It is in `status` by then, as is one that would not repeat.
pub fn first_failure(
    workers: &mut Vec<Worker>,
    plan: &Plan,
    status: &SharedStatus,
) -> Helped<Option<(u64, Failure)>> {
    let attempt = |worker: &mut Worker, index| {
        let mut tried = || {
            let input = worker.generate(hunt::origin(plan.seed, index, plan.max_size))?;
            let fingerprint = digest(&input.text);
            let failure = worker.try_on(input)?;
            if failure.is_none() {
                status.lock().pass(fingerprint);
            }
            Ok(failure)
        };
        Ok(foresee(tried())?.transpose())
    };
    let deadline = plan.time.map(|time| Instant::now() + time);
    let mut indices = 0..plan.count.unwrap_or(u64::MAX);
    let mut found = hunt::first(workers, indices.clone(), deadline, attempt)?;
    while let Some((index, mishap)) = found {
        let is_crowded = workers.len() > 1;
        let suspect = match mishap {
            Err(fault) if is_crowded && !is_time_out(&fault) => Some(Suspect::Helper(fault.role)),
            Err(fault) => return Err(Halt::Foreseen(fault)),
            Ok(failure) if is_crowded && workers[0].disowns(&failure.input)? => {
                Some(Suspect::Helper(Role::Generator))
            }
            Ok(failure) => match repeat_patiently(&mut workers[0], &failure)? {
                Repeat::Failed(again) => {
                    record(status, index, &again, Stage::Unshrunk);
                    return Ok(Some((index, *again)));
                }
                Repeat::Spoilt(role) if is_crowded => Some(Suspect::Helper(role)),
                Repeat::Spoilt(role) => {
                    let (origin, input) = (failure.input.origin, Some(failure.grade.input));
                    return Err(Halt::Foreseen(Box::new(Fault {
                        role,
                        misdeed: Misdeed::Varied,
                        origin,
                        input,
                    })));
                }
                // As in `ojrig test`, a time-out counts only when it had the machine to itself.
                Repeat::Passed if failure.grade.verdict() == Verdict::TimeLimit => None,
                Repeat::Passed if is_crowded => Some(Suspect::Solution),
                Repeat::Passed => {
                    record(status, index, &failure, Stage::Unrepeatable);
                    return Ok(None);
                }
            },
        };
        (status.lock().passed, indices.start) = (index + u64::from(suspect.is_none()), index + 1);
        found = None;
        if suspect.is_some() {
            workers.truncate(1);
            // This one is settled even if the time is up.
            found = hunt::first(workers, index..index + 1, None, attempt)?;
            if found.is_none() {
                status.lock().crowded = suspect;
            }
        }
        if found.is_none() {
            found = hunt::first(workers, indices.clone(), deadline, attempt)?;
        }
    }
    Ok(None)
}

fn repeat_patiently(worker: &mut Worker, failure: &Failure) -> Helped<Repeat> {
    let tries = if failure.grade.verdict() == Verdict::TimeLimit { 1 } else { MOST_TRIES };
    let mut repeats = (0..tries).map(|_| worker.repeat(failure));
    repeats.find(|repeat| !matches!(repeat, Ok(Repeat::Passed))).unwrap_or(Ok(Repeat::Passed))
}

fn record(status: &SharedStatus, index: u64, failure: &Failure, stage: Stage) {
    let (number, original_bytes) = (index + 1, failure.input.text.len());
    status.lock().find = Some(Find { number, original_bytes, smallest: failure.clone(), stage });
}

/// A helper's limit is too roomy for neighbours to be the cause, and too long to wait out twice.
fn is_time_out(fault: &Fault) -> bool {
    matches!(fault.misdeed, Misdeed::Ended(Ending::OutOfTime, _))
}
