//! Writing single values other than numbers.

use std::fmt::{self, Display};

use super::{Printable, Writer};
use crate::geometry::{Cell, Size};

/// How a [`Printable`] stands among others in a collection.
#[derive(Clone, Copy)]
pub enum Shape {
    /// With spaces between.
    Word,
    /// On a line of its own.
    Line,
    /// A `u8` or a `char`, of which a list may be a word or separate items.
    Symbol,
}

impl Shape {
    pub(crate) const fn separator(self) -> &'static str {
        if matches!(self, Shape::Line) { "\n" } else { " " }
    }
}

/// Anything that has `Display`.
#[derive(Clone, Copy, Debug)]
pub struct Shown<T>(pub T);

/// `Yes` or `No`.
#[derive(Clone, Copy, Debug)]
pub struct YesNo(pub bool);

/// `YES` or `NO`.
#[derive(Clone, Copy, Debug)]
pub struct YesNoCapitals(pub bool);

impl<T: Display> Printable for Shown<T> {
    fn print(&self, output: &mut Writer) {
        format_args!("{}", self.0).print(output);
    }
}

impl Printable for fmt::Arguments<'_> {
    fn print(&self, output: &mut Writer) {
        std::io::Write::write_fmt(output, *self).expect("a `Display` failed");
    }
}

impl Printable for str {
    #[inline]
    fn print(&self, output: &mut Writer) {
        output.bytes(self.as_bytes());
    }
}

impl Printable for char {
    const SHAPE: Shape = Shape::Symbol;

    #[inline]
    fn print(&self, output: &mut Writer) {
        if self.is_ascii() {
            output.bytes(&[*self as u8])
        } else {
            output.write(&*self.encode_utf8(&mut [0; 4]))
        }
    }
}

/// Makes a type print as some other value.
macro_rules! printable_as {
    ($type:ty, |$value:ident| $other:expr) => {
        impl Printable for $type {
            #[inline]
            fn print(&self, output: &mut Writer) {
                let $value = self;
                output.write($other);
            }
        }
    };
}

printable_as!(String, |text| text.as_str());
printable_as!(f32, |number| Shown(number));
printable_as!(f64, |number| Shown(number));
printable_as!(YesNo, |answer| if answer.0 { "Yes" } else { "No" });
printable_as!(YesNoCapitals, |answer| if answer.0 { "YES" } else { "NO" });
printable_as!(Cell, |cell| (cell.row + 1, cell.col + 1));
printable_as!(Size, |size| (size.rows, size.cols));

/// The value, or -1.
impl<T: Printable> Printable for Option<T> {
    const SHAPE: Shape = T::SHAPE;

    #[inline]
    fn print(&self, output: &mut Writer) {
        match self {
            Some(value) => value.print(output),
            None => output.bytes(b"-1"),
        }
    }
}

impl<T: Printable + ?Sized> Printable for &T {
    const SHAPE: Shape = T::SHAPE;

    #[inline(always)]
    fn print(&self, output: &mut Writer) {
        (**self).print(output);
    }
}
