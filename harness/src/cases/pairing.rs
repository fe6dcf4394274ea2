//! Telling from their paths which files are inputs, and which answer goes with each.
//!
//! There is one rule. Two files are a case when their paths are the same, except that where one says
//! "input" the other says "answer", or the other only adds that as an extension:
//!
//! ```text
//! 1.in  1.out      in/1.txt  out/1.txt      I.1  O.1      input1.txt  output1.txt      01  01.a
//! ```

use std::collections::{HashMap, HashSet};

use itertools::Itertools;

const INPUT_WORDS: [&str; 5] = ["in", "input", "inputs", "inp", "i"];
/// Both lists are in order of preference: where a folder has both, `.out` is some program's output.
const ANSWER_WORDS: [&str; 12] = [
    "ans", "answer", "answers", "a", "expected", "ok", "sol", "out", "output", "outputs", "oup",
    "o",
];
/// Extensions that say nothing.
const PLAIN_ENDINGS: [&str; 2] = [".txt", ".dat"];
/// Endings of a packed case, which cannot be used as it is.
const PACKED_ENDINGS: [&str; 4] = [".gz", ".xz", ".bz2", ".zst"];

#[derive(Default, Debug, PartialEq)]
pub struct Pairing {
    /// The name of each case, and the indices of its input and its answer.
    pub pairs: Vec<(String, usize, Option<usize>)>,
    /// What looks like half a case, and is no part of one.
    pub strays: Vec<usize>,
}

#[derive(Clone, Copy, PartialEq, Eq, Debug)]
enum Half {
    Input,
    Answer,
}

/// A path, less a plain ending, cut into words, numbers and the marks between them.
struct Name<'a> {
    index: usize,
    parts: Vec<&'a str>,
    /// The part that tells which half of a case it is.
    marker: Option<(usize, Half)>,
}

/// `paths` have `/` between folders.
pub fn pair(paths: &[String]) -> Pairing {
    let names =
        paths.iter().enumerate().filter_map(|(index, path)| Name::of(index, path)).collect_vec();
    let (answers, inputs): (Vec<_>, Vec<_>) =
        names.iter().partition(|it| it.half() == Some(Half::Answer));
    let by_shape: HashMap<_, _> =
        inputs.iter().map(|&input| (shape(&input.parts), input)).into_group_map();

    let mut matches = Vec::new();
    for answer in &answers {
        for parts in [Some(&answer.parts[..]), answer.without_extension()].into_iter().flatten() {
            let alike = by_shape.get(&shape(parts)).into_iter().flatten();
            let is_added = parts.len() < answer.parts.len();
            matches.extend(
                alike.filter_map(|&input| {
                    Some((input.distance_to(parts, is_added)?, input, *answer))
                }),
            );
        }
    }
    matches.sort_by_key(|&(distance, input, answer)| {
        (distance, input.preference(), answer.preference(), input.index, answer.index)
    });

    let mut pairing = Pairing::default();
    let mut used = HashSet::new();
    for &(_, input, answer) in &matches {
        if !used.contains(&input.index) && !used.contains(&answer.index) {
            used.extend([input.index, answer.index]);
            pairing.pairs.push((input.case_name(Some(answer)), input.index, Some(answer.index)));
        }
    }
    used.extend(matches.iter().map(|(_, _, answer)| answer.index));
    for name in names.iter().filter(|name| !used.contains(&name.index)) {
        if name.without_extension().is_some() && name.preference() == Some(0) {
            pairing.pairs.push((name.case_name(None), name.index, None));
        } else if name.is_suspect() {
            pairing.strays.push(name.index);
        }
    }
    pairing.strays.extend(paths.iter().positions(|path| is_packed_half(path)));
    pairing
}

/// Whether a file at `path` may be part of a case.
pub fn may_take_part(path: &str) -> bool {
    Name::of(0, path).is_some()
}

impl<'a> Name<'a> {
    /// `None` for a file of some other kind, such as `input.py` or `1.out.bak`.
    fn of(index: usize, path: &'a str) -> Option<Self> {
        let plain = without_ending(path, &PLAIN_ENDINGS);
        let parts = split(plain.unwrap_or(path));
        let file = parts.iter().rposition(|&part| part == "/").map_or(0, |slash| slash + 1);
        let extension =
            parts[file..].iter().rposition(|&part| part == ".").map(|dot| &parts[file + dot + 1..]);
        let is_known = match extension {
            Some([word]) if half_of(word).is_some() => true,
            Some(rest) => {
                plain.is_some()
                    || rest.first().is_some_and(|it| is_number(it)) && rest.last() != Some(&"~")
            }
            None => parts.last() != Some(&"~"),
        };
        is_known.then(|| Self { index, marker: marker(&parts, file), parts })
    }

