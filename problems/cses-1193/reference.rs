//! A queue search from A.

use ojrig::stress::textbook::{Board, write_walk};
use ojrig::{Result, Scanner, Writer};

fn main() {
    ojrig::stress::reference(solve)
}

fn solve(input: &mut Scanner, output: &mut Writer) -> Result<()> {
    let size = input.read()?;
    let map = Board::read(input, size)?;
    write_walk(map.walk(&map.all(b'A'), b'#').path_back(map.all(b'B')[0]), output);
    Ok(())
}
