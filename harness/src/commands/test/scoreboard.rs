//! What `ojrig test` prints, for people or as JSON, and the exit code that it comes to.

use std::collections::{BTreeMap, BTreeSet};
use std::ffi::OsString;
use std::io::{self, Write};
use std::process::ExitCode;

use anyhow::Result;
use console::{measure_text_width, style};
use indicatif::ProgressBar;
use itertools::Itertools;
use serde::Serialize;

use crate::build::CompileError;
use crate::cases::{Case, Suite};
use crate::grading::{Grade, Verdict};
use crate::running::Preview;
use crate::terminal::{self, REJECTED, SETUP_ERROR, escape, verdict_label};
use crate::workspace::Problem;

/// A problem's later failures of a kind get one line each, so that the first stay on the screen.
const EXPLAINED_FAILURES: usize = 3;
const WIDEST_NAME: usize = 40;

pub struct Scoreboard {
    json: bool,
    /// Draws only when stderr is a terminal.
    progress: ProgressBar,
    problem: String,
    /// The file that is judged, unless it is `main.rs`.
    solution: Option<String>,
    title: String,
    name_width: usize,
    verdicts: BTreeMap<Verdict, usize>,
    passed: usize,
    rejected: Vec<String>,
    unjudged: Vec<String>,
}

#[derive(Serialize)]
struct Record<'a> {
    problem: &'a str,
    #[serde(skip_serializing_if = "Option::is_none")]
    solution: Option<&'a str>,
    case: &'a str,
    verdict: String,
    time_ms: f64,
    memory_kb: u64,
    #[serde(skip_serializing_if = "Option::is_none")]
    message: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    hint: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    output: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    stderr: Option<String>,
}

impl Scoreboard {
    pub fn new(json: bool, problems: usize) -> Self {
        let progress = terminal::spinner("{msg} {pos}/{len}", "building");
        progress.set_length(problems as u64);
        Self {
            json,
            progress,
            problem: String::new(),
            solution: None,
            title: String::new(),
            name_width: 0,
            verdicts: BTreeMap::new(),
            passed: 0,
            rejected: Vec::new(),
            unjudged: Vec::new(),
        }
    }

    pub fn built(&self) {
        self.progress.inc(1);
    }

    pub fn begin(&mut self, name: &str, problem: Option<&Problem>, suite: &Suite) -> Result<()> {
        let cases = &suite.cases;
        self.problem = name.to_owned();
        self.solution = problem.and_then(Problem::other_solution);
        self.title = problem.map_or(name.to_owned(), Problem::title);
        let widths = cases.iter().map(|case| measure_text_width(&case.name));
        self.name_width = widths.max().unwrap_or(0).min(WIDEST_NAME);
        self.verdicts.clear();
        self.progress.set_message("judging");
        self.progress.set_position(0);
        self.progress.set_length(cases.len() as u64);
        self.say(format!("{}\n", style(escape(self.title.as_bytes())).bold()))?;
        self.progress.suspend(|| terminal::warn(&suite.warnings));
        Ok(())
    }

    pub fn case(&mut self, case: &Case, grade: &Grade) -> Result<()> {
        let verdict = grade.verdict();
        let count = *self.verdicts.entry(verdict).and_modify(|count| *count += 1).or_insert(1);
        self.progress.inc(1);
        if self.json {
            let said = grade.message().and_then(|(_, said)| text(said));
            return self.record(&Record {
                time_ms: grade.run.time.as_micros() as f64 / 1000.0,
                memory_kb: grade.run.memory / 1024,
                message: terminal::summary(grade)
                    .into_iter()
                    .chain(said)
                    .reduce(|a, b| a + ": " + b.trim_end()),
                hint: terminal::hint(grade),
                output: text(&grade.stdout).filter(|_| verdict == Verdict::NoAnswer),
                stderr: text(&grade.stderr),
                ..self.bare_record(case, verdict)
            });
        }
        let mut lines = terminal::case_line(&case.name, self.name_width, grade) + "\n";
        if count <= EXPLAINED_FAILURES || verdict == Verdict::NoAnswer {
            lines += &terminal::explanation(grade);
        }
        self.say(lines)
    }

    pub fn compile_error(&mut self, cases: &[Case], error: &CompileError) -> Result<()> {
        self.verdicts.insert(Verdict::CompileError, cases.len());
        if self.json {
            for case in cases {
                let bare = self.bare_record(case, Verdict::CompileError);
                self.record(&Record { message: Some(error.0.trim_end().to_owned()), ..bare })?;
            }
        }
        self.say(terminal::compile_error(error))
    }

    /// Points out files that a command wrote beside itself, in case they were wanted.
    pub fn unkept(&self, names: &BTreeSet<OsString>) {
        if let Some(name) = names.iter().find(|&name| name != "__pycache__") {
            let name = escape(name.as_encoded_bytes());
            let note = "each case has a private copy of the folder; an absolute path keeps a file";
            self.progress.suspend(|| eprintln!("note: {name} was not kept, as {note}"));
        }
    }

    pub fn end(&mut self) -> Result<()> {
        let total: usize = self.verdicts.values().sum();
        let accepted = self.verdicts.remove(&Verdict::Accepted).unwrap_or(0);
        let tally = style(format!("{accepted} of {total} accepted")).bold();
        if accepted == total {
            self.passed += 1;
            return self.say(format!("{}\n\n", tally.green()));
        }
        self.rejected.push(self.title.clone());
        let mut rest =
            self.verdicts.iter().map(|(&kind, n)| format!("{n} {}", verdict_label(kind)));
        self.say(format!("{}; {}\n\n", tally.red(), rest.join(", ")))
    }

    /// Notes a problem that could not be judged, so that the others still can be.
    pub fn setup_error(&mut self, problem: &str, error: anyhow::Error) {
        self.unjudged.push(problem.to_owned());
        self.progress.suspend(|| terminal::report_failure(&error.context(problem.to_owned())));
    }

    pub fn finish(self) -> Result<ExitCode> {
        let total = self.passed + self.rejected.len() + self.unjudged.len();
        if total > 1 {
            let tally = format!("{} of {total} problems accepted", self.passed);
            self.say(format!("{}\n", style(tally).bold()))?;
            for (title, names) in [("not accepted", &self.rejected), ("not judged", &self.unjudged)]
            {
                if !names.is_empty() {
                    self.say(format!("{title}: {}\n", escape(names.join(", ").as_bytes())))?;
                }
            }
        }
        Ok(match (self.unjudged.as_slice(), self.rejected.as_slice()) {
            ([], []) => ExitCode::SUCCESS,
            ([], _) => REJECTED.into(),
            _ => SETUP_ERROR.into(),
        })
    }

    fn bare_record<'a>(&'a self, case: &'a Case, verdict: Verdict) -> Record<'a> {
        Record {
            problem: &self.problem,
            solution: self.solution.as_deref(),
            case: &case.name,
            verdict: verdict.to_string(),
            time_ms: 0.0,
            memory_kb: 0,
            message: None,
            hint: None,
            output: None,
            stderr: None,
        }
    }

    fn record(&self, record: &Record) -> Result<()> {
        self.write(serde_json::to_string(record)? + "\n")
    }

    /// Prints text that is meant for people.
    fn say(&self, text: String) -> Result<()> {
        if self.json { Ok(()) } else { self.write(text) }
    }

    fn write(&self, text: String) -> Result<()> {
        Ok(self.progress.suspend(|| io::stdout().write_all(text.as_bytes()))?)
    }
}

fn text(file: &Preview) -> Option<String> {
    (!file.is_empty()).then(|| file.text())
}
