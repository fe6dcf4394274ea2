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

// Exported under other names, or `use ojrig::*` would make every `println!` ambiguous.
pub use crate::{__print as print, __println as println};

#[doc(hidden)]
pub fn emit(text: fmt::Arguments) {
    super::Writer::stdout().flush();
    std::print!("{}", text);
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
