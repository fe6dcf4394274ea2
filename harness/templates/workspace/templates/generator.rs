//! Writes one random input. Draw everything from `rng`, and a failing input shrinks by itself.

use ojrig::Writer;
use ojrig::random::Rng;

fn main() {
    ojrig::stress::generator(generate)
}

/// `size` sweeps from 1 to 100: scale lengths by it, as in `rng.range(1..=size)`.
fn generate(rng: &mut Rng, size: usize, output: &mut Writer) {
    let most = size as i64;
    output.line((rng.int(-most..=most), rng.int(-most..=most)));
}