    fn half(&self) -> Option<Half> {
        self.marker.map(|(_, half)| half)
    }

    /// Its parts before the extension, if that is its marker.
    fn without_extension(&self) -> Option<&[&'a str]> {
        let [rest @ .., ".", _] = &self.parts[..] else { return None };
        (self.marker?.0 == self.parts.len() - 1).then_some(rest)
    }

    fn preference(&self) -> Option<usize> {
        let word = self.parts[self.marker?.0];
        INPUT_WORDS.iter().chain(&ANSWER_WORDS).position(|known| known.eq_ignore_ascii_case(word))
    }

    /// How unlike this input an answer of the same shape is, if it can be this one's at all.
    /// `is_added` says that the answer has an extension beyond `parts`.
    fn distance_to(&self, parts: &[&str], is_added: bool) -> Option<(usize, usize)> {
        let (mut swapped, mut recased) = (0, 0);
        for (own, other) in self.parts.iter().zip(parts).filter(|(own, other)| own != other) {
            match (half_of(own), half_of(other)) {
                _ if own.eq_ignore_ascii_case(other) => recased += 1,
                (Some(Half::Input), Some(Half::Answer)) => swapped += 1,
                _ => return None,
            }
        }
        // Without a marker or a number, it is more likely a program and what that printed.
        let is_input = self.marker.is_some() || is_added && self.has_number();
        let says_answer =
            is_added || self.marker.is_some_and(|(at, _)| half_of(parts[at]) == Some(Half::Answer));
        (is_input && says_answer).then_some((swapped + 2 * usize::from(is_added), recased))
    }

    fn has_number(&self) -> bool {
        self.parts.iter().any(|part| is_number(part))
    }

    /// Its path without the words that make it an input.
    fn case_name(&self, answer: Option<&Self>) -> String {
        let says_answer = |at: usize| {
            answer.and_then(|it| it.parts.get(at)).and_then(|it| half_of(it)) == Some(Half::Answer)
        };
        let is_marker = |at: usize| {
            half_of(self.parts[at]) == Some(Half::Input)
                && (says_answer(at) || self.marker.is_some_and(|(own, _)| own == at))
        };
        let mut parts = self.parts.clone();
        for at in (0..parts.len()).rev().filter(|&at| is_marker(at)) {
            let is_mark = |at: usize| {
                parts.get(at).is_some_and(|part| !part.starts_with(char::is_alphanumeric))
            };
            let starts_name = at == 0 || parts[at - 1] == "/";
            let ends_word = is_mark(at + 1) || at + 1 == parts.len();
            let with_mark = match () {
                _ if starts_name && is_mark(at + 1) => at..at + 2,
                _ if at > 0 && is_mark(at - 1) && ends_word => at - 1..at + 1,
                _ => at..at + 1,
            };
            parts.drain(with_mark);
        }
        if parts.is_empty() { self.parts.concat() } else { parts.concat() }
    }

    fn is_suspect(&self) -> bool {
        let file = self.parts.rsplit(|&part| part == "/").next().unwrap_or_default();
        match self.marker {
            None => matches!(file, [part] if is_number(part)),
            // What a compiler makes.
            Some(_) if file == ["a", ".", "out"] => false,
            Some((at, _)) if self.parts[at].len() == 1 => self.has_number(),
            Some(_) => self.has_number() || file.len() == 1 || self.without_extension().is_some(),
        }
    }
}

/// The part that tells most surely: the extension, else the folder's name, else a word of the file's
/// name, else that of a folder further up. `file` is where the file's name begins.
fn marker(parts: &[&str], file: usize) -> Option<(usize, Half)> {
    let last = parts.len().checked_sub(1)?;
    let extension = Some(last).filter(|&at| at > file && parts[at - 1] == ".");
    let is_whole_folder = |&at: &usize| (at == 0 || parts[at - 1] == "/") && parts[at + 1] == "/";
    let folder = file.checked_sub(2).filter(is_whole_folder);
    // A letter is too common to count anywhere else than as in USACO's `I.1`.
    let is_usaco = matches!(parts[file..], [letter, ".", number] if is_number(number) && !letter.eq_ignore_ascii_case("a"));
    let words = folder
        .into_iter()
        .chain((0..=last).rev())
        .filter(|&at| parts[at].len() > 1 || at == file && is_usaco);
    extension.into_iter().chain(words).find_map(|at| Some((at, half_of(parts[at])?)))
}

fn half_of(word: &str) -> Option<Half> {
    let is_in = |words: &[&str]| words.iter().any(|known| known.eq_ignore_ascii_case(word));
    is_in(&INPUT_WORDS).then_some(Half::Input).or(is_in(&ANSWER_WORDS).then_some(Half::Answer))
}

