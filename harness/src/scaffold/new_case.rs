//! Saving a case in a workspace.

use anyhow::{Context, Result};

use super::Editor;
use crate::cases::{Case, add_case};
use crate::files::Batch;
use crate::workspace::{Problem, Workspace};

/// Saves it whole or not at all, under the first of `names` that is free.
pub fn save_case(
    workspace: &Workspace,
    problem: &Problem,
    names: impl IntoIterator<Item = String>,
    input: &[u8],
    answer: Option<&[u8]>,
) -> Result<Case> {
    let mut batch = Batch::default();
    // A broken manifest is no reason to lose a case.
    let editor = Editor::lock(workspace).inspect(|editor| editor.mend(&mut batch));
    let case = add_case(&mut batch, &problem.cases_dir, names, input, answer)?;
    let case =
        case.with_context(|| format!("`{}` has a case of that name already", problem.name))?;
    batch.commit()?;
    drop(editor);
    Ok(case)
}
