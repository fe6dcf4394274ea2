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
