//! An installed compiler, and the Cargo that came with it.

use std::collections::BTreeMap;
use std::env;
use std::ffi::{OsStr, OsString};
use std::path::{self, Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result};
use cargo_metadata::semver::Version;
use serde::{Deserialize, Serialize};

use super::cargo::configuration_files;
use super::{Edition, Profile, find_executable, output_of};
use crate::files::{Identity, digest};

/// How the variables begin that choose a compiler or change what Cargo builds.
const TELLING_VARIABLES: [&str; 6] = [
    "RUSTC",
    "RUSTUP_TOOLCHAIN",
    "CARGO_BUILD_",
    "CARGO_PROFILE_RELEASE_",
    "CARGO_TARGET_",
    "CARGO_UNSTABLE_",
];
/// On macOS the linker sets the stack's size, and this is the most that it allows on Arm.
const MACOS_STACK: &str = "-Clink-arg=-Wl,-stack_size,0x20000000";

#[derive(Clone, Serialize, Deserialize)]
pub struct Rustc {
    pub path: PathBuf,
    pub version: Version,
    pub host: String,
}

pub struct Surroundings {
    /// Of the variables, and of the `rustc` that the PATH leads to.
    pub digest: u64,
    /// They need not exist.
    pub files: Vec<PathBuf>,
}

impl Rustc {
    /// The one that Cargo would use in `folder`.
    pub fn default_in(folder: &Path) -> Result<Self> {
        Self::ask(Command::new(default_name()).current_dir(folder))
    }

    /// All that decides which compiler [`Self::default_in`] finds and how its Cargo builds, found
    /// without running either.
    pub fn surroundings(folder: &Path) -> Surroundings {
        let rustup = env::var_os("RUSTUP_HOME").map(PathBuf::from);
        let rustup = rustup.or_else(|| Some(env::home_dir()?.join(".rustup")));
        let pins =
            |folder: &Path| ["rust-toolchain.toml", "rust-toolchain"].map(|file| folder.join(file));
        let mut files = configuration_files(folder);
        files.extend(
            folder.ancestors().flat_map(pins).chain(rustup.map(|home| home.join("settings.toml"))),
        );

        let is_telling = |name: &OsStr| {
            TELLING_VARIABLES.iter().any(|it| name.as_encoded_bytes().starts_with(it.as_bytes()))
        };
        let variables: BTreeMap<_, _> =
            env::vars_os().filter(|(name, _)| is_telling(name)).collect();
        let found = find_executable(&default_name(), folder);
        Surroundings {
            digest: digest((variables, found.as_deref().and_then(Identity::of), found)),
            files,
        }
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
        Self::ask(Command::new(program).args(is_toolchain.then_some(name)))
    }

    fn ask(command: &mut Command) -> Result<Self> {
        let name = command.get_program().display().to_string();
        let sysroot = output_of(command.arg("--print=sysroot"))?;
        // Past rustup's proxy, which takes a tenth of a small compilation to start.
        let real = Path::new(sysroot.trim_end()).join("bin/rustc");
        let path = if real.is_file() { real } else { command.get_program().into() };
        let about = output_of(Command::new(&path).arg("-vV"))?;
        let field = |key: &str| {
            let value = about.lines().find_map(|line| line.strip_prefix(key));
            value.with_context(|| format!("{name} is not rustc"))
        };
        Ok(Self { version: field("release: ")?.parse()?, host: field("host: ")?.to_owned(), path })
    }

    /// The compiler as a judge with this `profile` calls it, less the files.
    pub fn command(&self, profile: &Profile) -> Command {
        let mut rustc = Command::new(&self.path);
        rustc.arg(format!("--edition={}", profile.edition)).args(&profile.flags);
        rustc.args(cfg!(target_os = "macos").then_some(MACOS_STACK));
        rustc
    }

    /// Cargo in `folder`, building with this compiler and without the user's `RUSTFLAGS`. It is
    /// the one that came with the compiler, as a newer one may pass flags that this refuses.
    pub fn cargo(&self, subcommand: &str, folder: &Path) -> Command {
        let own = Some(self.path.with_file_name("cargo")).filter(|own| own.is_file());
        let mut cargo = Command::new(own.unwrap_or_else(|| "cargo".into()));
        cargo.current_dir(folder).env("RUSTC", &self.path).env("CARGO_ENCODED_RUSTFLAGS", "");
        cargo.args([subcommand, "--quiet"]);
        cargo
    }

    /// As [`Self::cargo`], with all that it builds kept in `target_dir`.
    pub fn cargo_into(&self, subcommand: &str, folder: &Path, target_dir: &Path) -> Command {
        let mut cargo = self.cargo(subcommand, folder);
        cargo.env("CARGO_BUILD_BUILD_DIR", target_dir).arg("--target-dir").arg(target_dir);
        cargo
    }

    /// `wanted`, or the newest edition that this compiler knows if that is older.
    pub fn edition_for(&self, wanted: Edition) -> Edition {
        Edition::newest_in(self.version.minor).min(wanted)
    }
}

fn default_name() -> OsString {
    env::var_os("RUSTC").unwrap_or_else(|| "rustc".into())
}
