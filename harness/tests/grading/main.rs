//! `ojrig test`, through the real binary.

mod checkers;
mod freshness;
mod isolation;
mod layouts;
mod machine;
mod output;
mod processes;
#[path = "../support/mod.rs"]
mod support;
mod verdicts;
mod watching;
mod workspaces;

use std::path::Path;
use std::process::Command;
use std::sync::OnceLock;

use serde_json::Value;
use support::Scratch;

/// The JSON record of each case that `ojrig test` judges with `args`.
fn records(scratch: &Scratch, args: &[&str]) -> Vec<Value> {
    records_from(scratch.ojrig(&[]), args)
}

fn records_from(mut ojrig: assert_cmd::Command, args: &[&str]) -> Vec<Value> {
    let output = ojrig.args(["test", "--json"]).args(args).output().unwrap();
    let stdout = String::from_utf8(output.stdout).unwrap();
    let records: Vec<Value> =
        stdout.lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    let all_accepted = records.iter().all(|record| record["verdict"] == "AC");
    let stderr = String::from_utf8_lossy(&output.stderr);
    assert_eq!(output.status.code(), Some(i32::from(!all_accepted)), "{stdout}{stderr}");
    records
}

/// One field of each record, with spaces between.
fn column(records: &[Value], field: &str) -> String {
    records.iter().map(|record| record[field].as_str().unwrap()).collect::<Vec<_>>().join(" ")
}

fn verdicts(scratch: &Scratch, args: &[&str]) -> String {
    column(&records(scratch, args), "verdict")
}

/// A folder with one case in `test/`.
fn one_case(input: &str, answer: &str) -> Scratch {
    let scratch = Scratch::empty();
    scratch.write("test/1.in", input).write("test/1.out", answer);
    scratch
}

/// The command that runs `programs/misbehave.rs` with `args`.
fn misbehave(args: &str) -> String {
    static PROGRAM: OnceLock<String> = OnceLock::new();
    let program = PROGRAM.get_or_init(|| {
        // Each test may be a process of its own, so the program appears by a rename.
        let dir = Path::new(env!("CARGO_TARGET_TMPDIR"));
        let staging = tempfile::tempdir_in(dir).unwrap();
        let source = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/grading/programs/misbehave.rs");
        let mut rustc = Command::new("rustc");
        rustc.args(["--edition=2024", "-O", source, "--out-dir"]).arg(staging.path());
        assert!(rustc.status().unwrap().success());
        std::fs::rename(staging.path().join("misbehave"), dir.join("misbehave")).unwrap();
        dir.join("misbehave").display().to_string()
    });
    format!("'{program}' {args}")
}
