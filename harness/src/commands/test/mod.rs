//! `ojrig test`: its arguments, and which problems they mean.

mod round;
mod scoreboard;
mod watch;

use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::{Result, ensure};
use itertools::Itertools;

use crate::grading::{Brief, Pool};
use crate::workspace::{
    Comparison, Convention, Megabytes, Recipe, Seconds, Settings, Tolerance, Workspace,
};

/// Build solutions and judge them on their cases
///
/// Exits with 0 when every case is accepted, 1 when any is not, and 2 for a usage or set-up error.
/// Programs run with your own rights: this is no sandbox.
#[derive(clap::Args)]
pub struct Args {
    /// The problems to judge [default: the one whose folder you are in, or else all]
    #[arg(value_name = "PROBLEM")]
    problems: Vec<String>,

    /// Judge this shell command in place of a Rust solution; needs no workspace
    #[arg(short, long, value_name = "CMD")]
    command: Option<String>,

    /// The folder of X.in and X.out or X.ans files [default: the problem's, or else test/]
    #[arg(short = 'd', long, value_name = "DIR")]
    cases: Option<PathBuf>,

    /// Judge only the case of this name or, failing that, those whose names contain it
    #[arg(long = "case", visible_alias = "filter", value_name = "NAME")]
    filters: Vec<String>,

    /// How many cases run at once [default: one for each core]
    #[arg(short, long, value_name = "N")]
    jobs: Option<NonZeroUsize>,

    /// Print one JSON object a line for each case
    #[arg(long)]
    json: bool,

    /// Judge again whenever a solution, the library or a case changes
    #[arg(short, long)]
    watch: bool,

    #[command(flatten)]
    overrides: Overrides,
}

#[derive(clap::Args)]
#[command(next_help_heading = "Settings, which override problem.toml")]
struct Overrides {
    /// The time that each case may take [default: 5]
    #[arg(short, long, value_name = "SECONDS")]
    time_limit: Option<Seconds>,

    /// The memory that each case may use, stack included [default: 1024]
    #[arg(short, long, value_name = "MB")]
    memory_limit: Option<Megabytes>,

    /// The size of the largest output [default: 256]
    #[arg(long, value_name = "MB")]
    output_limit: Option<Megabytes>,

    /// How to compare an output with its answer [default: lines, or tokens with a tolerance]
    #[arg(long, value_name = "MODE")]
    comparison: Option<Comparison>,

    /// Accept numbers within this absolute or relative error
    #[arg(short = 'e', long, value_name = "ERROR")]
    tolerance: Option<Tolerance>,

    /// A command or Rust file that judges each output
    #[arg(long, value_name = "CMD")]
    checker: Option<String>,

    /// A command or Rust file that the solution talks to
    #[arg(long, value_name = "CMD")]
    interactor: Option<String>,

    /// How the checker or interactor is called [default: testlib]
    #[arg(long, value_name = "NAME")]
    convention: Option<Convention>,
}

impl Overrides {
    fn brief(&self) -> Result<Brief> {
        let &Self {
            time_limit, memory_limit, output_limit, comparison, tolerance, convention, ..
        } = self;
        Ok(Brief {
            settings: Settings {
                time_limit,
                memory_limit,
                output_limit,
                comparison,
                tolerance,
                convention,
                ..Settings::default()
            },
            checker: Recipe::typed(self.checker.as_deref())?,
            interactor: Recipe::typed(self.interactor.as_deref())?,
        })
    }
}

/// What is to be judged.
#[derive(Clone)]
enum Scope {
    /// `--command` on a folder of cases.
    Standalone(PathBuf),
    Problems(Workspace, Vec<String>),
    /// Under `--watch`, those made later as well.
    AllProblems(Workspace),
}

impl Scope {
    fn workspace(&self) -> Option<&Workspace> {
        match self {
            Self::Standalone(_) => None,
            Self::Problems(workspace, _) | Self::AllProblems(workspace) => Some(workspace),
        }
    }

    /// A folder of cases with no problem goes by its own name.
    fn names(&self) -> Result<Vec<String>> {
        match self {
            Self::Standalone(cases) => Ok(vec![cases.display().to_string()]),
            Self::Problems(_, names) => Ok(names.clone()),
            Self::AllProblems(workspace) => workspace.problem_names(),
        }
    }
}

impl Args {
    fn scope(&self) -> Result<Scope> {
        let is_loose_command = self.command.is_some() && self.problems.is_empty();
        if is_loose_command && self.cases.is_some() {
            return Ok(Scope::Standalone(self.cases_dir()));
        }
        let workspace = match Workspace::find() {
            Err(_) if is_loose_command => return Ok(Scope::Standalone(self.cases_dir())),
            found => found?,
        };
        let mut names: Vec<String> =
            self.problems.iter().map(|typed| workspace.problem_name(typed)).try_collect()?;
        if names.is_empty() {
            names.extend(workspace.current_problem_name());
        }
        if names.is_empty() && is_loose_command {
            return Ok(Scope::Standalone(self.cases_dir()));
        }
        ensure!(
            names.len() == 1 || self.command.is_none() && self.cases.is_none(),
            "--command and --cases apply to one problem: name it"
        );
        Ok(if names.is_empty() {
            Scope::AllProblems(workspace)
        } else {
            Scope::Problems(workspace, names.into_iter().unique().collect())
        })
    }

    /// Where the cases are, unless they are a problem's own. The default is where `oj` puts them.
    fn cases_dir(&self) -> PathBuf {
        self.cases.clone().unwrap_or_else(|| "test".into())
    }
}

pub fn run(args: Args) -> Result<ExitCode> {
    let scope = args.scope()?;
    let mut pool = Pool::new(args.jobs);
    if args.watch {
        watch::watch(&args, &scope, &mut pool)
    } else {
        round::grade(&args, &scope, &mut pool, || false)
    }
}
