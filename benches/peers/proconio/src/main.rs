//! The tasks of `benches/io.rs`, the way that proconio recommends.

use proconio::input;

#[proconio::fastout]
fn main() {
    input!(task: String, count: usize);
    match task.as_str() {
        "sums" => {
            for _ in 0..count {
                input!(a: i64, b: i64);
                println!("{}", a + b);
            }
        }
        "wide" => {
            for _ in 0..count {
                input!(a: i128, b: i128);
                println!("{}", a + b);
            }
        }
        "floats" => {
            for _ in 0..count {
                input!(a: f64, b: f64);
                println!("{:.6}", a + b);
            }
        }
        "words" => {
            for _ in 0..count {
                input!(word: String, number: i64);
                println!("{} {}", number, word);
            }
        }
        _ => {
            input!(values: [i64; 2 * count]);
            println!("{}", values.iter().sum::<i64>());
        }
    }
}
