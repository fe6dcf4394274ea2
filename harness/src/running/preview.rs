//! As much of a program's input or output as is worth showing.

use std::fs::File;
use std::os::unix::fs::FileExt;
use std::path::Path;

use anyhow::{Context, Result};

/// How much of each end of a file is kept.
const PREVIEW_BYTES: u64 = 4096;

/// The two ends of a file of any size.
#[derive(Clone, Debug, Default)]
pub struct Preview {
    pub head: Vec<u8>,
    /// Empty when `head` is the whole file.
    pub tail: Vec<u8>,
    pub size: u64,
}

impl Preview {
    /// How Rust, C++, Python, Java and Go say that they were refused memory.
    pub const ALLOCATION_FAILURES: [&str; 5] = [
        "memory allocation of ",
        "std::bad_alloc",
        "\nMemoryError",
        "java.lang.OutOfMemoryError",
        "runtime: out of memory",
    ];

    pub fn of(path: &Path) -> Result<Self> {
        let read = || {
            let file = File::open(path)?;
            let size = file.metadata()?.len();
            let part = |start, length| {
                let mut bytes = vec![0; length as usize];
                file.read_exact_at(&mut bytes, start).map(|()| bytes)
            };
            let (head, tail) =
                if size > 2 * PREVIEW_BYTES { (PREVIEW_BYTES, PREVIEW_BYTES) } else { (size, 0) };
            std::io::Result::Ok(Self { head: part(0, head)?, tail: part(size - tail, tail)?, size })
        };
        read().with_context(|| format!("cannot read {}", path.display()))
    }

    pub fn is_empty(&self) -> bool {
        self.size == 0
    }

    /// Rust's `panicked at FILE:LINE:COLUMN`, which a flood of logging may have pushed to the end.
    pub fn panic_place(&self) -> Option<&[u8]> {
        [&self.head, &self.tail].into_iter().find_map(|part| {
            let start = memchr::memmem::find(part, b"panicked at ")?;
            let line = part[start..].split(|&byte| byte == b'\n').next()?;
            Some(line.strip_suffix(b":").unwrap_or(line))
        })
    }

    /// Both ends, with a line between them if anything is left out.
    pub fn text(&self) -> String {
        let parts = [&self.head, &self.tail].into_iter().filter(|part| !part.is_empty());
        parts.map(|part| String::from_utf8_lossy(part)).collect::<Vec<_>>().join("\n…\n")
    }

    /// Whether either end holds `text`.
    pub fn mentions(&self, text: &str) -> bool {
        let holds = |part| memchr::memmem::find(part, text.as_bytes()).is_some();
        holds(&self.head) || holds(&self.tail)
    }
}
