//! Checkers and interactors, in the testlib and Kattis conventions.

use std::fs::{self, File};
use std::path::{self, Path, PathBuf};

use anyhow::Result;

use super::Reason;
use crate::running::Seat;
use crate::running::{Ending, Limits, Preview, Program, Run, Runner};
use crate::workspace::{Case, Convention, Role};

/// Wrong answer, presentation error, extra output, and output that ended early.
const TESTLIB_REJECTING: &[i32] = &[1, 2, 4, 8];
const KATTIS_ACCEPTING: i32 = 42;
const KATTIS_REJECTING: &[i32] = &[43];
const KATTIS_MESSAGE_FILES: [&str; 3] = ["judgemessage.txt", "judgeerror.txt", "teammessage.txt"];

#[derive(Clone, Debug)]
pub(super) struct Checker {
    pub program: Program,
    pub role: Role,
    pub convention: Convention,
}

/// A checker with its arguments for one case.
struct Invocation {
    program: Program,
    /// Where it may leave a message, in order of preference.
    messages: Vec<PathBuf>,
}

impl Checker {
    /// Grades what `runner` holds as the solution's output.
    pub fn check(&self, runner: &mut Runner, case: &Case, limits: Limits) -> Result<Reason> {
        let Invocation { program, mut messages } = self.call(runner, case)?;
        messages.push(runner.stdout_of(Seat::Checker));
        let stdin = (self.convention == Convention::Kattis).then(|| runner.stdout_path());
        let run = runner.run_in(Seat::Checker, program, stdin.as_deref(), limits.for_helper())?;
        Ok(self.conclude(run.ending, &messages))
    }

    /// Runs `solution` against this interactor. What a testlib interactor writes to its OUTPUT
    /// file takes the place of the solution's output, for a checker to interactor.
    pub fn interact(
        &self,
        runner: &mut Runner,
        solution: &Program,
        case: &Case,
        limits: Limits,
    ) -> Result<(Run, Reason)> {
        File::create(runner.stdout_path())?;
        let Invocation { program, messages } = self.call(runner, case)?;
        let (run, interactor) = runner.interact(solution, limits, program, self.exit_codes().0)?;
        // One that ended by itself did so before it could know of any failure of the solution's.
        let reason = match self.conclude(interactor.ending, &messages) {
            _ if interactor.ending == Ending::Dismissed => Reason::Ended(run.ending),
            Reason::Accepted if !run.succeeded() => Reason::Ended(run.ending),
            reason => reason,
        };
        Ok((run, reason))
    }

    fn call(&self, runner: &Runner, case: &Case) -> Result<Invocation> {
        let input = path::absolute(&case.input)?;
        let answer = path::absolute(case.answer.as_deref().unwrap_or(Path::new("/dev/null")))?;
        let (args, mut messages) = match self.convention {
            Convention::Testlib => ([input, runner.stdout_path(), answer], Vec::new()),
            Convention::Kattis => {
                let feedback = runner.fresh_path("feedback");
                fs::create_dir(&feedback)?;
                let messages = KATTIS_MESSAGE_FILES.map(|file| feedback.join(file)).to_vec();
                // The convention promises the trailing slash.
                ([input, answer, feedback.join("")], messages)
            }
        };
        messages.push(runner.stderr_of(Seat::Checker));
        Ok(Invocation { program: self.program.with_args(args), messages })
    }

    /// The code that accepts, and those that reject. Any other is the checker's own failure.
    fn exit_codes(&self) -> (i32, &'static [i32]) {
        match self.convention {
            Convention::Testlib => (0, TESTLIB_REJECTING),
            Convention::Kattis => (KATTIS_ACCEPTING, KATTIS_REJECTING),
        }
    }

    fn conclude(&self, ending: Ending, messages: &[PathBuf]) -> Reason {
        let (accepting, rejecting) = self.exit_codes();
        if ending == Ending::Exited(accepting) {
            return Reason::Accepted;
        }
        let mut written = messages.iter().filter_map(|path| Preview::of(path).ok());
        let message = written.find(|message| !message.is_empty()).unwrap_or_default();
        match ending {
            Ending::Exited(code) if rejecting.contains(&code) => {
                Reason::Rejected { by: self.role, message }
            }
            _ => Reason::HelperFailed { helper: self.role, ending, message },
        }
    }
}
