//! Adds targets to `Cargo.toml`. They are appended as text, so the rest stays byte for byte.

use std::path::{Path, PathBuf};
use std::{fs, iter};

use anyhow::{Context, Result, bail};
use serde::Deserialize;
use toml_edit::Value;

use super::name::collide;
use crate::files;
use crate::workspace::Role;

/// One program of a problem: its solution, or the helper with the given role.
#[derive(Clone, Copy)]
pub struct CargoTarget<'a> {
    pub problem: &'a str,
    pub role: Option<Role>,
}

impl<'a> CargoTarget<'a> {
    /// The one whose source is at `path` from the workspace's root, if any is.
    pub fn at(path: &'a Path) -> Option<Self> {
        let problem = path.iter().nth(1)?.to_str()?;
        let roles = iter::once(None).chain(Role::ALL.map(Some));
        roles.map(|role| Self { problem, role }).find(|it| Path::new(&it.path()) == path)
    }

    /// From the workspace's root.
    pub fn path(self) -> String {
        format!("problems/{}/{}.rs", self.problem, self.role.map_or("main", Role::name))
    }

    fn target_name(self) -> String {
        match self.role {
            Some(role) => format!("{}-{}", self.problem, role.name()),
            None => self.problem.to_owned(),
        }
    }

    /// Helpers are examples, which `cargo install` skips.
    pub fn target_table(self) -> String {
        let (name, path) = (Value::from(self.target_name()), Value::from(self.path()));
        match self.role {
            Some(_) => format!("\n[[example]]\nname = {name}\npath = {path}\n"),
            None => format!("\n[[bin]]\nname = {name}\npath = {path}\ntest = false\n"),
        }
    }
}

#[derive(Deserialize)]
struct Lists {
    #[serde(default)]
    bin: Vec<Listed>,
    #[serde(default)]
    example: Vec<Listed>,
}

#[derive(Deserialize)]
struct Listed {
    name: String,
    #[serde(default)]
    path: PathBuf,
}

impl Listed {
    fn is(&self, program: CargoTarget) -> bool {
        let path = self.path.strip_prefix(".").unwrap_or(&self.path);
        self.name == program.target_name() && path == Path::new(&program.path())
    }
}

pub struct Manifest {
    path: PathBuf,
    text: String,
    targets: Lists,
}

impl Manifest {
    pub fn load(path: &Path) -> Result<Self> {
        let failure = || format!("cannot read {}", path.display());
        let text = fs::read_to_string(path).with_context(failure)?;
        let targets = toml_edit::de::from_str(&text).with_context(failure)?;
        Ok(Self { path: path.into(), text, targets })
    }

    fn peers(&self, program: CargoTarget) -> &[Listed] {
        if program.role.is_some() { &self.targets.example } else { &self.targets.bin }
    }

    pub fn has(&self, program: CargoTarget) -> bool {
        self.peers(program).iter().any(|target| target.is(program))
    }

    /// Another target that stands in the way of registering `program`.
    pub fn rival(&self, program: CargoTarget) -> Option<&str> {
        let name = program.target_name();
        let rival = self.peers(program).iter().find(|target| collide(&target.name, &name));
        rival.filter(|_| !self.has(program)).map(|target| target.name.as_str())
    }

    /// This manifest with `programs`, which it lacks, added. Nothing is written yet.
    pub fn with(&self, programs: &[CargoTarget]) -> Result<Self> {
        let line_end = if self.text.contains("\r\n") { "\r\n" } else { "\n" };
        let mut text = self.text.clone();
        for &program in programs {
            if let Some(rival) = self.rival(program) {
                bail!("Cargo.toml has a target named `{rival}` already; choose another name");
            }
            text += &program.target_table().replace('\n', line_end);
        }
        let targets = toml_edit::de::from_str(&text).ok().context(
            "cannot add to Cargo.toml, which lists its targets inline; \
             write them as [[bin]] and [[example]] tables",
        )?;
        Ok(Self { path: self.path.clone(), text, targets })
    }

    /// Replaces the file in one step, so that neither Cargo nor a crash meets half of it.
    pub fn save(&self) -> Result<()> {
        files::replace(&self.path, self.text.as_bytes())
    }
}
