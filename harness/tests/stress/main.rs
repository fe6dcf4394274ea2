//! `ojrig stress`, through the real binary.

mod commands;
mod faults;
mod planted;
mod shipped;
#[path = "../support/mod.rs"]
mod support;

use assert_cmd::assert::Assert;

use support::Scratch;

/// Stresses `problem` with a fixed seed. Budgets are counts or far off, so load changes nothing.
fn stress(workspace: &Scratch, problem: &str, options: &[&str]) -> Assert {
    let mut command = workspace.ojrig(&["stress", problem]);
    for (option, value) in [("--seed", "1"), ("--count", "3000"), ("--shrink-time", "600")] {
        if !options.contains(&option) {
            command.args([option, value]);
        }
    }
    command.args(options).assert()
}

/// The input and the answer of the case `stress-<number>`.
fn saved(workspace: &Scratch, problem: &str, number: u32) -> [String; 2] {
    ["in", "out"].map(|end| workspace.read(format!("cases/{problem}/stress-{number}.{end}")))
}

fn numbers(text: &str) -> Vec<i64> {
    text.split_whitespace().map_while(|word| word.parse().ok()).collect()
}
