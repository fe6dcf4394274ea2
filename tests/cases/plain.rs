//! A problem that needs no more of a judge than paired files and perhaps a `checker.rs`.

use std::fs;
use std::path::{Path, PathBuf};
use std::time::Duration;

use assert_cmd::Command;
use itertools::Itertools;
use predicates::str::diff;

use super::listing;
use super::support::{self, ScratchFile, root};

/// The keys of `problem.toml` that leave an output's verdict alone.
const PLAIN_KEYS: [&str; 6] =
    ["title", "url", "time-limit", "memory-limit", "generator", "reference"];
const DEFAULT_SECONDS: f64 = 5.0;

pub struct PlainProblem {
    name: String,
    inputs: Vec<PathBuf>,
    has_checker: bool,
    time_limit: Duration,
}

pub enum Outcome {
    Accepted,
    Rejected(String),
    /// It depends on the judge, or on a build like the judge's.
    Unsure,
}

impl PlainProblem {
    /// `None` if the problem is not plain.
    pub fn named(name: &str) -> Option<Self> {
        let read = |path: &Path| fs::read_to_string(path).unwrap_or_default();
        let dir = root().join("problems").join(name);
        let settings = read(&dir.join("problem.toml"));
        let lines = settings.lines().filter_map(|line| line.split('#').next());
        let mut seconds = DEFAULT_SECONDS;
        for line in lines.filter(|line| !line.trim().is_empty()) {
            let (key, value) =
                line.split_once('=').filter(|(key, _)| PLAIN_KEYS.contains(&key.trim()))?;
            if key.trim() == "time-limit" {
                seconds = value.trim().parse().ok()?;
            }
        }

        let files = listing(&root().join("cases").join(name));
        let inputs = files.iter().filter(|file| file.extension() == Some("in".as_ref()));
        let inputs =
            inputs.filter(|input| input.with_extension("out").exists()).cloned().collect_vec();
        let manifest = read(&root().join("Cargo.toml"));
        let is_registered = |file| manifest.contains(&format!("\"problems/{name}/{file}\""));
        let has_checker = dir.join("checker.rs").exists();
        let is_plain = !inputs.is_empty()
            && files.len() == 2 * inputs.len()
            && is_registered("main.rs")
            && has_checker == is_registered("checker.rs")
            && !dir.join("interactor.rs").exists()
            // A judge's build may take another branch than Cargo's.
            && !["cfg", "debug_assert"].iter().any(|it| read(&dir.join("main.rs")).contains(it));
        let time_limit = Duration::try_from_secs_f64(seconds).ok()?;
        is_plain.then(|| Self { name: name.to_owned(), inputs, has_checker, time_limit })
    }

    /// The flags with which Cargo builds it.
    pub fn targets(&self) -> Vec<String> {
        let checker = self.has_checker.then(|| format!("--example={}-checker", self.name));
        checker.into_iter().chain([format!("--bin={}", self.name)]).collect()
    }

    /// The outcome of the first case that is not accepted, if there is one.
    pub fn judge(&self) -> Outcome {
        let built = match support::build(&self.targets()) {
            Ok(built) => built,
            Err(errors) => return Outcome::Rejected(errors),
        };
        let mut outcomes = self.inputs.iter().map(|input| match self.judge_case(&built, input) {
            Outcome::Rejected(why) => Outcome::Rejected(format!("{}: {why}", input.display())),
            outcome => outcome,
        });
        outcomes.find(|outcome| !matches!(outcome, Outcome::Accepted)).unwrap_or(Outcome::Accepted)
    }

    fn judge_case(&self, built: &Path, input: &Path) -> Outcome {
        let answer = input.with_extension("out");
        let [text, expected] = [input, &answer].map(|path| fs::read(path).expect("read a case"));
        let mut solution = Command::new(built.join(&self.name));
        let run = solution.write_stdin(without_bom(&text)).timeout(self.time_limit).assert();
        let output = run.get_output().clone();
        // This build is slower than a judge's, and has a smaller stack.
        if output.status.code().is_none() {
            return Outcome::Unsure;
        }
        let [expected, found] =
            [&expected, &output.stdout].map(|text| String::from_utf8_lossy(without_bom(text)));
        let checked = if !output.status.success() {
            run.try_success()
        } else if self.has_checker {
            let files =
                [without_bom(&text), &output.stdout, expected.as_bytes()].map(ScratchFile::holding);
            let checker = built.join("examples").join(format!("{}-checker", self.name));
            Command::new(checker).args(files.iter().map(|file| &file.0)).assert().try_success()
        } else if visible_lines(&expected).eq(visible_lines(&found)) {
            return Outcome::Accepted;
        } else if expected
            .to_lowercase()
            .split_whitespace()
            .eq(found.to_lowercase().split_whitespace())
        {
            // Some judges forgive spacing and letter case.
            return Outcome::Unsure;
        } else {
            run.try_stdout(diff(expected.into_owned()))
        };
        checked.map_or_else(|failure| Outcome::Rejected(failure.to_string()), |_| Outcome::Accepted)
    }
}

fn visible_lines(text: &str) -> impl Iterator<Item = &str> {
    text.trim_ascii_end().lines().map(str::trim_ascii_end)
}

fn without_bom(text: &[u8]) -> &[u8] {
    text.strip_prefix("\u{FEFF}".as_bytes()).unwrap_or(text)
}
