//! Running one program at a time under limits.

use std::fs;
use std::path::{self, Path, PathBuf};

use anyhow::{Context, Result};

use super::supervisor::{Job, Launch, Supervisor};
use super::{Limits, Preview, Program, Run};
use crate::workspace::Case;

/// Starting one takes a millisecond or two, and each run then costs little more than its spawn:
/// keep one for each thread. What a run printed stays in its scratch folder until the next.
pub struct Runner {
    supervisor: Supervisor,
    scratch: PathBuf,
}

/// Whose stdout and stderr a run replaces, so that a checker's leave the solution's alone.
#[derive(Clone, Copy)]
pub enum Seat {
    Solution,
    Checker,
}

impl Runner {
    pub fn new() -> Result<Self> {
        Supervisor::start().map(|(supervisor, scratch)| Self { supervisor, scratch })
    }

    /// Runs `program` with the file `input`, or with nothing, as its stdin.
    pub fn run(&mut self, program: &Program, input: Option<&Path>, limits: Limits) -> Result<Run> {
        self.run_in(Seat::Solution, program.clone(), input, limits)
    }

    /// The file that holds the last run's stdout.
    pub fn stdout_path(&self) -> PathBuf {
        self.stdout_of(Seat::Solution)
    }

    /// The start and end of the last run's stderr.
    pub fn stderr(&self) -> Result<Preview> {
        Preview::of(&self.stderr_of(Seat::Solution))
    }

    /// Makes a case of text in memory. It lasts until the next is staged.
    pub fn stage(&mut self, input: &[u8], answer: Option<&[u8]>) -> Result<Case> {
        let write = |name, contents| {
            let path = self.fresh_path(name);
            fs::write(&path, contents).map(|()| path)
        };
        Ok(Case {
            name: String::new(),
            input: write("staged.in", input)?,
            answer: answer.map(|answer| write("staged.out", answer)).transpose()?,
        })
    }

    /// A path in the scratch folder with nothing at it.
    pub fn fresh_path(&self, name: &str) -> PathBuf {
        let path = self.scratch.join(name);
        let _ = fs::remove_file(&path).or_else(|_| fs::remove_dir_all(&path));
        path
    }

    pub fn run_in(
        &mut self,
        seat: Seat,
        program: Program,
        input: Option<&Path>,
        limits: Limits,
    ) -> Result<Run> {
        let input = path::absolute(input.unwrap_or(Path::new("/dev/null")))?.into();
        let job = Job::Batch { launch: self.launch(seat, program, limits), input };
        Ok(self.supervisor.execute(&job)?.run)
    }

    /// Runs a solution against an interactor, and returns their runs in that order.
    pub fn interact(
        &mut self,
        solution: &Program,
        limits: Limits,
        interactor: Program,
        accepting: i32,
    ) -> Result<(Run, Run)> {
        let runs = self.supervisor.execute(&Job::Interactive {
            solution: self.launch(Seat::Solution, solution.clone(), limits),
            interactor: self.launch(Seat::Checker, interactor, limits.for_helper()),
            accepting,
        })?;
        Ok((runs.run, runs.interactor.context("the interactor was not run")?))
    }

    fn launch(&self, seat: Seat, program: Program, limits: Limits) -> Launch {
        let (stdout, stderr) = (self.stdout_of(seat).into(), self.stderr_of(seat).into());
        Launch { program, limits, stdout, stderr }
    }

    pub fn stdout_of(&self, seat: Seat) -> PathBuf {
        self.scratch.join(match seat {
            Seat::Solution => "output",
            Seat::Checker => "checker-output",
        })
    }

    pub fn stderr_of(&self, seat: Seat) -> PathBuf {
        self.stdout_of(seat).with_extension("stderr")
    }
}
