//! Checkers and interactors, in both conventions.

use predicates::str::contains;

use crate::{one_case, records, verdicts};

/// Holds the number in the input file, and answers each guess.
const GUESSING_GAME: &str = r#"
    read secret < "$1"
    for turn in 1 2 3; do
        read guess || exit $WRONG
        [ "$guess" = "$secret" ] && { echo yes; echo $turn > "$LOG"; exit $RIGHT; }
        echo no
    done
    exit $WRONG
"#;
const COUNTER: &str = "for n in 1 2 3 4; do echo $n; read reply; [ $reply = yes ] && exit 0; done";

#[test]
fn a_testlib_checker_gets_input_output_and_answer() {
    let scratch = one_case("in", "ans");
    scratch.write("check.sh", r#"[ "$(cat "$@")" = inoutans ] || { echo "not so" >&2; exit 1; }"#);
    let judge = |command| records(&scratch, &["-c", command, "--checker", "sh check.sh"]).remove(0);
    assert_eq!(judge("printf out")["verdict"], "AC");
    assert_eq!(judge("printf ans")["message"], "rejected by the checker: not so");
    assert_eq!(judge("printf out; exit 1")["verdict"], "RE");
}

#[test]
fn a_kattis_validator_reads_the_output_and_leaves_feedback() {
    let scratch = one_case("in", "ans");
    let validator = r#"[ "$(cat "$1" "$2" -)" = inansout ] && exit 42
        echo "not so" >> "$3judgemessage.txt"; exit 43"#;
    scratch.write("test/2.in", "in").write("test/2.ans", "ans");
    let judge = |command| {
        records(&scratch, &["-c", command, "--checker", validator, "--convention", "kattis", "-j1"])
    };
    assert_eq!(judge("printf out")[1]["verdict"], "AC");
    assert_eq!(judge("printf ans")[1]["message"], "rejected by the checker: not so");
}

#[test]
fn each_convention_has_its_exit_codes() {
    let scratch = one_case("", "");
    let testlib = [(0, "AC"), (1, "WA"), (2, "WA"), (3, "JE"), (4, "WA"), (8, "WA"), (42, "JE")];
    let kattis = [(42, "AC"), (43, "WA"), (0, "JE"), (1, "JE")];
    for (convention, codes) in [("testlib", &testlib[..]), ("kattis", &kattis)] {
        for (code, verdict) in codes {
            let checker = format!("exit {code}; :");
            let args = ["-c", "true", "--checker", &checker, "--convention", convention];
            assert_eq!(verdicts(&scratch, &args), *verdict, "{convention} {code}");
        }
    }
    let mut crashing = scratch.ojrig(&["test", "-c", "true", "--checker", "kill -ABRT $$; :"]);
    crashing.assert().code(1).stdout(contains("JE")).stdout(contains("was killed by SIGABRT"));
}

#[test]
fn a_checker_in_rust_needs_no_workspace() {
    let scratch = one_case("", "");
    scratch.write("check.rs", "fn main() { std::process::exit(std::env::args().count() as i32) }");
    let mut test = scratch.ojrig(&["test", "-c", "true", "--checker", "check.rs"]);
    test.env("XDG_CACHE_HOME", scratch.path("cache")).assert().stdout(contains("rejected by"));
}

#[test]
fn an_interaction_blames_whoever_failed_first() {
    for (convention, setting) in
        [("testlib", "RIGHT=0 WRONG=1 LOG=$2"), ("kattis", "RIGHT=42 WRONG=43 LOG=/dev/null")]
    {
        let interactor = format!("{setting}{GUESSING_GAME}");
        let verdict = |secret, solution| {
            let args = ["-c", solution, "--interactor", &interactor, "--convention", convention];
            verdicts(&one_case(secret, ""), &[&args[..], &["-t", "0.3"]].concat())
        };
        assert_eq!(verdict("3\n", COUNTER), "AC");
        assert_eq!(verdict("4\n", COUNTER), "WA");
        assert_eq!(verdict("3\n", "true"), "WA");
        assert_eq!(verdict("3\n", "yes 1"), "WA");
        assert_eq!(verdict("3\n", "echo 3; seq 50000"), "AC", "it may go on talking");
        assert_eq!(verdict("3\n", "exit 1"), "RE");
        assert_eq!(verdict("3\n", "echo 3; read reply; exit 1"), "RE");
        assert_eq!(verdict("3\n", "while :; do :; done"), "TLE");
        assert_eq!(verdict("3\n", "read never"), "TLE");
    }
}

#[test]
fn a_checker_judges_what_a_testlib_interactor_wrote() {
    let interactor = format!("RIGHT=0 WRONG=1 LOG=$2{GUESSING_GAME}");
    let args = ["-c", COUNTER, "--interactor", &interactor, "--checker", r#"cmp "$2" "$3""#];
    assert_eq!(verdicts(&one_case("2\n", "2\n"), &args), "AC");
    assert_eq!(verdicts(&one_case("3\n", "2\n"), &args), "WA");
}

#[test]
fn a_broken_interactor_is_not_the_solutions_fault() {
    assert_eq!(verdicts(&one_case("", ""), &["-c", "read x", "--interactor", "exit 3; :"]), "JE");
}

#[test]
fn a_query_that_is_never_flushed_gets_a_hint() {
    let scratch = one_case("", "");
    let shown = |solution| {
        let args = ["test", "-c", solution, "--interactor", "read query; :", "-t", "0.2"];
        String::from_utf8(scratch.ojrig(&args).output().unwrap().stdout).unwrap()
    };
    assert!(shown("read reply").contains("flush after each query"));
    let busy = shown("while :; do :; done");
    assert!(busy.contains("TLE") && !busy.contains("flush"), "{busy}");
}

#[test]
fn a_checker_that_cannot_start_or_crashes_is_at_fault_but_one_that_asserts_is_not() {
    let scratch = one_case("", "");
    scratch.write("crash.py", "1 / 0").write("typo.py", "if").write("strict.py", "assert False");
    scratch.write("typo.sh", "if").script("lost", "#!/no/such/interpreter");
    let verdict = |checker| verdicts(&scratch, &["-c", "true", "--checker", checker]);
    for checker in
        ["python3 absent.py", "sh absent.sh", "crash.py", "typo.py", "sh typo.sh", "./lost"]
    {
        assert_eq!(verdict(checker), "JE", "{checker}");
    }
    assert_eq!(verdict("strict.py"), "WA");
    assert_eq!(verdict("echo 'wrong answer the key: not found' >&2; exit 1; :"), "WA");
}

#[test]
fn a_checker_gets_the_bytes_that_the_solution_got() {
    let scratch = one_case("\u{FEFF}1\r\n", "\u{FEFF}1\r\n");
    assert_eq!(
        verdicts(&scratch, &["-c", "cat", "--checker", r#"cmp "$1" "$2" && cmp "$2" "$3""#]),
        "AC"
    );
}

#[test]
fn points_are_full_only_where_the_answer_gets_no_more() {
    let by_points = r#"echo "points $(cat "$2") well done" >&2; exit 7"#;
    let by_code = r#"echo "partially correct ($(cat "$2")) so-so" >&2; exit $(cat "$2")"#;
    for (checker, points, best, verdict) in [
        (by_points, "0.5", "0.5", "PC"),
        (by_points, "1", "1", "AC"),
        (by_points, "1", "100", "PC"),
        (by_points, "0", "1", "WA"),
        (by_points, "points_info=group2", "1", "PC"),
        (by_code, "0", "100", "WA"),
        (by_code, "3", "100", "PC"),
        (by_code, "100", "100", "AC"),
    ] {
        assert_eq!(
            verdicts(&one_case(points, best), &["-c", "cat", "--checker", checker]),
            verdict,
            "{points}"
        );
    }
}

#[test]
fn a_checkers_failure_is_told_from_a_rejection_by_who_speaks() {
    let scratch = one_case("", "");
    let handling = |handler| format!("try: assert False\nexcept AssertionError: {handler}");
    scratch.write("slip.py", handling("nope")).write("firm.py", handling("assert 0, 'no'"));
    let gives_up =
        "fn main() -> Result<(), std::num::ParseIntError> { \"x\".parse::<u8>().map(drop) }";
    scratch.write("gives_up.rs", gives_up);
    let verdict = |checker: &str| verdicts(&scratch, &["-c", "true", "--checker", checker]);
    for checker in [
        "python3 -m nope",
        "awk -f nope.awk",
        "perl -e 'use Nope;'",
        "gives_up.rs",
        "slip.py",
        "no-such-tool || exit 1; :",
    ] {
        assert_eq!(verdict(checker), "JE", "{checker}");
    }
    assert_eq!(verdict("firm.py"), "WA");
    for message in ["answer: not found", "output: syntax error", "Error: Expected 3, found 4"] {
        assert_eq!(verdict(&format!("echo '{message}' >&2; exit 1; :")), "WA", "{message}");
    }
}
