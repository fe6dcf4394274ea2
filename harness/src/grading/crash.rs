//! Telling a checker's own failure from a rejection, by what it printed.
//!
//! Interpreters exit with 1 or 2 when a script crashes or is not there, as testlib does to reject.
//! A checker may say anything, so only the forms that a runtime or a tool uses count.

const PYTHON_TRACEBACK: &str = "Traceback (most recent call last):";
/// How many scripts reject.
const FAILED_ASSERTION: &str = "AssertionError";
/// These begin a line of Python's, Java's, Node's, Go's or Perl's.
const RUNTIME_OPENINGS: [&str; 12] = [
    "SyntaxError",
    "IndentationError",
    "TabError",
    "Exception in thread \"",
    "Error: Could not find or load main class",
    "Error: Unable to access jarfile",
    "Node.js v",
    "goroutine ",
    "Can't open perl script",
    "Can't locate ",
    "BEGIN failed--",
    "Undefined subroutine &",
];
/// These speak in their own name only to warn or to give up.
const INTERPRETERS: [&str; 8] = ["python", "pypy", "awk", "gawk", "mawk", "ruby", "lua", "node"];
/// The system's words and bash's, which tell after any tool's name.
const TOOL_PHRASES: [&str; 8] = [
    "No such file",
    "Permission denied",
    "command not found",
    "syntax error near unexpected token",
    "syntax error: unexpected end of file",
    "unexpected EOF while looking for",
    "unbound variable",
    "bad substitution",
];
const SHELLS: [&str; 3] = ["sh", "dash", "bash"];
/// A checker might say these of an output, so they tell only from a shell.
const SHELL_PHRASES: [&str; 6] = [
    ": not found",
    ": Syntax error",
    ": syntax error",
    ": parameter not set",
    ": Bad substitution",
    ": arithmetic expression",
];

pub fn has_crashed(stderr: &str) -> bool {
    // Of chained exceptions, the last ended the script.
    if let Some((_, traceback)) = stderr.rsplit_once(PYTHON_TRACEBACK) {
        let exception = traceback.lines().find(|line| line.starts_with(char::is_alphabetic));
        return !exception.is_some_and(|line| line.starts_with(FAILED_ASSERTION));
    }
    let is_telling = |line: &str| {
        RUNTIME_OPENINGS.iter().any(|opening| line.starts_with(opening))
            || is_tools_complaint(line)
            || is_error_from_rust_main(line)
    };
    stderr.lines().any(is_telling) && !stderr.contains(FAILED_ASSERTION)
}

fn is_tools_complaint(line: &str) -> bool {
    let Some((speaker, rest)) = line.split_once(": ") else { return false };
    let name = speaker.rsplit('/').next().unwrap_or(speaker);
    let unversioned = name.trim_end_matches(|c: char| c.is_ascii_digit() || c == '.');
    let says = |phrases: &[&str]| phrases.iter().any(|phrase| line.contains(phrase));
    // dash gives the script's name and the number of the line.
    let is_shell = SHELLS.contains(&name)
        || rest.split_once(": ").is_some_and(|(number, _)| number.parse::<u32>().is_ok());
    !name.contains(' ')
        && (INTERPRETERS.contains(&unversioned) && !rest.contains("warning")
            || says(&TOOL_PHRASES)
            || is_shell && says(&SHELL_PHRASES))
}

/// A `main` that returns an error prints it as `Debug` does, which no sentence looks like.
fn is_error_from_rust_main(line: &str) -> bool {
    let Some(error) = line.strip_prefix("Error: ") else { return false };
    let fields = error.trim_start_matches(char::is_alphanumeric);
    let is_named = error.starts_with(char::is_uppercase)
        && (fields.is_empty()
            || fields.starts_with('(') && fields.ends_with(')')
            || fields.starts_with(" { ") && fields.ends_with(" }"));
    is_named || syn::parse_str::<syn::LitStr>(error).is_ok() || error.contains("(os error ")
}
