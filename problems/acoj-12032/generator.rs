//! A maze of digits with sides of at most 100. Either end may be on a wall.

use ojrig::Writer;
use ojrig::random::Rng;
use ojrig::stress::mazes::{self, numbered};

fn main() {
    ojrig::stress::generator(generate)
}

fn generate(rng: &mut Rng, size: usize, output: &mut Writer) {
    let size = mazes::size(rng, size.min(100));
    let [start, goal] = mazes::ends(rng, size);
    let mut walls = mazes::walls(rng, size);
    walls.set(goal, rng.chance(5));
    output.line((size.rows, size.cols));
    output.write(walls.text("0", "1", " "));
    output.line((numbered(start), numbered(goal)));
}
