//! Plays the judge: what it prints, the solution reads, and the other way round. Its first
//! argument is the case's input. Exit code 0 accepts the solution, and 1 rejects it.

use std::process::ExitCode;
use std::{env, fs, io};

fn main() -> ExitCode {
    let path = env::args_os().nth(1).expect("usage: interactor INPUT");
    let case = fs::read_to_string(path).expect("the case is text");
    match interact(&case, io::stdin().lines().map_while(Result::ok)) {
        Ok(()) => ExitCode::SUCCESS,
        Err(why) => {
            eprintln!("{why}");
            ExitCode::FAILURE
        }
    }
}

/// Answer each of the solution's lines with `println!`, and say why if it goes wrong.
fn interact(_case: &str, _lines: impl Iterator<Item = String>) -> Result<(), String> {
    todo!("write this problem's interactor")
}
