//! Running a bundle on its problem's cases.

use anyhow::Result;

use super::Bundle;
use crate::build::Builder;
use crate::cases::{Case, Suite};
use crate::grading::{Brief, Grade, Pool, Rules, UnwrittenInteractor, Verdict};
use crate::halt::foresee;
use crate::judges::Judge;
use crate::workspace::Problem;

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
    judge: &Judge,
    suite: &Suite,
    mut on_failure: impl FnMut(&Case, &Grade),
) -> Result<Verification> {
    let brief = Brief::default().for_problem(problem, judge).in_package(suite.package.as_ref())?;
    let builder = Builder::new(Some(&bundle.workspace)).for_judge(Some(judge));
    let rules = match foresee(Rules::build(brief, &builder))? {
        Ok(rules) => rules,
        Err(UnwrittenInteractor(_)) => return Ok(Verification::NoInteractor),
    };
    let (mut accepted, mut failed) = (0, 0);
    Pool::new(None).grade(&bundle.solution, &rules, &suite.cases, |case, grade| {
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
    Ok(Verification::Graded { accepted, failed, total: suite.cases.len() })
}
