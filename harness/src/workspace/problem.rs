//! One problem of a workspace, and the programs that belong to it.

use std::path::PathBuf;
use std::{env, fmt};

use anyhow::Result;

use super::{Settings, Workspace};

pub(super) const SOLUTION_FILE: &str = "main.rs";
pub(super) const SETTINGS_FILE: &str = "problem.toml";

#[derive(Clone, Debug)]
pub struct Problem {
    pub name: String,
    /// `problems/<name>`
    pub dir: PathBuf,
    /// `cases/<name>`, which need not exist.
    pub cases_dir: PathBuf,
    pub settings: Settings,
}

/// A program as a user names it: a command or a source file, and the folder that it is named from.
#[derive(Clone, Debug)]
pub struct Recipe {
    pub named: String,
    /// Absolute.
    pub dir: PathBuf,
}

impl Recipe {
    /// As typed in the current folder.
    pub fn typed(named: Option<&str>) -> Result<Option<Self>> {
        let dir = env::current_dir()?;
        Ok(named.map(|named| Self { named: named.to_owned(), dir }))
    }

    /// Its file, if it is one.
    pub fn path(&self) -> PathBuf {
        self.dir.join(&self.named)
    }
}

/// What a program other than the solution does for a problem.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    Checker,
    Interactor,
    Generator,
    Reference,
}

impl Role {
    pub const ALL: [Self; 4] = [Self::Checker, Self::Interactor, Self::Generator, Self::Reference];

    /// Its key in `problem.toml`, and the stem of its Rust file.
    pub fn name(self) -> &'static str {
        match self {
            Self::Checker => "checker",
            Self::Interactor => "interactor",
            Self::Generator => "generator",
            Self::Reference => "reference",
        }
    }
}

impl fmt::Display for Role {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(self.name())
    }
}

impl Problem {
    pub(super) fn load(workspace: &Workspace, name: String) -> Result<Self> {
        let dir = workspace.problems_dir().join(&name);
        let settings = Settings::load(&dir.join(SETTINGS_FILE))?;
        Ok(Self { cases_dir: workspace.cases_dir().join(&name), name, dir, settings })
    }

    pub fn solution(&self) -> PathBuf {
        self.dir.join(SOLUTION_FILE)
    }

    /// The command or Rust file that plays `role`: the one that `problem.toml` names, or else
    /// `<role>.rs` if the folder has it.
    pub fn helper(&self, role: Role) -> Option<Recipe> {
        let named = match role {
            Role::Checker => &self.settings.checker,
            Role::Interactor => &self.settings.interactor,
            Role::Generator => &self.settings.generator,
            Role::Reference => &self.settings.reference,
        };
        let file = format!("{role}.rs");
        let named = named.clone().or_else(|| self.dir.join(&file).is_file().then_some(file))?;
        Some(Recipe { named, dir: self.dir.clone() })
    }
}
