//! Finding an overflow's panic in what a program wrote to stderr.

use std::fs::File;
use std::io::{self, BufRead, BufReader, Read};
use std::path::Path;

/// Longer lines are read in pieces, none of which is a panic's.
const LONGEST_LINE: u64 = 8192;

/// `panicked at FILE:LINE:COLUMN`, if any thread overflowed, however much was written around it.
pub fn place_in(stderr: &Path) -> io::Result<Option<Vec<u8>>> {
    if stderr.metadata()?.len() == 0 {
        return Ok(None);
    }
    let mut reader = BufReader::new(File::open(stderr)?);
    let (mut line, mut place) = (Vec::new(), None);
    while (&mut reader).take(LONGEST_LINE).read_until(b'\n', &mut line)? > 0 {
        let text = line.trim_ascii_end();
        if let Some(start) = memchr::memmem::find(text, b"panicked at ") {
            place = Some(text[start..].strip_suffix(b":").unwrap_or(&text[start..]).to_vec());
        } else if place.is_some()
            && text.starts_with(b"attempt to ")
            && text.ends_with(b" with overflow")
        {
            return Ok(place);
        }
        line.clear();
    }
    Ok(None)
}
