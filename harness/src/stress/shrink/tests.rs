//! The editor on generators of many shapes, in this process. Each must reach a known minimum.

use anyhow::Result;
use itertools::Itertools;
use ojrig::random::{Draw, Rng};
use ojrig::stress::mazes;
use ojrig::{Cell, Size};

use super::draws::{Subject, shrink};

type Lines = Vec<Vec<i64>>;

struct Model {
    generate: fn(&mut Rng) -> Lines,
    fails: fn(&Lines) -> bool,
    best: Lines,
    /// How many more inputs may be made.
    budget: usize,
}

impl Subject for Model {
    fn generate(&mut self, draws: Vec<Draw>) -> Result<Option<(Vec<u8>, Vec<Draw>)>> {
        self.budget = self.budget.saturating_sub(1);
        let mut rng = Rng::replaying(&draws);
        Ok(Some((serde_json::to_vec(&(self.generate)(&mut rng))?, rng.draws().to_vec())))
    }

    fn fails(&mut self, text: &[u8]) -> Result<bool> {
        let lines = serde_json::from_slice(text)?;
        Ok((self.fails)(&lines).then(|| self.best = lines).is_some())
    }

    fn is_out_of_time(&self) -> bool {
        self.budget == 0
    }
}

/// What the first `count` failing seeds shrink to.
fn shrunk(count: usize, generate: fn(&mut Rng) -> Lines, fails: fn(&Lines) -> bool) -> Vec<Lines> {
    shrunk_within(usize::MAX, count, generate, fails)
}

fn shrunk_within(
    budget: usize,
    count: usize,
    generate: fn(&mut Rng) -> Lines,
    fails: fn(&Lines) -> bool,
) -> Vec<Lines> {
    let inputs = (0..).map(Rng::recording).map(|mut rng| (generate(&mut rng), rng));
    let smallest = |(best, rng): (Lines, Rng)| {
        let text = serde_json::to_vec(&best).unwrap();
        let mut model = Model { generate, fails, best, budget };
        shrink(&mut model, text, rng.draws().to_vec()).unwrap();
        model.best
    };
    inputs.filter(|(lines, _)| fails(lines)).take(count).map(smallest).unique().collect()
}

fn array(rng: &mut Rng) -> Vec<i64> {
    (0..rng.range(1..=30)).map(|_| rng.int(-1000..=1000)).collect()
}

#[test]
fn an_array_keeps_only_the_element_that_matters() {
    let fails = |lines: &Lines| lines[0].iter().any(|&value| value < -123);
    assert_eq!(shrunk(20, |rng| vec![array(rng)], fails), [[[-124]]]);
}

#[test]
fn an_input_that_must_stay_long_is_trimmed_and_zeroed_in_few_tries() {
    let generate =
        |rng: &mut Rng| vec![(0..rng.range(1..=3000)).map(|_| rng.int(0..=99)).collect()];
    assert_eq!(shrunk_within(200, 2, generate, |lines| lines[0].len() >= 1024), [[[0; 1024]]]);
}

#[test]
fn equal_elements_fall_together() {
    let fails = |lines: &Lines| !lines[0].iter().filter(|&&value| value > 4).all_unique();
    assert_eq!(shrunk(20, |rng| vec![array(rng)], fails), [[[5, 5]]]);
}

#[test]
fn a_large_sum_gathers_in_few_elements() {
    let generate = |rng: &mut Rng| vec![(0..rng.range(1..=30)).map(|_| rng.int(0..=9)).collect()];
    assert_eq!(shrunk(20, generate, |lines| lines[0].iter().sum::<i64>() >= 25), [[[7, 9, 9]]]);
}

#[test]
fn parallel_arrays_lose_the_same_places() {
    let generate = |rng: &mut Rng| {
        let length = rng.range(1..=30);
        let weights = (0..length).map(|_| rng.int(0..=99)).collect();
        vec![weights, (0..length).map(|_| rng.int(0..=99)).collect()]
    };
    let fails = |lines: &Lines| lines[0].iter().zip(&lines[1]).any(|(&a, &b)| a >= 80 && b >= 90);
    assert_eq!(shrunk(20, generate, fails), [[[80], [90]]]);
}

#[test]
fn one_of_many_tests_remains() {
    let generate = |rng: &mut Rng| (0..rng.range(1..=8)).map(|_| array(rng)).collect();
    let fails = |lines: &Lines| lines.iter().any(|test| test.len() > 1 && test[0] > 900);
    assert_eq!(shrunk(20, generate, fails), [[[901, 0]]]);
}

#[test]
fn a_graph_is_renumbered_and_stays_free_of_loops() {
    let generate = |rng: &mut Rng| {
        let vertices = rng.range(2..=12);
        let edges = (0..rng.range(0..=20)).map(|_| {
            loop {
                let ends = vec![rng.range(1..=vertices) as i64, rng.range(1..=vertices) as i64];
                if ends[0] != ends[1] {
                    break ends;
                }
            }
        });
        edges.chain([vec![vertices as i64]]).collect()
    };
    let has_two_way_edge = |lines: &Lines| {
        lines.iter().any(|edge| edge.len() == 2 && lines.contains(&vec![edge[1], edge[0]]))
    };
    for lines in shrunk(20, generate, has_two_way_edge) {
        assert_eq!(lines.into_iter().sorted().collect_vec(), [vec![1, 2], vec![2], vec![2, 1]]);
    }
}

fn grid(rng: &mut Rng, size: Size) -> Lines {
    let walls = mazes::walls(rng, size);
    let row = |row| (0..size.cols).map(|col| walls.is_wall(Cell { row, col }).into()).collect();
    (0..size.rows).map(row).collect()
}

#[test]
fn a_square_grid_closes_in_on_a_pattern() {
    let generate = |rng: &mut Rng| {
        let side = rng.range(1..=12);
        grid(rng, Size::square(side))
    };
    let fails = |lines: &Lines| lines.iter().any(|row| row.windows(3).any(|it| it == [1, 0, 1]));
    for lines in shrunk(20, generate, fails) {
        assert_eq!((lines.len(), lines.concat().iter().sum::<i64>()), (3, 2));
    }
}

fn distance(lines: &Lines, steps: &[(isize, isize)]) -> Option<usize> {
    let (mut map, mut level) = (lines.clone(), vec![(0_usize, 0_usize)]);
    (0..).find_map(|moves| {
        if level.is_empty() || level.contains(&(lines.len() - 1, lines[0].len() - 1)) {
            return Some((!level.is_empty()).then_some(moves));
        }
        let next = level.iter().cartesian_product(steps).filter_map(|(at, step)| {
            let (row, col) = (at.0.checked_add_signed(step.0)?, at.1.checked_add_signed(step.1)?);
            (std::mem::replace(map.get_mut(row)?.get_mut(col)?, 1) == 0).then_some((row, col))
        });
        level = next.collect();
        None
    })?
}

#[test]
fn a_maze_that_needs_a_move_up_ends_within_thirty_cells() {
    const STEPS: [(isize, isize); 4] = [(0, 1), (1, 0), (0, -1), (-1, 0)];
    let generate = |rng: &mut Rng| {
        let size = mazes::size(rng, 20);
        grid(rng, size)
    };
    let fails = |lines: &Lines| distance(lines, &STEPS) != distance(lines, &STEPS[..3]);
    for lines in shrunk(30, generate, fails) {
        assert!(lines.concat().len() <= 30, "{lines:?}");
    }
}
