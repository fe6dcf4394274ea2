//! Pictures of a breadth-first search, as text or as a PNG.
//!
//! An input is read as a [`Puzzle`], searched into a [`Survey`], and drawn from that.

mod palette;
mod picture;
mod puzzle;
mod scale;
mod survey;
mod text;

use std::io::Read;

pub use picture::Picture;
pub use puzzle::Puzzle;
pub use survey::Survey;
pub use text::{Drawing, Screen};

/// The search through `input` as lines that fit `screen`, or `None` if the input is no maze.
pub fn sketch(input: impl Read, screen: Screen) -> Option<String> {
    let survey = Survey::of(Puzzle::read(input).ok()?);
    Some(Drawing::new(&survey, screen).finished())
}
