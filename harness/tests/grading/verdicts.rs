//! Each verdict, earned by a program written to earn it.

use assert_cmd::Command;
use predicates::str::contains;

use crate::support::{Scratch, isolated};
use crate::{column, misbehave, one_case, records, records_from, verdicts};

fn verdict(command: &str, flags: &[&str]) -> String {
    verdicts(&one_case("ok\n", "ok\n"), &[&["--command", command], flags].concat())
}

#[test]
fn right_wrong_and_crashing() {
    assert_eq!(verdict("cat", &[]), "AC");
    assert_eq!(verdict("cat; echo noise >&2", &[]), "AC");
    assert_eq!(verdict("echo no", &[]), "WA");
    assert_eq!(verdict("cat; exit 3", &[]), "RE");
    assert_eq!(verdict("exit 3", &[]), "RE");
    assert_eq!(verdict("cat; kill -SEGV $$", &[]), "RE");
}

#[test]
fn spinning_and_sleeping_both_time_out() {
    for command in ["while :; do :; done", "sleep 600", "cat; exec >&-; sleep 600", "kill -STOP $$"]
    {
        let record = &records(&one_case("ok", "ok"), &["-c", command, "--time-limit", "0.1"])[0];
        assert_eq!(record["verdict"], "TLE", "{command}");
        assert!(record["time_ms"].as_f64().unwrap() > 100.0, "{record}");
    }
}

#[test]
fn memory_counts_when_touched() {
    let limit = ["--memory-limit", "64", "--time-limit", "60"];
    assert_eq!(verdict(&misbehave("touch-mb 40"), &limit), "AC");
    assert_eq!(verdict(&misbehave("reserve-mb 900"), &limit), "AC");
    assert_eq!(verdict(&misbehave("touch-mb 66"), &limit), "MLE");
    assert_eq!(verdict(&misbehave("leak-mb 1"), &limit), "MLE");
    assert_eq!(verdict(&misbehave("reserve-mb 1000000000000"), &limit), "MLE");
    assert_eq!(verdict(&format!("{0} & {0}", misbehave("hold-mb 40")), &limit), "MLE");
}

#[test]
fn peak_memory_is_the_cases_own() {
    let scratch = Scratch::empty();
    scratch.write("test/1.in", "60\n".repeat(10 << 20)).write("test/1.out", "ok");
    scratch.write("test/2.in", "0\n").write("test/2.out", "ok");
    let command = format!("read size; {}", misbehave("touch-mb $size"));
    // Linux maps a newly linked file in large pieces. A debug build's scattered code touches
    // megabytes of them before `exec`, as a release build's does not; this copy has small ones.
    let mut copy = Command::new("dd");
    copy.current_dir(scratch.root()).arg(concat!("if=", env!("CARGO_BIN_EXE_ojrig")));
    copy.args(["of=ojrig", "bs=4096"]).assert().success();
    Command::new("chmod").arg("+x").arg(scratch.path("ojrig")).assert().success();
    let mut ojrig = Command::from_std(isolated(scratch.path("ojrig")));
    ojrig.current_dir(scratch.root());
    let records = records_from(ojrig, &["-c", &command, "--jobs", "1", "-t", "60"]);
    let megabytes = |case: usize| records[case]["memory_kb"].as_u64().unwrap() / 1024;
    assert!((60..64).contains(&megabytes(0)) && megabytes(1) < 4, "{records:?}");
}

#[test]
fn the_stack_is_as_large_as_the_memory_limit() {
    assert_eq!(verdict(&misbehave("recurse-mb 50"), &["-t", "60"]), "AC");
    assert_eq!(verdict(&misbehave("recurse-mb 50"), &["-t", "60", "-m", "16"]), "MLE");
}

#[test]
fn endless_output_is_stopped_wherever_it_goes() {
    let limit = ["--output-limit", "1", "--time-limit", "60"];
    for command in ["yes", "yes >&2", "trap '' XFSZ; while :; do yes; done", "exec yes > file"] {
        assert_eq!(verdict(command, &limit), "OLE", "{command}");
    }
}

#[test]
#[cfg(target_os = "linux")]
fn many_small_files_cannot_fill_the_disk() {
    // The temporary folder may be in memory, where Linux does not count writes.
    let dir = tempfile::tempdir_in(env!("CARGO_TARGET_TMPDIR")).unwrap();
    let command = format!("cd '{}' && {}", dir.path().display(), misbehave("litter-mb 1"));
    assert_eq!(verdict(&command, &["--output-limit", "2", "-t", "10"]), "OLE");
}

