//! Pairs of every length up to 10¹⁸, and enough of them to be read in batches.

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

fn number(rng: &mut Rng) -> i64 {
    let most = 10i64.pow(rng.below(19) as u32);
    rng.int(0..=most)
}
