//! Reading words and characters.

use std::ops::{Deref, DerefMut};
use std::str::from_utf8;

use super::{Readable, Scanner};
use crate::error::{Result, describe};
use crate::writer::{Printable, Writer};

/// The bytes of a word. Unlike a bare `Vec<u8>`, it prints as that word.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Bytes<T = Vec<u8>>(pub T);

/// The characters of a word. Unlike a bare `Vec<char>`, it prints as that word.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Chars<T = Vec<char>>(pub T);

impl Scanner<'_> {
    /// Takes a word, or its first character if `limit` is 1, provided that `convert` accepts it.
    #[inline]
    fn word<T>(
        &mut self,
        name: &str,
        limit: usize,
        convert: impl Fn(&[u8]) -> Option<T>,
    ) -> Result<T> {
        let plain = self.plain_token().map(|(text, start)| &text[start..]);
        let plain =
            plain.filter(|word| word.len() <= limit && word.iter().all(u8::is_ascii_graphic));
        if let Some(value) = plain.and_then(&convert) {
            self.take_plain_token();
            return Ok(value);
        }
        let mut len = self.token(b' ', 1)?;
        while len < limit {
            len += run_before(&self.unread()[len..], |byte| !byte.is_ascii_graphic());
            match self.character(len, b' ')? {
                (width @ 1.., false) => len += width,
                _ => break,
            }
        }
        let word = &self.unread()[..len];
        let value = convert(word).filter(|_| len > 0);
        let value = value.ok_or_else(|| self.error(name, &describe(word)))?;
        self.at += len;
        Ok(value)
    }
}

/// How many bytes come before the first that `stops`.
#[inline(always)]
pub fn run_before(text: &[u8], stops: impl Fn(u8) -> bool) -> usize {
    // Asking a whole block without a branch vectorises.
    let is_clear = |block: &&[u8]| !block.iter().fold(false, |any, &byte| any | stops(byte));
    let clear = 32 * text.chunks_exact(32).take_while(is_clear).count();
    clear + text[clear..].iter().take_while(|&&byte| !stops(byte)).count()
}

/// UTF-16 without a byte order mark is valid UTF-8, but full of zero bytes.
fn as_text(bytes: &[u8]) -> Option<&str> {
    from_utf8(bytes).ok().filter(|_| !bytes.contains(&0))
}

impl Readable for char {
    fn read(input: &mut Scanner) -> Result<Self> {
        input.word("a character", 1, |word| as_text(word)?.chars().next())
    }
}

impl Readable for String {
    fn read(input: &mut Scanner) -> Result<Self> {
        input.word("a word", usize::MAX, |word| as_text(word).map(String::from))
    }
}

impl Readable for Vec<u8> {
    fn read(input: &mut Scanner) -> Result<Self> {
        input.word("a word", usize::MAX, |word| Some(word.to_vec()))
    }
}

impl Readable for Vec<char> {
    fn read(input: &mut Scanner) -> Result<Self> {
        input.word("a word", usize::MAX, |word| Some(as_text(word)?.chars().collect()))
    }
}

macro_rules! word_wrapper {
    ($name:ident) => {
        impl Readable for $name {
            fn read(input: &mut Scanner) -> Result<Self> {
                input.read().map($name)
            }
        }

        impl<T> Deref for $name<T> {
            type Target = T;

            fn deref(&self) -> &T {
                &self.0
            }
        }

        impl<T> DerefMut for $name<T> {
            fn deref_mut(&mut self) -> &mut T {
                &mut self.0
            }
        }
    };
}

word_wrapper!(Bytes);
word_wrapper!(Chars);

impl<T: AsRef<[u8]>> Printable for Bytes<T> {
    fn print(&self, output: &mut Writer) {
        output.bytes(self.0.as_ref());
    }
}

impl<T: AsRef<[char]>> Printable for Chars<T> {
    fn print(&self, output: &mut Writer) {
        self.0.as_ref().iter().for_each(|character| character.print(output));
    }
}
