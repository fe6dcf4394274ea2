//! Running a bundle on its problem's cases.

use anyhow::Result;

use super::Bundle;
use crate::build::{Builder, Solution};
use crate::grading::{Brief, Grade, Pool, Rules, UnwrittenInteractor, Verdict};
use crate::halt::foresee;
use crate::running::Program;
use crate::workspace::{Case, Problem, find_cases};

pub enum Verification {
    /// A case with no answer is neither accepted nor failed.
    Graded { accepted: usize, failed: usize, total: usize },
    /// Few write an interactor in a contest, and the lack of one says nothing of the solution.
    NoInteractor,
}

impl Verification {
    pub fn has_passed(&self) -> bool {
        !matches!(self, Self::Graded { failed: 1.., .. })
    }
}

/// Hands each case that fails to `on_failure`, in order.
pub fn verify(
    bundle: &Bundle,
    problem: &Problem,
    builder: &Builder,
    mut on_failure: impl FnMut(&Case, &Grade),
) -> Result<Verification> {
    let rules = match foresee(Rules::build(&Brief::of(problem), builder))? {
        Ok(rules) => rules,
        Err(UnwrittenInteractor(_)) => return Ok(Verification::NoInteractor),
    };
    let cases = find_cases(&problem.cases_dir)?;
    let solution = Solution::from(Program::binary(&bundle.executable));
    let (mut accepted, mut failed) = (0, 0);
    Pool::new(None).grade(&solution, &rules, &cases, |case, grade| {
        match grade.verdict() {
            Verdict::Accepted => accepted += 1,
            Verdict::NoAnswer => {}
            _ => {
                on_failure(case, &grade);
                failed += 1;
            }
        }
        Ok(())
    })?;
    Ok(Verification::Graded { accepted, failed, total: cases.len() })
}
