//! A problem package around a folder of cases: Kattis's format, or a Library Checker problem.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use itertools::Itertools;
use toml_edit::DocumentMut;
use yaml_rust2::{Yaml, YamlLoader};

use crate::files;
use crate::workspace::{Convention, Megabytes, Recipe, Seconds, Settings};

const KATTIS_FILE: &str = "problem.yaml";
const LIBRARY_CHECKER_FILE: &str = "info.toml";
const TIME_LIMIT_FILES: [&str; 2] = [".timelimit", "domjudge-problem.ini"];
/// A group's settings, in the legacy format and since.
const GROUP_FILES: [&str; 2] = ["testdata.yaml", "test_group.yaml"];
/// The format's "typical system default".
const KATTIS_MEMORY: Megabytes = Megabytes(2048.0);

#[derive(Clone)]
pub struct ProblemPackage {
    pub root: PathBuf,
    is_kattis: bool,
}

/// How a package has its outputs judged.
#[derive(Clone, Default)]
pub struct Terms {
    /// Its limits, and its validator's convention.
    pub settings: Settings,
    pub validator: Option<Recipe>,
    pub is_interactive: bool,
    /// A Kattis package's flags for its validator, or for the default one.
    pub validator_flags: Option<Vec<String>>,
}

impl ProblemPackage {
    /// The one whose root is the absolute `dir`, or that has cases there.
    pub fn around(dir: &Path) -> Option<Self> {
        let has_dir =
            |it: &Self| it.root == dir || it.case_folders().any(|folder| dir.starts_with(folder));
        dir.ancestors().filter_map(Self::at).find(has_dir)
    }

    /// The one whose root is the absolute `root`.
    pub fn at(root: &Path) -> Option<Self> {
        let is_kattis = root.join(KATTIS_FILE).is_file() && root.join("data").is_dir();
        let is_one = is_kattis
            || root.join(LIBRARY_CHECKER_FILE).is_file() && root.join("checker.cpp").is_file();
        is_one.then(|| Self { root: root.into(), is_kattis })
    }

    /// Its other folders hold programs and statements, and files that only look like cases.
    pub fn case_folders(&self) -> impl Iterator<Item = PathBuf> {
        let names: &[&str] = if self.is_kattis { &["data"] } else { &["in", "out"] };
        names.iter().map(|name| self.root.join(name))
    }

    /// The folder to search for the cases that are meant by `dir`.
    pub fn folder_for(&self, dir: &Path) -> PathBuf {
        if self.is_kattis { dir } else { &self.root }.into()
    }

    pub fn settings_files(&self) -> impl Iterator<Item = PathBuf> {
        [KATTIS_FILE, LIBRARY_CHECKER_FILE]
            .into_iter()
            .chain(TIME_LIMIT_FILES)
            .map(|file| self.root.join(file))
    }

    pub fn terms(&self) -> Result<Terms> {
        let (file, terms) = match self.is_kattis {
            true => (KATTIS_FILE, self.kattis_terms()),
            false => (LIBRARY_CHECKER_FILE, self.library_checker_terms()),
        };
        terms.with_context(|| self.root.join(file).display().to_string())
    }

    fn library_checker_terms(&self) -> Result<Terms> {
        let info: DocumentMut =
            fs::read_to_string(self.root.join(LIBRARY_CHECKER_FILE))?.parse()?;
        let seconds = info
            .get("timelimit")
            .and_then(|it| it.as_float().or_else(|| Some(it.as_integer()? as f64)));
        Ok(Terms {
            settings: Settings { time_limit: bounded(seconds)?, ..Settings::default() },
            validator: Some(Recipe::at(&self.root.join("checker.cpp"))),
            ..Terms::default()
        })
    }

