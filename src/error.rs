//! What is wrong with the input, as one line for the user.

use std::fmt;

/// Why the input could not be read, such as `line 2: expected an integer (u8), found "300"`.
#[derive(Debug)]
pub struct Error(pub String);

/// The result of reading input.
pub type Result<T> = std::result::Result<T, Error>;

impl Error {
    /// The same error, saying what was being read.
    pub fn within(self, what: impl fmt::Display) -> Error {
        Error(format!("{}, in {}", self.0, what))
    }

    pub(crate) fn exit(self) -> ! {
        eprintln!("error: {}", self.0);
        std::process::exit(1)
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.0)
    }
}

impl std::error::Error for Error {}

/// Shows a token in a message: quoted and clipped, or by its first byte that is not text.
pub(crate) fn describe(token: &[u8]) -> String {
    let text = String::from_utf8_lossy(token);
    match text.find(|c: char| c.is_control() || c == '\u{FFFD}') {
        Some(at) => format!("byte {:#04X} (is it UTF-8?)", token[at]),
        None if text.is_empty() => "the end of the input".into(),
        None => format!("\"{:.48}\"", text),
    }
}
