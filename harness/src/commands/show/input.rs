//! Which maze the arguments mean.

use std::fs::File;
use std::io::{self, IsTerminal};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use itertools::Itertools;

use crate::cases::{Case, Suite};
use crate::show::Puzzle;
use crate::workspace::{Problem, Workspace};

const MOST_CASES_NAMED: usize = 12;

pub enum MazeInput {
    Stdin,
    File(PathBuf),
}

impl MazeInput {
    pub fn find(target: Option<PathBuf>, case: Option<&str>) -> Result<Self> {
        let Some(target) = target else {
            if !io::stdin().is_terminal() {
                return Ok(Self::Stdin);
            }
            let problem = Workspace::find().and_then(|workspace| workspace.named_or_current(None));
            let hint =
                "name a problem or a file, or pipe a maze in; `ojrig show -` reads a typed one";
            return Self::case_of(&problem.ok().context(hint)?, None);
        };
        let name = target.to_string_lossy();
        let workspace = Workspace::find().ok();
        let is_file = target.exists() && !target.is_dir();
        match (workspace, case) {
            (_, None) if name == "-" => Ok(Self::Stdin),
            (_, None) if is_file => Ok(Self::File(target)),
            (Some(workspace), None) => Self::in_workspace(&workspace, &name),
            (None, None) => Ok(Self::File(target)),
            (_, Some(case)) => {
                let problem = Workspace::find()?.problem(&name);
                ensure!(
                    problem.is_ok() || !is_file,
                    "{name} is a file, so it has no case `{case}`"
                );
                Self::case_of(&problem?, Some(case))
            }
        }
    }

    /// `name` is no file, so it is a problem, or a case of this folder's problem, or a mistake.
    fn in_workspace(workspace: &Workspace, name: &str) -> Result<Self> {
        let unknown = match workspace.pick(name) {
            Ok(pick) => return Self::case_of(&workspace.load(pick)?, None),
            Err(unknown) => unknown,
        };
        match workspace.current_problem_name() {
            Some(problem) => Self::case_of(&workspace.problem(&problem)?, Some(name)),
            None if name.contains(['/', '.']) => Ok(Self::File(name.into())),
            None => Err(unknown),
        }
    }

    fn case_of(problem: &Problem, name: Option<&str>) -> Result<Self> {
        let cases = Suite::at(&problem.cases_dir)?.cases;
        ensure!(!cases.is_empty(), "{} has no cases; `ojrig add` saves one", problem.name);
        let Some(name) = name else {
            let sample = cases.iter().find(|case| case.name.starts_with("sample"));
            return Ok(Self::File(sample.unwrap_or(&cases[0]).input.clone()));
        };
        let is_meant = |case: &&Case| case.name == name || case.input.ends_with(Path::new(name));
        let Some(case) = cases.iter().find(is_meant) else {
            let some = cases.iter().take(MOST_CASES_NAMED).map(|case| &case.name).join(", ");
            let more = if cases.len() > MOST_CASES_NAMED { ", …" } else { "" };
            bail!("{} has no case named `{name}`; it has {some}{more}", problem.name);
        };
        Ok(Self::File(case.input.clone()))
    }

    pub fn read(&self) -> Result<Puzzle> {
        match self {
            Self::Stdin => Puzzle::read(io::stdin()),
            Self::File(path) => {
                let name = path.display();
                ensure!(!path.is_dir(), "{name} is a folder; name a file in it");
                let file = File::open(path).with_context(|| format!("cannot read {name}"))?;
                Puzzle::read(file).with_context(|| name.to_string())
            }
        }
    }
}
