//! A program as a user names it.

use std::env;
use std::path::{Path, PathBuf};

use anyhow::Result;

use crate::files::has_shebang;
use crate::toolchain::is_executable;

/// A command with none of these is plain words, and needs no shell.
pub const SHELL_SYNTAX: &str = "|&;<>()$`*?[]{}~#!=\n";

/// A command or a source file, and the folder that it is named from.
#[derive(Clone, Debug)]
pub struct Recipe {
    pub named: String,
    /// Absolute.
    pub dir: PathBuf,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Language {
    Rust,
    Cpp,
    C,
    Python,
}

impl Language {
    /// In the order in which a problem's folder is searched.
    pub const EXTENSIONS: [(&str, Self); 6] = [
        ("rs", Self::Rust),
        ("cpp", Self::Cpp),
        ("cc", Self::Cpp),
        ("cxx", Self::Cpp),
        ("c", Self::C),
        ("py", Self::Python),
    ];

    pub fn of(file: &Path) -> Option<Self> {
        let extension = file.extension()?;
        Self::EXTENSIONS
            .into_iter()
            .find(|(known, _)| extension == *known)
            .map(|(_, language)| language)
    }
}

impl Recipe {
    /// As typed in the current folder.
    pub fn typed(named: Option<&str>) -> Result<Option<Self>> {
        let dir = env::current_dir()?;
        Ok(named.map(|named| Self { named: named.to_owned(), dir }))
    }

    /// The source file or folder at the absolute `path`.
    pub fn at(path: &Path) -> Self {
        let named = path.file_name().unwrap_or_default().to_string_lossy().into();
        Self { named, dir: path.parent().unwrap_or(path).into() }
    }

    /// Its file, if it is one.
    pub fn path(&self) -> PathBuf {
        self.dir.join(self.named.trim())
    }

    /// The source file or folder that it is and its arguments, or `None` for a command.
    pub fn source(&self) -> Option<(PathBuf, Vec<String>)> {
        let whole = self.path();
        let (file, args) = if whole.exists() {
            (whole, Vec::new())
        } else {
            let words = shlex::split(&self.named)
                .filter(|_| !self.named.contains(|c| SHELL_SYNTAX.contains(c)))?;
            let (first, args) = words.split_first()?;
            (self.dir.join(first), args.to_vec())
        };
        let is_source = match Language::of(&file) {
            // It names its own interpreter, or is a tool on the PATH.
            Some(Language::Python) => {
                file.is_file() && !(is_executable(&file) && has_shebang(&file))
            }
            Some(_) => true,
            // `--command cat` is still the command where there is a folder `cat`.
            None => file.is_dir() && args.is_empty() && self.named.contains('/'),
        };
        is_source.then_some((file, args))
    }

    /// The files that it mentions.
    pub fn named_files(&self) -> impl Iterator<Item = PathBuf> {
        let words = shlex::split(&self.named).unwrap_or_default().into_iter();
        words.map(|word| self.dir.join(word)).chain([self.path()]).filter(|path| path.is_file())
    }
}
