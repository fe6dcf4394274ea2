//! `make test`: every problem's binary on its cases, or only those of the problem that `P` names.
//!
//! Nearly every problem has paired files and at most a `checker.rs`, and is settled here without
//! the harness. Whatever needs more of a judge, such as a tolerance, is put to `ojrig test`, so its
//! rules are written once and the two agree.

#![cfg(test)]

mod plain;
#[path = "../support/mod.rs"]
mod support;

use std::path::{Path, PathBuf};
use std::{env, fs};

use assert_cmd::Command;
use itertools::Itertools;

use self::plain::{Outcome, PlainProblem};
use self::support::root;

const MOST_LINES: usize = 40;
const MOST_COLUMNS: usize = 200;

#[test]
fn every_problem_passes_its_cases() {
    let names = match env::var("P") {
        Ok(name) if !name.is_empty() => vec![name],
        _ => problem_names(),
    };
    let problems = names.iter().map(|name| PlainProblem::named(name)).collect_vec();
    // All at once, for the cores' sake. Each problem then asks again, and gets its own errors.
    let _ =
        support::build(&problems.iter().flatten().flat_map(PlainProblem::targets).collect_vec());

    let mut failed = Vec::new();
    for (name, problem) in names.iter().zip(problems) {
        match problem.map_or(Outcome::Unsure, |problem| problem.judge()) {
            Outcome::Accepted => println!("{name}: accepted"),
            Outcome::Rejected(why) => {
                println!("{name}: not accepted");
                why.lines().take(MOST_LINES).for_each(|line| println!("  {line:.MOST_COLUMNS$}"));
                failed.push(name);
            }
            Outcome::Unsure => failed.extend((!harness_accepts(name)).then_some(name)),
        }
    }
    assert!(failed.is_empty(), "not accepted: {}", failed.iter().join(", "));
}

fn problem_names() -> Vec<String> {
    let is_problem =
        |dir: &PathBuf| ["main.rs", "problem.toml"].iter().any(|it| dir.join(it).exists());
    let folders = listing(&root().join("problems")).into_iter().filter(is_problem);
    folders.filter_map(|dir| Some(dir.file_name()?.to_str()?.to_owned())).collect()
}

/// What `folder` holds, in order and without hidden files.
fn listing(folder: &Path) -> Vec<PathBuf> {
    let entries =
        fs::read_dir(folder).into_iter().flatten().map(|entry| entry.expect("list a folder"));
    let visible = entries.filter(|entry| !entry.file_name().as_encoded_bytes().starts_with(b"."));
    visible.map(|entry| entry.path()).sorted().collect()
}

/// Asks the installed `ojrig` or, with none, the one that this checkout builds.
fn harness_accepts(name: &str) -> bool {
    let judge = |ojrig: &mut Command| ojrig.args(["test", name]).current_dir(root()).output();
    let judged = judge(&mut Command::new("ojrig")).or_else(|_| {
        println!("{name}: this takes `ojrig test`, which is not installed; building it");
        let run = ["run", "--quiet", "--release", "--manifest-path=harness/Cargo.toml", "--"];
        judge(Command::new(env!("CARGO")).args(run))
    });
    let judged = judged.expect("run ojrig");
    print!("{}", String::from_utf8_lossy(&[judged.stdout, judged.stderr].concat()));
    judged.status.success()
}
