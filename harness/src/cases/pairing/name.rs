//! What one path says of the file's part in a case.

use super::words::{Half, half_of, is_number, preference_for, says_output, split};

/// Extensions that say nothing.
const PLAIN_ENDINGS: &str = "txt dat";
/// Those of a packed case, which cannot be used as it is.
const PACKED_ENDINGS: &str = "gz xz bz2 zst";
/// Those of programs, settings, documents, backups and a Kattis package's notes on a case.
const FOREIGN_ENDINGS: &str = "rs c cc cpp cxx h hpp py pyc java kt go js ts rb pl hs cs pas sh \
    class jar exe d so rlib rmeta toml yaml yml ini md tex pdf html png jpg jpeg svg gif zip \
    bak old orig swp tmp log desc hint interaction statement download";
/// A marker that is no longer may be a plain English word, as in `notes-in-class`.
const LONGEST_COMMON_WORD: usize = 3;

/// A path, less a plain ending, cut into words, numbers and the marks between them.
pub struct Name<'a> {
    pub index: usize,
    pub parts: Vec<&'a str>,
    /// The part that tells which half of a case it is.
    marker: Option<(usize, Half)>,
    /// It is read as if its extension said nothing, as in `in/1.csv` and `task.in.a`.
    pub ignores_extension: bool,
}

impl<'a> Name<'a> {
    /// The ways to read `path`. A file of some other kind, such as `input.py`, has none.
    pub fn readings(index: usize, path: &'a str) -> Vec<Self> {
        if is_foreign(path) {
            return Vec::new();
        }
        let plain = without_ending(path, PLAIN_ENDINGS);
        let parts = split(plain.unwrap_or(path));
        let file = parts.iter().rposition(|&part| part == "/").map_or(0, |slash| slash + 1);
        let dot = parts[file..].iter().rposition(|&part| part == ".").map(|dot| file + dot);
        let (is_known, may_be_label) = match dot.map(|dot| &parts[dot + 1..]) {
            Some([word]) if half_of(word).is_some() => (true, word.len() == 1),
            Some(rest) if plain.is_none() && !rest.first().is_some_and(|it| is_number(it)) => {
                (false, true)
            }
            _ => (true, false),
        };
        let reading = |ignores_extension| {
            let marker = marker(&parts, file, ignores_extension);
            Self { index, parts: parts.clone(), marker, ignores_extension }
        };
        let labelled = may_be_label.then(|| reading(true)).filter(|it| it.marker.is_some());
        is_known.then(|| reading(false)).into_iter().chain(labelled).collect()
    }

    pub fn half(&self) -> Option<Half> {
        self.marker.map(|(_, half)| half)
    }

    /// Its parts before the extension, if that is its marker.
    pub fn without_extension(&self) -> Option<&[&'a str]> {
        let [rest @ .., ".", _] = &self.parts[..] else { return None };
        (self.marker?.0 == self.parts.len() - 1).then_some(rest)
    }

    pub fn preference(&self) -> Option<usize> {
        preference_for(self.parts[self.marker?.0])
    }

    /// How unlike this input an answer of the same shape is, if it can be this one's at all.
    /// `added` is the extension that the answer has beyond `parts`.
    pub fn distance_to(&self, parts: &[&str], added: Option<&str>) -> Option<(usize, usize)> {
        let is_added = added.is_some();
        let (mut swapped, mut recased) = (0, 0);
        for (own, other) in self.parts.iter().zip(parts).filter(|(own, other)| own != other) {
            match (half_of(own), half_of(other)) {
                _ if own.eq_ignore_ascii_case(other) => recased += 1,
                (Some(Half::Input), Some(Half::Answer)) => swapped += 1,
                _ => return None,
            }
        }
        // Without a marker or a number, `X` and `X.out` are more likely a program and its output.
        let is_input =
            self.marker.is_some() || added.is_some_and(|it| self.has_number() || !says_output(it));
        let says_answer =
            is_added || self.marker.is_some_and(|(at, _)| half_of(parts[at]) == Some(Half::Answer));
        (is_input && says_answer).then_some((swapped + 2 * usize::from(is_added), recased))
    }

    fn has_number(&self) -> bool {
        self.parts.iter().any(|part| is_number(part))
    }

    /// Its path without the words that make it an input.
    pub fn case_name(&self, answer: Option<&Self>) -> String {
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

    pub fn is_suspect(&self) -> bool {
        let file = self.parts.rsplit(|&part| part == "/").next().unwrap_or_default();
        match self.marker {
            None => matches!(file, [part] if is_number(part)),
            // What a compiler makes.
            Some(_) if file == ["a", ".", "out"] => false,
            Some((at, _)) if self.parts[at].len() == 1 => self.has_number(),
            Some((at, _)) => {
                let is_joined = |at: usize| matches!(self.parts.get(at), Some(&("-" | "_" | " ")));
                let is_mid_phrase = at > 0 && is_joined(at - 1) && is_joined(at + 1);
                self.has_number() || !is_mid_phrase || self.parts[at].len() > LONGEST_COMMON_WORD
            }
        }
    }
}

/// The part that tells most surely: the extension, else the folder's name, else a word of the file's
/// name, else that of a folder further up. `file` is where the file's name begins.
fn marker(parts: &[&str], file: usize, ignores_extension: bool) -> Option<(usize, Half)> {
    let last = parts.len().checked_sub(1)?;
    let extension =
        Some(last).filter(|&at| !ignores_extension && at > file && parts[at - 1] == ".");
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

pub fn is_foreign(path: &str) -> bool {
    path.ends_with('~')
        || [FOREIGN_ENDINGS, PACKED_ENDINGS].iter().any(|it| without_ending(path, it).is_some())
}

pub fn is_packed_half(path: &str) -> bool {
    without_ending(path, PACKED_ENDINGS)
        .is_some_and(|rest| Name::readings(0, rest).iter().any(Name::is_suspect))
}

/// `endings` have spaces between them.
fn without_ending<'a>(path: &'a str, endings: &str) -> Option<&'a str> {
    let (rest, ending) = path.rsplit_once('.')?;
    endings.split(' ').any(|known| known.eq_ignore_ascii_case(ending)).then_some(rest)
}
