//! Compiling a workspace as an upgrade would leave it, without touching it.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use itertools::Itertools;

use super::revision::Change;
use crate::files::Mirror;
use crate::scaffold::Manifest;
use crate::toolchain::{CargoRun, Rustc};
use crate::workspace::Workspace;

pub struct Breakage {
    /// The library or programs that would stop compiling, by their files.
    pub sources: Vec<PathBuf>,
    /// What the compiler says of the first.
    pub errors: String,
}

/// What `cargo check` makes of each target, by its file's path from the root.
struct Check {
    compiled: BTreeSet<PathBuf>,
    errors: BTreeMap<PathBuf, String>,
}

pub fn breakage(workspace: &Workspace, changes: &[Change]) -> Result<Option<Breakage>> {
    if changes.iter().all(|change| change.path.extension() != Some("rs".as_ref())) {
        return Ok(None);
    }
    let root = workspace.root();
    let rustc = Rustc::default_in(root)?;
    let scratch = tempfile::Builder::new().prefix("ojrig-upgrade-").tempdir()?;
    let mirror = |name| scratch.path().canonicalize().map(|it| it.join(name));
    let mut overlay: BTreeMap<_, _> =
        changes.iter().map(|it| (root.join(&it.path), it.after.clone())).collect();
    // Every program is to be checked, listed or not, and Cargo may write to the lock file.
    let manifest = Manifest::load(&workspace.manifest())?.without_missing()?;
    let manifest = manifest.with_all_of(&workspace.problem_names()?);
    let unchanged = Overlay::from([
        (workspace.manifest(), Some(manifest.text().into())),
        (root.join("Cargo.lock"), fs::read(root.join("Cargo.lock")).ok()),
    ]);
    overlay.extend(unchanged.clone());
    let check = |overlay: &Overlay, base: &Path| {
        let mirror = reflect(overlay, base).context("cannot set up a trial of the upgrade")?;
        Check::of(&mirror.image_of(root), &rustc, &base.with_extension("target"))
    };

    let mut after = check(&overlay, &mirror("after")?)?;
    if after.errors.is_empty() {
        return Ok(None);
    }
    let before = check(&unchanged, &mirror("before")?)?;
    after.errors.retain(|source, _| before.compiled.contains(source));
    let sources = after.errors.keys().cloned().collect_vec();
    Ok(after.errors.into_values().next().map(|errors| Breakage { sources, errors }))
}

/// New contents by absolute path. `None` leaves the file out.
type Overlay = BTreeMap<PathBuf, Option<Vec<u8>>>;

/// Lays the file system out below `base`, with the overlay's files in it.
fn reflect(overlay: &Overlay, base: &Path) -> std::io::Result<Mirror> {
    let mut mirror = Mirror::new(base.into());
    overlay.keys().filter_map(|path| path.parent()).for_each(|folder| mirror.open(folder));
    mirror.restore()?;
    for (path, contents) in overlay {
        let image = mirror.image_of(path);
        if image.is_symlink() {
            fs::remove_file(&image)?;
        }
        contents.as_ref().map_or(Ok(()), |contents| fs::write(image, contents))?;
    }
    Ok(mirror)
}

impl Check {
    fn of(root: &Path, rustc: &Rustc, target_dir: &Path) -> Result<Self> {
        // `cargo check` misses the errors that come of instantiating generic code.
        let mut cargo = rustc.cargo_into("build", root, target_dir);
        let checked = CargoRun::of(cargo.args(["--lib", "--bins", "--examples", "--keep-going"]))?;
        if checked.artifacts.is_empty() && checked.errors.is_empty() {
            checked.success().context("cannot try the upgrade, which --force skips")?;
        }
        let source = |target: &cargo_metadata::Target| {
            let path = target.src_path.as_std_path();
            path.strip_prefix(root).unwrap_or(path).to_owned()
        };
        let mut errors: BTreeMap<_, String> = BTreeMap::new();
        for error in checked.errors {
            errors.entry(source(&error.target)).or_default().extend(error.message.rendered);
        }
        Ok(Self {
            compiled: checked.artifacts.iter().map(|it| source(&it.target)).collect(),
            errors,
        })
    }
}
