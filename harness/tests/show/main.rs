//! `ojrig show`, through the real binary.

mod animation;
mod input;
mod picture;
#[path = "../support/mod.rs"]
mod support;
mod text;

use std::collections::VecDeque;
use std::iter::successors;

use assert_cmd::Command;
use ojrig::generate::{Family, Walls};
use ojrig::random::Rng;
use ojrig::{Cell, Direction, Grid, Size};

const NUMERIC: &str = "5 4\n0 0 1 0\n0 0 0 0\n0 0 1 0\n0 1 0 0\n0 0 0 1\n1 1 4 3\n";

/// `ojrig show` with a screen of 80 columns and 24 lines.
fn show(args: &[&str]) -> Command {
    let mut command = support::ojrig();
    command.arg("show").args(args).envs([("COLUMNS", "80"), ("LINES", "24")]);
    command
}

fn stdout(command: &mut Command) -> String {
    String::from_utf8(command.assert().success().get_output().stdout.clone()).unwrap()
}

fn drawn(input: impl Into<Vec<u8>>) -> String {
    stdout(show(&[]).write_stdin(input))
}

fn char_grid(family: Family, rows: usize, cols: usize) -> String {
    let walls = family.walls(Size { rows, cols }, &mut Rng::new(1));
    format!("{rows} {cols}\n{}", walls.text(".", "#", ""))
}

fn neighbours(cell: Cell) -> [Cell; 4] {
    [Direction::Right, Direction::Down, Direction::Left, Direction::Up]
        .map(|way| cell.moved(way, 1))
}

/// A small random maze, searched by the textbook's queue.
struct Twin {
    walls: Walls,
    start: Cell,
    goal: Cell,
    distances: Grid<Option<usize>>,
    /// Empty if there is none.
    path: Vec<Cell>,
}

impl Twin {
    fn random(seed: u64) -> Self {
        let mut rng = Rng::new(seed);
        let size = Size { rows: rng.range(1..=12), cols: rng.range(1..=12) };
        let walls = Walls::from_fn(size, |_| rng.chance(25));
        let cells: Vec<Cell> = size.cells().collect();
        let (start, goal) = (rng.pick(&cells), rng.pick(&cells));

        let mut distances = Grid::from_fn(size, |cell| (cell == start).then_some(0));
        let mut parents = Grid::from_fn(size, |_| None);
        let mut queue = VecDeque::from([start]);
        while let Some(here) = queue.pop_front() {
            for next in neighbours(here) {
                if size.contains(next) && !walls.is_wall(next) && distances[next].is_none() {
                    distances[next] = distances[here].map(|distance| distance + 1);
                    parents[next] = Some(here);
                    queue.push_back(next);
                }
            }
        }
        let path = successors(distances[goal].and(Some(goal)), |&cell| parents[cell]).collect();
        Self { walls, start, goal, distances, path }
    }

    fn input(&self) -> String {
        let Size { rows, cols } = self.walls.size();
        let [start, goal] =
            [self.start, self.goal].map(|at| format!("{} {}", at.row + 1, at.col + 1));
        format!("{rows} {cols}\n{}{start} {goal}\n", self.walls.text("0", "1", " "))
    }
}
