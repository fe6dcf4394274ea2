//! Holding an output against its answer, in constant memory.
//!
//! Nearly all of a right output is the same bytes as its answer. So both files are skipped in
//! step for as long as they agree, and the rules of a comparison are asked only where they part:
//! is this a difference that they forgive?

mod cursor;
mod excerpt;
mod numbers;
#[cfg(test)]
mod tests;

use std::cell::Cell;
use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use anyhow::{Context, Result};

use cursor::Cursor;
pub use excerpt::{Excerpt, Line};
pub use numbers::Allowance;
use numbers::LONGEST_NUMBER;

use crate::files::BYTE_ORDER_MARK;
use crate::workspace::Comparison;

/// The loosest tolerance that statements commonly give.
const ROUNDING: Allowance = Allowance { absolute: 1e-4, relative: 1e-4, covers_integers: false };

#[derive(Clone, Copy, Debug, Default)]
pub struct Matching {
    pub comparison: Comparison,
    pub ignores_case: bool,
    pub allowance: Option<Allowance>,
}

/// A kind of difference that a setting forgives.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Slip {
    Case,
    Spacing,
    Rounding,
}

/// Where an output first departs from its answer.
#[derive(Clone, Debug)]
pub struct Difference {
    pub output: Excerpt,
    pub answer: Excerpt,
    /// Whether line ends and trailing blanks counted.
    pub is_exact: bool,
    /// The kinds that all of the differences are of. Empty if any is of another.
    pub slips: Vec<Slip>,
}

impl Matching {
    pub fn compare(self, output: &Path, answer: &Path) -> Result<Option<Difference>> {
        let compare = || {
            let Some([in_output, in_answer]) =
                self.first_difference(File::open(output)?, File::open(answer)?)?
            else {
                return io::Result::Ok(None);
            };
            let is_exact = self.comparison == Comparison::Exact;
            Ok(Some(Difference {
                output: Excerpt::around(output, in_output, is_exact)?,
                answer: Excerpt::around(answer, in_answer, is_exact)?,
                is_exact,
                slips: self.slips(output, answer)?,
            }))
        };
        compare().with_context(|| format!("cannot compare the output with {}", answer.display()))
    }

    fn slips(self, output: &Path, answer: &Path) -> io::Result<Vec<Slip>> {
        let matches = |slips: &[Slip]| {
            let lenient = slips.iter().fold(self, |matching, &slip| matching.forgiving(slip));
            io::Result::Ok(
                lenient.first_difference(File::open(output)?, File::open(answer)?)?.is_none(),
            )
        };
        let mut slips = vec![Slip::Case, Slip::Spacing, Slip::Rounding];
        if !matches(&slips)? {
            return Ok(Vec::new());
        }
        for slip in slips.clone() {
            let others: Vec<_> = slips.iter().copied().filter(|&other| other != slip).collect();
            if matches(&others)? {
                slips = others;
            }
        }
        Ok(slips)
    }

    fn forgiving(self, slip: Slip) -> Self {
        match slip {
            Slip::Case => Self { ignores_case: true, ..self },
            Slip::Spacing => Self { comparison: Comparison::Tokens, ..self },
            Slip::Rounding => Self {
                allowance: Some(self.allowance.map_or(ROUNDING, |own| own.or(ROUNDING))),
                ..self
            },
        }
    }

    /// The offset in each of the first difference that is not forgiven.
    fn first_difference<R: Read>(self, output: R, answer: R) -> io::Result<Option<[u64; 2]>> {
        let mut pair = Pair {
            sides: [Cursor::new(output), Cursor::new(answer)],
            word: Vec::new(),
            indent: Some(0),
        };
        if self.comparison != Comparison::Exact {
            pair.each(|side| side.skip_prefix(&BYTE_ORDER_MARK))?;
        }
        loop {
            let last = pair.skip_common(self)?;
            let next = pair.each(Cursor::peek)?;
            if next == [None, None] {
                return Ok(None);
            }
            let mut offsets = pair.sides.each_ref().map(Cursor::offset);
            let after_word = last.is_some_and(is_word);
            let before_word = next.map(|byte| byte.is_some_and(is_word));
            let words_differ = before_word == [true; 2] || after_word && before_word != [false; 2];
            let forgiven = match (self.comparison, self.allowance) {
                (_, Some(allowance)) if words_differ => pair.skip_close_numbers(allowance)?,
                (Comparison::Exact, _) => false,
                _ if words_differ => false,
                (Comparison::FilledLines, _) if pair.indent.is_some() => {
                    let [ours, theirs] = pair.skip_gaps()?;
                    ours == theirs
                }
                (Comparison::Lines | Comparison::FilledLines, _) => pair.skip_line_ends(last)?,
                (Comparison::Tokens | Comparison::LineTokens, _) => {
                    let gaps = pair.skip_gaps()?;
                    offsets = pair.sides.each_ref().map(Cursor::offset);
                    let counts_lines = self.comparison == Comparison::LineTokens;
                    let [ours, theirs] =
                        gaps.map(|gap| gap.map(|indent| counts_lines && indent.is_some()));
                    ours == theirs
                }
            };
            if !forgiven {
                return Ok(Some(offsets));
            }
            pair.word.clear();
        }
    }
}

