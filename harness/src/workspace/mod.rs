//! A workspace on disk: one Cargo package with `problems/<name>/` and `cases/<name>/`.

mod cases;
mod problem;
mod settings;

use std::fs::File;
use std::path::{Path, PathBuf};
use std::{env, fs};

use anyhow::{Context, Result, anyhow, bail};

pub use cases::{Case, find_cases, is_case_taken, save_case};
pub use problem::{Problem, Recipe, Role};
pub use settings::{Comparison, Convention, Megabytes, Seconds, Settings, Tolerance};

use crate::toolchain::Edition;

/// Below this Jaro-Winkler similarity, a suggested name is more of a puzzle than a help.
const LEAST_SIMILARITY: f64 = 0.7;

#[derive(Clone, Debug)]
pub struct Workspace {
    root: PathBuf,
}

impl Workspace {
    /// The workspace that holds the current directory.
    pub fn find() -> Result<Self> {
        let here = env::current_dir().context("cannot read the current directory")?;
        here.ancestors().map(Self::at).find(Self::exists).with_context(|| {
            format!(
                "{} is not in a workspace (a folder with Cargo.toml and problems/); \
                 `ojrig init DIR` makes one",
                here.display()
            )
        })
    }

    /// The workspace whose root is the absolute path `root`, which need not exist yet.
    pub fn at(root: impl Into<PathBuf>) -> Self {
        Self { root: root.into() }
    }

    fn exists(&self) -> bool {
        self.manifest().is_file() && self.problems_dir().is_dir()
    }

    pub fn root(&self) -> &Path {
        &self.root
    }

    pub fn manifest(&self) -> PathBuf {
        self.root.join("Cargo.toml")
    }

    pub fn edition(&self) -> Result<Edition> {
        Edition::of_package(&self.manifest())
    }

    /// Waits for the sole right to change the workspace, which lasts until the file is dropped.
    pub fn lock(&self) -> Result<File> {
        // The folder is locked, not Cargo.toml, because saving that replaces it with a new file.
        let locked = File::open(&self.root).and_then(|root| root.lock().map(|()| root));
        locked.with_context(|| format!("cannot lock {}", self.root.display()))
    }

    /// Where ojrig keeps what it can make again.
    pub fn cache_dir(&self) -> PathBuf {
        self.root.join("target/ojrig")
    }

    pub fn library_dir(&self) -> PathBuf {
        self.root.join("src")
    }

    pub fn problems_dir(&self) -> PathBuf {
        self.root.join("problems")
    }

    pub fn cases_dir(&self) -> PathBuf {
        self.root.join("cases")
    }

    /// The name of every problem, in natural order. No problem's files are read.
    pub fn problem_names(&self) -> Result<Vec<String>> {
        let dir = self.problems_dir();
        let mut names = Vec::new();
        for entry in fs::read_dir(&dir).with_context(|| format!("cannot read {}", dir.display()))? {
            names.extend(entry?.file_name().into_string().ok().filter(|name| self.has(name)));
        }
        names.sort_by(|a, b| natord::compare(a, b).then_with(|| a.cmp(b)));
        Ok(names)
    }

    fn has(&self, name: &str) -> bool {
        let dir = self.problems_dir().join(name);
        !name.starts_with('.')
            && !name.contains('/')
            && [problem::SOLUTION_FILE, problem::SETTINGS_FILE].iter().any(|f| dir.join(f).exists())
    }

    /// The problem called `name`, or whose folder is the path `name`, as tab completion types it.
    /// The error for an unknown one suggests the nearest.
    pub fn problem(&self, name: &str) -> Result<Problem> {
        Problem::load(self, self.problem_name(name)?)
    }

    /// As [`Self::problem`], without reading its settings.
    pub fn problem_name(&self, typed: &str) -> Result<String> {
        if self.has(typed) {
            return Ok(typed.to_owned());
        }
        match fs::canonicalize(typed).ok().and_then(|path| self.owner_of(&path)) {
            Some(name) => Ok(name),
            None => Err(self.unknown_problem(typed)),
        }
    }

    /// The named problem or, given no name, the one whose folder holds the current directory.
    pub fn named_or_current(&self, name: Option<&str>) -> Result<Problem> {
        match name.map(str::to_owned).or_else(|| self.current_problem_name()) {
            Some(name) => self.problem(&name),
            None => bail!("name a problem, or run this in its folder; `ojrig list` shows them"),
        }
    }

    /// The problem whose folder under `problems/` or `cases/` holds the current directory.
    pub fn current_problem_name(&self) -> Option<String> {
        self.owner_of(&env::current_dir().ok()?)
    }

    /// The problem that the absolute `path` belongs to.
    pub fn owner_of(&self, path: &Path) -> Option<String> {
        let parents = [self.problems_dir(), self.cases_dir()];
        let inside = parents.iter().find_map(|parent| path.strip_prefix(parent).ok())?;
        inside.iter().next()?.to_str().filter(|name| self.has(name)).map(str::to_owned)
    }

    fn unknown_problem(&self, typed: &str) -> anyhow::Error {
        let solution = format!("\"problems/{typed}/{}\"", problem::SOLUTION_FILE);
        if fs::read_to_string(self.manifest()).is_ok_and(|manifest| manifest.contains(&solution)) {
            return anyhow!("{solution} is gone; restore it, or delete its [[bin]] in Cargo.toml");
        }
        let lowercase = typed.to_lowercase();
        let similarity = |name: &str| {
            let floor = if name.contains(&lowercase) { LEAST_SIMILARITY } else { 0.0 };
            strsim::jaro_winkler(name, &lowercase).max(floor)
        };
        let names = self.problem_names().unwrap_or_default();
        let nearest = names
            .iter()
            .map(|name| (similarity(&name.to_lowercase()), name))
            .filter(|(similarity, _)| *similarity >= LEAST_SIMILARITY)
            .min_by(|a, b| b.0.total_cmp(&a.0));
        match nearest {
            Some((_, name)) => anyhow!("no problem is named `{typed}`; did you mean `{name}`?"),
            None => anyhow!("no problem is named `{typed}`; `ojrig list` shows them"),
        }
    }
}
