//! What the two maze binaries make of input as people really save or type it, and of bad input.

use std::io::{Read, Write};
use std::process::Stdio;

use assert_cmd::Command;
use predicates::prelude::*;

const CHAR_GRID: &str = env!("CARGO_BIN_EXE_char-grid");
const NUMERIC_GRID: &str = env!("CARGO_BIN_EXE_numeric-grid");

const DOTS: &str = include_str!("../cases/char-grid/sample.in");
const DOTS_ANSWER: &str = include_str!("../cases/char-grid/sample.out");
const DIGITS: &str = include_str!("../cases/numeric-grid/sample.in");
const DIGITS_ANSWER: &str = include_str!("../cases/numeric-grid/sample.out");

#[track_caller]
fn answers(program: &str, input: &str, answer: &str) {
    let run = Command::new(program).write_stdin(input).assert();
    run.append_context("input", format!("{input:?}")).success().stdout(answer.to_owned());
}

#[track_caller]
fn refuses(program: &str, input: impl Into<Vec<u8>>, message: &str) {
    let run = Command::new(program).write_stdin(input).assert();
    run.code(1).stdout("").stderr(format!("error: {message}\n"));
}

#[test]
fn saved_and_pasted_files_give_the_clean_answer() {
    for (program, clean, answer) in
        [(CHAR_GRID, DOTS, DOTS_ANSWER), (NUMERIC_GRID, DIGITS, DIGITS_ANSWER)]
    {
        for line_end in ["\r\n", "\r", "\n\n", "\n \t\r\n", "\n    ", " \n", "\u{A0}\n\u{3000}"] {
            answers(program, &clean.replace('\n', line_end), answer);
        }
        for space in ["\t", "  ", "\u{A0}", "\u{3000}", ",", ", "] {
            answers(program, &clean.replace(' ', space), answer);
        }
        answers(program, &format!("\u{FEFF}{clean}"), answer);
        answers(program, &format!("\n\n{clean}\u{1A}"), answer);
        answers(program, &format!("{}\u{1A}", clean.trim_end()), answer);
        answers(program, clean.trim_end(), answer);
    }
}

#[test]
fn cells_may_be_packed_or_spaced() {
    answers(CHAR_GRID, &DOTS.replace('.', ". ").replace('#', "# "), DOTS_ANSWER);
    answers(NUMERIC_GRID, "5 4\n0010\n0000\n0090\n0100\n0001\n1 1 4 3\n", DIGITS_ANSWER);
    answers(NUMERIC_GRID, &DIGITS.replace('\n', " "), DIGITS_ANSWER);
}

#[test]
fn bad_rows_are_refused_by_line() {
    let end = "found the end of the input";
    refuses(CHAR_GRID, "2 2\n..\n", &format!("line 3: expected a row of 2 cells, {end}"));
    refuses(CHAR_GRID, "2 2\n..\n.", "line 3: expected a row of 2 cells, found 1");
    refuses(CHAR_GRID, "2 3\n..\n..\n..\n", "line 2: expected a row of 3 cells, found 2");
    refuses(CHAR_GRID, "3 2\n...\n...\n", "line 2: expected a row of 2 cells, found 3");
    refuses(CHAR_GRID, "2 2\r\n..\r\n.x\r\n", "line 3: expected a cell (. or #), found \"x\"");
    refuses(CHAR_GRID, "1 2\n.。\n", "line 2: expected a cell (. or #), found \"。\"");
    refuses(CHAR_GRID, "1 1\n.\n\n#\n", "line 4: expected the end of the input, found \"#\"");
    refuses(NUMERIC_GRID, "1 2\n0 -1\n", "line 2: expected a cell (a digit), found \"-1\"");
    refuses(NUMERIC_GRID, "1 2\n0 10\n", "line 2: expected a row of 2 cells, found 3");
    refuses(NUMERIC_GRID, "1 2 0\n0 0\n", "line 1: expected a row of 2 cells, found 1");
}

