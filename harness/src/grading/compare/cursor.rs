//! A buffered reader that can look ahead and knows how far it has come.

use std::io::{self, BufRead, BufReader, Read};

const BUFFER_BYTES: usize = 64 << 10;

pub(super) struct Cursor<R> {
    reader: BufReader<R>,
    offset: u64,
}

impl<R: Read> Cursor<R> {
    pub fn new(source: R) -> Self {
        Self { reader: BufReader::with_capacity(BUFFER_BYTES, source), offset: 0 }
    }

    pub fn offset(&self) -> u64 {
        self.offset
    }

    /// Some of the bytes that come next. Empty only at the end.
    pub fn buffered(&mut self) -> io::Result<&[u8]> {
        self.reader.fill_buf()
    }

    pub fn advance(&mut self, length: usize) {
        self.reader.consume(length);
        self.offset += length as u64;
    }

    pub fn peek(&mut self) -> io::Result<Option<u8>> {
        Ok(self.buffered()?.first().copied())
    }

    /// Skips `prefix` if it comes next. One of several bytes is seen only at the start of a file.
    pub fn skip_prefix(&mut self, prefix: &[u8]) -> io::Result<bool> {
        let found = self.buffered()?.starts_with(prefix);
        if found {
            self.advance(prefix.len());
        }
        Ok(found)
    }

    /// Returns the byte that it stopped before.
    pub fn skip_while(&mut self, skip: impl Fn(u8) -> bool) -> io::Result<Option<u8>> {
        loop {
            let bytes = self.buffered()?;
            let length = bytes.iter().take_while(|&&byte| skip(byte)).count();
            let (next, at_end) = (bytes.get(length).copied(), bytes.is_empty());
            self.advance(length);
            if next.is_some() || at_end {
                return Ok(next);
            }
        }
    }
}
