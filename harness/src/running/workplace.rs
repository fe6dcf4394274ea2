//! The folders that a runner's programs work in.
//!
//! A command must find the user's files around it, but may also write `input.txt`. So each runner
//! gives it a [`Mirror`] of its folder, and puts that right again before the next case.

use std::collections::HashMap;
use std::ffi::OsString;
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};

use super::Program;
use crate::files::Mirror;

pub struct Workplace {
    scratch: PathBuf,
    /// By the folder that each stands in for.
    mirrors: HashMap<PathBuf, Mirror>,
}

impl Workplace {
    pub fn new(scratch: &Path) -> Self {
        Self { scratch: scratch.into(), mirrors: HashMap::new() }
    }

    /// The folder of a program that needs no files, and every program's `TMPDIR`.
    pub fn empty_dir(scratch: &Path) -> PathBuf {
        scratch.join("cwd")
    }

    /// `program` as it is to be started, with stand-ins for its folder and for that of its script.
    pub fn house(&mut self, mut program: Program) -> Result<Program> {
        let Some(dir) = program.dir().map(Path::to_owned) else {
            return Ok(program.in_dir(Self::empty_dir(&self.scratch)));
        };
        let image = self.mirror_of(&dir)?.image_of(&dir);
        if let Some(script) = program.script().map(Path::to_owned)
            && let Some((folder, name)) = script.parent().zip(script.file_name())
            && let Ok(folder) = folder.canonicalize()
        {
            let is_within = folder.starts_with(&dir) && self.mirrors[&dir].is_open(&folder);
            let mirror = self.mirror_of(if is_within { &dir } else { &folder })?;
            program = program.with_script_at(&mirror.image_of(&folder).join(name));
        }
        Ok(program.in_dir(image))
    }

    fn mirror_of(&mut self, real: &Path) -> Result<&Mirror> {
        if !self.mirrors.contains_key(real) {
            let mut mirror =
                Mirror::new(self.scratch.join(format!("mirrors/{}", self.mirrors.len())));
            mirror.open_with_copies(real);
            mirror.restore().with_context(|| self.cannot_prepare())?;
            self.mirrors.insert(real.into(), mirror);
        }
        Ok(&self.mirrors[real])
    }

    /// Removes whatever programs have left.
    pub fn tidy(&mut self) -> Result<()> {
        let empty = Self::empty_dir(&self.scratch);
        if fs::read_dir(&empty).map_or(true, |mut entries| entries.next().is_some()) {
            let _ = fs::remove_dir_all(&empty);
            fs::create_dir(empty).with_context(|| self.cannot_prepare())?;
        }
        let restored = self.mirrors.values_mut().try_for_each(Mirror::restore);
        restored.with_context(|| self.cannot_prepare())
    }

    /// Has the user's folders looked at afresh, and gives the names that commands wrote there.
    pub fn forget(&mut self) -> Vec<OsString> {
        let mut undone = Vec::new();
        for (_, mut mirror) in self.mirrors.drain() {
            let _ = mirror.restore();
            undone.extend(mirror.undone);
        }
        let _ = fs::remove_dir_all(self.scratch.join("mirrors"));
        undone
    }

    fn cannot_prepare(&self) -> String {
        format!("cannot prepare a folder to run in under {}", self.scratch.display())
    }
}
