//! What a person reads.

use itertools::Itertools;
use predicates::str::contains;

use crate::{one_case, records};

fn shown(output: &str, answer: &str) -> String {
    let shown = one_case(output, answer).ojrig(&["test", "-c", "cat"]).output().unwrap();
    String::from_utf8(shown.stdout).unwrap()
}

#[test]
fn a_wrong_answer_shows_the_input_the_place_and_a_diff() {
    let shown = shown("a\nb\nc\nd 15\ne\n", "a\nb\nc\nd 16\ne\n");
    let (verdict, rest) = shown.split_once(" MB  ").unwrap();
    assert!(verdict.starts_with("test\nWA   1  "), "{verdict}");
    let expected = "\
line 4, column 4: expected `16`, found `15`
  input:
    a
    b
    c
    d 15
    e
  diff: - expected + output
      2 | b
      3 | c
    - 4 | d 16
    + 4 | d 15
      5 | e
0 of 1 accepted; 1 WA
";
    assert_eq!(rest.trim_end(), expected.trim_end());
}

#[test]
fn the_first_difference_is_named() {
    for (output, answer, message) in [
        ("1", "1\n2\n", "line 2, column 1: expected `2`, found the end of the output"),
        ("1\n2\n", "1\n", "line 2, column 1: expected the end of the output, found `2`"),
        ("1\n2\n", "1 2\n", "line 1, column 2: expected a space, found the end of the line"),
        ("1  2\n", "1 2\n", "line 1, column 3: expected `2`, found a space"),
        ("a \r\nb\r\n", "\u{FEFF}a\nc\n", "line 2, column 1: expected `c`, found `b`"),
        ("步数七", "步数丁", "line 1, column 3: expected `步数丁`, found `步数七`"),
    ] {
        assert_eq!(records(&one_case(output, answer), &["-c", "cat"])[0]["message"], message);
    }
}

#[test]
fn huge_output_is_clipped_around_the_difference() {
    for separator in ["\n", " ", ""] {
        let answer = (0..300_000).join(separator);
        let output = answer.replace(
            &format!("{separator}200000{separator}"),
            &format!("{separator}oops{separator}"),
        );
        let shown = shown(&output, &answer);
        let added = shown.lines().find(|line| line.starts_with("    + ")).unwrap();
        assert!(added.contains("oops") && shown.len() < 2000, "{shown}");
    }
}

#[test]
fn control_characters_never_reach_the_terminal() {
    let scratch = one_case("\u{1b}[2J\u{7}\u{9b}\u{202e}\n", "x\n");
    let shown = scratch.ojrig(&["test", "-c", r"tee /dev/stderr; printf '\377'"]).output().unwrap();
    let shown = String::from_utf8(shown.stdout).unwrap();
    assert!(shown.contains(r"\x1b[2J\x07\u{9b}\u{202e}") && shown.contains(r"\xff"), "{shown}");
    assert!(shown.chars().all(|c| c == '\n' || !c.is_control()), "{shown}");
}

#[test]
fn a_crash_shows_its_signal_and_the_end_of_stderr() {
    let command = "seq 100000 >&2; echo last words >&2; kill -SEGV $$";
    let shown = one_case("", "").ojrig(&["test", "-c", command]).assert().code(1);
    shown.stdout(contains("SIGSEGV")).stdout(contains("last words"));
}

#[test]
fn a_case_near_a_limit_is_flagged() {
    let args = ["test", "-c", &crate::misbehave("touch-mb 54"), "-m", "64", "-t", "60"];
    one_case("", "ok").ojrig(&args).assert().success().stdout(contains("near the memory limit"));
}

#[test]
fn only_a_rounding_error_suggests_a_tolerance() {
    for (output, answer, is_rounding) in [
        ("12.566370614359172", "12.566370614359", true),
        ("2", "2.000000", true),
        ("12.6", "12.5", false),
        ("1000000007", "1000000008", false),
        ("1.5\n2.5", "1.5 2.5", false),
    ] {
        let shown = shown(output, answer);
        assert_eq!(shown.contains("`tolerance = 1e-6`"), is_rounding, "{shown}");
    }
}

#[test]
fn a_near_miss_names_the_settings_that_forgive_it() {
    let hint =
        |output| records(&one_case(output, "YES 0.5\n"), &["-c", "cat"])[0]["hint"].to_string();
    let settings = ["ignore-case", "tokens", "tolerance"];
    for (output, named) in [
        ("Yes 0.5", [true, false, false]),
        ("YES\n0.5", [false, true, false]),
        ("yes  0.50001", [true; 3]),
        ("yes  0.6", [false; 3]),
    ] {
        assert_eq!(settings.map(|setting| hint(output).contains(setting)), named, "{output}");
    }
}
