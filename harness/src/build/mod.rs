//! Building a workspace's programs.
//!
//! Cargo builds the library and the crates that it lists; rustc is then called on each program
//! directly, as a judge would call it. So a program needs no entry in `Cargo.toml`, its errors are
//! its own, and when no file has changed neither tool is started.

mod library;
mod solution;
mod stamp;

use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::{Arc, OnceLock};
use std::{fmt, fs, thread};

use anyhow::{Context, Result, anyhow};
use etcetera::BaseStrategy;

use crate::halt::Halt;
use crate::judges;
use crate::running::Program;
use crate::toolchain::Edition;
use crate::workspace::{Problem, Recipe, Workspace};
use library::Library;
pub use solution::Solution;

/// What the compiler said about a program, or the library, that it refused.
#[derive(Clone, Debug)]
pub struct CompileError(pub String);

impl fmt::Display for CompileError {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "does not compile\n{}", self.0.trim_end())
    }
}

pub type Built<T> = Result<T, Halt<CompileError>>;

/// Both are optimized.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Flavour {
    Plain,
    OverflowChecked,
}

impl Flavour {
    fn name(self) -> &'static str {
        match self {
            Self::Plain => "plain",
            Self::OverflowChecked => "checked",
        }
    }

    fn checks_overflow(self) -> bool {
        self == Self::OverflowChecked
    }
}

/// Looks at the library once: make a new one to notice later edits. Threads may share it.
#[derive(Clone)]
pub struct Builder {
    /// Without a workspace, programs have the standard library alone.
    workspace: Option<Workspace>,
    libraries: Arc<[OnceLock<Built<Library>>; 2]>,
    links_statically: bool,
}

impl Builder {
    pub fn new(workspace: &Workspace) -> Self {
        Self::of(Some(workspace.clone()))
    }

    /// For the workspace around the current directory, if there is one.
    pub fn here() -> Self {
        Self::of(Workspace::find().ok())
    }

    fn of(workspace: Option<Workspace>) -> Self {
        Self { workspace, libraries: Arc::default(), links_statically: false }
    }

    /// For programs that are started thousands of times: linking statically, where the system can,
    /// takes a quarter off a short run.
    pub fn for_quick_starts(self) -> Self {
        Self { links_statically: cfg!(target_os = "linux"), ..self }
    }

    /// Builds under the edition of the problem's judge, since editions run some code differently.
    pub fn solution(&self, problem: &Problem) -> Built<Solution> {
        let Some(workspace) = &self.workspace else { return self.build_solution(problem, None) };
        let judge = judges::choose(workspace, problem, None)?;
        self.build_solution(problem, Some(judge.edition)).map_err(|mut error| {
            if let Halt::Foreseen(CompileError(said)) = &mut error {
                said.push_str(&judge.crate_hints(said));
                if workspace.edition().is_ok_and(|own| own != judge.edition) {
                    *said +=
                        &format!("note: {} builds under edition {}\n", judge.title, judge.edition);
                }
            }
            error
        })
    }

    fn build_solution(&self, problem: &Problem, edition: Option<Edition>) -> Built<Solution> {
        let source = problem.solution();
        if problem.settings.overflow_checks == Some(false) {
            return self.build(&source, Flavour::Plain, edition).map(Solution::from);
        }
        // A plain build that was needed before will be again, and costs no time beside the other.
        let checked = thread::scope(|scope| {
            if self.is_built(&source, Flavour::Plain) {
                scope.spawn(|| self.build(&source, Flavour::Plain, edition));
            }
            self.build(&source, Flavour::OverflowChecked, edition)
        })?;
        let builder = self.clone();
        Ok(Solution::with_overflow_checks(checked, move || {
            builder.build(&source, Flavour::Plain, edition).map_err(Halt::into_error)
        }))
    }

    /// A checker, generator or the like: a Rust file, which is built with overflow checks, or else
    /// a command.
    pub fn helper(&self, Recipe { named, dir }: &Recipe) -> Result<Program> {
        let source = dir.join(named);
        if named.ends_with(".rs") && (source.exists() || !named.contains(' ')) {
            self.build(&source, Flavour::OverflowChecked, None).map_err(Halt::into_error)
        } else {
            Program::command(named, dir)
        }
    }

