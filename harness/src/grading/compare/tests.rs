use std::io::{self, Read};

use ojrig::random::Rng;

use super::{Allowance, Matching};
use crate::workspace::Comparison::{self, Exact, FilledLines, LineTokens, Lines, Tokens};

/// Hands over three bytes at a time, so that every rule meets the end of a buffer.
struct Trickle<'a>(&'a [u8]);

impl Read for Trickle<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.0.read(&mut buffer[..3])
    }
}

fn matches(comparison: Comparison, tolerance: Option<f64>, output: &str, answer: &str) -> bool {
    let matching = Matching {
        comparison,
        allowance: tolerance.map(Allowance::either_way),
        ignores_case: false,
    };
    let shouted = output.to_ascii_uppercase();
    let (output, answer) = (output.as_bytes(), answer.as_bytes());
    let whole = matching.first_difference(output, answer).unwrap();
    assert_eq!(whole, matching.first_difference(Trickle(output), Trickle(answer)).unwrap());
    let deaf = Matching { ignores_case: true, ..matching };
    assert_eq!(whole, deaf.first_difference(shouted.as_bytes(), answer).unwrap());
    whole.is_none()
}

fn naively_matches(mode: Comparison, tolerance: Option<f64>, output: &str, answer: &str) -> bool {
    let [output, answer] = [output, answer].map(|text| naive_pieces(mode, text));
    let same = |(found, expected): (&String, &String)| {
        let is_close =
            |error| Allowance::either_way(error).covers(found.as_bytes(), expected.as_bytes());
        found == expected || tolerance.is_some_and(is_close)
    };
    output.len() == answer.len() && output.iter().zip(&answer).all(same)
}

/// The words of `text`, and each character of white space that counts.
fn naive_pieces(comparison: Comparison, text: &str) -> Vec<String> {
    let plain = text.trim_start_matches('\u{FEFF}').replace("\r\n", "\n").replace('\r', "\n");
    let filled: Vec<_> = plain.lines().filter(|line| !line.trim().is_empty()).collect();
    match comparison {
        Exact => vec![text.to_owned()],
        Tokens => plain.split_whitespace().map(str::to_owned).collect(),
        FilledLines => naive_pieces(Lines, &filled.join("\n")),
        LineTokens => filled
            .iter()
            .flat_map(|line| line.split_whitespace().chain(["\n"]))
            .map(str::to_owned)
            .collect(),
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
    let lenient =
        [Lines, FilledLines, LineTokens, Tokens].map(|mode| [(mode, None), (mode, Some(0.1))]);
    let modes = [&[(Exact, None)], lenient.as_flattened()].concat();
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
        for &(mode, tolerance) in &modes {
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

#[test]
fn numbers_are_not_rounded_before_a_tolerance_is_applied() {
    let close = |output, answer, error| matches(Tokens, Some(error), output, answer);
    let answer = "1000000000000000000";
    assert!(
        !close("1000000000000000001", answer, 0.0) && !close("1000000000000000001.0", answer, 0.0)
    );
    assert!(
        close("1000000000000000010", answer, 1e-17) && !close("1000000000000000011", answer, 1e-17)
    );
    assert!(
        close("1e18", answer, 0.0) && close("+.5", "0.50", 0.0) && close("1e-999999999", "0", 0.0)
    );
    assert!(!close("0.3000010000000000001", "0.3", 1e-6));
}
