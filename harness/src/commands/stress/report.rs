//! What `ojrig stress` prints and saves, and the exit code that it comes to.

use std::fs;
use std::io::{self, Write};
use std::process::ExitCode;
use std::time::Instant;

use anyhow::Result;
use console::style;
use indicatif::{HumanBytes, HumanCount, ProgressBar};
use itertools::Itertools;

use crate::build::CompileError;
use crate::cases::{Case, Suite};
use crate::files;
use crate::grading::{Reason, Rules};
use crate::running::{Ending, Preview};
use crate::scaffold::save_case;
use crate::show::{self, Screen};
use crate::stress::{Failure, Fault, Find, Misdeed, Stage, Status, Suspect};
use crate::terminal::{self, REJECTED, escape, preview};
use crate::workspace::{Problem, Role, Workspace};

/// As a shell reports Ctrl-C. An unfinished run must not pass for a clean one.
const INTERRUPTED: u8 = 130;
/// Outputs within this are shown whole, and longer ones as a diff.
const SHORT_OUTPUT_BYTES: u64 = 160;
const INDENT: &str = "    ";

pub(super) struct Report<'a> {
    workspace: &'a Workspace,
    problem: &'a Problem,
    /// Draws only when stderr is a terminal.
    progress: ProgressBar,
    started: Instant,
}

impl<'a> Report<'a> {
    pub fn new(workspace: &'a Workspace, problem: &'a Problem) -> Self {
        let progress = terminal::spinner("{wide_msg}", "building");
        Self { workspace, problem, progress, started: Instant::now() }
    }

    pub fn compile_error(&self, error: &CompileError) -> Result<ExitCode> {
        self.say(terminal::compile_error(error))?;
        Ok(REJECTED.into())
    }

    pub fn begin(&mut self, seed: u64, checks_output: bool) -> Result<()> {
        self.started = Instant::now();
        let name = style(escape(self.problem.title().as_bytes())).bold();
        self.say(format!("{name}  --seed {seed}\n"))?;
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

    pub fn conclude(
        &self,
        status: &Status,
        rules: &Rules,
        is_interrupted: bool,
    ) -> Result<ExitCode> {
        if let Some(suspect) = status.crowded {
            let name = match suspect {
                Suspect::Solution => "solution",
                Suspect::Helper(role) => role.name(),
            };
            self.note(&format!(
                "the {name} varied when run beside others, so the run went on with one job"
            ));
        }
        if let Some(find) = &status.find {
            return self.failure(find, rules, is_interrupted);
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
            Misdeed::Varied => {
                (String::new(), Some("if many answers are right, the problem needs a checker"))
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

    fn failure(&self, find: &Find, rules: &Rules, is_interrupted: bool) -> Result<ExitCode> {
        // Saved before anything is printed, which can fail.
        let saved =
            (find.stage != Stage::Unrepeatable).then(|| self.save(&find.smallest)).transpose();
        let name =
            saved.as_ref().ok().and_then(Option::as_ref).map_or("unsaved", |(case, _)| &case.name);
        self.say(format!("{}\n", history(find, is_interrupted)))?;
        self.say(
            terminal::case_line(name, 0, &find.smallest.grade) + "\n" + &evidence(&find.smallest),
        )?;
        let Some((case, verb)) = saved? else {
            self.note("the solution passed this input on every further try, so its output varies; nothing was saved");
            return Ok(REJECTED.into());
        };
        let paths = [Some(&case.input), case.answer.as_ref()].into_iter().flatten();
        let mut paths =
            paths.map(|it| it.strip_prefix(self.workspace.root()).unwrap_or(it).display());
        self.say(format!("{verb} {}\n", paths.join(" and ")))?;
        if let Failure { answer: Some(answer), expected: Some(_), .. } = &find.smallest
            && rules.differs(answer, &case)?
        {
            let unless = if rules.has_checker() { ", unless the checker allows both" } else { "" };
            self.note(&format!(
                "the saved answer differs from the reference's, so one of them is wrong{unless}"
            ));
        }
        Ok(REJECTED.into())
    }

    /// The case that holds the failure, and how it came to.
    fn save(&self, Failure { input, answer, .. }: &Failure) -> Result<(Case, &'static str)> {
        let has_input = |case: &Case| {
            case.input.metadata().is_ok_and(|file| file.len() == input.text.len() as u64)
                && fs::read(&case.input).is_ok_and(|text| text == input.text)
        };
        let cases = Suite::at(&self.problem.cases_dir).unwrap_or_default().cases;
        let Some(mut case) = cases.into_iter().find(has_input) else {
            let names = (1_u64..).map(|number| format!("stress-{number}"));
            return Ok((
                save_case(self.workspace, self.problem, names, &input.text, answer.as_deref())?,
                "Saved",
            ));
        };
        if let (None, Some(answer)) = (&case.answer, answer) {
            let path = case.input.with_extension("out");
            case.answer = files::create(&path, answer)?.then_some(path);
        }
        Ok((case, "Saved already as"))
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
