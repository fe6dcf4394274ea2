//! Running rustc on a bundle, alone in a scratch folder.

use std::ffi::OsString;
use std::ops::Range;
use std::path::{self, Path, PathBuf};
use std::process::Command;
use std::{env, fs};

use anyhow::{Context, Result, bail, ensure};
use cargo_metadata::diagnostic::{Diagnostic, DiagnosticSpan};
use cargo_metadata::semver::Version;

use super::Broken;
use crate::judges::{Edition, Judge};

pub const SOURCE_FILE: &str = "bundle.rs";
/// So that an unoptimized analysis sees the same code as an optimized build.
const NO_ASSERTIONS: &str = "-Cdebug-assertions=off";

/// The rustc in which each edition arrived, by minor version.
const EDITIONS: [(Edition, u64); 3] =
    [(Edition::E2024, 85), (Edition::E2021, 56), (Edition::E2018, 31)];

/// An installed compiler.
#[derive(Clone)]
pub struct Rustc {
    pub path: PathBuf,
    pub version: Version,
    pub host: String,
}

impl Rustc {
    /// The one that Cargo would use in `folder`.
    pub fn default_in(folder: &Path) -> Result<Self> {
        Self::ask(
            Command::new(env::var_os("RUSTC").unwrap_or_else(|| "rustc".into()))
                .current_dir(folder),
        )
    }

    /// `name` is a program, or a toolchain of rustup's such as `+1.70`.
    pub fn named(name: &Path) -> Result<Self> {
        let is_toolchain = name.as_os_str().as_encoded_bytes().starts_with(b"+");
        let program = match name.components().count() {
            _ if is_toolchain => "rustc".into(),
            1 => name.to_owned(),
            // It will be run in another folder.
            _ => path::absolute(name)?,
        };
        let mut command = Command::new(program);
        Self::ask(command.args(is_toolchain.then_some(name)))
    }

    fn ask(command: &mut Command) -> Result<Self> {
        let name = command.get_program().display().to_string();
        let sysroot = output_of(command.arg("--print=sysroot"))
            .with_context(|| format!("cannot run {name}"))?;
        // Past rustup's proxy, which takes a tenth of a small compilation to start.
        let real = Path::new(sysroot.trim_end()).join("bin/rustc");
        let path = if real.is_file() { real } else { command.get_program().into() };
        let about = output_of(Command::new(&path).arg("-vV"))?;
        let field = |key: &str| {
            about
                .lines()
                .find_map(|line| line.strip_prefix(key))
                .with_context(|| format!("{name} is not rustc"))
        };
        Ok(Self { version: field("release: ")?.parse()?, host: field("host: ")?.to_owned(), path })
    }

    /// The `cfg` options that are set when this compiler builds for `judge`.
    pub fn options_for(&self, judge: &Judge) -> Result<Vec<String>> {
        let mut command = Command::new(&self.path);
        command.args(&judge.flags).args([NO_ASSERTIONS, "--print=cfg"]);
        let listed = output_of(&mut command)
            .with_context(|| format!("rustc refuses the flags of {}", judge.title))?;
        Ok(listed.lines().map(String::from).collect())
    }

    /// The Cargo that came with it. A newer one may pass flags that it refuses.
    pub fn cargo(&self) -> PathBuf {
        Some(self.path.with_file_name("cargo"))
            .filter(|own| own.is_file())
            .unwrap_or("cargo".into())
    }

    /// `wanted`, or the newest edition that this compiler knows if that is older.
    pub fn edition_for(&self, wanted: Edition) -> Edition {
        let newest = EDITIONS.iter().find(|(_, minor)| self.version.minor >= *minor);
        newest.map_or(Edition::E2015, |(edition, _)| *edition).min(wanted)
    }
}

pub fn output_of(command: &mut Command) -> Result<String> {
    let output = command.output()?;
    ensure!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr).trim());
    Ok(String::from_utf8(output.stdout)?)
}

/// A compiler with a judge's flags and crates.
pub struct Compiler<'a> {
    pub rustc: &'a Rustc,
    pub judge: &'a Judge,
    pub crate_flags: Vec<OsString>,
    pub scratch: &'a Path,
}

pub struct Report {
    pub compiled: bool,
    pub diagnostics: Vec<Diagnostic>,
}

impl Compiler<'_> {
    /// Compiles `source` for the sake of the diagnostics, with no lints but those that `flags` force.
    pub fn analyze(&self, source: &str, edition: Edition, flags: &[&str]) -> Result<Report> {
        let mut command = self.command(source, edition)?;
        command.args(["--cap-lints=allow", "--error-format=json", "--json=diagnostic-short"]);
        let output = command.arg(NO_ASSERTIONS).args(flags).output().context("cannot run rustc")?;
        let lines = output.stderr.split(|&byte| byte == b'\n');
        let diagnostics = lines.filter_map(|line| serde_json::from_slice(line).ok()).collect();
        Ok(Report { compiled: output.status.success(), diagnostics })
    }

    /// Builds `source` as the judge does, and returns the executable.
    pub fn build(&self, source: &str, edition: Edition) -> Result<PathBuf> {
        let executable = self.scratch.join("bundle");
        let mut command = self.command(source, edition)?;
        if cfg!(target_os = "macos") {
            // A judge's large stack, which there is the linker's to give.
            command.arg("-Clink-arg=-Wl,-stack_size,0x20000000");
        }
        let output = command.arg("-o").arg(&executable).output().context("cannot run rustc")?;
        if !output.status.success() {
            let errors = String::from_utf8_lossy(&output.stderr).into_owned();
            bail!(Broken { errors, source: Some(source.to_owned()) });
        }
        Ok(executable)
    }

    fn command(&self, source: &str, edition: Edition) -> Result<Command> {
        fs::write(self.scratch.join(SOURCE_FILE), source)
            .context("cannot write the bundle for rustc")?;
        let mut command = Command::new(&self.rustc.path);
        command.current_dir(self.scratch).arg(SOURCE_FILE).arg(format!("--edition={edition}"));
        command.args(&self.judge.flags).args(&self.crate_flags);
        Ok(command)
    }
}

/// The bytes of the bundle that `span` is, or the outermost macro call that it came from.
pub fn place_of(mut span: &DiagnosticSpan) -> Range<usize> {
    while let Some(expansion) = &span.expansion {
        span = &expansion.span;
    }
    span.byte_start as usize..span.byte_end as usize
}
