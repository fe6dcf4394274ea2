//! The fewest moves from the start to the goal, and their cells.

use ojrig::{Legend, Maze, Result, Scanner, Writer};

fn main() {
    ojrig::run(solve)
}

fn solve(input: &mut Scanner, output: &mut Writer) -> Result<()> {
    let size = input.read()?;
    let maze = Maze::read(input, size, Legend::DIGITS)?;
    let (start, goal) = (input.cell(size)?, input.cell(size)?);
    input.finish()?;

    match maze.shortest_path(start, goal) {
        Some(path) => {
            output.write("找到出口的步数是");
            output.line(path.moves());
            output.write("走出迷宫的最短轨迹是：(");
            path.reversed().write_cells(output, " ", ")<----(");
            output.line(")");
        }
        None => output.line("No Way!"),
    }
    Ok(())
}
