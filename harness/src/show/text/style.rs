//! The three ways of writing pixels as characters.

use std::iter::{repeat, zip};

use itertools::Itertools;
use ojrig::Size;

use super::screen::{Colours, Patch};
use crate::show::Survey;
use crate::show::palette::{Palette, Ramp, Rgb};
use crate::show::scale::Scale;
use crate::show::survey::Spot;

/// The levels without colour, from near to far. All are lighter than a wall and the path.
const LEVEL_GLYPHS: [char; 5] = ['.', ':', '-', '=', '+'];
const BLACK: Rgb = [0; 3];
const WHITE: Rgb = [255; 3];

#[derive(Clone, Copy)]
pub enum Style {
    /// Each cell's distance, in this many columns.
    Numbers { width: usize },
    /// A character for each pixel, this many times over.
    Glyphs { width: usize },
    /// Two pixels to a character, one above the other, told apart by colour alone.
    HalfBlocks,
}

impl Style {
    /// The most telling style that fits `room`.
    pub fn choose(survey: &Survey, room: Size, colours: Colours) -> (Self, Scale) {
        let cells = survey.size();
        let fits = |width| cells.rows <= room.rows && cells.cols * width <= room.cols;
        // A blank and a mark go before the digits.
        let width = 2 + survey.farthest().to_string().len();
        let style = if fits(width) {
            Self::Numbers { width }
        } else if fits(2) {
            Self::Glyphs { width: 2 }
        } else if colours == Colours::None {
            Self::Glyphs { width: 1 }
        } else {
            return (Self::HalfBlocks, Scale::fit(cells, Size { rows: 2 * room.rows, ..room }, 1));
        };
        (style, Scale::fit(cells, room, 2))
    }
}

/// Writes the pixels of one search in one style.
pub struct Stylist {
    style: Style,
    colours: Colours,
    palette: Palette,
    wall_shares: Vec<f32>,
    moves: Option<u32>,
    farthest: u32,
}

impl Stylist {
    pub fn new(survey: &Survey, scale: &Scale, style: Style, colours: Colours) -> Self {
        let (moves, farthest) = (survey.moves(), survey.farthest());
        let (palette, wall_shares) = (Palette::of(survey), survey.wall_shares(scale));
        Self { style, colours, palette, wall_shares, moves, farthest }
    }

    pub fn lines(&self, pixels: &[Spot], width: usize) -> Vec<String> {
        let line = |row: &[Spot]| self.colours.paint(row.iter().map(|&spot| self.patch(spot)));
        match self.style {
            Style::HalfBlocks => self.half_blocks(pixels, width),
            _ => pixels.chunks(width).map(line).collect(),
        }
    }

    fn half_blocks(&self, pixels: &[Spot], width: usize) -> Vec<String> {
        let shade = |(&spot, &wall_share)| self.palette.shaded(spot, wall_share);
        let colours = zip(pixels, &self.wall_shares).map(shade).collect_vec();
        let line = |rows: &[Rgb]| {
            let (upper, lower) = rows.split_at(width);
            let lower = lower.iter().copied().chain(repeat(self.palette.colour(Spot::Wall)));
            let patch = |(&paper, ink)| Patch { text: "▄".into(), ink, paper };
            self.colours.paint(zip(upper, lower).map(patch))
        };
        colours.chunks(2 * width).map(line).collect()
    }

    /// What each mark or colour means.
    pub fn key(&self) -> Vec<String> {
        let swatch = |spot| Patch { text: self.glyph(spot).into(), ..self.patch(spot) };
        let entry = |spot, name| match self.colours.paint([swatch(spot)]).as_str() {
            " " => format!("(blank) {name}"),
            swatch => format!("{swatch} {name}"),
        };
        let mut key = vec![entry(Spot::Start, "start"), entry(Spot::Goal(None), "goal")];
        key.extend(self.moves.map(|moves| entry(Spot::Path(moves / 2), "path")));
        key.extend([entry(Spot::Wall, "wall"), entry(Spot::Unreached, "not reached")]);
        if !matches!(self.style, Style::Numbers { .. }) {
            let steps = LEVEL_GLYPHS.len() as u32 - 1;
            let ramp = (0..=steps).map(|step| swatch(Spot::Reached(self.farthest * step / steps)));
            key.push(format!("{} distance 0 to {}", self.colours.paint(ramp), self.farthest));
        }
        key
    }

    fn patch(&self, spot: Spot) -> Patch {
        let paper = self.palette.colour(spot);
        let ink = match (spot, self.style) {
            (Spot::Start | Spot::Goal(_), _) | (Spot::Path(_), Style::Numbers { .. }) => BLACK,
            (Spot::Reached(_), Style::Numbers { .. }) => WHITE,
            // The colour says it all. The glyph stays for whoever copies the text.
            _ => paper,
        };
        let text = match self.style {
            Style::Numbers { width } => self.number(spot, width),
            Style::Glyphs { width } => self.glyph(spot).to_string().repeat(width),
            Style::HalfBlocks => self.glyph(spot).into(),
        };
        Patch { text, ink, paper }
    }

    fn number(&self, spot: Spot, width: usize) -> String {
        let glyph = self.glyph(spot);
        let label = match spot {
            Spot::Wall => glyph.to_string().repeat(width - 1),
            Spot::Start => format!("{glyph}0"),
            Spot::Path(level) | Spot::Goal(Some(level)) => format!("{glyph}{level}"),
            Spot::Reached(level) => level.to_string(),
            Spot::Unreached | Spot::Goal(None) => glyph.to_string(),
        };
        format!("{label:>0$} ", width - 1)
    }

    fn glyph(&self, spot: Spot) -> char {
        let has_numbers = matches!(self.style, Style::Numbers { .. });
        match spot {
            Spot::Start => 'S',
            Spot::Goal(_) => 'G',
            Spot::Path(_) if has_numbers => '*',
            Spot::Path(_) => '@',
            Spot::Reached(level) => {
                let ramp = Ramp::new(self.farthest, LEVEL_GLYPHS.len() as u8);
                LEVEL_GLYPHS[usize::from(ramp.shade(level))]
            }
            Spot::Unreached if has_numbers => '.',
            Spot::Unreached => ' ',
            Spot::Wall if has_numbers => '#',
            Spot::Wall => '█',
        }
    }
}
