//! Pairs of every length up to 10³⁷ of either sign, and enough of them to be read in batches.

use ojrig::Writer;
use ojrig::random::Rng;

fn main() {
    ojrig::stress::generator(generate)
}

fn generate(rng: &mut Rng, size: usize, output: &mut Writer) {
    let count = rng.range(1..=10 * size);
    output.line(count);
    for _ in 0..count {
        output.line(format_args!("{} {}", number(rng), number(rng)));
    }
}

fn number(rng: &mut Rng) -> i128 {
    let digits = (0..rng.below(38)).map(|_| rng.int(0..=9));
    let magnitude = digits.fold(0, |number, digit| 10 * number + i128::from(digit));
    if rng.chance(50) { -magnitude } else { magnitude }
}
