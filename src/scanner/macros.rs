//! A whole input in one statement.

/// Reads variables from a [`Scanner`](crate::Scanner), in a function that returns a
/// [`Result`](crate::Result). A later length may use an earlier value.
///
/// ```
/// # let mut scanner = ojrig::Scanner::new("2 3  7 8  1 2 -5  ab cd  3 4 5 6".as_bytes());
/// # let input = &mut scanner;
/// ojrig::input! {
///     from input,
///     (n, m): (usize, usize),
///     mut heights: [i64; n],
///     edges: [(Usize1, Usize1, i32); m - 2],
///     rows: [Chars; n],
///     list: [u32],
/// }
/// heights.reverse();
/// assert_eq!((heights, edges, list), (vec![8, 7], vec![(0, 1, -5)], vec![4, 5, 6]));
/// assert_eq!(rows[1], ['c', 'd']);
/// # ojrig::Result::Ok(())
/// ```
///
/// | Kind | Gives |
/// | --- | --- |
/// | Any [`Readable`](crate::Readable) type | That type |
/// | `[kind; length]` | A `Vec` of that length |
/// | `[kind]` | A `Vec` whose length comes first |
/// | `(kind, kind, …)` | A tuple |
/// | `Usize1`, `Isize1` | A `usize` or an `isize`, less 1 |
/// | `Chars`, `Bytes` | A word as a `Vec<char>` or a `Vec<u8>` |
///
/// `Usize1`, `Isize1`, `Chars` and `Bytes` are known by their bare names only. An error names its line and the variable.
#[macro_export]
macro_rules! input {
    (from &mut $($rest:tt)*) => { $crate::input!(from $($rest)*); };
    // A name, because any other expression would be evaluated again for each variable.
    (from $input:ident $(,)?) => {};
    (from $input:ident, mut $name:tt: $($rest:tt)*) => {
        $crate::input!(@bind $input, [mut $name], $name: $($rest)*);
    };
    (from $input:ident, $name:tt: $($rest:tt)*) => {
        $crate::input!(@bind $input, [$name], $name: $($rest)*);
    };
    (@bind $input:ident, [$($pattern:tt)*], $name:tt: $kind:tt $(, $($rest:tt)*)?) => {
        let $($pattern)* = $crate::input!(@read $input, $kind).map_err(|error| error.within(stringify!($name)))?;
        $crate::input!(from $input, $($($rest)*)?);
    };
    (@bind $input:ident, $pattern:tt, $name:tt: $kind:ty $(, $($rest:tt)*)?) => {
        $crate::input!(@bind $input, $pattern, $name: $kind $(, $($rest)*)?);
    };
    (@read $input:expr, [$kind:tt; $count:expr]) => {
        $input.read_each($count, |input| $crate::input!(@read input, $kind))
    };
    (@read $input:expr, [$kind:tt]) => {
        $input.read().and_then(|count| $crate::input!(@read $input, [$kind; count]))
    };
    (@read $input:expr, [$kind:ty $(; $count:expr)?]) => {
        $crate::input!(@read $input, [$kind $(; $count)?])
    };
    (@read $input:expr, ($($kind:tt),* $(,)?)) => {
        (|| $crate::Result::Ok(($($crate::input!(@read $input, $kind)?,)*)))()
    };
    (@read $input:expr, Usize1) => { $input.read().map(|$crate::Usize1(index)| index) };
    (@read $input:expr, Isize1) => { $input.read().map(|$crate::Isize1(index)| index) };
    (@read $input:expr, Chars) => { $input.read::<Vec<char>>() };
    (@read $input:expr, Bytes) => { $input.read::<Vec<u8>>() };
    (@read $input:expr, $type:ty) => { $input.read::<$type>() };
    ($($other:tt)*) => {
        compile_error!("write `input! { from input, name: kind, … }`, where `input` is a variable that holds the scanner")
    };
}
