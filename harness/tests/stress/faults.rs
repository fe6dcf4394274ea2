//! Rust generators and references that go wrong are named, and the solution is not blamed.

use std::process::Command;

use predicates::prelude::PredicateBooleanExt;
use predicates::str::contains;

use crate::stress;
use crate::support::Scratch;

/// Each misbehaves as `MISDEED` says, once its inputs have grown.
const GENERATOR: &str = r#"
fn main() {
    ojrig::stress::generator(|_, size, output| {
        if size > 3 { misbehave("generator") }
        output.line(size);
    })
}
"#;

const REFERENCE: &str = r#"
static CALLS: std::sync::atomic::AtomicUsize = std::sync::atomic::AtomicUsize::new(0);

fn main() {
    ojrig::stress::reference(|input, output| {
        let mut size: usize = input.read()?;
        if size > 3 { misbehave("reference") }
        if misdeed("reference") == "remember" {
            size += CALLS.fetch_add(1, std::sync::atomic::Ordering::Relaxed);
        }
        Ok(output.line(size))
    })
}
"#;

const MISDEEDS: &str = r#"
fn misdeed(role: &str) -> String {
    std::env::var("MISDEED").unwrap().strip_prefix(role).unwrap_or_default().trim().into()
}

fn misbehave(role: &str) {
    match misdeed(role).as_str() {
        "print" => print!("stray"),
        "panic" => panic!("out of luck"),
        "exit" => std::process::exit(0),
        "hang" => loop { std::thread::park() },
        _ => eprintln!("debugging is fine"),
    }
}
"#;

#[test]
fn a_helper_that_stays_running_is_named_for_each_misdeed() {
    let workspace = Scratch::workspace();
    workspace.problem("echo", "");
    workspace.helper("echo", "generator", &[GENERATOR, MISDEEDS].concat());
    workspace.helper("echo", "reference", &[REFERENCE, MISDEEDS].concat());
    let run = |misdeed: &str| {
        let mut command = workspace.ojrig(&["stress", "echo", "-c", "cat", "-t", "3", "-n", "60"]);
        command.env("MISDEED", misdeed).assert()
    };
    run("").success();

    let expect = |role: &str, misdeed: &str, did: &str, evidence: &str| {
        let message = contains(format!("error: the {role} {did}")).and(contains(evidence));
        run(&format!("{role} {misdeed}")).code(2).stderr(message);
    };
    std::thread::scope(|scope| {
        for role in ["generator", "reference"] {
            scope.spawn(move || expect(role, "hang", "passed its time limit", "size 4"));
            expect(role, "print", "printed to stdout", "stray");
            expect(role, "panic", "exited with code 101", "out of luck");
            expect(role, "exit", "exited with code 0", "return rather than exit");
        }
        expect("reference", "remember", "gave two different answers", "statics");
    });
    assert!(!workspace.path("cases/echo").exists());
}

#[test]
fn the_templates_work_under_stress_and_by_hand() {
    let workspace = Scratch::workspace();
    workspace.ojrig(&["new", "sum", "--stress"]).assert().success();
    stress(&workspace, "sum", &["--count", "50"]).success();

    let by_hand = |script: &str| {
        let mut shell = Command::new("sh");
        shell.args(["-c", script]).current_dir(workspace.root()).env_remove("CARGO_TARGET_DIR");
        assert_cmd::Command::from_std(shell).assert()
    };
    let generator = "cargo run -q --example sum-generator";
    let input = by_hand(&format!("{generator} 7 1000")).success().get_output().stdout.clone();
    let sum: i64 = crate::numbers(str::from_utf8(&input).unwrap()).iter().sum();
    by_hand(&format!("{generator} 7 1000 | cargo run -q --example sum-reference"))
        .stdout(format!("{sum}\n"));
    by_hand(&format!("{generator} seven")).failure().stderr(contains("[SEED [SIZE]]"));

    workspace.write("problems/sum/main.rs", "fn main() { oops }");
    stress(&workspace, "sum", &[]).code(1).stdout(contains("CE").and(contains("oops")));
    workspace.write("problems/sum/reference.rs", "fn main() { oops }");
    stress(&workspace, "sum", &[]).code(2).stderr(contains("the reference: does not compile"));
}

#[test]
fn the_template_of_a_reference_serves_only_a_problem_that_it_solves() {
    let workspace = Scratch::workspace();
    workspace.ojrig(&["new", "p", "--stress"]).assert().success();
    workspace.case("p", "sample", "2 3\n", "6\n");
    stress(&workspace, "p", &["-c", "echo 6"]).code(2).stderr(contains("still the template"));
    assert!(!workspace.path("cases/p/stress-1.in").exists());

    workspace.case("p", "sample", "2 3\n", "5\n");
    stress(&workspace, "p", &["-c", "echo 5", "--no-shrink"]).code(1);
}
