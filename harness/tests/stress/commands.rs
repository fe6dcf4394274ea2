//! Budgets, seeds, saving and Ctrl-C, with every program an outside command.

use std::process::Stdio;
use std::thread;
use std::time::Duration;

use predicates::prelude::PredicateBooleanExt;
use predicates::str::contains;

use crate::support::{Scratch, ojrig_process};
use crate::{saved, stress};

/// Prints as many numbers as its size, from a start that its seed picks.
const GENERATOR: &str = "start=$(($1 % 50)); seq $start $((start + $2 - 1))";
const LOSES_17: &str = "sed /^17$/d";

/// The problem `copy`, whose answer is its input.
fn workspace(settings: &str) -> Scratch {
    let workspace = Scratch::empty();
    workspace.write("Cargo.toml", "").write("problems/copy/generator.sh", GENERATOR);
    let settings = format!("time-limit = 20\ngenerator = 'sh generator.sh'\n{settings}");
    workspace.write("problems/copy/problem.toml", settings);
    workspace
}

#[test]
fn a_run_stops_at_its_count_or_its_time() {
    let workspace = workspace("reference = 'cat'");
    stress(&workspace, "copy", &["-c", "cat", "--count", "30"])
        .success()
        .stdout(contains("--seed 1\n").and(contains("no failure: 30 inputs")));
    workspace.ojrig(&["stress", "copy", "-c", "cat", "--time", "0.2"]).assert().success();
    stress(&workspace, "copy", &["-c", "cat", "-g", "echo 1; :", "--count", "5"])
        .stderr(contains("every input was the same"));
    assert!(!workspace.path("cases").exists());
}

#[test]
fn a_failure_shrinks_by_seed_and_size_and_replaces_no_case() {
    let workspace = workspace("reference = 'cat'");
    workspace.case("copy", "stress-1", "mine", "mine too");
    stress(&workspace, "copy", &["-c", LOSES_17, "--max-size", "1000"])
        .code(1)
        .stdout(contains("Saved cases/copy/stress-2.in and cases/copy/stress-2.out"));
    assert_eq!(saved(&workspace, "copy", 1), ["mine", "mine too"]);
    assert_eq!(saved(&workspace, "copy", 2), ["17\n", "17\n"]);
}

#[test]
fn a_seed_finds_the_same_input_with_any_number_of_jobs() {
    let workspace = workspace("reference = 'cat'");
    for (seed, jobs, saved) in
        [("1", "1", "Saved"), ("1", "5", "Saved already as"), ("2", "1", "Saved")]
    {
        let options = ["-c", LOSES_17, "--no-shrink", "--seed", seed, "-j", jobs];
        stress(&workspace, "copy", &options)
            .code(1)
            .stdout(contains(format!("{saved} cases/copy/stress-{seed}.in")));
    }
    assert_ne!(saved(&workspace, "copy", 1), saved(&workspace, "copy", 2));
}

