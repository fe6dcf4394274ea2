//! Sending a submission once, and following it to its verdict.

use std::thread;
use std::time::{Duration, Instant};

use anyhow::{Result, bail};

use super::api::{Api, Ruling, Standing};
use super::http::{Address, Mishap, MishapKind};

/// Polls start brisk, as most verdicts take a second or two, and slow down in a long queue.
const FIRST_PAUSE: Duration = Duration::from_millis(200);
const LONGEST_PAUSE: Duration = Duration::from_secs(2);
/// A judge that fails this many polls in a row is down, not just busy.
const MOST_FAILED_POLLS: u32 = 6;

pub enum Delivery {
    Received(Submission),
    /// The judge may or may not have it, and `look_at` will tell.
    InDoubt {
        cause: Mishap,
        look_at: Address,
    },
}

pub struct Submission {
    api: Box<dyn Api>,
    id: String,
}

/// Uses up `api`, so that nothing can be sent twice. An `Err` means that nothing was submitted.
pub fn deliver(mut api: Box<dyn Api>, source: &str) -> Result<Delivery, Mishap> {
    match api.send(source) {
        Ok(id) => Ok(Delivery::Received(Submission { api, id })),
        Err(cause) if cause.kind == MishapKind::Unclear => {
            Ok(Delivery::InDoubt { cause, look_at: api.submissions_page() })
        }
        Err(failure) => Err(failure),
    }
}

impl Submission {
    pub fn link(&self) -> Address {
        self.api.link(&self.id)
    }

    /// Tells `progress` each new stage. Gives up after `patience`, plus at most one request.
    pub fn follow(&self, patience: Duration, mut progress: impl FnMut(&str)) -> Result<Ruling> {
        let deadline = Instant::now() + patience;
        let (mut pause, mut failed_polls, mut last_stage) = (FIRST_PAUSE, 0, String::new());
        loop {
            let time_left = || deadline.saturating_duration_since(Instant::now());
            match self.api.status(&self.id) {
                Ok(Standing::Judged(verdict)) => return Ok(verdict),
                Ok(Standing::Pending(stage)) => {
                    failed_polls = 0;
                    if stage != last_stage {
                        progress(&stage);
                        (last_stage, pause) = (stage, FIRST_PAUSE);
                    }
                    if time_left().is_zero() {
                        let seconds = patience.as_secs_f64();
                        bail!("the judge still says `{last_stage}` after {seconds} s");
                    }
                    thread::sleep(pause.min(time_left()));
                }
                Err(failure) => {
                    failed_polls += 1;
                    let wait = match failure.kind {
                        MishapKind::Refused => bail!(failure),
                        MishapKind::RateLimited(Some(asked)) => asked.max(pause),
                        _ => pause,
                    };
                    if failed_polls == MOST_FAILED_POLLS || wait >= time_left() {
                        bail!(failure);
                    }
                    thread::sleep(wait);
                }
            }
            pause = pause.mul_f64(1.5).min(LONGEST_PAUSE);
        }
    }
}
