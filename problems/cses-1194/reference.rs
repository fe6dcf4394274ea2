//! One search from the monsters, one from A, and any exit that A reaches first.

use ojrig::stress::textbook::{Board, write_walk};
use ojrig::{Result, Scanner, Writer};

fn main() {
    ojrig::stress::reference(solve)
}

fn solve(input: &mut Scanner, output: &mut Writer) -> Result<()> {
    let (rows, cols) = input.read()?;
    let map = Board::read(input, (rows, cols))?;
    let [ours, theirs] = [b'A', b'M'].map(|symbol| map.walk(&map.all(symbol), b'#'));

    let mut exits =
        map.cells().filter(|(row, col)| [1, rows].contains(row) || [1, cols].contains(col));
    let is_won = |&exit: &_| {
        ours.distance(exit).unwrap_or(i32::MAX) < theirs.distance(exit).unwrap_or(i32::MAX)
    };
    write_walk(exits.find(is_won).and_then(|exit| ours.path_back(exit)), output);
    Ok(())
}
