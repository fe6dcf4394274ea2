//! Making and verifying a bundle in the user's sight, as `bundle` and `submit` both do.

use std::path::PathBuf;

use anyhow::Result;
use console::style;

use super::{case_line, explanation, spinner, warn};
use crate::build::Builder;
use crate::bundle::{self, Broken, Bundle, Verification};
use crate::cases::Suite;
use crate::files;
use crate::halt::{Halt, foresee};
use crate::judges::{self, Judge};
use crate::workspace::{Problem, Recipe, Workspace};

#[derive(clap::Args)]
pub struct BundleOptions {
    /// The judge, such as codeforces or atcoder [default: from problem.toml]
    #[arg(long, value_name = "NAME")]
    judge: Option<String>,
    /// Verify with this compiler: a program, or a rustup toolchain such as +1.70
    #[arg(long, value_name = "RUSTC")]
    rustc: Option<PathBuf>,
}

/// A bundle that compiles as its judge compiles it.
pub struct Prepared {
    pub judge: Judge,
    pub bundle: Bundle,
    /// Whether it passed the problem's cases.
    pub passed: bool,
}

/// Bundles and verifies, and tells how that went on stderr. `None` if it does not compile.
pub fn prepare_bundle(
    workspace: &Workspace,
    problem: &Problem,
    options: &BundleOptions,
) -> Result<Option<Prepared>> {
    let judge = judges::choose(workspace, problem, options.judge.as_deref())?;
    let spinner = spinner("{msg}", "bundling");
    let built = bundle::build(workspace, problem, &judge, options.rustc.as_deref());
    spinner.finish_and_clear();
    let bundle = match foresee(built)? {
        Ok(bundle) => bundle,
        Err(broken) => return explain(&broken, workspace, problem, &judge).map(|()| None),
    };

    let suite = Suite::at(&problem.cases_dir)?;
    warn(&suite.warnings);
    let mut is_first = true;
    let verification = bundle::verify(&bundle, problem, &judge, &suite, |case, grade| {
        eprintln!("{}", case_line(&case.name, 0, grade));
        if std::mem::take(&mut is_first) {
            eprint!("{}", explanation(grade));
        }
    })?;
    summarize(&verification, &bundle, problem, &judge);
    Ok(Some(Prepared { judge, bundle, passed: verification.has_passed() }))
}

fn explain(broken: &Broken, workspace: &Workspace, problem: &Problem, judge: &Judge) -> Result<()> {
    let label = style("error:").for_stderr().red().bold();
    // A fault of the solution's own is best shown in its own files.
    let own_judge = judges::choose(workspace, problem, None).unwrap_or_else(|_| judge.clone());
    let builder = Builder::new(Some(workspace)).for_judge(Some(&own_judge));
    let own = builder.solution(&Recipe::at(&problem.solution), problem.settings.checks_overflow());
    if let Err(Halt::Foreseen(refusal)) = own {
        eprintln!("{label} {} {refusal}", problem.title());
        return Ok(());
    }
    eprintln!("{}", broken.errors.trim_end());
    eprintln!(
        "{label} {} builds here, but its bundle does not compile for {} (edition {})",
        problem.name, judge.title, judge.edition
    );
    if let Some(source) = &broken.source {
        let path = bundle::folder(workspace).join(format!("{}.rejected.rs", problem.name));
        files::replace_with_folders(&path, source.as_bytes())?;
        eprintln!("The line numbers are those of {}", path.display());
    }
    Ok(())
}

fn summarize(verification: &Verification, bundle: &Bundle, problem: &Problem, judge: &Judge) {
    let outcome = match *verification {
        Verification::NoInteractor => {
            style("compiles, but cannot be judged until interactor.rs is written".into()).yellow()
        }
        Verification::Graded { accepted: 0, failed: 0, .. } => {
            style("compiles, but no case has an answer to judge it by".to_owned()).yellow()
        }
        Verification::Graded { accepted, failed: 0, total } => {
            style(format!("passes {accepted} of {total} cases")).green()
        }
        Verification::Graded { failed, total, .. } => {
            style(format!("fails {failed} of {total} cases")).red()
        }
    };
    let judges_rustc =
        judge.rustc.as_ref().filter(|&theirs| !bundle.rustc_version.starts_with(theirs));
    eprintln!(
        "{} for {}: {}, edition {}, rustc {}{}; {}",
        problem.title(),
        judge.title,
        bundle::kibibytes(bundle.source.len()),
        bundle.edition,
        bundle.rustc_version,
        judges_rustc.map(|theirs| format!(" (the judge has {theirs})")).unwrap_or_default(),
        outcome.for_stderr()
    );
}
