//! Building the crates that a judge offers, in the judge's versions, to verify a bundle against.

use std::ffi::OsString;
use std::fs;
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
use std::path::Path;

use anyhow::{Context, Result};
use itertools::Itertools;
use toml_edit::{Array, DocumentMut, InlineTable};

use super::packages::{Fate, Package};
use crate::judges::{Judge, Offer};
use crate::toolchain::{Rustc, output_of};

const MANIFEST: &str = r#"
[package]
name = "offered-crates"
version = "0.0.0"
edition = "2021"

[lib]
path = "lib.rs"

[workspace]

[dependencies]
"#;

/// Builds `packages` below `cache`, and returns the flags with which `rustc` finds them.
pub fn build(
    packages: &[&Package],
    judge: &Judge,
    rustc: &Rustc,
    cache: &Path,
) -> Result<Vec<OsString>> {
    if packages.is_empty() {
        return Ok(Vec::new());
    }
    let mut manifest: DocumentMut = MANIFEST.parse()?;
    let mut flags = Vec::new();
    for package in packages {
        let Fate::Offered { crate_name, folder } = &package.fate else { continue };
        let entry = dependency(&judge.crates[&package.name], folder.as_deref());
        manifest["dependencies"][&package.name] = entry.into();
        flags.push(format!("--extern={crate_name}").into());
    }
    let manifest = manifest.to_string();

    let cache = cache.join(format!("crates-{}", rustc.version));
    let folder = cache
        .join(format!("{:016x}", BuildHasherDefault::<DefaultHasher>::new().hash_one(&manifest)));
    fs::create_dir_all(&folder)?;
    fs::write(folder.join("lib.rs"), "")?;
    fs::write(folder.join("Cargo.toml"), manifest)?;

    let run_cargo = |offline: bool| {
        let mut cargo = rustc.cargo("build", &folder);
        cargo.args(["--release", "--target-dir"]).arg(&cache);
        // Cargo puts the packages that are asked for by name beside `deps`, under plain names.
        cargo.args(packages.iter().map(|package| format!("--package={}", package.name)));
        output_of(cargo.args(offline.then_some("--offline")))
    };
    run_cargo(true).or_else(|_| run_cargo(false)).with_context(|| {
        let names = packages.iter().map(|package| &package.name).join(", ");
        format!("cannot build {names} as {} has it", judge.title)
    })?;

    let built = cache.join("release");
    flags.extend(["-L".into(), built.clone().into()]);
    flags.push(format!("-Ldependency={}", built.join("deps").display()).into());
    Ok(flags)
}

fn dependency(offer: &Offer, folder: Option<&Path>) -> InlineTable {
    let (version, features) = offer.version_and_features();
    let source = match folder {
        Some(folder) => ("path", folder.display().to_string()),
        None => ("version", version.to_owned()),
    };
    let mut entry = InlineTable::from_iter([source]);
    entry.insert("features", Array::from_iter(features).into());
    entry
}
