//! No case is affected by another, whether that runs before it or beside it.

use predicates::str::contains;

use crate::support::Scratch;
use crate::workspaces::workspace;
use crate::{records, verdicts};

const CASES: usize = 8;

fn copying() -> Scratch {
    let scratch = Scratch::empty();
    for case in 0..CASES {
        scratch
            .write(format!("test/{case}.in"), case.to_string())
            .write(format!("test/{case}.out"), case.to_string());
    }
    scratch
}

fn all_accepted() -> String {
    ["AC"; CASES].join(" ")
}

#[test]
fn a_file_of_a_fixed_name_is_each_cases_own() {
    let scratch = copying();
    scratch.write("there.txt", "mine").write("folder/there.txt", "");
    for file in [
        "new.txt",
        "there.txt",
        "../above.txt",
        "folder/there.txt",
        "$HERE/absolute",
        "$TMPDIR/temporary",
    ] {
        let command = format!("cat > {file}; sleep 0.02; cat {file}");
        assert_eq!(verdicts(&scratch, &["-c", &command, "-j", "4"]), all_accepted(), "{file}");
    }
    assert_eq!(scratch.read("there.txt"), "mine");
}

#[test]
fn a_command_reads_the_users_files_and_finds_no_leavings() {
    let scratch = copying();
    scratch.write("sub/log", "").write("shared/cat.sh", "cat");
    let command = "cat log; ls left 2> /dev/null; echo x | tee -a log > left; sh ../shared/cat.sh";
    let mut test = scratch.ojrig(&["test", "-j1", "-c", command, "--cases", "../test"]);
    test.current_dir(scratch.path("sub")).assert().success().stderr(contains("left was not kept"));
}

#[test]
fn a_rust_solution_finds_no_leavings() {
    let workspace = workspace();
    workspace.problem("p", "fn main() { std::fs::create_dir(\"once\").unwrap() }");
    workspace.case("p", "1", "", "").case("p", "2", "", "");
    assert_eq!(verdicts(&workspace, &["-j1"]), "AC AC");
}

#[test]
fn a_checker_sees_the_files_that_its_solution_wrote() {
    let args = ["-c", "cat > output.txt", "--checker", r#"cmp output.txt "$3""#];
    assert_eq!(verdicts(&copying(), &args), all_accepted());
}

#[test]
fn a_case_that_passes_only_alone_is_pointed_out() {
    let judged = records(&copying(), &["-j2", "-c", "mkdir $HERE/once 2> /dev/null || cat"]);
    let messages: Vec<_> = judged.iter().filter_map(|record| record["message"].as_str()).collect();
    assert_eq!(messages, ["WA beside other cases, so its output varies"]);
}