/// What the two halves of a case have in common.
fn shape(parts: &[&str]) -> String {
    parts
        .iter()
        .map(|&part| if half_of(part).is_some() { "\0" } else { part })
        .collect::<String>()
        .to_ascii_lowercase()
}

/// `sampleInput01.a` is `sample`, `Input`, `01`, `.` and `a`.
fn split(path: &str) -> Vec<&str> {
    let continues = |before: char, next: char| match before {
        _ if before.is_ascii_digit() => next.is_ascii_digit(),
        _ if before.is_lowercase() => next.is_alphabetic() && !next.is_uppercase(),
        _ => before.is_alphabetic() && next.is_alphabetic(),
    };
    let cuts = path
        .char_indices()
        .tuple_windows()
        .filter(|&((_, before), (_, next))| !continues(before, next));
    let bounds = [0].into_iter().chain(cuts.map(|(_, (at, _))| at)).chain([path.len()]);
    bounds.tuple_windows().map(|(start, end)| &path[start..end]).collect()
}

fn is_number(part: &str) -> bool {
    part.starts_with(|c: char| c.is_ascii_digit())
}

fn without_ending<'a>(path: &'a str, endings: &[&str]) -> Option<&'a str> {
    let (rest, ending) = path.split_at(path.rfind('.')?);
    endings.iter().any(|known| known.eq_ignore_ascii_case(ending)).then_some(rest)
}

fn is_packed_half(path: &str) -> bool {
    without_ending(path, &PACKED_ENDINGS)
        .and_then(|rest| Name::of(0, rest))
        .is_some_and(|it| it.is_suspect())
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Each case as `name=input+answer`, and each stray as `?path`.
    fn paired(paths: &str) -> String {
        let paths = paths.split(' ').map(String::from).collect_vec();
        let Pairing { pairs, strays } = pair(&paths);
        let pairs = pairs.iter().map(|(name, input, answer)| {
            format!("{name}={}+{}", paths[*input], answer.map_or("", |it| &paths[it]))
        });
        pairs.sorted().chain(strays.iter().map(|&it| format!("?{}", paths[it]))).join(" ")
    }

    #[test]
    fn each_sites_layout_is_a_case() {
        for (input, answer, name) in [
            ("1.in", "1.out", "1"),
            ("secret/a.b.IN", "secret/a.b.Ans", "secret/a.b"),
            ("in/example_00.in", "out/example_00.out", "example_00"),
            ("A/in/01.txt", "A/out/01.txt", "A/01"),
            ("in/out_of_range", "out/out_of_range", "out_of_range"),
            ("tests/01", "tests/01.a", "tests/01"),
            ("I.1", "O.1", "1"),
            ("input/input00.txt", "output/output00.txt", "00"),
            ("Input1.TXT", "Output1.txt", "1"),
            ("1.in.txt", "1.out", "1"),
            ("task.in.1a", "task.out.1a", "task.1a"),
            ("3/input.txt", "3/answer.txt", "3"),
            ("input.txt", "output.txt", "input"),
            ("sample_input_1.txt", "sample_output_1.txt", "sample_1"),
            ("sampleInput1", "sampleOutput1", "sample1"),
            ("walled-in.in", "walled-in.out", "walled-in"),
            ("走.in", "走.ans", "走"),
        ] {
            assert_eq!(paired(&format!("{answer} {input}")), format!("{name}={input}+{answer}"));
        }
    }

    #[test]
    fn names_that_are_markers_too_do_not_cross() {
        assert_eq!(paired("a.in i.in a.out i.out"), "a=a.in+a.out i=i.in+i.out");
        assert_eq!(paired("in/a in/i out/a out/i"), "a=in/a+out/a i=in/i+out/i");
        assert_eq!(
            paired("way-in.in way-out.in way-out.out"),
            "way-in=way-in.in+ way-out=way-out.in+way-out.out"
        );
        assert_eq!(paired("A.in a.in a.out A.out"), "A=A.in+A.out a=a.in+a.out");
        assert_eq!(paired("1.in 1.out 1.ans"), "1=1.in+1.ans");
        assert_eq!(paired("1.ans 1.i 1.in"), "1=1.in+1.ans ?1.i");
    }

    #[test]
    fn half_a_case_is_pointed_out_and_other_files_are_not() {
        assert_eq!(paired("2.out in/3.txt 04 5.in.gz O.6"), "?2.out ?in/3.txt ?04 ?O.6 ?5.in.gz");
        assert_eq!(
            paired(
                "a.out main main.o input.py output.py notes-in-class.txt 1.out.bak 1.in~ README"
            ),
            ""
        );
    }
}
