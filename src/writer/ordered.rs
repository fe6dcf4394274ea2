//! `print!` and `println!` that do not overtake what [`Writer::stdout`](crate::Writer::stdout) holds.
//!
//! Import them by name, as the templates do. They are as slow as the standard ones.
//!
//! ```
//! use ojrig::ordered::println;
//! let mut output = ojrig::Writer::stdout();
//! output.line("first");
//! println!("second");
//! ```

use std::fmt;
use std::io::{self, IsTerminal};

// Exported under other names, or `use ojrig::*` would make every `println!` ambiguous.
pub use crate::{__print as print, __println as println};

#[doc(hidden)]
pub fn emit(text: fmt::Arguments) {
    thread_local!(static IS_TERMINAL: bool = io::stdout().is_terminal());
    // Dropping it sends what is pending.
    drop(super::Writer::stdout());
    std::print!("{}", text);
    // A prompt has no line end to send it on its way.
    if IS_TERMINAL.with(|&is_terminal| is_terminal) {
        super::Writer::stdout().flush();
    }
}

#[doc(hidden)]
#[macro_export]
macro_rules! __print {
    ($($text:tt)*) => { $crate::ordered::emit(format_args!($($text)*)) };
}

#[doc(hidden)]
#[macro_export]
macro_rules! __println {
    () => { $crate::__print!("\n") };
    ($($text:tt)*) => { $crate::__print!("{}\n", format_args!($($text)*)) };
}
