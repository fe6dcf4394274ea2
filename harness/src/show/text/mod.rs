//! A search as lines of text, finished or part of the way through.

mod screen;
mod style;

use itertools::Itertools;
use ojrig::{Cell, Direction, Size};

pub use self::screen::Screen;
use self::style::{Style, Stylist};
use super::Survey;
use super::scale::Scale;
use super::survey::Spot;

/// The result, the key and the scale go below the picture.
const CAPTION: Size = Size { rows: 3, cols: 80 };

pub struct Drawing<'a> {
    survey: &'a Survey,
    stylist: Stylist,
    scale: Scale,
    /// The pixels, row by row, without the path and its ends.
    ground: Vec<Spot>,
    screen: Screen,
}

impl<'a> Drawing<'a> {
    pub fn new(survey: &'a Survey, screen: Screen) -> Self {
        // One more line is for the shell's prompt.
        let below = CAPTION.rows * CAPTION.cols.div_ceil(screen.size.cols) + 1;
        let room = Size { rows: screen.size.rows.saturating_sub(below).max(1), ..screen.size };
        let (style, scale) = Style::choose(survey, room, screen.colours);
        let mut ground = Vec::new();
        survey.ground(&scale, |row| ground.extend(row.iter().map(|pixel| pixel.spot())));
        let stylist = Stylist::new(survey, &scale, style, screen.colours);
        Self { survey, stylist, scale, ground, screen }
    }

    /// The whole search with its path, the result and a key.
    pub fn finished(&self) -> String {
        let path =
            self.survey.path().map(|(cell, level)| (self.scale.pixel_of(cell), Spot::Path(level)));
        let mut lines = self.lines(self.ground.clone(), path.chain(self.ends()));
        lines.push(self.survey.to_string());
        lines.extend(self.wrapped(self.stylist.key()));
        if let Some(Size { rows, cols }) = self.scale.block() {
            lines.push(format!("scaled to fit: a dot is up to {rows} x {cols} cells"));
        }
        lines.into_iter().map(|line| line + "\n").collect()
    }

    /// The search once it has come as far as `level`.
    pub fn up_to(&self, level: u32) -> String {
        let so_far = |spot| match spot {
            Spot::Reached(later) if later > level => Spot::Unreached,
            Spot::Goal(Some(later)) if later > level => Spot::Goal(None),
            _ => spot,
        };
        let ends = self.ends().map(|(pixel, spot)| (pixel, so_far(spot)));
        let lines = self.lines(self.ground.iter().copied().map(so_far).collect(), ends);
        format!("{}\nlevel {level} of {}", lines.join("\n"), self.survey.farthest())
    }

    fn lines(
        &self,
        mut pixels: Vec<Spot>,
        marks: impl IntoIterator<Item = (Cell, Spot)>,
    ) -> Vec<String> {
        let width = self.scale.pixels().cols;
        for (at, spot) in marks {
            let pixel = &mut pixels[at.row * width + at.col];
            *pixel = spot.min(*pixel);
        }
        self.stylist.lines(&pixels, width)
    }

    /// The pixels of the goal and the start. Where scaling merges them, the goal steps aside.
    fn ends(&self) -> [(Cell, Spot); 2] {
        let [goal, start] = self.survey.ends().map(|(cell, _)| cell);
        let (mut goal_pixel, start_pixel) = (self.scale.pixel_of(goal), self.scale.pixel_of(start));
        if goal != start && goal_pixel == start_pixel {
            let beside = Direction::ALL.map(|way| start_pixel.moved(way, 1));
            let beside = beside.into_iter().find(|&at| self.scale.pixels().contains(at));
            goal_pixel = beside.unwrap_or(goal_pixel);
        }
        [(goal_pixel, Spot::Goal(self.survey.moves())), (start_pixel, Spot::Start)]
    }

    /// Puts as many of `entries` on each line as it holds.
    fn wrapped(&self, entries: Vec<String>) -> Vec<String> {
        let join = |line: String, entry: String| {
            let joined = format!("{line}  {entry}");
            let fits = console::measure_text_width(&joined) <= self.screen.size.cols;
            if fits { Ok(joined) } else { Err((line, entry)) }
        };
        entries.into_iter().coalesce(join).collect()
    }
}
