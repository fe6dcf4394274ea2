//! What a problem asks of a solution, before anything is built.

use crate::workspace::{Comparison, Problem, Recipe, Role, Settings};

#[derive(Clone, Default)]
pub struct Brief {
    /// Its programs are not read: the two below stand for them.
    pub settings: Settings,
    pub checker: Option<Recipe>,
    pub interactor: Option<Recipe>,
}

impl Brief {
    pub fn of(problem: &Problem) -> Self {
        Self {
            settings: problem.settings.clone(),
            checker: problem.helper(Role::Checker),
            interactor: problem.helper(Role::Interactor),
        }
    }

    /// This brief, with whatever it leaves open taken from `base`.
    pub fn over(self, base: Self) -> Self {
        let (own, settings) = (self.settings, base.settings);
        let wants_exact = own.comparison == Some(Comparison::Exact);
        Self {
            settings: Settings {
                time_limit: own.time_limit.or(settings.time_limit),
                memory_limit: own.memory_limit.or(settings.memory_limit),
                output_limit: own.output_limit.or(settings.output_limit),
                comparison: own.comparison.or(settings.comparison),
                tolerance: own.tolerance.or(settings.tolerance.filter(|_| !wants_exact)),
                convention: own.convention.or(settings.convention),
                ..settings
            },
            checker: self.checker.or(base.checker),
            interactor: self.interactor.or(base.interactor),
        }
    }
}
