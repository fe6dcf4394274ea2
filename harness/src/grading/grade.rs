//! Grading one solution on one case.
//!
//! Overflow checks can slow a hot loop severalfold, so the checked build's figures are shown only
//! for a case that it finishes too soon for that to matter. A longer case is timed on the plain
//! build, and the checked one is run for its overflows alone.

use std::time::Duration;

use anyhow::Result;

use super::{Grade, Reason, Rules, Verdict};
use crate::build::Solution;
use crate::running::{Limits, Preview, Program, Runner};
use crate::workspace::Case;

const NEGLIGIBLE_CPU_TIME: Duration = Duration::from_millis(10);
/// How long the checked build runs before the plain one is tried. It goes second in a long case,
/// so that a time-out is waited for only once.
const FIRST_TRY: Duration = Duration::from_millis(100);
/// How many time limits the checked build may take in looking for an overflow.
const CHECKED_SLOWDOWN: u32 = 4;

/// How Rust, C++, Python, Java and Go say that they were refused memory.
const ALLOCATION_FAILURES: [&str; 5] = [
    "memory allocation of ",
    "std::bad_alloc",
    "\nMemoryError",
    "java.lang.OutOfMemoryError",
    "runtime: out of memory",
];
/// The end of each panic message that overflow checks add, such as "attempt to add with overflow".
const OVERFLOW_PANIC: &str = " with overflow\n";

impl Runner {
    pub fn grade(&mut self, solution: &Solution, rules: &Rules, case: &Case) -> Result<Grade> {
        let limits = rules.limits_for(case);
        let Some(checked) = &solution.checked else {
            return self.grade_build(solution.plain()?, rules, case, limits);
        };
        let briefly = Limits { time: limits.time.min(FIRST_TRY), ..limits };
        let first = name_overflow(self.execute(checked, rules, case, briefly)?);
        let has_finished = first.run.time <= briefly.time;
        if has_finished && first.run.cpu_time <= NEGLIGIBLE_CPU_TIME || overflowed(&first) {
            return self.assess(Grade { limits, ..first }, rules, case);
        }
        let timed = self.grade_build(solution.plain()?, rules, case, limits)?;
        if has_finished || matches!(timed.verdict(), Verdict::TimeLimit | Verdict::MemoryLimit) {
            return Ok(timed);
        }
        let patiently = Limits { time: limits.time * CHECKED_SLOWDOWN, ..limits };
        let second = name_overflow(self.execute(checked, rules, case, patiently)?);
        Ok(if overflowed(&second) { Grade { run: timed.run, limits, ..second } } else { timed })
    }

    fn grade_build(
        &mut self,
        program: &Program,
        rules: &Rules,
        case: &Case,
        limits: Limits,
    ) -> Result<Grade> {
        let grade = self.execute(program, rules, case, limits)?;
        self.assess(grade, rules, case)
    }

    /// Grades the output of the last run, if that went well.
    fn assess(&mut self, grade: Grade, rules: &Rules, case: &Case) -> Result<Grade> {
        if !grade.is_accepted() {
            return Ok(grade);
        }
        let reason = match (&rules.checker, &case.answer) {
            (Some(checker), answer) if answer.is_some() || rules.is_interactive() => {
                checker.check(self, case, rules.limits)?
            }
            _ if rules.is_interactive() => Reason::Accepted,
            (Some(_), _) | (_, None) => Reason::NoAnswer,
            (None, Some(answer)) => match rules.matching.compare(&self.stdout_path(), answer)? {
                Some(difference) => Reason::Differs(Box::new(difference)),
                None => Reason::Accepted,
            },
        };
        self.with_evidence(Grade { reason, ..grade }, case)
    }

    /// Runs a case, and accepts it if the run itself gave no cause to do otherwise.
    fn execute(
        &mut self,
        program: &Program,
        rules: &Rules,
        case: &Case,
        limits: Limits,
    ) -> Result<Grade> {
        let (run, reason) = if let Some(interactor) = &rules.interactor {
            interactor.interact(self, program, case, limits)?
        } else {
            let run = self.run(program, Some(&case.input), limits)?;
            (run, if run.succeeded() { Reason::Accepted } else { Reason::Ended(run.ending) })
        };
        let [input, stdout, stderr] = Default::default();
        let grade = Grade { reason, run, limits, input, stdout, stderr };
        let mut grade = self.with_evidence(grade, case)?;
        if crashed_saying(&grade, &ALLOCATION_FAILURES) {
            grade.reason = Reason::AllocationFailed;
        }
        Ok(grade)
    }

    fn with_evidence(&self, grade: Grade, case: &Case) -> Result<Grade> {
        if grade.is_accepted() {
            return Ok(grade);
        }
        Ok(Grade {
            input: Preview::of(&case.input)?,
            stdout: Preview::of(&self.stdout_path())?,
            stderr: self.stderr()?,
            ..grade
        })
    }
}

fn name_overflow(mut grade: Grade) -> Grade {
    if crashed_saying(&grade, &[OVERFLOW_PANIC]) {
        grade.reason = Reason::Overflowed;
    }
    grade
}

fn overflowed(grade: &Grade) -> bool {
    matches!(grade.reason, Reason::Overflowed)
}

fn crashed_saying(grade: &Grade, phrases: &[&str]) -> bool {
    grade.verdict() == Verdict::RuntimeError
        && phrases.iter().any(|phrase| grade.stderr.mentions(phrase))
}
