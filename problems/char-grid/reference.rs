//! A queue search from corner to corner.

use ojrig::stress::textbook::Board;
use ojrig::{Result, Scanner, Writer};

fn main() {
    ojrig::stress::reference(solve)
}

fn solve(input: &mut Scanner, output: &mut Writer) -> Result<()> {
    let size = input.read()?;
    if let Some(moves) = Board::read(input, size)?.walk(&[(1, 1)], b'#').distance(size) {
        output.line(moves + 1);
    }
    Ok(())
}
