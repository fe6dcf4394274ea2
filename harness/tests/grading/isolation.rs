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

#[test]
fn a_file_is_each_cases_own_among_many_cases_and_in_a_subfolder() {
    let scratch = Scratch::empty();
    let lettered = ('a'..='m').flat_map(|first| ('a'..='m').map(move |it| format!("{first}{it}")));
    for name in (0..150).map(|number| format!("case{number}")).chain(lettered) {
        scratch.write(format!("{name}.in"), "1").write(format!("{name}.out"), "1");
    }
    for file in ["tmp/in.txt", "tmp/deep/log", "scratch.txt"] {
        scratch.write(file, "");
        let command = format!("cat >> {file}; cat {file}; mkdir tmp/once");
        let args = ["-c", &command, "-d", ".", "-j1", "--case", "case1", "--case", "case2"];
        assert_eq!(verdicts(&scratch, &args), "AC AC", "{file}");
        assert_eq!(scratch.read(file), "");
    }
}

#[test]
fn a_script_finds_its_files_beside_itself_and_leaves_none() {
    let python = "import os\nos.chdir(os.path.dirname(__file__))\nos.mkdir('once')\n\
                  print(input() + open('empty').read())";
    let shell = "#!/bin/sh\ncd \"${0%/*}\" && mkdir once && cat - empty";
    let scratch = Scratch::empty();
    for case in ["1", "2"] {
        scratch
            .write(format!("work/test/{case}.in"), case)
            .write(format!("work/test/{case}.out"), case);
    }
    for folder in ["work", "work/below", "beside"] {
        scratch.write(format!("{folder}/empty"), "").write(format!("{folder}/a.py"), python);
        scratch.script(format!("{folder}/a.sh"), shell);
        for script in ["a.py", "a.sh"] {
            let mut test = scratch.ojrig(&["test", "-j1", "-c", &format!("../{folder}/{script}")]);
            test.current_dir(scratch.path("work")).assert().success();
            assert!(!scratch.path(folder).join("once").exists(), "{folder}/{script}");
        }
    }
}
