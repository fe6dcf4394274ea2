//! What a checker or interactor means by its exit code and its message.

use crate::running::Ending;
use crate::workspace::Convention;

/// Wrong answer, presentation error, extra output, and output that ended early.
const TESTLIB_REJECTING: [i32; 4] = [1, 2, 4, 8];
const TESTLIB_POINTS: i32 = 7;
const KATTIS_ACCEPTING: i32 = 42;
const KATTIS_REJECTING: i32 = 43;

/// Interpreters exit with 1 or 2 when a script crashes or is not there, as testlib does to reject.
/// These begin a line that they then print.
const CRASH_OPENINGS: [&str; 10] = [
    "Traceback (most recent call last):",
    "SyntaxError",
    "IndentationError",
    "TabError",
    "Exception in thread \"",
    "Error: Could not find or load main class",
    "Error: Unable to access jarfile",
    "Node.js v",
    "goroutine ",
    "Can't open perl script",
];
/// These follow a tool's own name.
const CRASH_PHRASES: [&str; 7] = [
    ": can't open file",
    ": No such file",
    ": Permission denied",
    ": Syntax error",
    ": syntax error",
    ": not found",
    ": command not found",
];

#[derive(Debug, PartialEq)]
pub enum Conclusion {
    Accepts,
    Rejects,
    /// testlib's `quitp` and `_pc`, which do not say out of how many.
    Scores(f64),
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

/// A failed `assert` is how many scripts reject.
fn has_crashed(stderr: &str) -> bool {
    let is_telling = |line: &str| {
        let is_a_tools = line.split_once(": ").is_some_and(|(name, _)| !name.contains(' '));
        CRASH_OPENINGS.iter().any(|opening| line.starts_with(opening))
            || is_a_tools && CRASH_PHRASES.iter().any(|phrase| line.contains(phrase))
    };
    stderr.lines().any(is_telling) && !stderr.contains("AssertionError")
}
