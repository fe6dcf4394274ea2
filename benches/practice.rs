//! The practice set against plain C++, at the largest legal inputs and at ten times the cells.
//!
//! `cargo bench --bench practice [-- PROBLEM...]`

mod support;

use std::fs;
use std::path::Path;
use std::time::Duration;

use ojrig::generate::{Family, Walls};
use ojrig::random::Rng;
use ojrig::{Cell, Grid, Size};

use self::support::{
    Feed, answer, arguments, compile_cpp, geometric_mean, race, scratch, time_program,
};

const TARGET: f64 = 2.0;
/// Below this many milliseconds the baseline mostly measures starting a process.
const FLOOR: f64 = 3.0;

struct Problem {
    name: &'static str,
    program: &'static str,
    largest_side: usize,
    inputs: fn(Size) -> Inputs,
    /// How much of two right outputs has to agree, for a problem with several.
    unique_lines: usize,
}

/// Named inputs, made one at a time.
type Inputs = Box<dyn Iterator<Item = (String, String)>>;

macro_rules! problem {
    ($name:literal, $largest_side:expr, $inputs:expr, $unique_lines:expr) => {
        Problem {
            name: $name,
            program: env!(concat!("CARGO_BIN_EXE_", $name)),
            largest_side: $largest_side,
            inputs: $inputs,
            unique_lines: $unique_lines,
        }
    };
}

const PROBLEMS: [Problem; 7] = [
    problem!("acoj-12032", 100, |size| mazes(size, spaced_digits), usize::MAX),
    problem!("luogu-p1746", 1000, |size| mazes(size, packed_digits), usize::MAX),
    problem!("cses-1193", 1000, |size| mazes(size, labyrinth), 2),
    problem!("cses-1194", 1000, monsters, 2),
    problem!("cses-3217", 1000, knight, usize::MAX),
    problem!("atcoder-abc176-d", 1000, wizard, usize::MAX),
    problem!("kattis-grid", 500, jumps, usize::MAX),
];

fn main() {
    support::leave_cargo();
    let wanted = arguments();
    println!("| Problem | Side | Input | C++ (ms) | ojrig (ms) | Ratio |");
    println!("| --- | ---: | --- | ---: | ---: | ---: |");
    let mut summaries = Vec::new();
    for problem in
        PROBLEMS.iter().filter(|it| wanted.is_empty() || wanted.contains(&it.name.into()))
    {
        let source = format!("peers/practice/{}.cpp", problem.name);
        let peer = compile_cpp(&source, &[], scratch("practice").join(problem.name));
        for side in [problem.largest_side, (10 * problem.largest_side.pow(2)).isqrt()] {
            let inputs = (problem.inputs)(Size::square(side));
            let ratios: Vec<_> =
                inputs.filter_map(|input| problem.race(&peer, side, input)).collect();
            summaries.push(format!("{} at {side}: {}", problem.name, summary(&ratios)));
        }
    }
    println!("\n{}", summaries.join("\n"));
}

impl Problem {
    /// Prints one row, and returns its ratio if the target applies to it.
    fn race(&self, peer: &Path, side: usize, (label, text): (String, String)) -> Option<f64> {
        let input = scratch("practice").join("input");
        fs::write(&input, text).expect("write the input");
        let programs = [peer, Path::new(self.program)];
        let [theirs, ours] = programs.map(|program| answer(program, &input));
        let lines = |text| <[u8]>::split(text, |&byte| byte == b'\n').take(self.unique_lines);
        assert!(lines(&theirs).eq(lines(&ours)), "{} differs on {label}", self.name);

        let [theirs, ours] =
            race(Duration::from_millis(400), |who| time_program(programs[who], &input, Feed::File));
        let ratio = theirs / ours;
        println!("| {} | {side} | {label} | {theirs:.1} | {ours:.1} | {ratio:.2} |", self.name);
        (theirs > FLOOR).then_some(ratio)
    }
}

fn summary(ratios: &[f64]) -> String {
    let Some(worst) = ratios.iter().copied().reduce(f64::min) else {
        return format!("the baseline never takes over {FLOOR} ms");
    };
    let met = ratios.iter().filter(|&&ratio| ratio >= TARGET).count();
    let (mean, count) = (geometric_mean(ratios), ratios.len());
    format!("mean {mean:.2}, worst {worst:.2}, {met} of {count} at {TARGET}x or more")
}

