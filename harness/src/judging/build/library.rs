//! Having Cargo build a workspace's library and crates, and learning how to link against them.

use std::path::{Path, PathBuf};
use std::process::{Command, Output};
use std::{env, iter};

use anyhow::{Context, Result, ensure};
use cargo_metadata::diagnostic::DiagnosticLevel;
use cargo_metadata::{Artifact, DependencyKind, Message, Metadata, Package};
use serde::{Deserialize, Serialize};

use super::stamp::{self, Made};
use super::{CompileError, Flavour};
use crate::judges::Edition;
use crate::workspace::Workspace;

/// Files of the workspace that can change how it is built.
const CONFIGURATION: [&str; 4] =
    ["Cargo.toml", "rust-toolchain.toml", "rust-toolchain", ".cargo/config.toml"];
/// The variables that choose a compiler.
const TOOLCHAIN_VARIABLES: [&str; 2] = ["RUSTC", "RUSTUP_TOOLCHAIN"];

#[derive(Serialize, Deserialize)]
pub(super) struct Library {
    /// Where rustc runs.
    pub root: PathBuf,
    /// The compiler and the crates: when one of them changes, every program is out of date.
    pub files: Vec<PathBuf>,
    /// The workspace's own.
    pub edition: Edition,
    compiler: PathBuf,
    flags: Vec<String>,
}

impl Library {
    /// No crates, for a Rust file outside any workspace.
    pub fn none() -> Self {
        let (files, flags, edition) = (Vec::new(), Vec::new(), Edition::E2021);
        Self { root: "/".into(), files, edition, compiler: rustc_on_path(), flags }
    }

    pub fn of(workspace: &Workspace, flavour: Flavour, dir: &Path) -> Result<Self> {
        let mut cargo = cargo(workspace, "build");
        cargo.args(["--lib", "--release", "--no-default-features", "--message-format=json"]);
        cargo.arg("--target-dir").arg(dir);
        // Programs get a judge's settings, so what they link against must have the same.
        cargo.env("CARGO_ENCODED_RUSTFLAGS", "");
        cargo.env("CARGO_PROFILE_RELEASE_OVERFLOW_CHECKS", flavour.checks_overflow().to_string());
        cargo
            .env("CARGO_PROFILE_RELEASE_LTO", "false")
            .env("CARGO_PROFILE_RELEASE_PANIC", "unwind");
        let recipe = format!("{cargo:?} {:?}", TOOLCHAIN_VARIABLES.map(env::var_os));
        stamp::cached(&dir.join("library.stamp"), &recipe, || Self::build(cargo, workspace))
    }

    /// The compiler, for a program that is built as by a judge with this edition, if by any.
    pub fn rustc(&self, judges: Option<Edition>) -> Command {
        let edition = match judges {
            // 2015 finds `ojrig::` only as a bundle's module. 2018 runs the same code the same way.
            Some(Edition::E2015) => self.edition.min(Edition::E2018),
            other => other.unwrap_or(self.edition),
        };
        let mut rustc = Command::new(&self.compiler);
        rustc.current_dir(&self.root).arg(format!("--edition={edition}")).args(&self.flags);
        rustc
    }

    fn build(mut cargo: Command, workspace: &Workspace) -> Result<Made<Self>> {
        let root = workspace.root();
        let output = cargo.output().context("cannot run cargo")?;
        let (mut artifacts, mut errors, mut flags) = (Vec::new(), String::new(), Vec::new());
        for message in Message::parse_stream(output.stdout.as_slice()) {
            match message? {
                Message::CompilerArtifact(artifact) => artifacts.push(artifact),
                Message::CompilerMessage(said) if said.message.level == DiagnosticLevel::Error => {
                    errors.extend(said.message.rendered);
                }
                Message::BuildScriptExecuted(script) => {
                    flags.extend(script.linked_paths.iter().map(|path| format!("-L{path}")));
                }
                _ => {}
            }
        }
        ensure!(errors.is_empty(), CompileError(errors));
        stdout_of(output).context("cargo cannot build the library")?;

        let package = package(workspace)?;
        let own = artifacts.iter().rfind(|artifact| artifact.package_id == package.id);
        let own = own.and_then(|own| Some((own.target.name.clone(), linkable(own)?)));
        let own = own.context("cargo built no library")?;
        let mut sources = stamp::read_dep_info(&own.1.with_extension("d"))?;
        sources.extend(CONFIGURATION.map(|file| root.join(file)));
        sources.extend(rustup_settings());

        let compiler = real_rustc(root)?;
        let mut files = vec![compiler.clone()];
        let edition = serde_json::from_value(package.edition.as_str().into())?;
        flags.push(format!("-Ldependency={}", own.1.with_file_name("deps").display()));
        for (name, file) in iter::once(own).chain(direct_dependencies(&package, &artifacts)) {
            flags.push(format!("--extern={}={}", name.replace('-', "_"), file.display()));
            files.push(file);
        }
        let products = files.iter().cloned().chain([root.join("Cargo.lock")]).collect();
        let value = Self { root: root.into(), files, edition, compiler, flags };
        Ok(Made { value, sources, products })
    }
}

