//! Reading whole lines.

use super::Scanner;
use super::words::run_before;
use crate::error::{Result, describe};

const BYTE_ORDER_MARK: char = '\u{FEFF}';
const CTRL_Z: char = '\u{1A}';

impl Scanner<'_> {
    /// The next line without its LF, CRLF or CR, or `None` at the end of the input.
    ///
    /// After a token it is the rest of that token's line, or the next line if that rest is blank.
    ///
    /// ```
    /// let mut input = ojrig::Scanner::new("2\r\n  to be\r\n\r\n".as_bytes());
    /// assert_eq!(input.read::<u8>()?, 2);
    /// assert_eq!(input.line()?.as_deref(), Some("  to be"));
    /// assert_eq!(input.line()?.as_deref(), Some(""));
    /// assert_eq!(input.line()?, None);
    /// # ojrig::Result::Ok(())
    /// ```
    pub fn line(&mut self) -> Result<Option<String>> {
        if self.follows_token() && self.is_line_over(b' ')? {
            self.rest_of_line()?;
        }
        self.rest_of_line()
    }

    /// How many bytes come before the next line end. They are in the buffer afterwards.
    pub(super) fn line_len(&mut self) -> Result<usize> {
        let mut len = 0;
        while !matches!(self.peek(len)?, None | Some(b'\n' | b'\r')) {
            len += run_before(&self.unread()[len..], |byte| (byte == b'\n') | (byte == b'\r'));
        }
        Ok(len)
    }

    pub(super) fn rest_of_line(&mut self) -> Result<Option<String>> {
        let len = self.line_len()?;
        let end = self.line_end_at(len)?;
        let bytes = &self.unread()[..len];
        let text = std::str::from_utf8(bytes).map_err(|_| self.error("text", &describe(bytes)))?;
        let text = text.trim_start_matches(BYTE_ORDER_MARK).trim_end_matches(CTRL_Z);
        let line = (end > 0 || !text.is_empty()).then(|| text.to_owned());
        self.at += len + end;
        Ok(line)
    }

    /// The length of the line end that is `ahead`: LF, CR, CRLF, or CRLF converted a second time.
    pub(super) fn line_end_at(&mut self, ahead: usize) -> Result<usize> {
        for len in 0..3 {
            match self.peek(ahead + len)? {
                Some(b'\n') => return Ok(len + 1),
                Some(b'\r') => {}
                _ => return Ok(len.min(1)),
            }
        }
        Ok(1)
    }

    /// Whether a token was the last thing read, as opposed to a line, a blank or nothing.
    pub(super) fn follows_token(&self) -> bool {
        self.buffer[self.at - 1] > b' '
    }

    /// Skips the blanks within the line and tells whether the line, or the input, ends there.
    #[inline]
    pub(super) fn is_line_over(&mut self, separator: u8) -> Result<bool> {
        while !matches!(self.peek(0)?, None | Some(b'\n' | b'\r')) {
            match self.character(0, separator)? {
                (width, true) => self.at += width,
                _ => return Ok(false),
            }
        }
        Ok(true)
    }
}
