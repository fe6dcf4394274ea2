//! Finding the maze and telling its format.

use predicates::str::contains;

use crate::support::Scratch;
use crate::{NUMERIC, drawn, show, stdout};

const CHARS: &str = "2 3\n.#.\n...\n";

#[test]
fn every_format_of_a_maze_draws_alike() {
    let expected = drawn("3 3\n..#\n#.#\n#..\n");
    assert!(expected.contains("3 x 3, (1 1) to (3 3): 4 moves, 5 cells"), "{expected}");
    for input in [
        "3 3\nA.#\n#.#\n#.B\n",
        "3 3\n0 0 1\n1 0 1\n1 0 0\n1 1 3 3\n",
        "3\n3\n001\n101\n100\n1 1\n3 3",
        "3 3 0 0 1 1 0 1 1 0 0 1 1 3 3",
        "3\n001\n101\n100\n1 1 3 3\n",
        "\u{FEFF}\r\n3\r\n0 0 1\r\n1 0 1\r\n1 0 0\r\n1 1 3 3\r\n",
        "\u{FEFF}3 3 \r\n\r\n. . #\r\n# . #\r\n# . .\r\n\u{1A}",
        "3,3,\n.,.,#\n#,.,#\n#,.,.\n",
        "3 3\r..#\r#.#\r#..\r",
    ] {
        assert_eq!(drawn(input), expected, "{input:?}");
    }
}

#[test]
fn a_square_whose_first_row_reads_as_a_huge_side_is_still_a_square() {
    let open = format!("{}\n", "0".repeat(200));
    let input = format!("200\n{}1000000\n{}1 1 200 200\n", "0".repeat(193), open.repeat(199));
    assert!(drawn(input).contains("200 x 200, (1 1) to (200 200): 398 moves"));
}

#[test]
fn bad_input_gets_one_line_that_names_the_cause() {
    for (input, cause) in [
        ("", "line 1: expected the number of rows"),
        ("2 3\n.#.\n..\n", "char-grid maze: line 3: expected a row of 3 cells, found 2"),
        ("2 2\n..\n.x\n", "line 3: expected a cell (one of .#AB), found \"x\""),
        ("1 2\nA.\n", "expected one B in the grid, found none"),
        ("1 2\n..\n..\n", "line 3: expected the end of the input"),
        ("1 2\n0 0\n1 1 1 3\n", "numeric-grid maze: line 3: expected a column number from 1 to 2"),
        ("2\n00\n0\n1 1 2 2\n", "square maze of digits: line 3: expected a row of 2 cells"),
        ("20000 20000\n", "20000 x 20000 is too large to draw: the limit is 100,000,000 cells"),
        ("20000\n", "20000 x 20000 is too large to draw"),
    ] {
        let failure = show(&[]).write_stdin(input).assert().code(2).stdout("");
        let message = String::from_utf8_lossy(&failure.get_output().stderr);
        assert!(message.contains(cause) && message.lines().count() == 1, "{input:?}: {message}");
    }
}

fn workspace() -> Scratch {
    let scratch = Scratch::empty();
    scratch.write("Cargo.toml", "").problem("maze", "").problem("bare", "");
    scratch.case("maze", "edge", CHARS, "").case("maze", "sample-1", NUMERIC, "");
    scratch
}

#[test]
fn arguments_name_a_problem_a_case_a_file_or_stdin() {
    let scratch = workspace();
    let run =
        |folder, args| stdout(show(args).current_dir(scratch.path(folder)).write_stdin(CHARS));
    assert_eq!(run("", &["maze"]), drawn(NUMERIC));
    assert_eq!(run("", &["problems/maze/"]), drawn(NUMERIC));
    assert_eq!(run("", &["maze", "edge"]), drawn(CHARS));
    assert_eq!(run("", &["maze", "edge.in"]), drawn(CHARS));
    assert_eq!(run("", &["cases/maze/sample-1.in"]), drawn(NUMERIC));
    assert_eq!(run("", &["-"]), drawn(CHARS));
    assert_eq!(run("problems/maze", &["sample-1"]), drawn(NUMERIC));
}

#[test]
fn a_wrong_name_says_what_there_is() {
    let scratch = workspace();
    let fails = |args, message| {
        show(args).current_dir(scratch.root()).assert().code(2).stderr(contains(message));
    };
    fails(&["mase"], "did you mean `maze`?");
    fails(&["maze", "big"], "maze has no case named `big`; it has edge, sample-1");
    fails(&["bare"], "bare has no cases");
    fails(&["absent.in"], "cannot read absent.in");
    fails(&["./cases"], "./cases is a folder");
    fails(&["Cargo.toml", "edge"], "Cargo.toml is a file, so it has no case `edge`");
}
