//! Finding cases as people have them: in any site's layout, in zips and in problem packages.

mod archive;
mod package;
mod pairing;
mod save;

use std::collections::HashSet;
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use itertools::Itertools;
use walkdir::WalkDir;

pub use package::{ProblemPackage, Terms};
pub use save::{add_case, has_case};

use crate::files;

/// These folders of a Kattis package test its validators, and macOS adds the last to a zip.
const NOT_CASES: [&str; 6] = [
    "invalid_input",
    "invalid_inputs",
    "invalid_output",
    "invalid_outputs",
    "valid_output",
    "__MACOSX",
];

#[derive(Clone, Debug)]
pub struct Case {
    /// Its path from the folder of cases, without what marks it as an input.
    pub name: String,
    pub input: PathBuf,
    pub answer: Option<PathBuf>,
    /// What its group in a Kattis package adds to the validator's flags.
    pub validator_flags: Vec<String>,
}

impl Case {
    pub fn new(input: PathBuf, answer: Option<PathBuf>) -> Self {
        Self { name: String::new(), input, answer, validator_flags: Vec::new() }
    }
}

/// What a folder or a zip holds.
#[derive(Default)]
pub struct Suite {
    /// In natural order.
    pub cases: Vec<Case>,
    pub package: Option<ProblemPackage>,
    /// A sentence for each file that was passed over although it may have been meant.
    pub warnings: Vec<String>,
}

/// A file, by the path that its case is named from and by the one that it is read at.
type Found = (String, PathBuf);

impl Suite {
    /// Every case in and below `place`. A missing folder has none.
    pub fn at(place: &Path) -> Result<Self> {
        let mut suite = Self::default();
        if !place.exists() {
            return Ok(suite);
        }
        let found = suite.gather(place)?;
        let (paths, files): (Vec<_>, Vec<_>) = found.into_iter().sorted().unzip();
        let pairing = pairing::pair(&paths);
        let repeated: HashSet<_> =
            pairing.pairs.iter().map(|(name, ..)| name).duplicates().collect();
        for (name, input, answer) in &pairing.pairs {
            let name = if repeated.contains(name) { &paths[*input] } else { name }.clone();
            let case = Case {
                name,
                ..Case::new(files[*input].clone(), answer.map(|it| files[it].clone()))
            };
            let flags = suite.package.as_ref().map(|it| it.flags_for(&case.input)).transpose()?;
            suite.cases.push(Case { validator_flags: flags.unwrap_or_default(), ..case });
        }
        suite
            .cases
            .sort_by(|a, b| natord::compare(&a.name, &b.name).then_with(|| a.name.cmp(&b.name)));
        let stray = |&index: &usize| {
            format!("skipped {}, which looks like half a case", place.join(&paths[index]).display())
        };
        suite.warnings.extend(pairing.strays.iter().map(stray));
        Ok(suite)
    }

    /// The files of a folder or a zip, and of the zips in the folder.
    fn gather(&mut self, place: &Path) -> Result<Vec<Found>> {
        if !place.is_dir() {
            return self.files_in(&lone_folder_in(archive::unpacked(place)?));
        }
        let (zips, mut found): (Vec<_>, Vec<_>) =
            self.files_in(place)?.into_iter().partition(|it| archive::is_zip(&it.1));
        let loose = found
            .iter()
            .map(|(_, file)| (file.file_name().map(PathBuf::from), file.clone()))
            .into_group_map();
        let is_unpacked = |file: &Path| {
            let mut namesakes =
                loose.get(&file.file_name().map(PathBuf::from)).into_iter().flatten();
            namesakes.any(|other| fs::read(other).ok() == fs::read(file).ok())
        };
        for (name, zip) in zips {
            let mut packed = Self::default();
            let inside = match packed.gather(&zip) {
                Ok(inside) => inside,
                Err(error) => {
                    self.warnings.push(format!("{error:#}"));
                    continue;
                }
            };
            self.warnings.append(&mut packed.warnings);
            // It may lie beside what was unpacked from it.
            if !inside.iter().all(|(_, file)| is_unpacked(file)) {
                self.adopt(packed.package, place)?;
                let folder = &name[..name.len() - ".zip".len()];
                found.extend(
                    inside.into_iter().map(|(path, file)| (format!("{folder}/{path}"), file)),
                );
            }
        }
        Ok(found)
    }

