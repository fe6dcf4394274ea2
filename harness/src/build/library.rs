//! Having Cargo build a workspace's library and crates, and learning how to link against them.

use std::path::{Path, PathBuf};
use std::{env, iter};

use anyhow::{Context, Result, anyhow};
use cargo_metadata::diagnostic::DiagnosticLevel;
use cargo_metadata::{Artifact, DependencyKind, Message, Metadata, Package};
use serde::{Deserialize, Serialize};

use super::stamp::{self, Made};
use super::{Built, CompileError, Flavour};
use crate::halt::Halt;
use crate::toolchain::{Edition, Profile, Rustc, output_of};
use crate::workspace::Workspace;

/// Files of the workspace that can change how it is built.
const CONFIGURATION: [&str; 2] = ["Cargo.toml", ".cargo/config.toml"];

#[derive(Serialize, Deserialize)]
pub(super) struct Library {
    /// Where rustc runs.
    pub root: PathBuf,
    /// The compiler and the crates: when one of them changes, every program is out of date.
    pub files: Vec<PathBuf>,
    /// The workspace's own.
    pub edition: Edition,
    rustc: Rustc,
    flags: Vec<String>,
}

impl Library {
    /// No crates, for a Rust file outside any workspace.
    pub fn none() -> Built<Self> {
        let (root, rustc) = (PathBuf::from("/"), Rustc::default_in(".".as_ref())?);
        Ok(Self { root, files: Vec::new(), edition: Edition::E2021, rustc, flags: Vec::new() })
    }

    pub fn of(workspace: &Workspace, flavour: Flavour, dir: &Path) -> Built<Self> {
        let (recipe, _) = Rustc::choosers(workspace.root());
        stamp::cached(&dir.join("library.stamp"), &recipe, || Self::build(workspace, flavour, dir))
    }

    /// The compiler, for a program that is built as by a judge with this edition, if by any.
    pub fn rustc(&self, judges: Option<Edition>) -> std::process::Command {
        let edition = match judges {
            // 2015 finds `ojrig::` only as a bundle's module. 2018 runs the same code the same way.
            Some(Edition::E2015) => self.edition.min(Edition::E2018),
            other => other.unwrap_or(self.edition),
        };
        let mut rustc = self.rustc.command(&Profile { edition, flags: self.flags.clone() });
        rustc.current_dir(&self.root);
        rustc
    }

    fn build(workspace: &Workspace, flavour: Flavour, dir: &Path) -> Built<Made<Self>> {
        let root = workspace.root();
        let rustc = Rustc::default_in(root)?;
        let mut cargo = rustc.cargo("build", root);
        cargo.args(["--lib", "--release", "--no-default-features", "--message-format=json"]);
        cargo.arg("--target-dir").arg(dir);
        // Programs get a judge's settings, so what they link against must have the same.
        cargo.env("CARGO_PROFILE_RELEASE_OVERFLOW_CHECKS", flavour.checks_overflow().to_string());
        cargo
            .env("CARGO_PROFILE_RELEASE_LTO", "false")
            .env("CARGO_PROFILE_RELEASE_PANIC", "unwind");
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
        if !errors.is_empty() {
            return Err(Halt::Foreseen(CompileError(errors)));
        }
        if !output.status.success() {
            let said = String::from_utf8_lossy(&output.stderr);
            return Err(anyhow!("cargo cannot build the library: {}", said.trim()).into());
        }

        let package = package(workspace, &rustc)?;
        let own = artifacts.iter().rfind(|artifact| artifact.package_id == package.id);
        let own = own.and_then(|own| Some((own.target.name.clone(), linkable(own)?)));
        let own = own.context("cargo built no library")?;
        let mut sources = stamp::read_dep_info(&own.1.with_extension("d"))?;
        sources.extend(CONFIGURATION.map(|file| root.join(file)));
        sources.extend(Rustc::choosers(root).1);

        let mut files = vec![rustc.path.clone()];
        let edition = workspace.edition()?;
        flags.push(format!("-Ldependency={}", own.1.with_file_name("deps").display()));
        for (name, file) in iter::once(own).chain(direct_dependencies(&package, &artifacts)) {
            flags.push(format!("--extern={}={}", name.replace('-', "_"), file.display()));
            files.push(file);
        }
        let products = files.iter().cloned().chain([root.join("Cargo.lock")]).collect();
        let value = Self { root: root.into(), files, edition, rustc, flags };
        Ok(Made { value, sources, products })
    }
}

fn package(workspace: &Workspace, rustc: &Rustc) -> Result<Package> {
    let mut cargo = rustc.cargo("metadata", workspace.root());
    let described = output_of(cargo.args(["--no-deps", "--format-version=1"]))?;
    let metadata: Metadata = serde_json::from_str(&described)?;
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
