//! What a solution that was started from a template prints, and when.

use std::io::{BufRead, BufReader, Write};
use std::path::PathBuf;
use std::process::{Command, Stdio};
use std::sync::mpsc;
use std::thread;
use std::time::Duration;

use predicates::str::contains;

use crate::cargo;
use crate::support::Scratch;

/// Starts the problem `p`, with `body` in place of the template's line that prints.
fn started(flags: &[&str], body: &str) -> Scratch {
    let workspace = Scratch::workspace();
    workspace.ojrig(&[&["new", "p"], flags].concat()).assert().success();
    let source = workspace.read("problems/p/main.rs").replace("output.line(a + b);", body);
    workspace.write("problems/p/main.rs", source);
    workspace
}

fn built(workspace: &Scratch) -> PathBuf {
    cargo(workspace, &["build", "--bin=p"]).success();
    workspace.path("target/debug/p")
}

#[test]
fn everything_arrives_in_order_however_it_ends() {
    let workspace = started(
        &["--tests"],
        r#"output.write(a); print!("+"); write!(output, "{b}")?; println!();
        if a == 0 { output.line("exit"); std::process::exit(0) }
        if b == 0 { output.line("panic"); panic!() }"#,
    );
    let program = built(&workspace);
    let run = |input: &str| assert_cmd::Command::new(&program).write_stdin(input).assert();
    run("3\n1 2\n0 3\n4 5\n").success().stdout("1+2\n0+3\nexit\n");
    run("2\n1 0\n4 5\n").code(101).stdout("1+0\npanic\n");
    run("2\n1 2\n3 x\n").code(1).stdout("1+2\n").stderr(contains("\"x\", in test 2"));

    workspace.case("p", "1", "3\n1 2\n0 3\n4 5\n", "1+2\n0+3\nexit\n");
    workspace.ojrig(&["bundle", "p"]).assert().success().stderr(contains("passes 1 of 1"));
}

#[test]
fn a_query_is_sent_before_its_reply_is_awaited() {
    let workspace = started(&["--interactor"], "");
    let mut command = Command::new(built(&workspace));
    let mut solution = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
    let lines = BufReader::new(solution.stdout.take().unwrap()).lines();
    let (sender, receiver) = mpsc::channel();
    thread::spawn(move || lines.map(Result::unwrap).try_for_each(|line| sender.send(line)));
    let next = || receiver.recv_timeout(Duration::from_secs(30)).unwrap();

    assert_eq!(next(), "? 1");
    writeln!(solution.stdin.as_ref().unwrap(), "7").unwrap();
    assert_eq!(next(), "! 7");
    assert!(solution.wait().unwrap().success());
}

#[test]
fn input_says_how_to_name_its_scanner() {
    let workspace = started(&[], "ojrig::input! { from Scanner::stdin(), c: u8, d: u8 }");
    cargo(&workspace, &["check", "--bin=p"]).failure().stderr(contains("a variable that holds"));
}

#[test]
fn a_list_that_may_be_a_word_says_how_to_print_it() {
    let workspace = started(&[], "output.line(vec![a as u8, b as u8]);");
    cargo(&workspace, &["build", "--bin=p"]).failure().stderr(contains("`ojrig::Bytes(&list)`"));
}
