//! `--watch`.

use std::io::{BufRead, BufReader};
use std::process::{Child, Stdio};
use std::sync::mpsc::{self, Receiver};
use std::time::Duration;
use std::{fs, iter, thread};

use serde_json::Value;

use crate::one_case;
use crate::support::{Scratch, ojrig_process};

struct Watcher {
    process: Child,
    records: Receiver<Value>,
}

impl Watcher {
    fn start(scratch: &Scratch, args: &[&str]) -> Self {
        let mut command = ojrig_process();
        command.args(["test", "--watch", "--json"]).args(args).current_dir(scratch.root());
        command.env("HERE", scratch.root());
        let mut process = command.stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap();
        let lines = BufReader::new(process.stdout.take().unwrap()).lines().map_while(Result::ok);
        let (sender, records) = mpsc::channel();
        thread::spawn(move || {
            lines
                .map(|line| serde_json::from_str(&line).unwrap())
                .try_for_each(|it| sender.send(it))
        });
        Self { process, records }
    }

    /// Waits for a record with `value` in `field`. One save may set off more than one round.
    fn expect(&self, field: &str, value: &str) {
        let mut records = iter::from_fn(|| self.records.recv_timeout(Duration::from_secs(90)).ok());
        assert!(records.any(|record| record[field] == value), "no {field} {value} came");
    }
}

impl Drop for Watcher {
    fn drop(&mut self) {
        self.process.kill().unwrap();
        self.process.wait().unwrap();
    }
}

#[test]
fn follows_the_solution_the_library_and_the_cases() {
    let workspace = Scratch::workspace();
    workspace
        .write("src/lib.rs", "pub const A: u8 = 1;")
        .problem("p", "oops")
        .case("p", "1", "", "1");
    let watcher = Watcher::start(&workspace, &["p"]);
    watcher.expect("verdict", "CE");
    workspace.write("problems/p/.new", "fn main() { println!(\"{}\", ojrig::A) }");
    fs::rename(workspace.path("problems/p/.new"), workspace.path("problems/p/main.rs")).unwrap();
    watcher.expect("verdict", "AC");
    workspace.write("src/lib.rs", "pub const A: u8 = 2;");
    watcher.expect("verdict", "WA");
    workspace.case("p", "more/2", "", "2");
    watcher.expect("case", "more/2");
}

#[test]
fn follows_the_files_that_a_command_names() {
    let scratch = one_case("", "1");
    scratch.write("solve.sh", "echo 2");
    let watcher = Watcher::start(&scratch, &["-c", "sh solve.sh"]);
    watcher.expect("verdict", "WA");
    scratch.write("solve.sh", "echo 1");
    watcher.expect("verdict", "AC");
}

#[test]
fn follows_every_file_that_a_build_reads_or_lacks() {
    let workspace = crate::workspaces::workspace();
    let solution = r#"#[path = "../../common/u.rs"] mod u;
        fn main() { println!("{}", u::N * include!("n.txt")) }"#;
    workspace
        .write("common/u.rs", "pub const N: u8 = 1;")
        .problem("p", solution)
        .case("p", "1", "", "1");
    let watcher = Watcher::start(&workspace, &[]);
    watcher.expect("verdict", "CE");
    for (path, text, verdict) in [
        ("problems/p/n.txt", "1", "AC"),
        ("common/u.rs", "pub const N: u8 = 2;", "WA"),
        ("common/u.rs", "fn (", "CE"),
        ("common/u.rs", "pub const N: u8 = 1;", "AC"),
        ("problems/p/n.txt", "2", "WA"),
        ("cases/p/1.out", "2", "AC"),
        ("judges.toml", "default.comparison = 'exact'", "WA"),
    ] {
        workspace.restore(path, text);
        watcher.expect("verdict", verdict);
    }
}

#[test]
fn a_save_that_interrupts_a_round_drops_no_problem() {
    let workspace = crate::workspaces::workspace();
    let saves_once = r#"fn main() {
        let here = std::env::var("HERE").unwrap();
        if std::fs::create_dir(here.clone() + "/once").is_ok() {
            std::fs::write(here + "/cases/a/1.in", "saved").unwrap();
            std::thread::sleep(std::time::Duration::from_millis(80));
        }
    }"#;
    workspace.problem("a", saves_once).problem("b", "fn main() {}");
    workspace.case("a", "1", "", "").case("b", "1", "", "");
    Watcher::start(&workspace, &[]).expect("problem", "b");
}

#[test]
fn follows_a_folder_that_takes_anothers_place() {
    let scratch = one_case("", "0");
    scratch.write("src/deep/solve.sh", "echo 0");
    let watcher = Watcher::start(&scratch, &["-c", "sh src/deep/solve.sh"]);
    watcher.expect("verdict", "AC");
    for (number, folder) in [(1, "src/deep"), (2, "src")] {
        let replace = format!("mv {folder} old{number}; cp -r old{number} {folder}");
        scratch.shell(&replace).assert().success();
        watcher.expect("case", "1");
        scratch.write("src/deep/solve.sh", format!("echo {number}"));
        watcher.expect("message", &format!("line 1, column 1: expected `0`, found `{number}`"));
    }
}
