//! Folders of cases: `X.in` with its answer in `X.out` or `X.ans`.

use std::collections::HashSet;
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Result, bail};
use walkdir::WalkDir;

use crate::files::create;

/// In order of preference: where a folder has both, `.out` is some program's output.
const ANSWER_EXTENSIONS: [&str; 4] = ["ans", "ANS", "out", "OUT"];
/// These folders of a Kattis package's `data/` test its validators, not its solutions.
const KATTIS_NON_CASES: [&str; 4] =
    ["invalid_input", "invalid_inputs", "invalid_output", "valid_output"];

#[derive(Clone, Debug)]
pub struct Case {
    /// Its path from the folder of cases, without the extension.
    pub name: String,
    pub input: PathBuf,
    pub answer: Option<PathBuf>,
}

/// Every case in and below `dir`, in natural order. A missing folder has none.
pub fn find_cases(dir: &Path) -> Result<Vec<Case>> {
    if !dir.exists() {
        return Ok(Vec::new());
    }
    let mut files = HashSet::new();
    let walk = WalkDir::new(dir).min_depth(1).follow_links(true).into_iter();
    for entry in walk.filter_entry(|entry| !is_ignored(entry.path())) {
        match entry {
            Ok(entry) if entry.file_type().is_file() => drop(files.insert(entry.into_path())),
            Ok(_) => {}
            Err(error) if error.path().is_some_and(|path| path != dir && is_ignored(path)) => {}
            Err(error) => bail!("cannot read the cases in {}: {error}", dir.display()),
        }
    }
    let case = |input: &PathBuf| Case {
        name: input.strip_prefix(dir).unwrap_or(input).with_extension("").display().to_string(),
        input: input.clone(),
        answer: answer_paths(input).find(|answer| files.contains(answer)),
    };
    let is_input =
        |file: &&PathBuf| file.extension().is_some_and(|it| it.eq_ignore_ascii_case("in"));
    let mut cases: Vec<Case> = files.iter().filter(is_input).map(case).collect();
    cases.sort_by(|a, b| natord::compare(&a.name, &b.name).then_with(|| a.name.cmp(&b.name)));
    Ok(cases)
}

/// Hidden files are editors' and archivers' leavings, such as `__MACOSX/._1.in`.
fn is_ignored(path: &Path) -> bool {
    let name = path.file_name().unwrap_or_default();
    name.as_encoded_bytes().starts_with(b".") || KATTIS_NON_CASES.iter().any(|dir| name == *dir)
}

fn answer_paths(input: &Path) -> impl Iterator<Item = PathBuf> {
    ANSWER_EXTENSIONS.into_iter().map(|extension| input.with_extension(extension))
}

/// Whether `dir` has an input or an answer called `name`.
pub fn is_case_taken(dir: &Path, name: &str) -> bool {
    let input = dir.join(format!("{name}.in"));
    input.exists() || answer_paths(&input).any(|path| path.exists())
}

/// Saves a case in `dir` under the first of `names` that no input or answer has yet. With every
/// name taken, it writes nothing and returns `None`.
pub fn save_case(
    dir: &Path,
    names: impl IntoIterator<Item = String>,
    input: &[u8],
    answer: Option<&[u8]>,
) -> Result<Option<Case>> {
    for name in names {
        let input_path = dir.join(format!("{name}.in"));
        if is_case_taken(dir, &name) || !create(&input_path, input)? {
            continue;
        }
        let answer_path = input_path.with_extension("out");
        if let Some(answer) = answer
            && !create(&answer_path, answer)?
        {
            fs::remove_file(&input_path)?;
            continue;
        }
        return Ok(Some(Case { name, input: input_path, answer: answer.map(|_| answer_path) }));
    }
    Ok(None)
}
