//! A checker for the replies of CSES's labyrinths: `NO`, or `YES`, a count and moves of `LRUD`.
//!
//! Its search is a plain one of its own, so that a fault in the library's cannot hide itself.

use std::collections::VecDeque;
use std::process::ExitCode;
use std::{env, fs};

use crate::geometry::Cell;
use crate::grid::Grid;
use crate::scanner::Scanner;

/// Why a reply is refused.
pub type Verdict = Result<(), String>;

/// What one problem asks of a walk.
pub trait Rules: Sized {
    const SYMBOLS: &'static [u8; 4];

    fn new(map: &Grid<u8>, start: Cell) -> crate::Result<Self>;

    fn is_solvable(&self) -> bool;

    /// Judges a walk that is known to begin on A and to stay on the floor.
    fn judge(&self, walk: &[Cell]) -> Verdict;
}

/// `checker INPUT OUTPUT ANSWER`, with testlib's exit codes.
pub fn checker<R: Rules>() -> ExitCode {
    let (code, message) = match check::<R>() {
        Ok(Ok(())) => (0, "ok".into()),
        Ok(Err(wrong)) => (1, wrong),
        Err(failure) => (3, failure),
    };
    eprintln!("{}", message);
    ExitCode::from(code)
}

/// The fewest moves from any of `sources` to each cell.
pub fn distances(map: &Grid<u8>, sources: impl IntoIterator<Item = Cell>) -> Grid<Option<usize>> {
    let mut distances = Grid::from_fn(map.size(), |_| None);
    let mut queue: VecDeque<_> = sources.into_iter().map(|cell| (cell, 0)).collect();
    while let Some((cell, distance)) = queue.pop_front() {
        if distances[cell].is_none() {
            distances[cell] = Some(distance);
            let steps = "LRUD".chars().filter_map(|letter| step(map, cell, letter).ok());
            queue.extend(steps.map(|next| (next, distance + 1)));
        }
    }
    distances
}

/// A cell as a message names it, counted from 1.
pub fn place(cell: Cell) -> String {
    format!("row {} column {}", cell.row + 1, cell.col + 1)
}

fn check<R: Rules>() -> Result<Verdict, String> {
    let paths: Vec<_> = env::args_os().skip(1).collect();
    let [input, output, answer] = &paths[..] else {
        return Err("usage: checker INPUT OUTPUT ANSWER".into());
    };
    let read = |path| fs::read(path).map_err(|error| format!("cannot read {path:?}: {error}"));
    let (map, start, rules) =
        read_problem::<R>(&read(input)?).map_err(|error| format!("bad input: {error}"))?;
    let judge = |reply: &[u8]| match (read_walk(reply, &map, start)?, rules.is_solvable()) {
        (Some(walk), _) => rules.judge(&walk),
        (None, true) => Err("the reply is NO, but there is a way".into()),
        (None, false) => Ok(()),
    };
    let answer = read(answer)?;
    // An editor may have saved the answer; a program has no such excuse.
    let answer = answer.strip_prefix("\u{FEFF}".as_bytes()).unwrap_or(&answer);
    judge(answer).map_err(|wrong| format!("the answer file is wrong: {wrong}"))?;
    Ok(judge(&read(output)?))
}

fn read_problem<R: Rules>(text: &[u8]) -> crate::Result<(Grid<u8>, Cell, R)> {
    let mut input = Scanner::new(text);
    let size = input.read()?;
    let map = Grid::read(&mut input, size, R::SYMBOLS)?;
    input.finish()?;
    let start = map.marker(b'A')?;
    let rules = R::new(&map, start)?;
    Ok((map, start, rules))
}

/// The cells that a reply walks through, or `None` for `NO`.
fn read_walk(reply: &[u8], map: &Grid<u8>, start: Cell) -> Result<Option<Vec<Cell>>, String> {
    let reply = String::from_utf8_lossy(reply);
    let (count, letters) = match reply.split_ascii_whitespace().take(4).collect::<Vec<_>>()[..] {
        ["NO"] => return Ok(None),
        ["YES", count] => (count, ""),
        ["YES", count, letters] => (count, letters),
        ["YES"] => return Err("the number of moves is missing".into()),
        ["YES" | "NO", ..] => return Err("there is text after the reply".into()),
        _ => return Err("expected YES or NO".into()),
    };
    let mut walk = vec![start];
    for (done, letter) in letters.chars().enumerate() {
        let next = step(map, walk[done], letter);
        walk.push(next.map_err(|fault| format!("move {} ({letter:?}) {fault}", done + 1))?);
    }
    if count != letters.len().to_string() {
        return Err(format!("the count is {count:.20}, but {} moves follow", letters.len()));
    }
    Ok(Some(walk))
}

fn step(map: &Grid<u8>, Cell { row, col }: Cell, letter: char) -> Result<Cell, &'static str> {
    let next = match letter {
        'L' => Cell { row, col: col.wrapping_sub(1) },
        'R' => Cell { row, col: col + 1 },
        'U' => Cell { row: row.wrapping_sub(1), col },
        'D' => Cell { row: row + 1, col },
        _ => return Err("is not one of LRUD"),
    };
    match map.get(next) {
        None => Err("leaves the map"),
        Some(b'#') => Err("runs into a wall"),
        Some(_) => Ok(next),
    }
}
