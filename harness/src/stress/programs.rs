//! Building the programs that a stress run needs.

use std::{env, thread};

use anyhow::{Context, Result, ensure};

use super::resident::can_reside;
use crate::build::{Builder, Built, Solution};
use crate::grading::{Brief, Pool, Rules, Verdict};
use crate::halt::Halt;
use crate::running::{Limits, Program};
use crate::scaffold::is_untouched;
use crate::workspace::{Problem, Recipe, Role, find_cases};

pub struct Programs {
    pub(super) solution: Solution,
    pub(super) rules: Rules,
    pub(super) generator: Helper,
    pub(super) reference: Option<Helper>,
}

pub(super) struct Helper {
    pub role: Role,
    pub program: Program,
    pub is_resident: bool,
}

/// Commands that replace the problem's own programs. They run in the current directory.
pub struct Replacements<'a> {
    pub solution: Option<&'a str>,
    pub generator: Option<&'a str>,
    pub reference: Option<&'a str>,
}

impl Programs {
    /// Builds them all at once. Only the solution's refusal is foreseen: a helper's is an error.
    pub fn build(problem: &Problem, builder: &Builder, replacements: &Replacements) -> Built<Self> {
        let here = env::current_dir()?;
        let limits = Limits::of(&problem.settings).for_helper();
        let helper = |role: Role, replacement: Option<&str>| {
            let typed = replacement.map(|named| Recipe { named: named.into(), dir: here.clone() });
            let recipe = typed.or_else(|| problem.helper(role))?;
            let helper = builder.helper(&recipe).and_then(|program| {
                let is_resident = recipe.named.ends_with(".rs") && can_reside(&program, limits)?;
                Ok(Helper { role, program, is_resident })
            });
            Some(helper.with_context(|| format!("the {role}")))
        };
        thread::scope(|scope| {
            let generator = scope.spawn(|| helper(Role::Generator, replacements.generator));
            // An interactor holds the answers itself, and a reference would need to talk to it.
            let reference = scope.spawn(|| match problem.helper(Role::Interactor) {
                Some(_) => None,
                None => helper(Role::Reference, replacements.reference),
            });
            let rules = scope
                .spawn(|| Rules::build(&Brief::of(problem), builder).map_err(Halt::into_error));
            let solution = match replacements.solution {
                Some(command) => {
                    Program::command(command, &here).map(Solution::from).map_err(Halt::Error)
                }
                None => builder.solution(problem),
            };
            let generator = joined(generator).with_context(|| {
                let name = &problem.name;
                format!(
                    "`{name}` has no generator; `ojrig new {name} --stress` starts one, \
                     or name a command with --generator"
                )
            })??;
            let (reference, rules) = (joined(reference).transpose()?, joined(rules)?);
            if let Some(reference) = &reference
                && replacements.reference.is_none()
                && problem
                    .helper(Role::Reference)
                    .is_some_and(|it| is_untouched(&it, Role::Reference))
            {
                check_template(&reference.program, &rules, problem)?;
            }
            Ok(Self { solution: solution?, rules, generator, reference })
        })
    }

    /// Whether anything looks at the solution's output. If not, only crashes and limits count.
    pub fn checks_output(&self) -> bool {
        self.reference.is_some() || self.rules.has_checker() || self.rules.is_interactive()
    }
}

/// The template adds two numbers. For any other problem, it would save a case with a wrong answer.
fn check_template(reference: &Program, rules: &Rules, problem: &Problem) -> Result<()> {
    let cases = find_cases(&problem.cases_dir)?;
    Pool::new(None).grade(&reference.clone().into(), rules, &cases, |case, grade| {
        ensure!(
            matches!(grade.verdict(), Verdict::Accepted | Verdict::NoAnswer),
            "the reference is still the template, and fails the case `{}`; \
             fill in problems/{}/reference.rs, or delete it to look for crashes alone",
            case.name,
            problem.name
        );
        Ok(())
    })
}

fn joined<T>(thread: thread::ScopedJoinHandle<T>) -> T {
    thread.join().expect("a build panicked")
}
