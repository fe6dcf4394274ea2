//! Building, running and judging programs. Results are data; `terminal` renders them.
//!
//! A [`Builder`] turns a problem into a [`Solution`] and its [`Rules`]. A [`Runner`] runs one
//! program at a time, and can judge it on a case; a [`Pool`] of them judges many cases at once.

mod build;
mod checker;
mod compare;
mod judge;
mod parallel;
mod pool;
mod program;
mod rules;
mod run;
mod runner;
mod solution;
mod supervisor;
mod verdict;

pub use build::{Builder, CompileError};
pub use compare::{Difference, Excerpt, Line};
pub use parallel::in_order;
pub use pool::Pool;
pub use program::Program;
pub use rules::Rules;
pub use run::{Ending, Limits, Run};
pub use runner::Runner;
pub use solution::Solution;
pub use supervisor::{SUPERVISE_FLAG, on_interrupt, supervise};
pub use verdict::{Judgement, Preview, Reason, Verdict};
