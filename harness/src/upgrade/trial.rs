//! Compiling a workspace as an upgrade would leave it, without touching it.
//!
//! The trial runs in a mirror of the whole file system, in which all but the changed files and the
//! folders above them are links. So every relative path leads where it does from the real one.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::os::unix::fs::symlink;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use cargo_metadata::Message;
use cargo_metadata::diagnostic::DiagnosticLevel;
use itertools::Itertools;

use super::plan::Change;
use crate::scaffold::Manifest;
use crate::toolchain::Rustc;
use crate::workspace::Workspace;

pub struct Breakage {
    /// The library or programs that would stop compiling, by their files.
    pub sources: Vec<PathBuf>,
    /// What the compiler says of the first.
    pub errors: String,
}

/// What `cargo check` makes of each target, by its file's path from the root.
#[derive(Default)]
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
    let check = |overlay: &Overlay, mirror: &Path| {
        reflect(Path::new("/"), mirror, overlay).context("cannot set up a trial of the upgrade")?;
        Check::of(&mirror.join(root.strip_prefix("/")?), &rustc, &mirror.with_extension("target"))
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

fn reflect(real: &Path, image: &Path, overlay: &Overlay) -> std::io::Result<()> {
    if let Some(contents) = overlay.get(real) {
        return contents.as_ref().map_or(Ok(()), |contents| fs::write(image, contents));
    }
    let below = overlay.keys().filter_map(|path| path.strip_prefix(real).ok()?.iter().next());
    let mut names: BTreeSet<_> = below.map(ToOwned::to_owned).collect();
    if names.is_empty() {
        return symlink(real, image);
    }
    fs::create_dir(image)?;
    names.extend(fs::read_dir(real).into_iter().flatten().flatten().map(|entry| entry.file_name()));
    names.iter().try_for_each(|name| reflect(&real.join(name), &image.join(name), overlay))
}

impl Check {
    fn of(root: &Path, rustc: &Rustc, target_dir: &Path) -> Result<Self> {
        let mut cargo = rustc.cargo("check", root);
        cargo.args(["--lib", "--bins", "--examples", "--keep-going", "--message-format=json"]);
        let output =
            cargo.arg("--target-dir").arg(target_dir).output().context("cannot run cargo")?;
        let source = |target: &cargo_metadata::Target| {
            let path = target.src_path.as_std_path();
            path.strip_prefix(root).unwrap_or(path).to_owned()
        };
        let mut check = Self::default();
        for message in Message::parse_stream(output.stdout.as_slice()) {
            match message? {
                Message::CompilerArtifact(built) => {
                    _ = check.compiled.insert(source(&built.target))
                }
                Message::CompilerMessage(said) if said.message.level == DiagnosticLevel::Error => {
                    check
                        .errors
                        .entry(source(&said.target))
                        .or_default()
                        .extend(said.message.rendered);
                }
                _ => {}
            }
        }
        ensure!(
            !check.compiled.is_empty() || !check.errors.is_empty(),
            "cannot try the upgrade, as Cargo fails (--force skips the trial): {}",
            String::from_utf8_lossy(&output.stderr).trim()
        );
        Ok(check)
    }
}
