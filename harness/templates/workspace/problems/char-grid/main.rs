//! How many cells lie on a shortest path from the top-left corner to the bottom-right one?

use ojrig::{Cell, Legend, Maze, Result, Scanner, Size, Writer};

fn main() {
    ojrig::run(solve)
}

fn solve(input: &mut Scanner, output: &mut Writer) -> Result<()> {
    let size: Size = input.read()?;
    let maze = Maze::read(input, size, Legend::DOTS)?;
    input.finish()?;

    match maze.distance(Cell::ORIGIN, size.last()) {
        Some(moves) => output.line(moves + 1),
        // The statement promises a path, and judges that break the promise expect no output.
        None => eprintln!("there is no path from the top-left corner to the bottom-right one"),
    }
    Ok(())
}
