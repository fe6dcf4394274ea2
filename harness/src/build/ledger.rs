//! Holding Cargo to the contents of local packages, whose files it knows only by their times.
//!
//! A backup moved into place is older than the last build, and Cargo calls the package fresh. So
//! each build is entered here with a digest of what it was made from, and "fresh" is believed only
//! if that still holds.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::Result;
use cargo_metadata::Artifact;
use itertools::Itertools;
use walkdir::WalkDir;

use super::dep_info::DepInfo;
use super::stamp::{Reads, binary_at, contents_of};
use crate::files::{self, Identity, digest};

/// What a workspace holds that no build script reads.
const NOT_FOR_SCRIPTS: [&str; 4] = ["target", "problems", "cases", "Cargo.lock"];

pub struct Ledger {
    path: PathBuf,
    /// Where Cargo runs rustc.
    root: PathBuf,
    /// By an artifact's first file.
    digests: BTreeMap<String, u64>,
}

impl Ledger {
    pub fn open(path: PathBuf, root: &Path) -> Self {
        let digests =
            serde_json::from_slice(&fs::read(&path).unwrap_or_default()).unwrap_or_default();
        Self { path, root: root.into(), digests }
    }

    /// Enters what Cargo has just built, and notes in `reads` what all local artifacts came from.
    /// Returns the packages that it took for fresh without cause.
    pub fn audit(
        &mut self,
        artifacts: &[Artifact],
        started: Identity,
        reads: &mut Reads,
    ) -> Result<Vec<String>> {
        let mut stale = Vec::new();
        for artifact in artifacts.iter().filter(|it| it.package_id.repr.starts_with("path+")) {
            let Some(key) = artifact.filenames.first().map(ToString::to_string) else { continue };
            let DepInfo { files, variables } = self.inputs_of(artifact);
            let contents = files.iter().map(|file| (file, contents_of(file))).collect_vec();
            let now = digest((contents, binary_at(key.as_ref())));
            let was_edited = files
                .iter()
                .filter_map(|file| Identity::of(file))
                .any(|it| !it.is_older_than(&started));
            if artifact.fresh && self.digests.get(&key) != Some(&now) {
                stale.push(artifact.package_id.repr.clone());
            } else if was_edited {
                self.digests.remove(&key);
            } else {
                self.digests.insert(key, now);
            }
            reads.sources.extend(files);
            reads.sources.extend(manifests_for(artifact.manifest_path.as_ref()));
            reads.variables.extend(variables);
            // It may watch any variable or file.
            reads.is_incomplete |= artifact.target.is_custom_build();
        }
        fs::write(&self.path, serde_json::to_vec(&self.digests)?)?;
        Ok(stale.into_iter().unique().collect())
    }

    fn inputs_of(&self, artifact: &Artifact) -> DepInfo {
        if artifact.target.is_custom_build() {
            return DepInfo {
                files: files_around(artifact.manifest_path.as_ref()),
                variables: Vec::new(),
            };
        }
        // rustc's own list is `NAME-HASH.d` beside `libNAME-HASH.rmeta`. Cargo's, beside the file that
        // it links to the top, also has the sources of the dependencies.
        let files = artifact.filenames.iter().map(|file| file.with_extension("d"));
        let own = files
            .clone()
            .filter_map(|it| Some(it.with_file_name(it.file_name()?.strip_prefix("lib")?)));
        let list = own.chain(files).find(|list| list.exists());
        list.map(|list| DepInfo::read(list.as_ref(), &self.root)).unwrap_or_default()
    }
}

/// A package's manifest, those that it may inherit from, and the build script that it may gain.
pub fn manifests_for(manifest: &Path) -> impl Iterator<Item = PathBuf> {
    let around = manifest.ancestors().skip(1).map(|folder| folder.join("Cargo.toml"));
    around.chain([manifest.with_file_name("build.rs")])
}

/// All that a build script reads if it does not say otherwise.
fn files_around(manifest: &Path) -> Vec<PathBuf> {
    let is_wanted = |path: &Path| {
        path != manifest
            && !files::is_hidden(path)
            && !NOT_FOR_SCRIPTS.iter().any(|name| path.ends_with(name))
    };
    let walk =
        WalkDir::new(manifest.with_file_name("")).min_depth(1).sort_by_file_name().into_iter();
    let entries = walk.filter_entry(|entry| is_wanted(entry.path())).flatten();
    entries.filter(|entry| !entry.file_type().is_dir()).map(|entry| entry.into_path()).collect()
}
