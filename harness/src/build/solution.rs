//! A program to be judged, in one build or two.

use std::sync::{Arc, OnceLock};

use anyhow::{Result, anyhow};

use crate::running::Program;

type Build = dyn Fn() -> Result<Program> + Send + Sync;

#[derive(Clone)]
pub struct Solution {
    /// The build that panics on integer overflow, if there is one.
    pub checked: Option<Program>,
    /// The build that a judge would make. Quick cases never need it, so it is made on demand.
    plain: Arc<OnceLock<Result<Program, String>>>,
    build_plain: Arc<Build>,
}

impl Solution {
    pub(super) fn with_overflow_checks(
        checked: Program,
        build_plain: impl Fn() -> Result<Program> + Send + Sync + 'static,
    ) -> Self {
        Self { checked: Some(checked), plain: Arc::default(), build_plain: Arc::new(build_plain) }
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
        Self { checked: None, plain: Arc::default(), build_plain }
    }
}
