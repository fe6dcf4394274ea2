//! `ojrig test` beside `oj test` and a bare shell loop, and its overhead in a workspace.

mod support;

use std::fs::{self, File};
use std::io::{BufWriter, Write};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use support::{race, scratch, succeed};

const OJRIG: &str = env!("CARGO_BIN_EXE_ojrig");
const BUDGET: Duration = Duration::from_secs(10);
/// Only runs the solution: it compares, times and limits nothing.
const SHELL_LOOP: &str = r#"for input in "$1"/*.in; do "$0" < "$input" > /dev/null; done"#;

/// Prints the first number as many times as the second says.
const SOLUTION: &str = "
fn main() {
    ojrig::run(|input, output| {
        let (value, count): (u64, usize) = input.read()?;
        (0..count).for_each(|_| output.line(value));
        Ok(())
    })
}
";

fn main() {
    support::leave_cargo();
    let dir = scratch("judging");
    fs::remove_dir_all(&dir).expect("clear the last run");
    let workspace = dir.join("workspace");
    succeed(Command::new(OJRIG).arg("init").arg(&workspace));
    succeed(Command::new(OJRIG).args(["new", "repeat"]).current_dir(&workspace));
    fs::write(workspace.join("problems/repeat/main.rs"), SOLUTION).expect("write the solution");

    against_peers(&dir, &build_with_cargo(&workspace));
    in_a_workspace(&workspace);
}

fn build_with_cargo(workspace: &Path) -> PathBuf {
    let build = ["build", "--release", "--bin", "repeat", "--target-dir", "target"];
    succeed(Command::new("cargo").args(build).current_dir(workspace));
    workspace.join("target/release/repeat")
}

fn against_peers(dir: &Path, solution: &Path) {
    let has_oj = support::has_oj();
    println!("| Cases, two at a time | ojrig ms | shell loop ms | oj ms | × oj | ojrig peak MB |");
    println!("| --- | ---: | ---: | ---: | ---: | ---: |");
    let sets = [("3", 3, 1), ("200", 200, 1), ("2,000", 2000, 1), ("one of 100 MB", 1, 10_000_000)];
    for (title, count, lines) in sets {
        let cases = dir.join(format!("cases-{count}"));
        write_cases(&cases, count, lines);
        let judge = |program: &str| {
            let mut judge = Command::new(program);
            judge.args(["test", "-j", "2", "-c"]).arg(solution);
            judge.arg("-d").arg(&cases);
            judge
        };
        let [ours, shell, oj] = race(BUDGET, |contestant| match contestant {
            0 => time(&mut judge(OJRIG)),
            1 => time(Command::new("sh").args(["-c", SHELL_LOOP]).arg(solution).arg(&cases)),
            _ if has_oj => time(&mut judge("oj")),
            _ => Duration::ZERO,
        });
        let oj = if has_oj { format!("{oj:.0} | {:.1}", oj / ours) } else { "- | -".into() };
        let peak = support::peak_megabytes(&judge(OJRIG), Stdio::null());
        let peak = peak.map_or("-".into(), |peak| format!("{peak:.1}"));
        println!("| {title} | {ours:.1} | {shell:.1} | {oj} | {peak} |");
    }
}

fn in_a_workspace(workspace: &Path) {
    write_cases(&workspace.join("cases/repeat"), 3, 1);
    let test = || time(Command::new(OJRIG).args(["test", "repeat"]).current_dir(workspace));
    let first = test().as_secs_f64() * 1e3;
    let mut edits = 0;
    let [saved, unchanged] = race(BUDGET, |contestant| {
        if contestant == 0 {
            edits += 1;
            let edited = format!("{SOLUTION}// {edits}\n");
            fs::write(workspace.join("problems/repeat/main.rs"), edited).expect("save an edit");
            // The time of a save, as fine as a file system keeps it, is behind whoever made it.
            std::thread::sleep(Duration::from_millis(20));
        }
        test()
    });
    println!("\n| `ojrig test PROBLEM` with 3 cases | ms |\n| --- | ---: |");
    println!("| the first time, library included | {first:.0} |");
    println!("| after saving the solution | {saved:.0} |");
    println!("| with nothing to rebuild | {unchanged:.1} |");
}

/// Each answer is `lines` lines of ten bytes.
fn write_cases(dir: &Path, count: u64, lines: usize) {
    fs::create_dir_all(dir).expect("create the folder of cases");
    for case in 0..count {
        let value = 100_000_000 + case;
        fs::write(dir.join(format!("{case}.in")), format!("{value} {lines}\n")).expect("write");
        let file = File::create(dir.join(format!("{case}.out"))).expect("create the answer");
        let mut answer = BufWriter::new(file);
        (0..lines).try_for_each(|_| writeln!(answer, "{value}")).expect("write the answer");
    }
}

/// The wall time of a command that must succeed, which for a judge is to accept every case.
fn time(command: &mut Command) -> Duration {
    let started = Instant::now();
    let status = command.stdout(Stdio::null()).stderr(Stdio::null()).status().expect("start");
    assert!(status.success(), "{command:?} failed");
    started.elapsed()
}
