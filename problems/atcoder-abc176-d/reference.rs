//! Dijkstra's algorithm, with steps that cost 0 and warps that cost 1.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use ojrig::stress::textbook::Board;
use ojrig::{Result, Scanner, Writer};

fn main() {
    ojrig::stress::reference(solve)
}

fn solve(input: &mut Scanner, output: &mut Writer) -> Result<()> {
    let (size, start, goal): (_, (i32, i32), _) = input.read()?;
    let mut map = Board::read(input, size)?;

    let mut heap = BinaryHeap::from([Reverse((0, start))]);
    while let Some(Reverse((warps, (row, col)))) = heap.pop() {
        if (row, col) == goal {
            output.line(warps);
            return Ok(());
        }
        if map.get((row, col)) == Some(b'.') {
            map.set((row, col), b'#');
            for (down, right) in (-2..=2).flat_map(|down| (-2..=2).map(move |right| (down, right)))
            {
                let next = (row + down, col + right);
                if map.get(next) == Some(b'.') {
                    heap.push(Reverse((warps + i32::from(down * down + right * right > 1), next)));
                }
            }
        }
    }
    output.line(-1);
    Ok(())
}
