use predicates::str::contains;

use crate::entries;
use crate::support::Scratch;

fn with_problem() -> Scratch {
    let workspace = Scratch::workspace();
    workspace.problem("sum", "");
    workspace
}

#[test]
fn saves_piped_text_under_the_next_free_name() {
    let workspace = with_problem();
    workspace.write("cases/sum/custom-1.ans", "mine");
    let mut add = workspace.ojrig(&["add", "--expect", "-1"]);
    add.current_dir(workspace.path("problems/sum")).write_stdin("1 -2").assert().success();

    assert_eq!(workspace.read("cases/sum/custom-2.in"), "1 -2\n");
    assert_eq!(workspace.read("cases/sum/custom-2.out"), "-1\n");
}

#[test]
fn a_file_saved_on_windows_gives_the_same_case() {
    let workspace = with_problem();
    workspace.write("input.txt", "\u{feff}1 \r\n\r\n2\r\n");
    let add = ["add", "sum", "--input", "input.txt", "--answer", "-", "--name", "edge.1"];
    workspace.ojrig(&add).write_stdin("3\r\n").assert().success();

    assert_eq!(workspace.read("cases/sum/edge.1.in"), "1 \n\n2\n");
    assert_eq!(workspace.read("cases/sum/edge.1.out"), "3\n");
}

#[test]
fn a_case_may_have_no_answer() {
    let workspace = with_problem();
    workspace.ojrig(&["add", "sum"]).write_stdin("1 2\n").assert().stderr(contains("no answer"));
    assert_eq!(entries(&workspace, "cases/sum"), ["custom-1.in"]);
}

#[test]
fn a_refused_case_changes_nothing() {
    let workspace = with_problem();
    workspace.case("sum", "mine", "0 0\n", "0\n");
    for (flags, input, message) in [
        (&["--name", "mine"][..], &b"1 2"[..], "already"),
        (&["--name", "../up"], b"1 2", "no `/`"),
        (&["--answer", "missing.txt"], b"1 2", "missing.txt"),
        (&["--answer", "-"], b"1 2", "both"),
        (&[], b"\n", "empty"),
        (&[], b"\xff\xfe1\0", "UTF-8"),
    ] {
        let mut add = workspace.ojrig(&["add", "sum"]);
        add.args(flags).write_stdin(input).assert().code(2).stderr(contains(message));
    }
    assert_eq!(entries(&workspace, "cases/sum"), ["mine.in", "mine.out"]);
    assert_eq!(workspace.read("cases/sum/mine.in"), "0 0\n");
}

#[test]
fn a_name_is_taken_in_any_layout() {
    let workspace = with_problem();
    for file in ["custom-1", "custom-1.a", "in/custom-2.txt", "out/custom-2.txt", "custom-3.a"] {
        workspace.write(format!("cases/sum/{file}"), "mine");
    }
    let add =
        |flags: &[&str]| workspace.ojrig(&["add", "sum"]).args(flags).write_stdin("1").assert();
    add(&["--name", "custom-1"]).code(2).stderr(contains("already"));
    add(&[]).success().stdout("Created cases/sum/custom-4.in\n");
}
