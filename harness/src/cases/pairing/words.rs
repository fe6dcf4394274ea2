//! Cutting a path into words, and which of them say "input" or "answer".

use std::collections::BTreeSet;

use itertools::Itertools;

/// The three lists are in order of preference: where a folder has both, `.out` is some program's
/// output and `.ans` is the answer.
const INPUT_WORDS: [&str; 6] = ["in", "input", "inputs", "inp", "stdin", "i"];
const ANSWER_WORDS: [&str; 7] = ["ans", "answer", "answers", "a", EXPECTED, "ok", "sol"];
const OUTPUT_WORDS: [&str; 7] = ["out", "output", "outputs", "oup", "ou", "stdout", "o"];
/// With an output word after it, as in `expected_output`, it is still one word.
const EXPECTED: &str = "expected";
const JOINERS: [char; 3] = ['_', '-', ' '];
/// These are too long to be part of another word by chance.
const UNMISTAKABLE_WORDS: [&str; 3] = ["input", "output", "answer"];

#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum Half {
    Input,
    Answer,
}

pub fn half_of(word: &str) -> Option<Half> {
    preference_for(word).map(|at| if at < INPUT_WORDS.len() { Half::Input } else { Half::Answer })
}

/// The lower, the better.
pub fn preference_for(word: &str) -> Option<usize> {
    let word = if is_expected_output(word) { EXPECTED } else { word };
    let mut known = INPUT_WORDS.iter().chain(&ANSWER_WORDS).chain(&OUTPUT_WORDS);
    known.position(|known| known.eq_ignore_ascii_case(word))
}

pub fn says_output(word: &str) -> bool {
    OUTPUT_WORDS.iter().any(|known| known.eq_ignore_ascii_case(word))
}

fn is_expected_output(text: &str) -> bool {
    text.split_at_checked(EXPECTED.len()).is_some_and(|(first, rest)| {
        let second = rest.strip_prefix(JOINERS).unwrap_or(rest);
        first.eq_ignore_ascii_case(EXPECTED) && second.len() > 1 && says_output(second)
    })
}

pub fn is_number(part: &str) -> bool {
    part.starts_with(|c: char| c.is_ascii_digit())
}

/// `sampleInput01.a` is `sample`, `Input`, `01`, `.` and `a`, and so it is in small letters.
pub fn split(path: &str) -> Vec<&str> {
    let continues = |before: char, next: char| match before {
        _ if before.is_ascii_digit() => next.is_ascii_digit(),
        _ if before.is_lowercase() => next.is_alphabetic() && !next.is_uppercase(),
        _ => before.is_alphabetic() && next.is_alphabetic(),
    };
    let neighbours = path.char_indices().tuple_windows();
    let changes = neighbours.filter(|&((_, before), (_, next))| !continues(before, next));
    let mut cuts: BTreeSet<_> = changes.map(|(_, (at, _))| at).chain([0, path.len()]).collect();

    let small = path.to_ascii_lowercase();
    for (start, word) in UNMISTAKABLE_WORDS.iter().flat_map(|word| small.match_indices(word)) {
        let end = start + word.len();
        let is_plural = small[end..].starts_with('s') && cuts.contains(&(end + 1));
        cuts.extend([start, end + usize::from(is_plural)]);
    }
    for (start, _) in small.match_indices(EXPECTED) {
        let end = cuts.range(start..).find(|&&end| is_expected_output(&path[start..end]));
        if let Some(&end) = end {
            cuts.retain(|&cut| cut <= start || cut >= end);
        }
    }
    cuts.into_iter().tuple_windows().map(|(start, end)| &path[start..end]).collect()
}
