//! Picking the contest, problem and language from a DOMjudge server's lists.

use std::{env, fmt};

use anyhow::{Context, Result, bail, ensure};
use itertools::Itertools;
use serde::Deserialize;

use crate::submit::Target;
use crate::submit::http::printable;

#[derive(Deserialize)]
pub struct Contest {
    pub id: String,
    shortname: Option<String>,
    allow_submit: Option<bool>,
}

#[derive(Deserialize)]
pub struct ContestProblem {
    pub id: String,
    label: String,
    name: Option<String>,
}

#[derive(Deserialize)]
pub struct Language {
    pub id: String,
    #[serde(default)]
    extensions: Vec<String>,
    pub entry_point_required: Option<bool>,
}

/// What is known here of the contest and problem that are meant.
pub struct Clues {
    contest: Option<String>,
    /// The surest first.
    problem: Vec<Clue>,
}

enum Clue {
    /// An old server's URLs hold row numbers, which must not be taken for labels.
    Id(String),
    IdOrLabel(String),
    /// `A: Name`, as Competitive Companion titles a problem, or the name alone.
    Title(String),
}

impl Clues {
    pub fn of(target: &Target) -> Self {
        let contest = target.contest().map(str::to_owned).or(env::var("SUBMITCONTEST").ok());
        let problem = match target.task() {
            Some(task) => vec![Clue::IdOrLabel(task.to_owned())],
            None => {
                let id = target.segment_after("problems").map(|id| Clue::Id(id.to_owned()));
                let title = target.problem.settings.title.clone().map(Clue::Title);
                let folder = Clue::IdOrLabel(target.problem.name.clone());
                id.into_iter().chain(title).chain([folder]).collect()
            }
        };
        Self { contest: contest.filter(|name| !name.is_empty()), problem }
    }

    pub fn contest(&self, active: Vec<Contest>) -> Result<Contest> {
        ensure!(!active.is_empty(), "the server has no contest running that you may enter");
        let choices = active.iter().join(", ");
        let is_meant = |contest: &Contest| {
            let mut names = contest.shortname.iter().chain([&contest.id]);
            self.contest.as_ref().is_none_or(|meant| names.any(|name| same(name, meant)))
        };
        let contest = match (active.into_iter().filter(is_meant).exactly_one(), &self.contest) {
            (Ok(contest), _) => contest,
            (_, Some(name)) => bail!("no one contest is named `{name}`; the server has {choices}"),
            (_, None) => {
                bail!("several contests are running; pass --contest with one of {choices}")
            }
        };
        ensure!(contest.allow_submit != Some(false), "{contest} takes no submissions just now");
        Ok(contest)
    }

    pub fn problem(&self, mut problems: Vec<ContestProblem>) -> Result<ContestProblem> {
        let singles_out =
            |clue: &Clue| problems.iter().positions(|p| clue.fits(p)).exactly_one().ok();
        let index = self.problem.iter().find_map(singles_out).with_context(|| {
            let choices = problems.iter().join(", ");
            format!("cannot find {self}; pass --task with a label. The contest has: {choices}")
        })?;
        Ok(problems.swap_remove(index))
    }
}

impl Clue {
    fn fits(&self, problem: &ContestProblem) -> bool {
        let ContestProblem { id, label, name } = problem;
        match self {
            Self::Id(text) => same(text, id),
            Self::IdOrLabel(text) => same(text, id) || same(text, label),
            Self::Title(text) => name
                .as_ref()
                .is_some_and(|name| same(text, name) || same(text, &format!("{label}: {name}"))),
        }
    }
}

pub fn rust(languages: Vec<Language>) -> Result<Language> {
    let is_rust = |language: &Language| language.extensions.iter().any(|end| same(end, "rs"));
    languages.into_iter().find(is_rust).context("the contest does not accept Rust")
}

fn same(a: &str, b: &str) -> bool {
    a.eq_ignore_ascii_case(b)
}

impl fmt::Display for Clues {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let (Clue::Id(text) | Clue::IdOrLabel(text) | Clue::Title(text)) = &self.problem[0];
        let contest = self.contest.as_deref().unwrap_or("the running contest");
        write!(f, "problem `{}` of {contest}", printable(text))
    }
}

impl fmt::Display for Contest {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&printable(self.shortname.as_ref().unwrap_or(&self.id)))
    }
}

impl fmt::Display for ContestProblem {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let name = self.name.as_ref().unwrap_or(&self.id);
        f.write_str(&printable(&format!("{} ({name})", self.label)))
    }
}
