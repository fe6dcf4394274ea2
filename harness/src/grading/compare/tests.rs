use std::io::{self, Read};

use ojrig::random::Rng;

use super::{Matching, is_close, number};
use crate::workspace::Comparison::{self, Exact, Lines, Tokens};

/// Hands over three bytes at a time, so that every rule meets the end of a buffer.
struct Trickle<'a>(&'a [u8]);

impl Read for Trickle<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.0.read(&mut buffer[..3])
    }
}

fn matches(comparison: Comparison, tolerance: Option<f64>, output: &str, answer: &str) -> bool {
    let matching = Matching { comparison, tolerance };
    let (output, answer) = (output.as_bytes(), answer.as_bytes());
    let whole = matching.first_difference(output, answer).unwrap();
    assert_eq!(whole, matching.first_difference(Trickle(output), Trickle(answer)).unwrap());
    whole.is_none()
}

fn naively_matches(mode: Comparison, tolerance: Option<f64>, output: &str, answer: &str) -> bool {
    let [output, answer] = [output, answer].map(|text| naive_pieces(mode, text));
    let same = |(found, expected): (&String, &String)| {
        let numbers = number(found.as_bytes()).zip(number(expected.as_bytes())).zip(tolerance);
        found == expected || numbers.is_some_and(|((a, b), tolerance)| is_close(a, b, tolerance))
    };
    output.len() == answer.len() && output.iter().zip(&answer).all(same)
}

/// The words of `text`, and each character of white space that counts.
fn naive_pieces(comparison: Comparison, text: &str) -> Vec<String> {
    let plain = text.trim_start_matches('\u{FEFF}').replace("\r\n", "\n").replace('\r', "\n");
    match comparison {
        Exact => vec![text.to_owned()],
        Tokens => plain.split_whitespace().map(str::to_owned).collect(),
        Lines => {
            let trimmed = plain.lines().map(str::trim_end).collect::<Vec<_>>().join("\n");
            let spaces = trimmed.trim_end().matches(char::is_whitespace);
            trimmed.trim_end().split(char::is_whitespace).chain(spaces).map(str::to_owned).collect()
        }
    }
}

#[test]
fn agrees_with_reading_both_files_whole() {
    const PIECES: [&str; 12] = ["1", "0", "9", ".", "1.0", "x", " ", " ", "\t", "\n", "\r\n", "\r"];
    let mut rng = Rng::new(1);
    let mut pick = |count: usize| rng.below(count as _) as usize;
    let modes =
        [(Exact, None), (Lines, None), (Tokens, None), (Lines, Some(0.1)), (Tokens, Some(0.1))];
    let mut forgiven = 0;
    for _ in 0..10_000 {
        let answer: Vec<_> = (0..pick(24)).map(|_| PIECES[pick(PIECES.len())]).collect();
        let mut output = answer.clone();
        for _ in 0..1 + pick(2) {
            let start = pick(output.len() + 1);
            let end = (start + pick(2)).min(output.len());
            output.splice(start..end, (pick(3) > 0).then(|| PIECES[pick(PIECES.len())]));
        }
        let [output, answer] =
            [output, answer].map(|text| ["", "\u{FEFF}"][pick(2)].to_owned() + &text.concat());
        for (mode, tolerance) in modes {
            let expected = naively_matches(mode, tolerance, &output, &answer);
            let found = matches(mode, tolerance, &output, &answer);
            assert_eq!(found, expected, "{mode:?} {tolerance:?} {output:?} {answer:?}");
            forgiven += usize::from(found && output != answer);
        }
    }
    assert!(forgiven > 5_000, "only {forgiven} pairs tested what is forgiven");
}

#[test]
fn lines_forgive_only_what_cannot_be_seen() {
    for output in ["1 2\n3", "1 2 \r\n3\t\r\n", "1 2\n3\n\n \n", "\u{FEFF}1 2\r3\r"] {
        assert!(matches(Lines, None, output, "1 2\n3\n"), "{output:?}");
    }
    for output in ["1  2\n3\n", " 1 2\n3\n", "1 2\n\n3\n", "1 2 3\n", "1 2\n", "1 2\n3\n\0", ""] {
        assert!(!matches(Lines, None, output, "1 2\n3\n"), "{output:?}");
    }
}

#[test]
fn tolerance_is_absolute_or_relative_and_for_finite_numbers() {
    let close = |output, answer| matches(Tokens, Some(1e-6), output, answer);
    assert!(close("0.0000009", "0") && close("1000000.9", "1e6") && close("-0.0", "0"));
    assert!(close("0.300001", "0.3"), "an error of exactly the tolerance");
    assert!(!close("0.0000011", "0") && !close("1000001.1", "1e6"));
    assert!(!close("nan", "1") && !close("1", "inf") && !close("1", "1e999"));
    assert!(!close("x=1.0000001", "x=1") && !close("1", "1 1"));
}
