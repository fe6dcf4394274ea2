//! A program to be judged, in one build or two.

use std::sync::{Arc, OnceLock};

use anyhow::{Result, anyhow};

use crate::running::Program;

type Build = dyn Fn() -> Result<Program> + Send + Sync;

#[derive(Clone)]
pub struct Solution {
    /// The build that panics on integer overflow, if there is one.
    pub checked: Option<Program>,
    /// Whether the checked build's output may stand for the other's.
    pub may_skip_plain: bool,
    /// The build that a judge would make. Quick cases never need it, so it is made on demand.
    plain: Arc<OnceLock<Result<Program, String>>>,
    build_plain: Arc<Build>,
}

impl Solution {
    pub(super) fn with_overflow_checks(
        checked: Program,
        build_plain: impl Fn() -> Result<Program> + Send + Sync + 'static,
    ) -> Self {
        Self {
            checked: Some(checked),
            may_skip_plain: true,
            plain: Arc::default(),
            build_plain: Arc::new(build_plain),
        }
    }

    /// One whose every case is run on `plain`, which is the very code that gets sent.
    pub fn to_be_sent(plain: Program, checked: Option<Program>) -> Self {
        Self { checked, ..plain.into() }
    }

    /// Whether it is a command, which can reach the user's files by relative paths.
    pub fn is_command(&self) -> bool {
        self.checked.is_none() && self.plain().is_ok_and(Program::is_command)
    }

    /// The program as a judge would build it.
    pub fn plain(&self) -> Result<&Program> {
        let build = || (self.build_plain)().map_err(|error| format!("{error:#}"));
        self.plain.get_or_init(build).as_ref().map_err(|message| anyhow!("{message}"))
    }
}

impl From<Program> for Solution {
    fn from(program: Program) -> Self {
        let build_plain = Arc::new(move || Ok(program.clone()));
        Self { checked: None, may_skip_plain: false, plain: Arc::default(), build_plain }
    }
}
