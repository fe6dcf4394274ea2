//! A queue search that tries right, down, left and up, which is what defines the path.

use ojrig::stress::textbook::Board;
use ojrig::{Result, Scanner, Writer};

fn main() {
    ojrig::stress::reference(solve)
}

fn solve(input: &mut Scanner, output: &mut Writer) -> Result<()> {
    let size = input.read()?;
    let maze = Board::read(input, size)?;
    let (start, goal) = input.read()?;

    match maze.walk(&[start], b'1').path_back(goal) {
        Some(path) => {
            let cells: Vec<_> = path.iter().map(|(row, col)| format!("({row} {col})")).collect();
            output.line(format!("找到出口的步数是{}", path.len() - 1));
            output.line(format!("走出迷宫的最短轨迹是：{}", cells.join("<----")));
        }
        None => output.line("No Way!"),
    }
    Ok(())
}
