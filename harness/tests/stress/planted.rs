//! Planted bugs are caught, and shrunk to valid inputs that can be read at a glance.

use std::fs;

use predicates::prelude::PredicateBooleanExt;
use predicates::str::contains;

use crate::support::Scratch;
use crate::{numbers, saved, stress};

/// A queue search for numeric-grid and char-grid alike.
const SEARCH: &str = r#"
fn search(open: &[Vec<bool>], start: (i32, i32), goal: (i32, i32)) -> Option<Vec<(i32, i32)>> {
    let (rows, cols) = (open.len() as i32, open[0].len() as i32);
    let mut seen = std::collections::HashSet::from([start]);
    let mut queue = std::collections::VecDeque::from([vec![start]]);
    while let Some(path) = queue.pop_front() {
        if path[0] == goal {
            return Some(path);
        }
        for (down, right) in [(0, 1), (1, 0), (0, -1), (-1, 0)] {
            let (row, col) = (path[0].0 + down, path[0].1 + right);
            let is_inside = row >= 1 && col >= 1 && row <= rows && col <= cols;
            if is_inside && open[row as usize - 1][col as usize - 1] && seen.insert((row, col)) {
                queue.push_back([&[(row, col)], &path[..]].concat());
            }
        }
    }
    None
}
"#;

const CHAR_GRID: &str = r#"
fn main() {
    let text = std::io::read_to_string(std::io::stdin()).unwrap();
    let open: Vec<Vec<_>> =
        text.lines().skip(1).map(|row| row.chars().map(|cell| cell == '.').collect()).collect();
    if let Some(path) = search(&open, (1, 1), (open.len() as i32, open[0].len() as i32)) {
        println!("{}", path.len());
    }
}
"#;

const NUMERIC_GRID: &str = r#"
fn main() {
    let text = std::io::read_to_string(std::io::stdin()).unwrap();
    let numbers: Vec<i32> = text.split_whitespace().map(|word| word.parse().unwrap()).collect();
    let [_, cols, ref cells @ .., a, b, c, d] = numbers[..] else { panic!() };
    let open: Vec<Vec<_>> =
        cells.chunks(cols as usize).map(|row| row.iter().map(|&cell| cell == 0).collect()).collect();
    let Some(path) = search(&open, (a, b), (c, d)) else { return println!("No Way!") };
    let cells: Vec<_> = path.iter().map(|(row, col)| format!("({row} {col})")).collect();
    println!("找到出口的步数是{}\n走出迷宫的最短轨迹是：{}", path.len() - 1, cells.join("<----"));
}
"#;

const ARRAY_GENERATOR: &str = "
fn main() {
    ojrig::stress::generator(|rng, size, output| {
        let count = rng.range(1..=size);
        output.line(count);
        output.line((0..count).map(|_| rng.int(1..=1_000_000_000)).collect::<Vec<_>>());
    })
}
";

/// An ordinary program, which is started afresh for each input.
const SUM: &str = r#"
fn main() {
    let text = std::io::read_to_string(std::io::stdin()).unwrap();
    let values: Vec<i64> = text.split_whitespace().skip(1).map(|it| it.parse().unwrap()).collect();
    println!("{}", values.iter().fold(0, |sum, value| sum + value));
}
"#;

fn plant(workspace: &Scratch, problem: &str, source: &str, right: &str, wrong: &str) {
    assert!(source.contains(right));
    workspace.write(format!("problems/{problem}/main.rs"), source.replace(right, wrong));
}

#[test]
fn in_the_mazes_of_a_new_workspace() {
    let workspace = Scratch::empty();
    workspace.ojrig(&["init", "."]).assert().success();
    let [char_grid, numeric_grid] = [CHAR_GRID, NUMERIC_GRID].map(|main| [SEARCH, main].concat());

    plant(&workspace, "char-grid", &char_grid, ", (-1, 0)]", "]");
    for number in 1..=3 {
        // Two seeds may shrink to one input, which is saved once.
        let _ = fs::remove_dir_all(workspace.path("cases/char-grid"));
        stress(&workspace, "char-grid", &["--seed", &number.to_string()])
            .code(1)
            .stdout(contains("WA").and(contains("expected:")).and(contains("maze:")));
        let [input, _] = saved(&workspace, "char-grid", 1);
        let [rows, cols] = numbers(&input)[..] else { panic!("{input}") };
        assert!(rows * cols <= 30, "{input}");
    }
    workspace.ojrig(&["test", "char-grid"]).assert().code(1).stdout(contains("WA   stress-1"));
    // The right solution reads the shrunk inputs and agrees with their answers.
    workspace.copy_from_checkout("problems/char-grid/main.rs");
    workspace.ojrig(&["test", "char-grid"]).assert().success();

    plant(&workspace, "char-grid", &char_grid, "col <= cols", "col < cols");
    stress(&workspace, "char-grid", &[]).code(1);
    assert_eq!(saved(&workspace, "char-grid", 2), ["1 2\n..\n", "2\n"]);

    plant(&workspace, "numeric-grid", &numeric_grid, "(0, -1), (-1, 0)", "(-1, 0), (0, -1)");
    stress(&workspace, "numeric-grid", &[]).code(1).stdout(contains("line 2"));
    let [input, answer] = saved(&workspace, "numeric-grid", 1);
    assert_eq!(input, "2 2\n0 0\n0 0\n2 2 1 1\n");
    assert!(answer.ends_with("(1 1)<----(2 1)<----(2 2)\n"), "{answer}");
}

#[test]
fn in_an_array_problem() {
    let workspace = Scratch::workspace();
    workspace.problem("sum", SUM).helper("sum", "generator", ARRAY_GENERATOR);
    workspace.helper("sum", "reference", SUM);
    let assert_least_overflow = || {
        let [input, answer] = saved(&workspace, "sum", 1);
        fs::remove_dir_all(workspace.path("cases/sum")).unwrap();
        let [3, ref values @ ..] = numbers(&input)[..] else { panic!("{input}") };
        assert!(values.len() == 3 && values.iter().all(|it| (1..=1_000_000_000).contains(it)));
        assert_eq!((values.iter().sum::<i64>(), answer.as_str()), (1 << 31, "2147483648\n"));
    };

    plant(&workspace, "sum", SUM, "i64", "i32");
    stress(&workspace, "sum", &[]).code(1).stdout(contains("integer overflow"));
    assert_least_overflow();

    plant(&workspace, "sum", SUM, "sum + value));", "sum + value) as i32);");
    stress(&workspace, "sum", &[]).code(1).stdout(contains("-2147483648"));
    assert_least_overflow();

    // The smallest input that crashes does so at another place than the one that is found.
    let crashes = "assert!(values != [1, 1]);\nassert!(values.len() < 2);\nprintln";
    plant(&workspace, "sum", SUM, "println", crashes);
    stress(&workspace, "sum", &[]).code(1).stdout(contains("values.len() < 2"));
    assert_eq!(saved(&workspace, "sum", 1), ["2\n1 2\n", "3\n"]);

    fs::remove_file(workspace.path("problems/sum/reference.rs")).unwrap();
    let hang = "while values.len() > 2 { std::thread::park() }\nprintln";
    plant(&workspace, "sum", SUM, "println", hang);
    stress(&workspace, "sum", &["--time-limit", "0.5"])
        .code(1)
        .stdout(contains("TLE").and(contains("over 0.5 s")))
        .stderr(contains("no reference or checker"));
    assert_eq!(workspace.read("cases/sum/stress-2.in"), "3\n1 1 1\n");
    assert!(!workspace.path("cases/sum/stress-2.out").exists());
}