fn cargo(workspace: &Workspace, subcommand: &str) -> Command {
    let mut cargo = Command::new("cargo");
    cargo.current_dir(workspace.root()).args([subcommand, "--quiet"]);
    cargo
}

fn package(workspace: &Workspace) -> Result<Package> {
    let output = cargo(workspace, "metadata").args(["--no-deps", "--format-version=1"]).output()?;
    let metadata: Metadata = serde_json::from_str(&stdout_of(output)?)?;
    let is_ours = |package: &Package| package.manifest_path == workspace.manifest();
    metadata.packages.into_iter().find(is_ours).context("Cargo.toml has no [package]")
}

/// Each crate that the manifest lists and Cargo built, by the name that source code uses.
fn direct_dependencies(package: &Package, artifacts: &[Artifact]) -> Vec<(String, PathBuf)> {
    let listed = package.dependencies.iter().filter(|listed| listed.kind == DependencyKind::Normal);
    let resolve = |listed: &cargo_metadata::Dependency| {
        let is_listed = |artifact: &&Artifact| {
            name_and_version(&artifact.package_id.repr).is_some_and(|(name, version)| {
                name == listed.name && version.parse().is_ok_and(|it| listed.req.matches(&it))
            })
        };
        // A crate that a macro uses as well is built twice, and the macro's copy is unoptimized.
        let built = artifacts.iter().filter(is_listed).filter(|built| linkable(built).is_some());
        let built = built.max_by_key(|built| built.profile.opt_level != "0")?;
        Some((listed.rename.clone().unwrap_or_else(|| built.target.name.clone()), linkable(built)?))
    };
    listed.filter_map(resolve).collect()
}

/// A package id is `URL#name@version`, or `URL#version` when the URL ends in the name.
fn name_and_version(id: &str) -> Option<(&str, &str)> {
    let (url, fragment) = id.rsplit_once('#')?;
    fragment
        .split_once('@')
        .or_else(|| Some((url.split('?').next()?.rsplit('/').next()?, fragment)))
}

fn linkable(artifact: &Artifact) -> Option<PathBuf> {
    let extension =
        if artifact.target.is_proc_macro() { env::consts::DLL_EXTENSION } else { "rlib" };
    artifact.filenames.iter().find(|file| file.extension() == Some(extension)).map(PathBuf::from)
}

fn rustc_on_path() -> PathBuf {
    env::var_os("RUSTC").unwrap_or_else(|| "rustc".into()).into()
}

/// The file that `rustup default` and `rustup override` change.
fn rustup_settings() -> Option<PathBuf> {
    let home = env::var_os("RUSTUP_HOME").map(PathBuf::from);
    Some(home.or_else(|| Some(env::home_dir()?.join(".rustup")))?.join("settings.toml"))
}

/// The compiler behind rustup's proxy: it starts sooner, and its file changes with its version.
fn real_rustc(root: &Path) -> Result<PathBuf> {
    let output = Command::new(rustc_on_path()).current_dir(root).arg("--print=sysroot").output();
    let sysroot = stdout_of(output.context("cannot run rustc")?)?;
    Ok(Path::new(sysroot.trim_end()).join("bin/rustc"))
}

fn stdout_of(output: Output) -> Result<String> {
    ensure!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr).trim());
    Ok(String::from_utf8(output.stdout)?)
}
