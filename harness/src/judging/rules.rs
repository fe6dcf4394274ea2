//! Everything about a problem that decides a verdict.

use anyhow::{Context, Result, ensure};

use super::checker::Checker;
use super::compare::Matching;
use super::{Builder, Limits, Program};
use crate::workspace::{Case, Comparison, Problem, Role, Settings};

#[derive(Clone, Debug)]
pub struct Rules {
    pub limits: Limits,
    output_limit_is_stated: bool,
    pub(super) matching: Matching,
    pub(super) checker: Option<Checker>,
    pub(super) interactor: Option<Checker>,
}

impl Rules {
    /// Builds the problem's checker and interactor, if it has them in Rust.
    pub fn of(problem: &Problem, builder: &Builder) -> Result<Self> {
        Self::new(&problem.settings, |role| {
            problem.helper(role).map(|named| builder.helper(&named, &problem.dir))
        })
    }

    /// `helper` provides the checker and the interactor, where there is one.
    pub fn new(
        settings: &Settings,
        helper: impl Fn(Role) -> Option<Result<Program>>,
    ) -> Result<Self> {
        let tolerance = settings.tolerance.map(|tolerance| tolerance.0);
        let implied = if tolerance.is_some() { Comparison::Tokens } else { Comparison::Lines };
        let comparison = settings.comparison.unwrap_or(implied);
        ensure!(
            comparison != Comparison::Exact || tolerance.is_none(),
            "an exact comparison cannot have a tolerance"
        );
        let convention = settings.convention.unwrap_or_default();
        let checker = |role| -> Result<_> {
            let program = helper(role).transpose().with_context(|| format!("the {role}"))?;
            Ok(program.map(|program| Checker { program, role, convention }))
        };
        Ok(Self {
            limits: Limits::of(settings),
            output_limit_is_stated: settings.output_limit.is_some(),
            matching: Matching { comparison, tolerance },
            checker: checker(Role::Checker)?,
            interactor: checker(Role::Interactor)?,
        })
    }

    /// The default output limit grows so as never to stand in the way of a right answer.
    pub(super) fn limits_for(&self, case: &Case) -> Limits {
        let answer = case.answer.as_ref().filter(|_| !self.output_limit_is_stated);
        let needed = answer.and_then(|path| path.metadata().ok()).map_or(0, |file| 2 * file.len());
        Limits { output: self.limits.output.max(needed), ..self.limits }
    }

    pub fn has_checker(&self) -> bool {
        self.checker.is_some()
    }

    pub fn is_interactive(&self) -> bool {
        self.interactor.is_some()
    }
}