#[test]
fn a_crowded_machine_changes_no_verdict() {
    let scratch = Scratch::empty();
    for case in 0..12 {
        scratch.write(format!("test/{case}.in"), "").write(format!("test/{case}.out"), "ok");
    }
    let args = ["-c", &misbehave("spin-ms 150"), "-t", "0.6", "-m", "64", "--jobs", "12"];
    assert_eq!(verdicts(&scratch, &args), ["AC"; 12].join(" "));
}

#[test]
fn a_time_out_in_company_is_tried_again_alone() {
    let scratch = one_case("1", "ok");
    scratch.write("test/2.in", "2").write("test/2.out", "ok");
    let slow_at_first = "read n; if mkdir $HERE/seen-$n; then sleep 600; fi; echo ok";
    assert_eq!(verdicts(&scratch, &["-c", slow_at_first, "-t", "1", "-j", "2"]), "AC AC");
}

#[test]
fn comparison_modes() {
    let verdict = |output: &str, flags: &[&str]| {
        verdicts(&one_case(output, "1.5 2\n"), &[&["-c", "cat"], flags].concat())
    };
    assert_eq!(verdict("\u{FEFF}1.5 2 \r\n\r\n", &[]), "AC");
    assert_eq!(verdict("1.5\n2", &[]), "WA");
    assert_eq!(verdict("1.5\n2", &["--comparison", "tokens"]), "AC");
    assert_eq!(verdict("1.5 2", &["--comparison", "exact"]), "WA");
    assert_eq!(verdict("1.5001 2.0", &["--tolerance", "1e-3"]), "AC");
    assert_eq!(verdict("1.51 2", &["--tolerance", "1e-3"]), "WA");
}

#[test]
fn cases_are_found_in_every_layout_and_naturally_ordered() {
    let scratch = Scratch::empty();
    for name in ["10.in", "10.out", "9.IN", "9.OUT", "secret/a.b.in", "secret/a.b.ans"] {
        scratch.write(format!("data/{name}"), "x");
    }
    for stray in ["secret/a.b.out", "__MACOSX/._1.in", "invalid_input/1.in", "notes.txt"] {
        scratch.write(format!("data/{stray}"), "stray");
    }
    std::os::unix::fs::symlink("an-editors-lock", scratch.path("data/.#9.in")).unwrap();
    let all = records(&scratch, &["-c", "cat", "--cases", "data"]);
    assert_eq!(column(&all, "case"), "9 10 secret/a.b");
    assert_eq!(column(&all, "verdict"), "AC AC AC");
}

#[test]
fn a_filter_prefers_a_whole_name() {
    let scratch = one_case("", "");
    scratch.write("test/10.in", "").write("test/big-1.in", "").write("test/big-2.in", "");
    let chosen = |filter| column(&records(&scratch, &["-c", "cat", "--case", filter]), "case");
    assert_eq!(chosen("1"), "1");
    assert_eq!(chosen("big"), "big-1 big-2");
}

#[test]
fn an_input_without_an_answer_is_shown_and_not_accepted() {
    let scratch = Scratch::empty();
    scratch.write("test/1.in", "abc");
    assert_eq!(verdicts(&scratch, &["-c", "true", "--checker", "true"]), "NA");
    scratch.ojrig(&["test", "-c", "tr a-z A-Z"]).assert().code(1).stdout(contains("ABC"));
}

#[test]
fn set_up_errors_exit_with_2() {
    let scratch = one_case("", "");
    scratch.write("empty/readme", "").write("script.sh", "");
    for (args, message) in [
        ("-c cat --cases empty", "no cases in empty"),
        ("-c cat --cases absent", "there is no folder absent"),
        ("-c cat --case zzz", "no case's name contains `zzz`"),
        ("-c no-such-program", "no such file or command"),
        ("-c script.sh", "is not executable"),
        ("-c cat --checker no-such-checker", "the checker"),
        ("-c cat --time-limit 0", "expected seconds"),
        ("-c cat --tolerance nan", "expected a number"),
        ("-c cat --tolerance 1 --comparison exact", "cannot have a tolerance"),
        ("-c cat --jobs 0", "--jobs"),
        ("a-problem", "not in a workspace"),
    ] {
        scratch.ojrig(&["test"]).args(args.split(' ')).assert().code(2).stderr(contains(message));
    }
}
