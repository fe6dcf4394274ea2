//! The standard library's own parsing and printing, and nothing of the scanner or the writer.

fn main() {
    let text = std::io::read_to_string(std::io::stdin()).unwrap();
    let numbers: Vec<i128> =
        text.split_whitespace().skip(1).map(|it| it.parse().unwrap()).collect();
    numbers.chunks(2).for_each(|pair| println!("{}", pair[0] + pair[1]));
}
