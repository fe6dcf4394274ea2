//! The two maze binaries, as the bundles that a judge would time, beside tuned C++.
//!
//! Arguments choose the sides: `make bench B=mazes ARGS=12000`. A further number after `seed`
//! changes the mazes.

mod support;

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::Duration;

use itertools::Itertools;
use ojrig::Size;
use ojrig::generate::{Family, Walls};
use ojrig::random::Rng;
use support::Feed;

/// Reads its input and does nothing with it.
const FLOOR: &str = "use std::io::Read;
fn main() {
    let mut buffer = vec![0; 1 << 16];
    while std::io::stdin().read(&mut buffer).unwrap() > 0 {}
}";

struct Variant {
    name: &'static str,
    text: fn(&Walls) -> String,
    /// The bundle, the cargo build, the two C++ builds and the floor.
    programs: [PathBuf; 5],
}

fn main() {
    support::leave_cargo();
    let arguments = support::arguments();
    let mut parts = arguments.split(|word| word == "seed");
    let number = |word: &String| word.parse::<usize>().expect("a number");
    let sides = parts.next().filter(|sides| !sides.is_empty());
    let sides = sides.map_or(vec![40, 1000, 4000], |sides| sides.iter().map(number).collect());
    let seed = parts.flatten().next().map_or(1, number) as u64;

    let folder = support::scratch("mazes");
    let floor = support::compile_rust(FLOOR.as_bytes(), folder.join("floor"));
    let ojrig = support::compile_package("harness", "ojrig");
    let programs = |name: &str, cargo_build: &str, flags: &[&str]| {
        let cpp = |build: &str| {
            let program = folder.join(format!("{name}{build}"));
            support::compile_cpp("peers/maze.cpp", &[flags, &[build]].concat(), program)
        };
        let mut bundle = Command::new(&ojrig);
        let source = support::succeed(bundle.args(["bundle", name]).current_dir(support::root()));
        let bundle = support::compile_rust(&source, folder.join(name));
        [bundle, cargo_build.into(), cpp("-DBRANCHING"), cpp("-DBRANCHLESS"), floor.clone()]
    };
    let variants = [
        Variant {
            name: "char-grid",
            text: |walls| walls.text(".", "#", ""),
            programs: programs("char-grid", env!("CARGO_BIN_EXE_char-grid"), &[]),
        },
        Variant {
            name: "numeric-grid",
            text: |walls| {
                let Size { rows, cols } = walls.size();
                format!("{}1 1 {rows} {cols}\n", walls.text("0", "1", " "))
            },
            programs: programs("numeric-grid", env!("CARGO_BIN_EXE_numeric-grid"), &["-DNUMERIC"]),
        },
    ];

    for (side, variant) in sides.into_iter().cartesian_product(&variants) {
        println!("\n{} at {side}², in ms\n", variant.name);
        println!(
            "| Family | Bundle | Cargo | C++ | Floor | Ratio | Piped | C++ | Floor | Ratio | MB | C++ |"
        );
        println!("| --- |{}", " ---: |".repeat(11));
        let input = folder.join("maze.in");
        let ratios = Family::ALL.map(|family| {
            let walls = family.walls(Size::square(side), &mut Rng::new(seed));
            fs::write(&input, format!("{side} {side}\n{}", (variant.text)(&walls))).unwrap();
            print!("| {family:?} |");
            compare(&variant.programs, &input)
        });
        let [file, pipe] = [0, 1].map(|feed| support::geometric_mean(&ratios.map(|r| r[feed])));
        println!("| Geometric mean | | | | | {file:.1}× | | | | {pipe:.1}× | | |");
    }
}

/// Prints the rest of a row, and returns the ratios from a file and from a pipe.
fn compare(programs: &[PathBuf; 5], input: &Path) -> [f64; 2] {
    let answers = programs[..4].iter().map(|program| support::answer(program, input));
    assert!(answers.into_iter().all_equal(), "the answers to {} differ", input.display());
    let ratios = [Feed::File, Feed::Pipe].map(|feed| {
        let time = |index: usize| support::time_program(&programs[index], input, feed);
        let [bundle, cargo, branching, branchless, floor] =
            support::race(Duration::from_millis(600), time);
        let cpp = branching.min(branchless);
        print!(" {bundle:.2} |");
        if feed == Feed::File {
            print!(" {cargo:.2} |");
        }
        print!(" {cpp:.2} | {floor:.2} | {:.1}× |", cpp / bundle);
        cpp / bundle
    });
    let [ours, cpp] = [0, 2].map(|index| {
        let input = fs::File::open(input).expect("open the input");
        support::peak_megabytes(&Command::new(&programs[index]), input)
            .map_or("?".into(), |mb| format!("{mb:.1}"))
    });
    println!(" {ours} | {cpp} |");
    ratios
}
