//! What `ojrig stress` prints and saves, and the exit code that it comes to.

use std::io::{self, Write};
use std::process::ExitCode;
use std::time::Instant;

use anyhow::{Context, Result};
use console::style;
use indicatif::{HumanBytes, HumanCount, ProgressBar};
use itertools::Itertools;

use crate::build::CompileError;
use crate::grading::Reason;
use crate::running::{Ending, Preview};
use crate::show::{self, Screen};
use crate::stress::{Failure, Fault, Find, Misdeed, Plan, Stage, Status};
use crate::terminal::{self, REJECTED, escape, preview};
use crate::workspace::{Problem, Role, Workspace, save_case};

/// As a shell reports Ctrl-C. An unfinished run must not pass for a clean one.
const INTERRUPTED: u8 = 130;
/// Outputs within this are shown whole, and longer ones as a diff.
const SHORT_OUTPUT_BYTES: u64 = 160;
const INDENT: &str = "    ";

pub(super) struct Report<'a> {
    workspace: &'a Workspace,
    problem: &'a Problem,
    seed: u64,
    /// Draws only when stderr is a terminal.
    progress: ProgressBar,
    started: Instant,
}

impl<'a> Report<'a> {
    pub fn new(workspace: &'a Workspace, problem: &'a Problem, plan: &Plan) -> Self {
        let progress = terminal::spinner("{wide_msg}", "building");
        Self { workspace, problem, seed: plan.seed, progress, started: Instant::now() }
    }

    pub fn compile_error(&self, error: &CompileError) -> Result<ExitCode> {
        self.say(terminal::compile_error(error))?;
        Ok(REJECTED.into())
    }

    pub fn begin(&mut self, checks_output: bool) -> Result<()> {
        self.started = Instant::now();
        let name = style(escape(self.problem.name.as_bytes())).bold();
        self.say(format!("{name}  --seed {}\n", self.seed))?;
        if !checks_output {
            self.note("with no reference or checker, only crashes and exceeded limits are found");
        }
        Ok(())
    }

    pub fn progress(&self, status: &Status) {
        self.progress.set_message(match &status.find {
            None => self.tally(status),
            Some(Find { smallest, .. }) => format!(
                "{} found; shrinking, now {} (Ctrl-C keeps it)",
                smallest.grade.verdict(),
                bytes(smallest.input.text.len())
            ),
        });
    }

    pub fn conclude(&self, status: &Status, is_interrupted: bool) -> Result<ExitCode> {
        if let Some(find) = &status.find {
            return self.failure(find, is_interrupted);
        }
        let headline = if is_interrupted { "interrupted" } else { "no failure" };
        self.say(format!("{}: {}\n", style(headline).green().bold(), self.tally(status)))?;
        if status.distinct() == Some(1) && status.passed > 2 {
            self.note("every input was the same; does the generator use its seed?");
        }
        Ok(if is_interrupted { INTERRUPTED.into() } else { ExitCode::SUCCESS })
    }

    pub fn fault(&self, fault: &Fault) -> anyhow::Error {
        let input = fault.input.as_ref().map(|input| preview("input", input));
        let (said, hint) = match &fault.misdeed {
            Misdeed::Ended(ending, stderr) => {
                (unless_empty("stderr", stderr), hint(fault.role, *ending))
            }
            Misdeed::Printed(stdout) => {
                (preview("stdout", stdout), Some("write to `output`, and debug with `eprintln!`"))
            }
            Misdeed::Remembered => {
                (String::new(), Some("it serves many inputs, so it must keep nothing in statics"))
            }
        };
        let hint = hint.map(|hint| format!("  hint: {hint}\n"));
        let evidence = [input, Some(said), hint].into_iter().flatten().join("");
        // The blocks are styled for stdout, and this goes to stderr.
        anyhow::anyhow!("{fault}\n{}", console::strip_ansi_codes(&evidence))
    }