    fn files_in(&mut self, dir: &Path) -> Result<Vec<Found>> {
        let real = dir.canonicalize().with_context(|| format!("cannot read {}", dir.display()))?;
        let around = ProblemPackage::around(&real);
        let start = around.as_ref().map(|package| package.folder_for(&real));
        self.adopt(around.map_or_else(|| packages_below(&real), |it| vec![it]), dir)?;
        let package = self.package.clone();
        // A package knows its files by their real paths.
        let dir = start.unwrap_or(if package.is_some() { real } else { dir.into() });
        let is_searched = |path: &Path| {
            let is_other_part = |it: &ProblemPackage| {
                path.parent() == Some(&it.root)
                    && path.is_dir()
                    && !it.case_folders().contains(path)
            };
            !is_passed_over(path) && !package.as_ref().is_some_and(is_other_part)
        };
        let name_of =
            |path: &Path| path.strip_prefix(&dir).unwrap_or(path).to_string_lossy().into_owned();

        let mut found = Vec::new();
        let walk = WalkDir::new(&dir).min_depth(1).follow_links(true).into_iter();
        for entry in walk.filter_entry(|entry| is_searched(entry.path())) {
            match entry {
                Ok(entry) if entry.file_type().is_file() => {
                    found.push((name_of(entry.path()), entry.into_path()))
                }
                Ok(_) => {}
                Err(error) if error.depth() == 0 => {
                    bail!("cannot read the cases in {}: {error}", dir.display())
                }
                Err(error) => {
                    let Some(path) = error
                        .path()
                        .filter(|it| is_searched(it) && error.loop_ancestor().is_none())
                    else {
                        continue;
                    };
                    let halves = pairing::pair(&[name_of(path)]);
                    if !path.is_symlink() || halves != pairing::Pairing::default() {
                        let cause = error.io_error().map(ToString::to_string).unwrap_or_default();
                        self.warnings.push(format!("skipped {}: {cause}", path.display()));
                    }
                }
            }
        }
        Ok(found)
    }

    /// All cases are judged by one set of rules, so `place` may hold only one package.
    fn adopt(
        &mut self,
        packages: impl IntoIterator<Item = ProblemPackage>,
        place: &Path,
    ) -> Result<()> {
        for package in packages {
            ensure!(
                self.package.replace(package).is_none(),
                "{} holds several problem packages; name one with --cases",
                place.display()
            );
        }
        Ok(())
    }
}

/// Each once, however many links lead to it.
fn packages_below(dir: &Path) -> Vec<ProblemPackage> {
    let walk = WalkDir::new(dir).min_depth(1).follow_links(true).sort_by_file_name().into_iter();
    let folders = walk.filter_entry(|it| it.file_type().is_dir() && !is_passed_over(it.path()));
    let packages = folders.flatten().filter_map(|folder| ProblemPackage::at(folder.path()));
    packages.unique_by(|package| package.root.canonicalize().ok()).collect()
}

fn is_passed_over(path: &Path) -> bool {
    files::is_hidden(path) || NOT_CASES.iter().any(|name| path.ends_with(name))
}

/// Whether a change to the file at `path` could change what a [`Suite`] holds.
pub fn may_matter(path: &Path) -> bool {
    let is_setting =
        path.extension().is_some_and(|it| ["yaml", "toml", "ini"].iter().any(|known| it == *known));
    let with_folder = path.ancestors().nth(2).and_then(|it| path.strip_prefix(it).ok());
    let name = with_folder.unwrap_or(path).to_string_lossy();
    is_setting || archive::is_zip(path) || pairing::may_take_part(&name)
}

/// An archive often wraps a package in a folder.
fn lone_folder_in(dir: PathBuf) -> PathBuf {
    let entries = fs::read_dir(&dir).into_iter().flatten().flatten().map(|entry| entry.path());
    let mut visible = entries.filter(|path| !files::is_hidden(path) && !path.ends_with("__MACOSX"));
    let lone = visible.by_ref().exactly_one().ok();
    lone.filter(|it| it.is_dir() && ProblemPackage::around(it).is_some()).unwrap_or(dir)
}
