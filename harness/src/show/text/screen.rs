//! The room and the colours that text may use.

use std::env;
use std::fmt::Write;

use console::Term;
use ojrig::Size;

use crate::show::palette::Rgb;

/// The room in a file or a pipe.
const PAGE: Size = Size { rows: 60, cols: 120 };
/// The six strengths of a channel in the colour cube of a 256-colour terminal, and where it starts.
const CUBE_STEPS: [u8; 6] = [0, 95, 135, 175, 215, 255];
const CUBE_START: usize = 16;

#[derive(Clone, Copy)]
pub struct Screen {
    /// In characters.
    pub size: Size,
    pub colours: Colours,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Colours {
    None,
    Indexed,
    True,
}

/// Text to be written in one colour on another.
pub struct Patch {
    pub text: String,
    pub ink: Rgb,
    pub paper: Rgb,
}

impl Screen {
    /// What stdout offers. `LINES` and `COLUMNS` come before its own size.
    pub fn stdout() -> Self {
        let window = Term::stdout().size_checked();
        let own = window.map_or(PAGE, |(rows, cols)| Size { rows: rows.into(), cols: cols.into() });
        let side = |variable, own| {
            let given = env::var(variable).ok().and_then(|value| value.parse().ok());
            given.filter(|&side: &u16| side > 0).map_or(own, usize::from)
        };
        let colours = match (console::colors_enabled(), console::true_colors_enabled()) {
            (false, _) => Colours::None,
            (true, false) => Colours::Indexed,
            (true, true) => Colours::True,
        };
        let size = Size { rows: side("LINES", own.rows), cols: side("COLUMNS", own.cols) };
        Self { size, colours }
    }
}

impl Colours {
    /// Joins `patches`, naming a colour only where it changes.
    pub fn paint(self, patches: impl IntoIterator<Item = Patch>) -> String {
        let (mut line, mut current) = (String::new(), [None; 2]);
        for Patch { text, ink, paper } in patches {
            for ((layer, colour), current) in [(38, ink), (48, paper)].into_iter().zip(&mut current)
            {
                if current.replace(colour) != Some(colour) {
                    self.select(layer, colour, &mut line);
                }
            }
            line += &text;
        }
        if self == Self::None { line } else { line + "\x1b[0m" }
    }

    fn select(self, layer: u8, colour @ [red, green, blue]: Rgb, line: &mut String) {
        let _ = match self {
            Self::None => Ok(()),
            Self::Indexed => write!(line, "\x1b[{layer};5;{}m", nearest_in_cube(colour)),
            Self::True => write!(line, "\x1b[{layer};2;{red};{green};{blue}m"),
        };
    }
}

fn nearest_in_cube(colour: Rgb) -> usize {
    let step = |channel| CUBE_STEPS.windows(2).filter(|it| it[0].midpoint(it[1]) < channel).count();
    CUBE_START + colour.into_iter().fold(0, |index, channel| index * 6 + step(channel))
}