/// An output and its answer, read in step.
struct Pair<R> {
    sides: [Cursor<R>; 2],
    /// The start that the words now being read have in common, if numbers are of interest.
    word: Vec<u8>,
    /// A digest of the blanks that both have had since a line began, unless they have had a word.
    indent: Option<u64>,
}

impl<R: Read> Pair<R> {
    fn each<T>(&mut self, step: impl Fn(&mut Cursor<R>) -> io::Result<T>) -> io::Result<[T; 2]> {
        Ok([step(&mut self.sides[0])?, step(&mut self.sides[1])?])
    }

    /// Skips the bytes that both have next, and returns the last of them.
    fn skip_common(&mut self, matching: Matching) -> io::Result<Option<u8>> {
        let [output, answer] = &mut self.sides;
        let mut last = None;
        loop {
            let (ours, theirs) = (output.buffered()?, answer.buffered()?);
            let common = &ours[..common_prefix(ours, theirs, matching.ignores_case)];
            if common.is_empty() {
                return Ok(last);
            }
            last = common.last().copied();
            let blanks = common.iter().rev().take_while(|&&byte| is_blank(byte)).count();
            let (before, blanks) = common.split_at(common.len() - blanks);
            let start = before.last().map_or(self.indent, |&byte| (!is_word(byte)).then_some(0));
            self.indent =
                start.map(|start| blanks.iter().fold(start, |it, &byte| indented(it, byte)));
            if matching.allowance.is_some() {
                let tail = common.iter().rev().take_while(|&&byte| is_word(byte)).count();
                if tail < common.len() {
                    self.word.clear();
                }
                self.word.extend(&common[common.len() - tail..]);
                self.word.truncate(LONGEST_NUMBER + 1);
            }
            let length = common.len();
            output.advance(length);
            answer.advance(length);
        }
    }

    /// Moves each to its next word, and gives its [`indent`](Self::indent) there, or `None` at its end.
    fn skip_gaps(&mut self) -> io::Result<[Option<Option<u64>>; 2]> {
        let common = self.indent;
        self.each(|side| {
            let indent = Cell::new(common);
            let next = side.skip_while(|byte| {
                match byte {
                    b'\r' | b'\n' => indent.set(Some(0)),
                    _ if is_blank(byte) => indent.set(indent.get().map(|it| indented(it, byte))),
                    _ => return false,
                }
                true
            })?;
            Ok(next.map(|_| indent.get()))
        })
    }

    /// Moves both to their next line, if neither has more than blanks left on this one. The end of
    /// a file does for any number of line ends.
    fn skip_line_ends(&mut self, last: Option<u8>) -> io::Result<bool> {
        self.indent = Some(0);
        if last == Some(b'\r') && self.each(|side| side.skip_prefix(b"\n"))?.contains(&true) {
            return Ok(true);
        }
        let next = self.each(|side| side.skip_while(is_blank))?;
        if next.into_iter().flatten().any(is_word) {
            return Ok(false);
        }
        self.each(|side| side.skip_prefix(b"\r").and_then(|_| side.skip_prefix(b"\n")))?;
        Ok(true)
    }

    /// Reads the rest of the word in each, and says whether they are numbers that lie close.
    fn skip_close_numbers(&mut self, allowance: Allowance) -> io::Result<bool> {
        self.indent = None;
        let common = self.word.len();
        let mut read = |side: &mut Cursor<R>| {
            self.word.truncate(common);
            while let Some(byte) = side.peek()?.filter(|&byte| is_word(byte)) {
                if self.word.len() > LONGEST_NUMBER {
                    break;
                }
                self.word.push(byte);
                side.advance(1);
            }
            io::Result::Ok(self.word.clone())
        };
        let [output, answer] = &mut self.sides;
        Ok(allowance.covers(&read(output)?, &read(answer)?))
    }
}

fn is_blank(byte: u8) -> bool {
    matches!(byte, b' ' | b'\t' | b'\x0B' | b'\x0C')
}

fn is_word(byte: u8) -> bool {
    !is_blank(byte) && !matches!(byte, b'\r' | b'\n')
}

fn indented(indent: u64, blank: u8) -> u64 {
    indent.wrapping_mul(0x9E37_79B9_7F4A_7C15).wrapping_add(blank.into())
}

fn common_prefix(a: &[u8], b: &[u8], ignores_case: bool) -> usize {
    let is_same = |a: &[u8], b: &[u8]| a == b || ignores_case && a.eq_ignore_ascii_case(b);
    let blocks = a.as_chunks::<16>().0.iter().zip(b.as_chunks::<16>().0);
    let whole = 16 * blocks.take_while(|(a, b)| is_same(*a, *b)).count();
    let rest = a[whole..].chunks(1).zip(b[whole..].chunks(1));
    whole + rest.take_while(|(a, b)| is_same(a, b)).count()
}
