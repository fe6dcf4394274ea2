//! A knight's distance from the top-left corner to every cell.

use ojrig::{Cell, Moves, Result, Scanner, Search, Size, Writer};

fn main() {
    ojrig::run(solve)
}

fn solve(input: &mut Scanner, output: &mut Writer) -> Result<()> {
    let size = Size::square(input.read_in(1..=Size::MAX_SQUARE_SIDE, "the side")?);
    input.finish()?;

    let knight = Search::without_walls(size).moves(Moves::knight());
    output.line(knight.distances([Cell::ORIGIN]));
    Ok(())
}
