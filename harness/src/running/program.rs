//! Something that can be run: a built binary, or a command line in any language.

use std::ffi::OsString;
use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::{env, iter};

use anyhow::{Context, Result, bail, ensure};
use serde::{Deserialize, Serialize};

const SHELL: &str = "/bin/sh";
/// A command with none of these is plain words, and starts sooner without a shell.
const SHELL_SYNTAX: &str = "|&;<>()$`*?[]{}~#!=\n";
/// A shell command with one of these places its arguments itself.
const ARGUMENT_USES: [&str; 4] = ["$@", "$1", "$2", "$3"];

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Program {
    path: OsString,
    args: Vec<OsString>,
    /// `None` is a scratch folder that no other running program shares.
    dir: Option<OsString>,
}

impl Program {
    /// The executable at the absolute `path`.
    pub fn binary(path: impl Into<PathBuf>) -> Self {
        Self { path: path.into().into(), args: Vec::new(), dir: None }
    }

    /// A shell command, or the path of an executable, to be run in the absolute `dir`.
    pub fn command(line: &str, dir: &Path) -> Result<Self> {
        let line = line.trim();
        let mut program = if is_executable(&dir.join(line)) {
            Self::binary(dir.join(line))
        } else if line.contains(|c| SHELL_SYNTAX.contains(c)) {
            Self::shell(line)
        } else {
            Self::plain_words(line, dir)?
        };
        program.dir = Some(dir.into());
        Ok(program)
    }

    fn shell(line: &str) -> Self {
        Self::binary(SHELL).with_args(["-c", line, "sh"])
    }

    fn plain_words(line: &str, dir: &Path) -> Result<Self> {
        let words =
            shlex::split(line).with_context(|| format!("`{line}` has an unclosed quote"))?;
        let (name, args) = words.split_first().context("the command is empty")?;
        let search_path = env::var_os("PATH").filter(|_| !name.contains('/')).unwrap_or_default();
        let folders = env::split_paths(&search_path).chain(iter::once(PathBuf::new()));
        let mut candidates = folders.map(|folder| dir.join(folder).join(name));
        if let Some(path) = candidates.find(|path| is_executable(path)) {
            return Ok(Self::binary(path).with_args(args));
        }
        ensure!(
            !dir.join(name).exists(),
            "`{name}` is not executable: `chmod +x` it, or name its interpreter, \
             as in \"python3 {name}\""
        );
        if !is_shell_builtin(name) {
            bail!("cannot run `{name}`: no such file or command");
        }
        Ok(Self::shell(line))
    }

    /// The same program with more arguments. A shell command gets them at its end, unless it
    /// places them itself.
    pub fn with_args(&self, args: impl IntoIterator<Item: Into<OsString>>) -> Self {
        let mut program = self.clone();
        if let [option, script, _name] = program.args.as_mut_slice()
            && self.path == SHELL
            && option == "-c"
            && !ARGUMENT_USES.iter().any(|used| script.to_string_lossy().contains(used))
        {
            script.push(r#" "$@""#);
        }
        program.args.extend(args.into_iter().map(Into::into));
        program
    }

    pub fn path(&self) -> &Path {
        Path::new(&self.path)
    }

    pub(super) fn to_command(&self) -> Command {
        let mut command = Command::new(&self.path);
        command.args(&self.args);
        if let Some(dir) = &self.dir {
            command.current_dir(dir);
        }
        command
    }
}

fn is_executable(path: &Path) -> bool {
    path.metadata().is_ok_and(|file| file.is_file() && file.permissions().mode() & 0o111 != 0)
}

fn is_shell_builtin(name: &str) -> bool {
    let mut lookup = Command::new(SHELL);
    lookup.args(["-c", "command -v \"$0\"", name]).stdout(Stdio::null()).stderr(Stdio::null());
    lookup.status().is_ok_and(|status| status.success())
}
