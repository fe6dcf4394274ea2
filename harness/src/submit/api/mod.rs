//! The judges that have an official API, behind one interface.

pub mod cses;
mod domjudge;
mod kattis;

use std::path::Path;

use anyhow::Result;

use super::http::{Address, Mishap};

pub use cses::Cses;
pub use domjudge::Domjudge;
pub use kattis::Kattis;

/// Making one reads the user's credentials, but contacts nobody.
pub trait Api {
    /// Asks the judge for whatever must be known before the user can agree to submit.
    fn look_up(&mut self) -> Result<()> {
        Ok(())
    }

    fn destination(&self) -> Destination<'_>;

    /// Posts `source`, and returns the submission's id.
    fn send(&mut self, source: &str) -> Result<String, Mishap>;

    fn status(&self, id: &str) -> Result<Standing, Mishap>;

    /// The page of one submission.
    fn link(&self, id: &str) -> Address;

    /// The page that lists the user's submissions.
    fn submissions_page(&self) -> Address;
}

/// Where a submission goes, and as whom.
pub struct Destination<'a> {
    pub server: &'a Address,
    pub problem: String,
    pub user: Option<&'a str>,
    pub credentials_file: &'a Path,
}

pub enum Standing {
    /// What the judge is doing.
    Pending(String),
    Judged(Ruling),
}

pub struct Ruling {
    pub outcome: Outcome,
    /// In the judge's own words.
    pub name: String,
    /// Such as the failing test and the time taken.
    pub details: Vec<String>,
    /// The compiler's or the tests' output, if any.
    pub report: String,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Outcome {
    Accepted,
    Rejected,
    /// The judge failed, which says nothing of the solution.
    JudgeError,
}
