//! Saving a new case as `X.in` and `X.out`.

use std::fs;
use std::path::Path;

use anyhow::Result;

use super::Case;
use crate::files::Batch;

const EXTENSIONS: [&str; 6] = ["in", "IN", "ans", "ANS", "out", "OUT"];

/// Whether `dir` has an input or an answer called `name`, other than `answer` itself. That one is
/// what an attempt leaves if it is killed between the two files.
fn is_case_taken(dir: &Path, name: &str, answer: Option<&[u8]>) -> bool {
    let is_ours = |extension, path: &Path| {
        extension == "out" && answer.is_some() && fs::read(path).ok().as_deref() == answer
    };
    EXTENSIONS.into_iter().any(|extension| {
        let path = dir.join(format!("{name}.{extension}"));
        path.symlink_metadata().is_ok() && !is_ours(extension, &path)
    })
}

/// Adds a case to `batch`, under the first of `names` that is free in `dir`, if any is.
pub fn add_case(
    batch: &mut Batch,
    dir: &Path,
    names: impl IntoIterator<Item = String>,
    input: &[u8],
    answer: Option<&[u8]>,
) -> Result<Option<Case>> {
    let Some(name) = names.into_iter().find(|name| !is_case_taken(dir, name, answer)) else {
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
