//! One round of `ojrig test`: build everything in scope, then judge it problem by problem.

use std::env;
use std::path::Path;
use std::process::ExitCode;

use anyhow::{Context, Result, ensure};

use super::scoreboard::Scoreboard;
use super::{Args, Scope};
use crate::build::{Builder, CompileError, Solution};
use crate::grading::{Brief, Pool, Rules};
use crate::halt::{Halt, foresee};
use crate::running::{Program, in_order};
use crate::terminal::is_closed_pipe;
use crate::workspace::{Case, Problem, find_cases};

/// A problem that is ready to be judged.
struct Trial {
    cases: Vec<Case>,
    entry: Result<(Solution, Rules), CompileError>,
}

/// Gives up, without a summary, as soon as `is_outdated`.
pub(super) fn grade(
    args: &Args,
    scope: &Scope,
    pool: &mut Pool,
    mut is_outdated: impl FnMut() -> bool,
) -> Result<ExitCode> {
    let (workspace, names) = (scope.workspace(), scope.names()?);
    ensure!(!names.is_empty(), "this workspace has no problems; `ojrig new NAME` makes one");
    let builder = workspace.map_or_else(Builder::here, Builder::new);
    let mut scoreboard = Scoreboard::new(args.json, names.len());

    let mut trials = Vec::new();
    let prepare_named = |(): &mut (), name: &String| {
        let problem = workspace.map(|workspace| workspace.problem(name)).transpose()?;
        prepare(args, problem.as_ref(), &builder)
    };
    in_order(&mut vec![(); pool.jobs()], &names, prepare_named, |name, trial| {
        scoreboard.built();
        trials.extend(trial.transpose().map(|trial| (name, trial)));
        Ok(())
    })?;
    // The filter need not match in every problem, so long as it does in one.
    ensure!(!trials.is_empty(), "no case's name contains `{}`", args.filters.join("` or `"));

    for (name, trial) in trials {
        let judged = trial.and_then(|Trial { cases, entry }| {
            scoreboard.begin(name, &cases)?;
            match entry {
                Ok((solution, rules)) => pool.grade(&solution, &rules, &cases, |case, grade| {
                    ensure!(!is_outdated(), "outdated");
                    scoreboard.case(case, &grade)
                })?,
                Err(error) => scoreboard.compile_error(&cases, &error)?,
            }
            scoreboard.end()
        });
        match judged {
            Ok(()) => {}
            Err(_) if is_outdated() => return Ok(ExitCode::FAILURE),
            Err(error) if names.len() == 1 || is_closed_pipe(&error) => return Err(error),
            Err(error) => scoreboard.setup_error(name, error),
        }
    }
    scoreboard.finish()
}

/// `None` if the filter leaves no case.
fn prepare(args: &Args, problem: Option<&Problem>, builder: &Builder) -> Result<Option<Trial>> {
    let own_cases = problem.filter(|_| args.cases.is_none()).map(|own| own.cases_dir.clone());
    let remedy = match problem {
        Some(own) if own_cases.is_some() => format!("`ojrig add {}` saves one", own.name),
        _ => "--cases names the folder".to_owned(),
    };
    let dir = own_cases.unwrap_or_else(|| args.cases_dir());
    let cases = filter(all_cases(&dir, &remedy)?, &args.filters);
    if cases.is_empty() {
        return Ok(None);
    }

    let solution = match &args.command {
        Some(command) => Ok(Program::command(command, &env::current_dir()?)?.into()),
        None => foresee(builder.solution(problem.context("there is nothing to judge")?))?,
    };
    let solution = match solution {
        Ok(solution) => solution,
        Err(refusal) => return Ok(Some(Trial { cases, entry: Err(refusal) })),
    };
    let brief = args.overrides.brief()?.over(problem.map(Brief::of).unwrap_or_default());
    let rules = Rules::build(&brief, builder).map_err(Halt::into_error)?;
    Ok(Some(Trial { cases, entry: Ok((solution, rules)) }))
}

fn all_cases(dir: &Path, remedy: &str) -> Result<Vec<Case>> {
    let shown = dir.display();
    ensure!(dir.is_dir(), "no cases: there is no folder {shown}; {remedy}");
    let cases = find_cases(dir)?;
    ensure!(!cases.is_empty(), "no cases in {shown}: a case is X.in, with X.out or X.ans");
    Ok(cases)
}

/// `--case 1` means the case `1` if there is one, and not `10` as well.
fn filter(mut cases: Vec<Case>, filters: &[String]) -> Vec<Case> {
    let (whole, parts): (Vec<_>, Vec<_>) =
        filters.iter().partition(|&filter| cases.iter().any(|case| case.name == *filter));
    cases.retain(|Case { name, .. }| {
        filters.is_empty() || whole.contains(&name) || parts.iter().any(|part| name.contains(*part))
    });
    cases
}
