//! Called as `checker INPUT OUTPUT ANSWER`. Exit code 0 accepts the output, and 1 rejects it.

use std::process::ExitCode;
use std::{env, fs};

fn main() -> ExitCode {
    let read = |position| {
        let path = env::args_os().nth(position).expect("usage: checker INPUT OUTPUT ANSWER");
        String::from_utf8_lossy(&fs::read(path).expect("the file is readable")).into_owned()
    };
    match check(&read(1), &read(2), &read(3)) {
        Ok(()) => ExitCode::SUCCESS,
        Err(why) => {
            eprintln!("{why}");
            ExitCode::FAILURE
        }
    }
}

/// Replace this comparison with the problem's own rule.
fn check(_input: &str, output: &str, answer: &str) -> Result<(), String> {
    if output.split_whitespace().eq(answer.split_whitespace()) {
        Ok(())
    } else {
        Err("the output differs from the answer".to_owned())
    }
}
