//! Writing several values as one.

use std::collections::{BTreeSet, HashSet, VecDeque};
use std::marker::PhantomData;

use super::{Printable, Shape, Writer};

/// What goes between items of `T`.
struct Between<T>(PhantomData<T>);

impl<T: Printable> Between<T> {
    /// The same `Vec<u8>` comes of reading a word and of reading numbers, so neither is guessed.
    const ITEMS: &'static str = match T::SHAPE {
        Shape::Symbol => panic!(
            "a list of `u8` or `char` may be a word or separate items: \
             write `ojrig::Bytes(&list)` or `ojrig::Chars(&list)`, or else `output.join(&list, \" \")`"
        ),
        shape => shape.separator(),
    };
}

macro_rules! printable_collection {
    ($type:ty $(, $hasher:ident)?) => {
        impl<T: Printable, $($hasher)?> Printable for $type {
            const SHAPE: Shape = Shape::Line;

            fn print(&self, output: &mut Writer) {
                output.separated(self.iter(), Between::<T>::ITEMS.as_bytes());
            }
        }
    };
}

printable_collection!([T]);
printable_collection!(Vec<T>);
printable_collection!(VecDeque<T>);
printable_collection!(BTreeSet<T>);
printable_collection!(HashSet<T, S>, S);

impl<T: Printable, const N: usize> Printable for [T; N] {
    const SHAPE: Shape = Shape::Line;

    fn print(&self, output: &mut Writer) {
        self[..].print(output);
    }
}

macro_rules! printable_tuple {
    ($($type:ident $index:tt)*; $last:tt) => {
        impl<$($type: Printable,)* Z: Printable> Printable for ($($type,)* Z,) {
            #[inline]
            fn print(&self, output: &mut Writer) {
                $(self.$index.print(output); output.bytes(b" ");)*
                self.$last.print(output);
            }
        }
    };
}

printable_tuple!(; 0);
printable_tuple!(A 0; 1);
printable_tuple!(A 0 B 1; 2);
printable_tuple!(A 0 B 1 C 2; 3);
printable_tuple!(A 0 B 1 C 2 D 3; 4);
printable_tuple!(A 0 B 1 C 2 D 3 E 4; 5);
printable_tuple!(A 0 B 1 C 2 D 3 E 4 F 5; 6);
printable_tuple!(A 0 B 1 C 2 D 3 E 4 F 5 G 6; 7);
printable_tuple!(A 0 B 1 C 2 D 3 E 4 F 5 G 6 H 7; 8);
printable_tuple!(A 0 B 1 C 2 D 3 E 4 F 5 G 6 H 7 I 8; 9);
printable_tuple!(A 0 B 1 C 2 D 3 E 4 F 5 G 6 H 7 I 8 J 9; 10);
printable_tuple!(A 0 B 1 C 2 D 3 E 4 F 5 G 6 H 7 I 8 J 9 K 10; 11);
