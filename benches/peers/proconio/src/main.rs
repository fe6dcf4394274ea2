//! Reads pairs and prints their sums, the way that proconio recommends.

#[proconio::fastout]
fn main() {
    proconio::input!(count: usize);
    for _ in 0..count {
        proconio::input!(a: i64, b: i64);
        println!("{}", a + b);
    }
}