    fn kattis_terms(&self) -> Result<Terms> {
        let problem = read_yaml(&self.root.join(KATTIS_FILE))?;
        let kinds = [words(&problem["validation"]), words(&problem["type"])].concat();
        let is = |kind: &str| kinds.iter().any(|word| word == kind);
        if let Some(kind) = ["multi-pass", "submit-answer"].into_iter().find(|kind| is(kind)) {
            bail!("ojrig cannot judge a {kind} problem");
        }
        let limits = &problem["limits"];
        let time_limit: Option<Seconds> =
            bounded(number(&limits["time_limit"]).or_else(|| self.noted_time_limit()))?;
        let settings = Settings {
            time_limit,
            memory_limit: bounded(number(&limits["memory"]))?.or(Some(KATTIS_MEMORY)),
            output_limit: bounded(number(&limits["output"]))?,
            convention: Some(Convention::Kattis),
            ..Settings::default()
        };
        let is_legacy =
            words(&problem["problem_format_version"]).iter().all(|it| it.starts_with("legacy"));
        let validator = if is_legacy && !is("custom") { None } else { self.validator()? };
        ensure!(
            validator.is_some() || !is("custom") && !is("interactive"),
            "the package has no output validator"
        );
        let validator_flags = Some(words(&problem["validator_flags"]));
        Ok(Terms { settings, validator, is_interactive: is("interactive"), validator_flags })
    }

    /// The legacy format has no key for it, so the tools that install a package keep it beside.
    fn noted_time_limit(&self) -> Option<f64> {
        let [plain, ini] = TIME_LIMIT_FILES;
        let read = |file| fs::read_to_string(self.root.join(file)).ok();
        let in_ini = || {
            let ini = ini::Ini::load_from_str(&read(ini)?).ok()?;
            ini.general_section().get("timelimit").map(str::to_owned)
        };
        read(plain).or_else(in_ini)?.trim().parse().ok()
    }

    fn validator(&self) -> Result<Option<Recipe>> {
        let listing = |name| {
            let entries = fs::read_dir(self.root.join(name)).into_iter().flatten().flatten();
            entries.map(|entry| entry.path()).filter(|path| !files::is_hidden(path)).collect_vec()
        };
        let path = match (&listing("output_validator")[..], &listing("output_validators")[..]) {
            ([], []) => return Ok(None),
            ([only], _) | ([], [only]) => only.clone(),
            ([], _) => {
                bail!("the package has several output validators; choose one with --checker")
            }
            _ => self.root.join("output_validator"),
        };
        Ok(Some(Recipe { named: path.display().to_string(), dir: self.root.clone() }))
    }

    /// The validator's further flags for the case with this `input`: its own, or its nearest group's.
    pub fn flags_for(&self, input: &Path) -> Result<Vec<String>> {
        let groups = input
            .ancestors()
            .skip(1)
            .take_while(|it| self.is_kattis && it.starts_with(self.root.join("data")));
        let files = groups.flat_map(|group| GROUP_FILES.map(|file| group.join(file)));
        for file in [input.with_extension("yaml")].into_iter().chain(files).filter(|it| it.exists())
        {
            let settings = read_yaml(&file).with_context(|| file.display().to_string())?;
            let given =
                ["output_validator_args", "output_validator_flags"].map(|key| &settings[key]);
            if let Some(flags) = given.into_iter().find(|flags| !flags.is_badvalue()) {
                return Ok(words(if flags.is_hash() { &flags["flags"] } else { flags }));
            }
        }
        Ok(Vec::new())
    }
}

fn read_yaml(path: &Path) -> Result<Yaml> {
    let text = fs::read_to_string(path)?;
    let documents = YamlLoader::load_from_str(text.trim_start_matches('\u{feff}'))?;
    Ok(documents.into_iter().next().unwrap_or(Yaml::Null))
}

/// A list, or words with spaces between.
fn words(value: &Yaml) -> Vec<String> {
    let word = |item: &Yaml| match item {
        Yaml::String(text) | Yaml::Real(text) => Some(text.clone()),
        _ => item.as_i64().map(|number| number.to_string()),
    };
    match value {
        Yaml::Array(items) => items.iter().filter_map(word).collect(),
        _ => word(value).unwrap_or_default().split_whitespace().map(String::from).collect(),
    }
}

fn number(value: &Yaml) -> Option<f64> {
    words(value).first()?.parse().ok()
}

fn bounded<T: TryFrom<f64, Error = &'static str>>(number: Option<f64>) -> Result<Option<T>> {
    number.map(T::try_from).transpose().map_err(anyhow::Error::msg)
}
