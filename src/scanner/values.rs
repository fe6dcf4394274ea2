//! Reading the values that are made of others.

use super::{Readable, Scanner};
use crate::error::Result;
use crate::writer::{Printable, Shape, Writer};

impl Scanner<'_> {
    /// Reads `count` values.
    pub fn read_vec<T: Readable>(&mut self, count: usize) -> Result<Vec<T>> {
        self.read_each(count, T::read)
    }

    /// The results of calling `read` `count` times, as for the rows of a matrix.
    #[inline]
    pub fn read_each<T>(
        &mut self,
        count: usize,
        mut read: impl FnMut(&mut Scanner) -> Result<T>,
    ) -> Result<Vec<T>> {
        // The count comes from the input, so a huge one earns its memory as the values arrive.
        let mut values = Vec::with_capacity(count.min((1 << 26) / std::mem::size_of::<T>().max(1)));
        for _ in 0..count {
            values.push(read(self)?);
        }
        Ok(values)
    }
}

/// An index that the text counts from 1 and this from 0. It prints as it was read.
///
/// ```
/// use ojrig::{Scanner, Usize1};
/// let (Usize1(from), Usize1(to)) = Scanner::new("1 5".as_bytes()).read()?;
/// assert_eq!((from, to), (0, 4));
/// # ojrig::Result::Ok(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Usize1(pub usize);

/// As [`Usize1`], but 0 is read as -1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Isize1(pub isize);

macro_rules! counted_from_one {
    ($name:ident, $type:ty) => {
        impl Readable for $name {
            #[inline]
            fn read(input: &mut Scanner) -> Result<Self> {
                let number: $type = input.read()?;
                let index = number.checked_sub(1).map($name);
                index.ok_or_else(|| {
                    input.error("a number that counts from 1", &format!("\"{}\"", number))
                })
            }
        }

        impl Printable for $name {
            #[inline]
            fn print(&self, output: &mut Writer) {
                output.write(self.0.wrapping_add(1));
            }
        }
    };
}

counted_from_one!(Usize1, usize);
counted_from_one!(Isize1, isize);

/// A list that begins with its length. It prints as it was read.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Counted<T>(pub Vec<T>);

impl<T: Readable> Readable for Counted<T> {
    fn read(input: &mut Scanner) -> Result<Self> {
        let count = input.read()?;
        input.read_vec(count).map(Counted)
    }
}

impl<T: Printable> Printable for Counted<T> {
    const SHAPE: Shape = Shape::Line;

    fn print(&self, output: &mut Writer) {
        output.write(self.0.len());
        for item in &self.0 {
            output.write(T::SHAPE.separator());
            output.write(item);
        }
    }
}

impl<T: Readable, const N: usize> Readable for [T; N] {
    #[inline]
    fn read(input: &mut Scanner) -> Result<Self> {
        let mut values = [(); N].map(|()| None);
        for value in &mut values {
            *value = Some(input.read()?);
        }
        Ok(values.map(|value| value.expect("every one was read")))
    }
}

macro_rules! readable_tuple {
    ($($type:ident)*) => {
        impl<$($type: Readable),*> Readable for ($($type,)*) {
            #[inline(always)]
            fn read(input: &mut Scanner) -> Result<Self> {
                Ok(($($type::read(input)?,)*))
            }
        }
    };
}

readable_tuple!(A);
readable_tuple!(A B);
readable_tuple!(A B C);
readable_tuple!(A B C D);
readable_tuple!(A B C D E);
readable_tuple!(A B C D E F);
readable_tuple!(A B C D E F G);
readable_tuple!(A B C D E F G H);
readable_tuple!(A B C D E F G H I);
readable_tuple!(A B C D E F G H I J);
readable_tuple!(A B C D E F G H I J K);
readable_tuple!(A B C D E F G H I J K L);
