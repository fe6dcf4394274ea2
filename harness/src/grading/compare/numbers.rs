//! Whether two numbers lie close, as they are written and not as a float would round them.

use bigdecimal::BigDecimal;

/// A longer word is not taken for a number. `f64::MAX` written out in full has 309 digits.
pub const LONGEST_NUMBER: usize = 1024;
/// More than floats can be out by, relative to the numbers, after the few steps below.
const FLOAT_ERROR: f64 = 8.0 * f64::EPSILON;
/// Exact arithmetic on `1e-999999999` would fill the memory.
const MOST_DECIMALS: u64 = 4096;

/// The error that a number may have. It passes within either bound.
#[derive(Clone, Copy, Debug)]
pub struct Allowance {
    pub absolute: f64,
    pub relative: f64,
    pub covers_integers: bool,
}

impl Allowance {
    pub fn either_way(error: f64) -> Self {
        Self { absolute: error, relative: error, covers_integers: true }
    }

    /// The looser of the two in each bound.
    pub fn or(self, other: Self) -> Self {
        Self {
            absolute: self.absolute.max(other.absolute),
            relative: self.relative.max(other.relative),
            covers_integers: self.covers_integers && other.covers_integers,
        }
    }

    /// Whether both words are finite numbers, and `found` is close enough to `expected`.
    pub fn covers(self, found: &[u8], expected: &[u8]) -> bool {
        let (Some((found, ours)), Some((expected, theirs))) = (number(found), number(expected))
        else {
            return false;
        };
        let is_integer = |word: &str| !word.contains(['.', 'e', 'E']);
        if !self.covers_integers && is_integer(found) && is_integer(expected) {
            return false;
        }
        let (error, allowed) =
            ((ours - theirs).abs(), self.absolute.max(self.relative * theirs.abs()));
        let is_clear =
            (error - allowed).abs() > FLOAT_ERROR * ours.abs().max(theirs.abs()).max(allowed);
        let exactly = if is_clear { None } else { self.covers_exactly(found, expected) };
        exactly.unwrap_or(error <= allowed)
    }

    fn covers_exactly(self, found: &str, expected: &str) -> Option<bool> {
        let exact = |text: &str| {
            text.parse::<BigDecimal>()
                .ok()
                .filter(|it| it.fractional_digit_count().unsigned_abs() <= MOST_DECIMALS)
        };
        let (found, expected) = (exact(found)?, exact(expected)?);
        // The shortest decimal that gives the float is the one that the user wrote.
        let [absolute, relative] =
            [self.absolute, self.relative].map(|it| exact(&format!("{it:e}")));
        Some((found - &expected).abs() <= absolute?.max(relative? * expected.abs()))
    }
}

fn number(word: &[u8]) -> Option<(&str, f64)> {
    let text = str::from_utf8(word).ok().filter(|text| text.len() <= LONGEST_NUMBER)?;
    Some((text, text.parse().ok().filter(|value: &f64| value.is_finite())?))
}