    fn failure(&self, find: &Find, is_interrupted: bool) -> Result<ExitCode> {
        let Failure { input, answer, grade, .. } = &find.smallest;
        // Saved before anything is printed, which can fail.
        let names = (1_u64..).map(|number| format!("stress-{number}"));
        let saved = save_case(&self.problem.cases_dir, names, &input.text, answer.as_deref())
            .and_then(|case| case.context("every name for a case is taken"));

        let name = saved.as_ref().map_or("unsaved", |case| &case.name);
        self.say(format!("{}\n", history(find, is_interrupted)))?;
        self.say(terminal::case_line(name, 0, grade) + "\n" + &evidence(&find.smallest))?;
        let case = saved?;
        let paths = [Some(&case.input), case.answer.as_ref()].into_iter().flatten();
        let mut paths =
            paths.map(|it| it.strip_prefix(self.workspace.root()).unwrap_or(it).display());
        self.say(format!("Saved {}\n", paths.join(" and ")))?;
        if find.stage == Stage::Unrepeatable {
            self.note("the solution passed this input on a second try, so its output varies");
        }
        Ok(REJECTED.into())
    }

    fn tally(&self, status: &Status) -> String {
        let (passed, seconds) = (status.passed, self.started.elapsed().as_secs_f64());
        let distinct = status.distinct().filter(|&distinct| distinct < passed);
        format!(
            "{} input{}{} passed in {seconds:.1} s, {} a second",
            HumanCount(passed),
            if passed == 1 { "" } else { "s" },
            distinct.map(|count| format!(" ({} distinct)", HumanCount(count))).unwrap_or_default(),
            HumanCount((passed as f64 / seconds) as u64)
        )
    }

    fn say(&self, text: String) -> Result<()> {
        Ok(self.progress.suspend(|| io::stdout().write_all(text.as_bytes()))?)
    }

    pub fn note(&self, text: &str) {
        self.progress.suspend(|| eprintln!("note: {text}"));
    }
}

fn history(find: &Find, is_interrupted: bool) -> String {
    let (before, after) = (find.original_bytes, find.smallest.input.text.len());
    let shrunk = if after < before {
        format!("shrunk from {} to {}", bytes(before), bytes(after))
    } else {
        bytes(after)
    };
    let cut_short = match find.stage {
        Stage::Shrinking if is_interrupted => ", when interrupted",
        Stage::Shrinking => ", when --shrink-time ran out",
        _ => "",
    };
    format!("input {} failed; {shrunk}{cut_short}", HumanCount(find.number))
}

/// The input, both outputs and the maze.
fn evidence(Failure { input, expected, grade, .. }: &Failure) -> String {
    let answer =
        expected.as_ref().map(|expected| preview("expected", expected)).unwrap_or_default();
    let is_short = |output: &Preview| output.size <= SHORT_OUTPUT_BYTES;
    let mut blocks = match &grade.reason {
        Reason::Differs(difference)
            if !difference.is_exact && expected.iter().chain([&grade.stdout]).all(is_short) =>
        {
            let output = preview("output", &grade.stdout);
            let stderr = unless_empty("stderr", &grade.stderr);
            [preview("input", &grade.input), output, answer, stderr].concat()
        }
        Reason::Differs(_) => terminal::explanation(grade),
        _ => terminal::explanation(grade) + &answer,
    };
    let mut screen = Screen::stdout();
    screen.size.cols = screen.size.cols.saturating_sub(INDENT.len()).max(1);
    if let Some(maze) = show::sketch(input.text.as_slice(), screen) {
        blocks += &format!("  {}\n", style("maze:").bold());
        blocks.extend(maze.lines().map(|line| format!("{INDENT}{line}\n")));
    }
    blocks
}

fn hint(role: Role, ending: Ending) -> Option<&'static str> {
    Some(match (role, ending) {
        (Role::Generator | Role::Reference, Ending::Exited(0)) => {
            "it serves many inputs, so it must return rather than exit"
        }
        (Role::Reference, Ending::OutOfTime | Ending::OutOfMemory) => {
            "if it is only slow on inputs this large, lower --max-size"
        }
        (Role::Reference | Role::Checker, _) => "if this input is not valid, mend the generator",
        _ => return None,
    })
}

fn unless_empty(title: &str, file: &Preview) -> String {
    if file.is_empty() { String::new() } else { preview(title, file) }
}

fn bytes(count: usize) -> String {
    HumanBytes(count as u64).to_string()
}
