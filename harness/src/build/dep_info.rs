//! The `.d` files in which rustc, Cargo and C++ compilers list what they read.

use std::fs;
use std::path::{Path, PathBuf};

#[derive(Default)]
pub struct DepInfo {
    pub files: Vec<PathBuf>,
    /// Those of `env!` and `option_env!`.
    pub variables: Vec<String>,
}

impl DepInfo {
    /// Relative paths are taken from `dir`. A file that is not there lists nothing.
    pub fn read(path: &Path, dir: &Path) -> Self {
        let text = String::from_utf8_lossy(&fs::read(path).unwrap_or_default())
            .replace("\\\n", " ")
            .replace("\\ ", "\0");
        let needed =
            text.lines().next().and_then(|rule| rule.split_once(": ")).unwrap_or_default().1;
        let variables =
            text.lines().filter_map(|line| line.strip_prefix("# env-dep:")?.split('=').next());
        Self {
            files: needed
                .split(' ')
                .filter(|it| !it.is_empty())
                .map(|file| dir.join(unescape(file)))
                .collect(),
            variables: variables.map(str::to_owned).collect(),
        }
    }
}

fn unescape(file: &str) -> String {
    file.replace('\0', " ").replace("\\#", "#").replace("$$", "$")
}
