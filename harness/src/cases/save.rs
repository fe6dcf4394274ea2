//! Saving a new case as `X.in` and `X.out`.

use std::fs;
use std::path::Path;

use anyhow::Result;

use super::{Case, Suite, pairing};
use crate::files::Batch;

/// Whether `dir` has a case called `name`, in any layout.
pub fn has_case(dir: &Path, name: &str) -> bool {
    Suite::at(dir).is_ok_and(|suite| suite.cases.iter().any(|case| case.name == name))
}

/// Whether a file in `dir` would pair with either half of a new case `name`. Its own `answer` does
/// not count, as that is what an attempt leaves if it is killed between the two files.
fn has_half(dir: &Path, name: &str, answer: Option<&[u8]>) -> bool {
    let halves = ["in", "out"].map(|extension| format!("{name}.{extension}"));
    let is_ours = |file: &String| {
        *file == halves[1] && answer.is_some() && fs::read(dir.join(file)).ok().as_deref() == answer
    };
    let would_pair = |file: &String| {
        let pairs = halves.iter().flat_map(|it| pairing::pair(&[file.clone(), it.clone()]).pairs);
        pairs.into_iter().any(|(.., answer)| answer.is_some())
    };
    let entries = fs::read_dir(dir).into_iter().flatten().flatten();
    let mut files = entries.map(|entry| entry.file_name().to_string_lossy().into_owned());
    let begins_alike =
        |file: &String| file.get(..name.len()).is_some_and(|it| it.eq_ignore_ascii_case(name));
    files.any(|file| begins_alike(&file) && would_pair(&file) && !is_ours(&file))
}

/// Adds a case to `batch`, under the first of `names` that is free in `dir`, if any is.
pub fn add_case(
    batch: &mut Batch,
    dir: &Path,
    names: impl IntoIterator<Item = String>,
    input: &[u8],
    answer: Option<&[u8]>,
) -> Result<Option<Case>> {
    let is_free = |name: &String| !has_half(dir, name, answer) && !has_case(dir, name);
    let Some(name) = names.into_iter().find(is_free) else {
        return Ok(None);
    };
    let [input_path, answer_path] =
        ["in", "out"].map(|extension| dir.join(format!("{name}.{extension}")));
    if let Some(answer) = answer {
        batch.create(&answer_path, answer)?;
    }
    let case = Case { name, ..Case::new(input_path, answer.map(|_| answer_path)) };
    Ok(batch.create(&case.input, input)?.then_some(case))
}