#[test]
fn bad_sides_are_refused() {
    let rows = "line 1: expected the number of rows from 1 to 2000000, found";
    for program in [CHAR_GRID, NUMERIC_GRID] {
        refuses(program, "", &format!("{rows} the end of the input"));
        for side in ["0", "-3", "2000001", "99999999999999999999999", "2.5"] {
            refuses(program, format!("{side} 1\n"), &format!("{rows} \"{side}\""));
        }
        refuses(program, *b"\xFF\xFE5\0 \0", &format!("{rows} byte 0xFF (is it UTF-8?)"));
        refuses(program, *b"5\0 \0", &format!("{rows} byte 0x00 (is it UTF-8?)"));
        let too_many = "line 1: expected the number of columns from 1 to 5000, found \"100000\"";
        refuses(program, "100000 100000\n", too_many);
    }
    refuses(CHAR_GRID, "20000 20000\n..\n", "line 2: expected a row of 20000 cells, found 2");
}

#[test]
fn bad_endpoints_are_refused() {
    let row = "line 3: expected a row number from 1 to 1, found";
    refuses(NUMERIC_GRID, "1 2\n0 0\n0 1 1 2\n", &format!("{row} \"0\""));
    refuses(NUMERIC_GRID, "1 2\n0 0\n1 1", &format!("{row} the end of the input"));
    let column = "line 3: expected a column number from 1 to 2, found \"3\"";
    refuses(NUMERIC_GRID, "1 2\n0 0\n1 1 1 3\n", column);
    let left_over = "line 3: expected the end of the input, found \"9\"";
    refuses(NUMERIC_GRID, "1 2\n0 0\n1 1 1 2 9\n", left_over);
}

#[test]
fn no_path_is_explained_on_stderr_alone() {
    let run = Command::new(CHAR_GRID).write_stdin("2 2\n.#\n#.\n").assert();
    run.success().stdout("").stderr(predicate::str::starts_with("there is no path"));
}

#[test]
fn a_million_cells_in_one_line_are_crossed() {
    answers(CHAR_GRID, &format!("1 1000000\n{}\n", ".".repeat(1_000_000)), "1000000\n");
    answers(CHAR_GRID, &format!("1000000 1\n{}", ".\n".repeat(1_000_000)), "1000000\n");
}

#[test]
fn a_closed_stdout_ends_the_program_quietly() {
    let mut child = std::process::Command::new(NUMERIC_GRID)
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap();
    let input = format!("1 200000\n{}\n1 1 1 200000\n", "0".repeat(200_000));
    child.stdin.take().unwrap().write_all(input.as_bytes()).unwrap();
    child.stdout.take().unwrap().read_exact(&mut [0; 10]).unwrap();
    let output = child.wait_with_output().unwrap();
    assert_eq!((output.status.code(), &output.stderr[..]), (Some(0), &b""[..]));
}

#[cfg(unix)]
#[test]
fn typed_input_is_answered_without_ctrl_d() {
    for (program, input, answer) in
        [(CHAR_GRID, DOTS, DOTS_ANSWER), (NUMERIC_GRID, DIGITS, DIGITS_ANSWER)]
    {
        let [mut keyboard, terminal] = open_terminal();
        keyboard.write_all(input.as_bytes()).unwrap();
        let output = std::process::Command::new(program).stdin(terminal).output().unwrap();
        assert_eq!(String::from_utf8(output.stdout).unwrap(), answer);
    }
}

/// The end that a person types into, and the one that a program reads.
#[cfg(unix)]
fn open_terminal() -> [std::fs::File; 2] {
    use std::os::fd::FromRawFd;
    use std::ptr::null_mut;

    let (mut keyboard, mut terminal) = (0, 0);
    // SAFETY: the call fills in two descriptors that nothing else owns, and allows the nulls.
    unsafe {
        assert_eq!(
            libc::openpty(&mut keyboard, &mut terminal, null_mut(), null_mut(), null_mut()),
            0
        );
        [keyboard, terminal].map(|descriptor| std::fs::File::from_raw_fd(descriptor))
    }
}