fn mazes(size: Size, text: impl Fn(&Walls) -> String + 'static) -> Inputs {
    Box::new(
        Family::ALL.into_iter().map(move |family| {
            (format!("{family:?}"), text(&family.walls(size, &mut Rng::new(1))))
        }),
    )
}

fn spaced_digits(walls: &Walls) -> String {
    let Size { rows, cols } = walls.size();
    format!("{rows} {cols}\n{}1 1 {rows} {cols}\n", walls.text("0", "1", " "))
}

fn packed_digits(walls: &Walls) -> String {
    let side = walls.size().rows;
    format!("{side}\n{}1 1 {side} {side}\n", walls.text("0", "1", ""))
}

fn labyrinth(walls: &Walls) -> String {
    let mut map = drawn(walls.size(), |cell| walls.is_wall(cell));
    (map[Cell::ORIGIN], map[walls.size().last()]) = (b'A', b'B');
    sized_text(&map)
}

/// Each maze is framed, with A in one corner and the only exit by the opposite one. A monster
/// starts behind A and never gets far, or in the middle and takes its share of the maze. Last come
/// open floors with monsters all over.
fn monsters(size: Size) -> Inputs {
    let inner = Size::square(size.rows - 2);
    let map = move |walls: &Walls, lair: Cell| {
        let inside = |at: Cell| Cell { row: at.row.wrapping_sub(1), col: at.col.wrapping_sub(1) };
        let mut map = drawn(size, |cell| walls.is_wall(inside(cell)));
        map[Cell { row: inner.rows, col: inner.cols + 1 }] = b'.';
        (map[Cell { row: 1, col: 1 }], map[lair]) = (b'A', b'M');
        sized_text(&map)
    };
    let lairs = [
        ("chased", Cell { row: 0, col: 1 }),
        ("met", Cell { row: size.rows / 4 * 2 + 1, col: size.cols / 4 * 2 + 1 }),
    ];
    let lone = lairs.into_iter().flat_map(move |(plot, lair)| {
        let inputs = mazes(inner, move |walls| map(walls, lair));
        inputs.map(move |(family, text)| (format!("{family}, {plot}"), text))
    });
    let swarms = [1, 30].into_iter().map(move |percent| {
        let mut rng = Rng::new(1);
        let mut map = Grid::from_fn(size, |_| if rng.chance(percent) { b'M' } else { b'.' });
        map[Cell { row: size.rows / 2, col: size.cols / 2 }] = b'A';
        (format!("Swarm({percent})"), sized_text(&map))
    });
    Box::new(lone.chain(swarms))
}

fn knight(size: Size) -> Inputs {
    Box::new([("Open".into(), format!("{}\n", size.rows))].into_iter())
}

/// Most families need no warp, so there are also some with more walls than can be walked through.
fn wizard(size: Size) -> Inputs {
    let text = |walls: &Walls| {
        let Size { rows, cols } = walls.size();
        format!("{rows} {cols}\n1 1\n{rows} {cols}\n{}", walls.text(".", "#", ""))
    };
    let dense = [50, 70]
        .map(Family::Random)
        .into_iter()
        .map(move |family| (format!("{family:?}"), text(&family.walls(size, &mut Rng::new(1)))));
    Box::new(mazes(size, text).chain(dense))
}

/// Random digits, and mazes of 1 whose walls are 0.
fn jumps(size: Size) -> Inputs {
    let random = [(1, 2), (1, 5), (0, 9), (1, 9)].into_iter().map(move |(low, high)| {
        let mut rng = Rng::new(1);
        let digits = Grid::from_fn(size, |_| b'0' + rng.range(low..=high) as u8);
        (format!("Digits({low} to {high})"), sized_text(&digits))
    });
    let text =
        move |walls: &Walls| format!("{} {}\n{}", size.rows, size.cols, walls.text("1", "0", ""));
    Box::new(random.chain(mazes(size, text)))
}

fn drawn(size: Size, is_wall: impl Fn(Cell) -> bool) -> Grid<u8> {
    Grid::from_fn(size, |cell| if is_wall(cell) { b'#' } else { b'.' })
}

fn sized_text(map: &Grid<u8>) -> String {
    let rows: Vec<_> = map.rows().map(String::from_utf8_lossy).collect();
    format!("{} {}\n{}\n", map.size().rows, map.size().cols, rows.join("\n"))
}