#[test]
fn a_checker_needs_no_reference_and_its_case_fails_again() {
    let workspace = workspace(r#"checker = 'cmp "$1" "$2"'"#);
    stress(&workspace, "copy", &["-c", LOSES_17]).code(1).stdout(contains("by the checker"));
    workspace.ojrig(&["test", "copy", "-c", LOSES_17]).assert().code(1);
    workspace.ojrig(&["test", "copy", "-c", "cat"]).assert().success();
}

#[test]
fn an_interactor_is_given_each_input() {
    let workspace = workspace(r#"interactor = 'head -1 "$1"; read reply; test $reply -lt 40'"#);
    stress(&workspace, "copy", &["-c", "head -1"]).code(1).stdout(contains("by the interactor"));
    assert!(workspace.read("cases/copy/stress-1.in").starts_with('4'));
}

#[test]
fn a_failure_that_does_not_repeat_is_shown_and_not_saved() {
    let workspace = workspace("reference = 'cat'");
    stress(&workspace, "copy", &["-j", "1", "-c", "cat; ! mkdir $HERE/once"])
        .code(1)
        .stdout(contains("RE"))
        .stderr(contains("the solution passed this input on every further try"));
    stress(&workspace, "copy", &["-c", "cat", "-r", "echo $$"])
        .code(2)
        .stderr(contains("the reference gave two different answers"));
    assert!(!workspace.path("cases").exists());
}

#[test]
fn programs_that_share_a_file_fail_no_solution() {
    let workspace = workspace("reference = 'cat'");
    let sharing = |file, source| format!("{source} > {file}; sleep 0.02; cat {file}");
    let run = |option, command: &str| {
        let solution = if option == "-c" { &[][..] } else { &["-c", "cat"] };
        stress(
            &workspace,
            "copy",
            &[&["--count", "20", "-j", "4", option, command], solution].concat(),
        )
        .success()
    };
    run("-r", &sharing("file", "cat")).stderr("");
    run("-r", &sharing("$HERE/file", "cat")).stderr(contains("the reference varied"));
    run("-c", &sharing("$HERE/file", "cat")).stderr(contains("the solution varied"));
    assert!(!workspace.path("cases").exists());
}

#[test]
fn a_helper_at_fault_is_named() {
    let workspace = workspace("");
    let expect = |options: &[&str], message: &str| {
        stress(&workspace, "copy", &[&["-c", "cat"], options].concat())
            .code(2)
            .stderr(contains(message));
    };
    expect(&["-g", "false"], "the generator exited with code 1 on the input of seed");
    expect(&["-g", "no-such-program"], "the generator: cannot run `no-such-program`");
    expect(&["-r", "echo sorry >&2; kill -SEGV $$"], "the reference was killed by SIGSEGV");
    workspace.append("problems/copy/problem.toml", "checker = 'exit 3; :'");
    expect(&[], "the checker exited with code 3");
    workspace.write("problems/copy/problem.toml", "");
    expect(&[], "`ojrig new copy --stress`");
    assert!(!workspace.path("cases").exists());
}

/// Presses Ctrl-C once the solution has made the file `waiting`.
fn interrupt(workspace: &Scratch, solution: &str) -> assert_cmd::assert::Assert {
    let mut command = ojrig_process();
    command.args(["stress", "copy", "-s", "1", "-j", "1", "-n", "9999", "-c", solution]);
    command.args(["--shrink-time", "600"]).current_dir(workspace.root());
    command.env("HERE", workspace.root());
    let mut run = command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    while !workspace.path("waiting").exists() {
        assert!(run.try_wait().unwrap().is_none());
        thread::sleep(Duration::from_millis(10));
    }
    // SAFETY: `kill` takes no pointer.
    unsafe { libc::kill(run.id().cast_signed(), libc::SIGINT) };
    assert_cmd::assert::Assert::new(run.wait_with_output().unwrap()).stderr("")
}

#[test]
fn ctrl_c_keeps_the_smallest_so_far() {
    let workspace = workspace("reference = 'cat'");
    // Fails on 5 lines or more, and hangs once a second such input has been tried twice.
    let solution = "cd $HERE; [ -e confirmed ] && touch waiting && sleep 600
        tee input
        [ $(wc -l < input) -lt 5 ] && exit
        [ -e found ] || cp input found
        cmp -s input shrunk && touch confirmed
        cmp -s input found || cp input shrunk
        exit 1";
    interrupt(&workspace, solution).code(1).stdout(contains("when interrupted"));
    assert_eq!(saved(&workspace, "copy", 1)[0], workspace.read("shrunk"));
}

#[test]
fn ctrl_c_before_any_failure_is_no_pass() {
    let workspace = workspace("reference = 'cat'");
    interrupt(&workspace, "touch $HERE/waiting; sleep 600")
        .code(130)
        .stdout(contains("interrupted"));
}

#[test]
fn a_saved_answer_that_contradicts_the_reference_is_pointed_out() {
    let workspace = workspace("reference = 'cat'");
    for (answer, contradicts) in [("17 \r\n", false), ("18\n", true)] {
        workspace.case("copy", "mine", "17\n", answer);
        let run = stress(&workspace, "copy", &["-c", LOSES_17, "-g", "echo 17; :", "--no-shrink"]);
        let run = run.code(1).stdout(contains("Saved already as cases/copy/mine.in"));
        let stderr = String::from_utf8_lossy(&run.get_output().stderr);
        assert_eq!(stderr.contains("differs from the reference's"), contradicts, "{stderr}");
        assert_eq!(workspace.read("cases/copy/mine.out"), answer);
    }
}
