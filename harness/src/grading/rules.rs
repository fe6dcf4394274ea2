//! Everything about a problem that decides a verdict.

use std::fmt;
use std::path::PathBuf;

use anyhow::{Context, Result, anyhow};

use super::Brief;
use super::checker::Checker;
use super::compare::Matching;
use crate::build::Builder;
use crate::halt::Halt;
use crate::running::Limits;
use crate::scaffold::is_untouched;
use crate::workspace::{Case, Comparison, Recipe, Role};

/// The interactor in this file is still the template, so nothing can be graded.
pub struct UnwrittenInteractor(pub PathBuf);

impl fmt::Display for UnwrittenInteractor {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "the interactor is still the template; complete {}", self.0.display())
    }
}

#[derive(Clone, Debug)]
pub struct Rules {
    pub limits: Limits,
    output_limit_is_stated: bool,
    pub(super) matching: Matching,
    pub(super) checker: Option<Checker>,
    pub(super) interactor: Option<Checker>,
}

impl Rules {
    /// Builds the checker and the interactor, where the brief has them as sources.
    pub fn build(brief: &Brief, builder: &Builder) -> Result<Self, Halt<UnwrittenInteractor>> {
        if let Some(interactor) =
            brief.interactor.as_ref().filter(|it| is_untouched(it, Role::Interactor))
        {
            return Err(Halt::Foreseen(UnwrittenInteractor(interactor.path())));
        }
        let settings = &brief.settings;
        let tolerance = settings.tolerance.map(|tolerance| tolerance.0);
        let implied = if tolerance.is_some() { Comparison::Tokens } else { Comparison::Lines };
        let comparison = settings.comparison.unwrap_or(implied);
        if comparison == Comparison::Exact && tolerance.is_some() {
            return Err(anyhow!("an exact comparison cannot have a tolerance").into());
        }
        let convention = settings.convention.unwrap_or_default();
        let checker = |role, recipe: &Option<Recipe>| -> Result<_> {
            let built = recipe.as_ref().map(|recipe| builder.helper(recipe)).transpose();
            let program = built.with_context(|| format!("the {role}"))?;
            Ok(program.map(|program| Checker { program, role, convention }))
        };
        Ok(Self {
            limits: Limits::of(settings),
            output_limit_is_stated: settings.output_limit.is_some(),
            matching: Matching { comparison, tolerance },
            checker: checker(Role::Checker, &brief.checker)?,
            interactor: checker(Role::Interactor, &brief.interactor)?,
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
