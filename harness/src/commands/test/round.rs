//! One round of `ojrig test`: build everything that is due, then judge it problem by problem.

use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::{Context, Result, ensure};

use super::footprint::Footprint;
use super::scoreboard::Scoreboard;
use super::{Args, Scope};
use crate::build::{Builder, CompileError, Solution};
use crate::cases::{Case, Suite};
use crate::grading::{Pool, Rules};
use crate::halt::{Halt, foresee};
use crate::judges;
use crate::running::in_order;
use crate::terminal::is_closed_pipe;
use crate::workspace::{Pick, Problem, Recipe, Workspace};

pub struct Round<'a> {
    args: &'a Args,
    scoreboard: Scoreboard,
    /// `None` where the filter leaves no case.
    trials: Vec<(Pick, Result<Option<Trial>>)>,
    /// For each pick, in the same order.
    pub footprints: Vec<Footprint>,
}

/// A solution that is ready to be judged.
struct Trial {
    problem: Option<Problem>,
    suite: Suite,
    entry: Result<(Solution, Rules), CompileError>,
}

impl<'a> Round<'a> {
    pub fn prepare(args: &'a Args, scope: &Scope, picks: &[Pick], jobs: usize) -> Result<Self> {
        let builder = Builder::new(scope.workspace().or(Workspace::find().ok().as_ref()));
        let scoreboard = Scoreboard::new(args.json, picks.len());
        let mut round = Self { args, scoreboard, trials: Vec::new(), footprints: Vec::new() };
        let prepare = |(): &mut (), pick: &Pick| {
            let mut footprint = Footprint::new(args.watch);
            (Trial::prepare(args, scope, pick, &builder, &mut footprint), footprint)
        };
        in_order(&mut vec![(); jobs], picks, prepare, |pick, (trial, footprint)| {
            round.scoreboard.built();
            round.trials.push((pick.clone(), trial));
            round.footprints.push(footprint);
            Ok(())
        })?;
        Ok(round)
    }

    /// Gives up with `None`, and without a summary, as soon as `is_outdated`.
    pub fn grade(
        self,
        pool: &mut Pool,
        mut is_outdated: impl FnMut() -> bool,
    ) -> Result<Option<ExitCode>> {
        let Self { args, mut scoreboard, trials, .. } = self;
        let is_alone = trials.len() == 1;
        ensure!(!trials.is_empty(), "this workspace has no problems; `ojrig new NAME` makes one");
        let trials: Vec<_> = trials
            .into_iter()
            .filter_map(|(pick, trial)| Some((pick, trial.transpose()?)))
            .collect();
        // The filter need not match in every problem, so long as it does in one.
        ensure!(!trials.is_empty(), "no case's name contains `{}`", args.filters.join("` or `"));

        for (Pick { name, .. }, trial) in trials {
            let judged = trial.and_then(|Trial { problem, suite, entry }| {
                scoreboard.begin(&name, problem.as_ref(), &suite)?;
                match entry {
                    Ok((solution, rules)) => {
                        let unkept =
                            pool.grade(&solution, &rules, &suite.cases, |case, grade| {
                                ensure!(!is_outdated(), "outdated");
                                scoreboard.case(case, &grade)
                            })?;
                        scoreboard.unkept(&unkept);
                    }
                    Err(error) => scoreboard.compile_error(&suite.cases, &error)?,
                }
                scoreboard.end()
            });
            match judged {
                Ok(()) => {}
                Err(_) if is_outdated() => return Ok(None),
                Err(error) if is_alone || is_closed_pipe(&error) => return Err(error),
                Err(error) => scoreboard.setup_error(&name, error),
            }
        }
        scoreboard.finish().map(Some)
    }
}

impl Trial {
    /// Notes in `footprint` whatever it looks at, even if it then fails.
    fn prepare(
        args: &Args,
        scope: &Scope,
        pick: &Pick,
        builder: &Builder,
        footprint: &mut Footprint,
    ) -> Result<Option<Self>> {
        let mut pick = pick.clone();
        let (mut brief, mut problem, mut judge, mut one_case) =
            (args.overrides.brief()?, None, None, None);
        let place = match scope.workspace() {
            None => PathBuf::from(&pick.name),
            Some(workspace) => {
                one_case = pick.file.take_if(|file| file.starts_with(workspace.cases_dir()));
                footprint.add_problem(workspace, &pick.name);
                let problem = problem.insert(workspace.load(pick)?);
                brief = brief
                    .for_problem(problem, judge.insert(judges::choose(workspace, problem, None)?));
                args.cases.clone().unwrap_or_else(|| problem.cases_dir.clone())
            }
        };
        footprint.add_cases(&place);
        let mut suite = find(&place, problem.as_ref().filter(|_| args.cases.is_none()))?;
        footprint.add_package(suite.package.as_ref());
        if let Some(file) = one_case {
            keep_case_at(&file, &mut suite.cases)?;
        }
        filter(&mut suite.cases, &args.filters);
        if suite.cases.is_empty() {
            return Ok(None);
        }

        let brief = brief.in_package(suite.package.as_ref())?;
        let own = problem.as_ref().map(|problem| Recipe::at(&problem.solution));
        let recipe =
            Recipe::typed(args.command.as_deref())?.or(own).context("there is nothing to judge")?;
        let builder = builder.for_judge(judge.as_ref());
        let entry = builder.solution(&recipe, brief.settings.checks_overflow());
        let entry = foresee(
            entry.and_then(|it| Ok((it, Rules::build(brief, &builder).map_err(Halt::into_error)?))),
        );
        footprint.add_builds(builder.consulted(), !matches!(entry, Ok(Ok(_))));
        Ok(Some(Self { problem, suite, entry: entry? }))
    }
}

/// `owner` is the problem whose own cases these are, if any.
fn find(place: &Path, owner: Option<&Problem>) -> Result<Suite> {
    let shown = place.display();
    let remedy =
        owner.map_or("--cases names it".into(), |it| format!("`ojrig add {}` saves one", it.name));
    ensure!(place.exists(), "no cases: there is no folder {shown}; {remedy}");
    let suite = Suite::at(place)?;
    let cause =
        suite.warnings.first().map_or("a case is a pair such as X.in and X.out", String::as_str);
    ensure!(!suite.cases.is_empty(), "no cases in {shown}: {cause}");
    Ok(suite)
}

fn keep_case_at(file: &Path, cases: &mut Vec<Case>) -> Result<()> {
    let real = file.canonicalize()?;
    cases.retain(|case| {
        [Some(&case.input), case.answer.as_ref()]
            .into_iter()
            .flatten()
            .any(|it| it.canonicalize().is_ok_and(|it| it == real))
    });
    ensure!(!cases.is_empty(), "{} is no part of a case", file.display());
    Ok(())
}

/// `--case 1` means the case `1` if there is one, and not `10` as well.
fn filter(cases: &mut Vec<Case>, filters: &[String]) {
    let (whole, parts): (Vec<_>, Vec<_>) =
        filters.iter().partition(|&filter| cases.iter().any(|case| case.name == *filter));
    cases.retain(|Case { name, .. }| {
        filters.is_empty() || whole.contains(&name) || parts.iter().any(|part| name.contains(*part))
    });
}
