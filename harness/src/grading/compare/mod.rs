//! Holding an output against its answer, in constant memory.
//!
//! Nearly all of a right output is the same bytes as its answer. So both files are skipped in
//! step for as long as they agree, and the rules of a comparison are asked only where they part:
//! is this a difference that they forgive?

mod cursor;
mod excerpt;
#[cfg(test)]
mod tests;

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use anyhow::{Context, Result};

use cursor::Cursor;
pub use excerpt::{Excerpt, Line};

use crate::files::BYTE_ORDER_MARK;
use crate::workspace::Comparison;

/// A longer word is not taken for a number. `f64::MAX` written out in full has 309 digits.
const LONGEST_NUMBER: usize = 1024;
/// Lets an error of exactly the tolerance pass, although neither is exact in binary.
const ROUNDING_SLACK: f64 = 4.0 * f64::EPSILON;

#[derive(Clone, Copy, Debug)]
pub struct Matching {
    pub comparison: Comparison,
    pub tolerance: Option<f64>,
}

/// Where an output first departs from its answer.
#[derive(Clone, Debug)]
pub struct Difference {
    pub output: Excerpt,
    pub answer: Excerpt,
    /// Whether line ends and trailing blanks counted.
    pub is_exact: bool,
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
            }))
        };
        compare().with_context(|| format!("cannot compare the output with {}", answer.display()))
    }

    /// The offset in each of the first difference that is not forgiven.
    fn first_difference<R: Read>(self, output: R, answer: R) -> io::Result<Option<[u64; 2]>> {
        let mut pair = Pair { sides: [Cursor::new(output), Cursor::new(answer)], word: Vec::new() };
        if self.comparison != Comparison::Exact {
            pair.each(|side| side.skip_prefix(&BYTE_ORDER_MARK))?;
        }
        loop {
            let last = pair.skip_common(self.tolerance.is_some())?;
            let next = pair.each(Cursor::peek)?;
            if next == [None, None] {
                return Ok(None);
            }
            let mut offsets = pair.sides.each_ref().map(Cursor::offset);
            let after_word = last.is_some_and(is_word);
            let before_word = next.map(|byte| byte.is_some_and(is_word));
            let words_differ = before_word == [true; 2] || after_word && before_word != [false; 2];
            let forgiven = match (self.comparison, self.tolerance) {
                (Comparison::Exact, _) => false,
                (_, Some(tolerance)) if words_differ => pair.skip_close_numbers(tolerance)?,
                _ if words_differ => false,
                (Comparison::Lines, _) => pair.skip_line_ends(last)?,
                (Comparison::Tokens, _) => {
                    let next = pair.each(|side| side.skip_while(|byte| !is_word(byte)))?;
                    offsets = pair.sides.each_ref().map(Cursor::offset);
                    next[0].is_some() == next[1].is_some()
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
}

impl<R: Read> Pair<R> {
    fn each<T>(&mut self, step: impl Fn(&mut Cursor<R>) -> io::Result<T>) -> io::Result<[T; 2]> {
        Ok([step(&mut self.sides[0])?, step(&mut self.sides[1])?])
    }

    /// Skips the bytes that both have next, and returns the last of them.
    fn skip_common(&mut self, track_word: bool) -> io::Result<Option<u8>> {
        let [output, answer] = &mut self.sides;
        let mut last = None;
        loop {
            let (ours, theirs) = (output.buffered()?, answer.buffered()?);
            let common = &ours[..common_prefix(ours, theirs)];
            if common.is_empty() {
                return Ok(last);
            }
            last = common.last().copied();
            if track_word {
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

    /// Moves both to their next line, if neither has more than blanks left on this one. The end of
    /// a file does for any number of line ends.
    fn skip_line_ends(&mut self, last: Option<u8>) -> io::Result<bool> {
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
    fn skip_close_numbers(&mut self, tolerance: f64) -> io::Result<bool> {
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
            io::Result::Ok(number(&self.word))
        };
        let [output, answer] = &mut self.sides;
        let numbers = read(output)?.zip(read(answer)?);
        Ok(numbers.is_some_and(|(found, expected)| is_close(found, expected, tolerance)))
    }
}

fn is_blank(byte: u8) -> bool {
    matches!(byte, b' ' | b'\t' | b'\x0B' | b'\x0C')
}

fn is_word(byte: u8) -> bool {
    !is_blank(byte) && !matches!(byte, b'\r' | b'\n')
}

fn number(word: &[u8]) -> Option<f64> {
    let value: f64 = str::from_utf8(word).ok()?.parse().ok()?;
    (word.len() <= LONGEST_NUMBER && value.is_finite()).then_some(value)
}

/// Within `tolerance` absolutely, or relative to `expected`.
fn is_close(found: f64, expected: f64, tolerance: f64) -> bool {
    let slack = ROUNDING_SLACK * expected.abs().max(tolerance);
    (found - expected).abs() <= tolerance * expected.abs().max(1.0) + slack
}

fn common_prefix(a: &[u8], b: &[u8]) -> usize {
    let blocks = a.as_chunks::<16>().0.iter().zip(b.as_chunks::<16>().0);
    let whole = 16 * blocks.take_while(|(a, b)| a == b).count();
    whole + a[whole..].iter().zip(&b[whole..]).take_while(|(a, b)| a == b).count()
}
