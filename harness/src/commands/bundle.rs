use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::{Context, Result, ensure};
use console::style;

use crate::bundle::{self, Broken, Bundle};
use crate::files;
use crate::judges::{self, Judge};
use crate::judging::{Builder, CompileError, Pool, Program, Rules, Solution, Verdict};
use crate::scaffold::is_untouched;
use crate::terminal::{self, REJECTED};
use crate::workspace::{Problem, Role, Workspace, find_cases};

/// Make one verified file of a solution and the library code that it uses
///
/// The bundle is compiled alone, as the judge compiles it, and judged on the problem's cases.
/// One that fails is not handed over.
#[derive(clap::Args)]
pub struct Args {
    /// The problem [default: the one whose folder you are in]
    problem: Option<String>,
    #[command(flatten)]
    options: Options,
    /// Write the bundle to FILE instead of stdout
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    /// Copy the bundle to the clipboard instead of printing it
    #[arg(long)]
    copy: bool,
    #[arg(long = bundle::HOLD_FLAG, hide = true)]
    hold_clipboard: bool,
}

#[derive(clap::Args)]
pub struct Options {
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
    pub source: String,
    /// Whether it passed the problem's cases.
    pub passed: bool,
    inputs: Vec<PathBuf>,
    copy_path: PathBuf,
}

pub fn run(args: Args) -> Result<ExitCode> {
    if args.hold_clipboard {
        return bundle::hold_clipboard().map(|()| ExitCode::SUCCESS);
    }
    let workspace = Workspace::find()?;
    let problem = workspace.named_or_current(args.problem.as_deref())?;
    let prepared = prepare(&workspace, &problem, &args.options)?;
    let Some(prepared) = prepared.filter(|prepared| prepared.passed) else {
        return Ok(ExitCode::from(REJECTED));
    };

    if let Some(path) = &args.output {
        prepared.write_to(path)?;
        eprintln!("Wrote {}", path.display());
    }
    if args.copy {
        let place = prepared.save()?;
        bundle::copy_to_clipboard(&prepared.source)
            .with_context(|| format!("the bundle is in {}", place.display()))?;
        eprintln!("Copied to the clipboard");
    }
    if args.output.is_none() && !args.copy {
        io::stdout().write_all(prepared.source.as_bytes())?;
    }
    Ok(ExitCode::SUCCESS)
}

/// Bundles and verifies, and tells how that went on stderr. `None` if it does not compile.
pub fn prepare(
    workspace: &Workspace,
    problem: &Problem,
    options: &Options,
) -> Result<Option<Prepared>> {
    let judge = judges::choose(workspace, problem, options.judge.as_deref())?;
    let builder = Builder::new(workspace);
    let copy_path = bundle::folder(workspace).join(format!("{}.rs", problem.name));
    let spinner = terminal::spinner("{msg}", "bundling");
    let built = bundle::build(workspace, problem, &judge, options.rustc.as_deref());
    spinner.finish_and_clear();
    let bundle = match built {
        Ok(bundle) => bundle,
        Err(error) => {
            let rejected_path = copy_path.with_extension("rejected.rs");
            explain_broken(&error.downcast()?, problem, &judge, &builder, &rejected_path)?;
            return Ok(None);
        }
    };
    let passed = judge_cases(&bundle, problem, &judge, &builder)?;
    Ok(Some(Prepared { judge, source: bundle.source, passed, inputs: bundle.inputs, copy_path }))
}

fn explain_broken(
    broken: &Broken,
    problem: &Problem,
    judge: &Judge,
    builder: &Builder,
    path: &Path,
) -> Result<()> {
    let label = style("error:").for_stderr().red().bold();
    // A fault of the solution's own is best shown in its own files.
    if let Some(Ok(refusal)) =
        builder.solution(problem).err().map(|error| error.downcast::<CompileError>())
    {
        eprintln!("{label} {} {refusal}", problem.name);
        return Ok(());
    }
    eprintln!("{}", broken.errors.trim_end());
    eprintln!(
        "{label} {} builds here, but its bundle does not compile for {} (edition {})",
        problem.name, judge.title, judge.edition
    );
    if let Some(source) = &broken.source {
        replace_file(path, source)?;
        eprintln!("The line numbers are those of {}", path.display());
    }
    Ok(())
}

/// Shows the cases that fail and a summary, and returns whether there were none.
fn judge_cases(
    bundle: &Bundle,
    problem: &Problem,
    judge: &Judge,
    builder: &Builder,
) -> Result<bool> {
    // Few write an interactor in a contest, and the lack of one says nothing of the solution.
    let lacks_interactor = is_untouched(problem, Role::Interactor);
    let cases = if lacks_interactor { Vec::new() } else { find_cases(&problem.cases_dir)? };
    let solution = Solution::from(Program::binary(&bundle.executable));
    let (mut accepted, mut failed) = (0, 0);
    Pool::new(None).judge(
        &solution,
        &Rules::of(problem, builder)?,
        &cases,
        |case, judgement| {
            match judgement.verdict() {
                Verdict::Accepted => accepted += 1,
                Verdict::NoAnswer => {}
                _ => {
                    eprintln!("{}", terminal::case_line(&case.name, 0, &judgement));
                    if failed == 0 {
                        eprint!("{}", terminal::explanation(&judgement));
                    }
                    failed += 1;
                }
            }
            Ok(())
        },
    )?;

    let outcome = match (accepted, failed) {
        _ if lacks_interactor => {
            style("compiles, but cannot be judged until interactor.rs is written".into()).yellow()
        }
        (0, 0) => style("compiles, but no case has an answer to judge it by".to_owned()).yellow(),
        (_, 0) => style(format!("passes {accepted} of {} cases", cases.len())).green(),
        _ => style(format!("fails {failed} of {} cases", cases.len())).red(),
    };
    let judges_rustc =
        judge.rustc.as_ref().filter(|&theirs| !bundle.rustc_version.starts_with(theirs));
    eprintln!(
        "{} for {}: {}, edition {}, rustc {}{}; {}",
        problem.name,
        judge.title,
        bundle::kibibytes(bundle.source.len()),
        bundle.edition,
        bundle.rustc_version,
        judges_rustc.map(|theirs| format!(" (the judge has {theirs})")).unwrap_or_default(),
        outcome.for_stderr()
    );
    Ok(failed == 0)
}

impl Prepared {
    /// Writes it below `target/`, and returns the path.
    pub fn save(&self) -> Result<PathBuf> {
        self.write_to(&self.copy_path).map(|()| self.copy_path.clone())
    }

    fn write_to(&self, path: &Path) -> Result<()> {
        let target = path.canonicalize().unwrap_or_else(|_| path.to_owned());
        let is_input =
            self.inputs.iter().any(|input| input.canonicalize().is_ok_and(|it| it == target));
        ensure!(!is_input, "{} is a source of the bundle; write to another file", path.display());
        replace_file(path, &self.source)
    }
}

/// Makes the folders on the way, too.
fn replace_file(path: &Path, text: &str) -> Result<()> {
    let folder = path.with_file_name("");
    fs::create_dir_all(&folder).with_context(|| format!("cannot create {}", folder.display()))?;
    files::replace(path, text.as_bytes())
}
