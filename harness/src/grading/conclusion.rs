//! What a checker or interactor means by its exit code and its message.

use super::crash::has_crashed;
use crate::running::Ending;
use crate::workspace::Convention;

/// Wrong answer, presentation error, extra output, and output that ended early.
const TESTLIB_REJECTING: [i32; 4] = [1, 2, 4, 8];
const TESTLIB_POINTS: i32 = 7;
const TESTLIB_POINTS_INFO: &str = "points_info=";
const KATTIS_ACCEPTING: i32 = 42;
const KATTIS_REJECTING: i32 = 43;

#[derive(Debug, PartialEq)]
pub enum Conclusion {
    Accepts,
    Rejects,
    /// testlib's `quitp` and `_pc`, which do not say out of how many.
    Scores(f64),
    /// testlib's `quitpi`, whose score only the contest's own system can read.
    ScoresOpaquely,
    Fails,
}

pub fn accepting_code(convention: Convention) -> i32 {
    match convention {
        Convention::Testlib => 0,
        Convention::Kattis => KATTIS_ACCEPTING,
    }
}

impl Conclusion {
    pub fn of(convention: Convention, ending: Ending, stderr: &str) -> Self {
        let Ending::Exited(code) = ending else { return Self::Fails };
        match convention {
            Convention::Kattis if code == KATTIS_ACCEPTING => Self::Accepts,
            Convention::Kattis if code == KATTIS_REJECTING => Self::Rejects,
            Convention::Kattis => Self::Fails,
            Convention::Testlib => match score(code, stderr) {
                Some(points) if points > 0.0 => Self::Scores(points),
                Some(_) => Self::Rejects,
                None if code == TESTLIB_POINTS && stderr.contains(TESTLIB_POINTS_INFO) => {
                    Self::ScoresOpaquely
                }
                None if code == 0 => Self::Accepts,
                None if TESTLIB_REJECTING.contains(&code) && !has_crashed(stderr) => Self::Rejects,
                None => Self::Fails,
            },
        }
    }
}

/// `_pc(n)` exits with n, whatever else that code means, so only the message tells.
fn score(code: i32, stderr: &str) -> Option<f64> {
    let after = |opening| {
        stderr
            .lines()
            .find_map(|line| line.strip_prefix(opening)?.split([' ', ')']).next()?.parse().ok())
    };
    after("partially correct (").or_else(|| after("points ").filter(|_| code == TESTLIB_POINTS))
}