    fn build(&self, source: &Path, flavour: Flavour, edition: Option<Edition>) -> Built<Program> {
        if !source.is_file() {
            return Err(anyhow!("{} does not exist", source.display()).into());
        }
        let library = self.library(flavour)?;
        let binary = self.binary(source, flavour)?;
        // Relative, so that errors and panics name the file as the user would.
        let source = source.strip_prefix(&library.root).unwrap_or(source);
        let mut rustc = library.rustc(edition);
        rustc.args(["--crate-name", "main", "-Copt-level=3", "-Cstrip=debuginfo", "-Awarnings"]);
        rustc.arg(format!("-Coverflow-checks={}", flavour.checks_overflow())).arg(source);
        stamp::cached(&binary.with_extension("stamp"), &format!("{rustc:?}"), || {
            let sources = if self.links_statically {
                compile_statically(rustc, &binary)?
            } else {
                compile(rustc, &binary)?
            };
            let inputs = sources.iter().map(|source| library.root.join(source));
            Ok(stamp::Made {
                value: (),
                sources: inputs.collect(),
                products: library.files.iter().cloned().chain([binary.clone()]).collect(),
            })
        })?;
        Ok(Program::binary(binary))
    }

    fn is_built(&self, source: &Path, flavour: Flavour) -> bool {
        self.binary(source, flavour).is_ok_and(|binary| binary.exists())
    }

    fn binary(&self, source: &Path, flavour: Flavour) -> Result<PathBuf> {
        let folder = if self.links_statically { "static" } else { "programs" };
        Ok(self.target_dir(flavour)?.join(folder).join(file_name_for(source)))
    }

    fn target_dir(&self, flavour: Flavour) -> Result<PathBuf> {
        let base = match &self.workspace {
            Some(workspace) => workspace.root().join("target"),
            None => etcetera::choose_base_strategy()?.cache_dir(),
        };
        Ok(base.join("ojrig").join(flavour.name()))
    }

    fn library(&self, flavour: Flavour) -> Built<&Library> {
        let built = self.libraries[flavour as usize].get_or_init(|| match &self.workspace {
            Some(workspace) => Library::of(workspace, flavour, &self.target_dir(flavour)?),
            None => Library::none(),
        });
        built.as_ref().map_err(Halt::clone)
    }
}

/// Returns the source files that rustc read.
fn compile(mut rustc: Command, binary: &Path) -> Built<Vec<PathBuf>> {
    let dir = binary.parent().context("a program has no folder")?;
    fs::create_dir_all(dir).with_context(|| format!("cannot create {}", dir.display()))?;
    // Another `ojrig` may be building or running this very program.
    let staging = tempfile::tempdir_in(dir)?;
    rustc.arg("--emit=link,dep-info").arg("--out-dir").arg(staging.path());
    let output = rustc.output().context("cannot run rustc")?;
    let messages = String::from_utf8_lossy(&output.stderr).into_owned();
    if !output.status.success() {
        return Err(Halt::Foreseen(CompileError(messages)));
    }
    fs::rename(staging.path().join("main"), binary)?;
    Ok(stamp::read_dep_info(&staging.path().join("main.d"))?)
}

/// Links as usual on a system that has no static C library, as Fedora by default has not.
fn compile_statically(rustc: Command, binary: &Path) -> Built<Vec<PathBuf>> {
    let mut statically = Command::new(rustc.get_program());
    statically.args(rustc.get_args()).current_dir(rustc.get_current_dir().unwrap_or(".".as_ref()));
    statically.args(["-Ctarget-feature=+crt-static", "-Crelocation-model=static"]);
    compile(statically, binary).or_else(|error| match &error {
        Halt::Foreseen(CompileError(said)) if said.contains("linking with") => {
            compile(rustc, binary)
        }
        _ => Err(error),
    })
}

/// A name for the program built from `source` that reads well in `ps` and is no other's.
fn file_name_for(source: &Path) -> String {
    let mut hasher = DefaultHasher::new();
    source.hash(&mut hasher);
    let stem = source.with_extension("");
    let words = [stem.parent().and_then(Path::file_name), stem.file_name()];
    let words: Vec<_> = words.into_iter().flatten().map(|word| word.to_string_lossy()).collect();
    let readable: String = words.join("-").chars().filter(|&c| c != '.').take(40).collect();
    format!("{readable}-{:016x}", hasher.finish())
}
