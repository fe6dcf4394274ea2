//! `ojrig test`: its arguments, and which problems they mean.

mod footprint;
mod round;
mod scope;
mod scoreboard;
mod watch;

use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::Result;

use self::round::Round;
use self::scope::Scope;
use crate::grading::{Brief, Pool};
use crate::workspace::{Comparison, Convention, Megabytes, Recipe, Seconds, Settings, Tolerance};

/// Build solutions and judge them on their cases
///
/// Exits with 0 when every case is accepted, 1 when any is not, and 2 for a usage or set-up error.
/// Programs run with your own rights: this is no sandbox.
#[derive(clap::Args)]
pub struct Args {
    /// The problems to judge, or their solution files or cases [default: the one whose folder you are in, or else all]
    #[arg(value_name = "PROBLEM")]
    problems: Vec<String>,

    /// Judge this command or source file in place of the solution; needs no workspace
    #[arg(short, long, value_name = "CMD")]
    command: Option<String>,

    /// The folder, zip or problem package of cases [default: the problem's, or else test/]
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

    /// Judge again whenever anything that a verdict depends on changes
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

    /// How to compare an output with its answer [default: the judge's, or else lines]
    #[arg(long, value_name = "MODE")]
    comparison: Option<Comparison>,

    /// Take capital and small letters for the same [default: as the judge does]
    #[arg(long, value_name = "BOOL", num_args = 0..=1, require_equals = true, default_missing_value = "true")]
    ignore_case: Option<bool>,

    /// Accept numbers within this absolute or relative error
    #[arg(short = 'e', long, value_name = "ERROR")]
    tolerance: Option<Tolerance>,

    /// A command or source file that judges each output
    #[arg(long, value_name = "CMD")]
    checker: Option<String>,

    /// A command or source file that the solution talks to
    #[arg(long, value_name = "CMD")]
    interactor: Option<String>,

    /// How the checker or interactor is called [default: testlib]
    #[arg(long, value_name = "NAME")]
    convention: Option<Convention>,
}

impl Overrides {
    fn brief(&self) -> Result<Brief> {
        let settings = Settings {
            time_limit: self.time_limit,
            memory_limit: self.memory_limit,
            output_limit: self.output_limit,
            comparison: self.comparison,
            ignore_case: self.ignore_case,
            tolerance: self.tolerance,
            convention: self.convention,
            ..Settings::default()
        };
        let [checker, interactor] =
            [&self.checker, &self.interactor].map(|it| Recipe::typed(it.as_deref()));
        Ok(Brief::new(settings, checker?, interactor?))
    }
}

pub fn run(mut args: Args) -> Result<ExitCode> {
    let scope = Scope::of(&mut args)?;
    let mut pool = Pool::new(args.jobs);
    if args.watch {
        return watch::watch(&args, &scope, &mut pool);
    }
    let round = Round::prepare(&args, &scope, &scope.picks()?, pool.jobs())?;
    Ok(round.grade(&mut pool, || false)?.unwrap_or(ExitCode::FAILURE))
}
