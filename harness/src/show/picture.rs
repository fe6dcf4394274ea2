//! A search as a PNG.

use std::fs::File;
use std::io::{BufReader, Write};
use std::iter::repeat_n;
use std::path::Path;

use anyhow::Result;
use itertools::Itertools;
use ojrig::{Cell, Size};

use super::Survey;
use super::palette::Palette;
use super::scale::Scale;
use super::survey::Spot;

const SIGNATURE: (&str, &str) = ("Software", "ojrig");
/// Longer pictures than this are more than viewers care to open.
const LONGEST_SIDE: usize = 10_000;
/// A small maze is enlarged towards this side, which is also about what a viewer shows at once.
const VIEWED_SIDE: usize = 1000;
const LARGEST_ZOOM: usize = 64;
/// A thinner maze is stretched to this.
const SHORTEST_SIDE: usize = 32;
/// The path is widened only while it hides less than one pixel in this many.
const PATH_RARITY: usize = 20;
/// Up to this many pixels, thorough compression takes no noticeable time.
const FEW_PIXELS: usize = 2_000_000;

/// An image of one byte a pixel.
pub struct Picture {
    pub size: Size,
    pixels: Vec<u8>,
    palette: Palette,
}

impl Picture {
    pub fn of(survey: &Survey) -> Self {
        let scale = Scale::fit(survey.size(), Size::square(LONGEST_SIDE), 1);
        let blocks = scale.pixels();
        let even = (VIEWED_SIDE / blocks.rows.max(blocks.cols)).clamp(1, LARGEST_ZOOM);
        let stretch = |side| even.max(SHORTEST_SIDE.div_ceil(side));
        let zoom = Size { rows: stretch(blocks.rows), cols: stretch(blocks.cols) };
        let centre = |cell| {
            let Cell { row, col } = scale.pixel_of(cell);
            Cell { row: row * zoom.rows + zoom.rows / 2, col: col * zoom.cols + zoom.cols / 2 }
        };

        let mut picture = Self::ground(survey, &scale, zoom);
        let pen = picture.pen_width(survey, even);
        for ((from, _), (to, level)) in survey.path().tuple_windows() {
            picture.line(centre(from), centre(to), pen, Spot::Path(level));
        }
        let least_radius = picture.longest_side() / if even == 1 { 50 } else { 100 };
        let radius = least_radius.max(even * 2 / 5);
        // The start is the smaller, so that it never hides a goal beside it.
        for ((cell, spot), radius) in survey.ends().into_iter().zip([radius, radius * 2 / 3]) {
            picture.disc(centre(cell), radius + radius.div_ceil(6), Spot::Wall);
            picture.disc(centre(cell), radius, spot);
        }
        picture
    }

    /// Whether [`Self::write_png`] made the file at `path`.
    pub fn is_at(path: &Path) -> bool {
        let header = File::open(path)
            .ok()
            .and_then(|file| png::Decoder::new(BufReader::new(file)).read_info().ok());
        let is_ours = |note: &png::text_metadata::TEXtChunk| {
            (note.keyword.as_str(), note.text.as_str()) == SIGNATURE
        };
        header.is_some_and(|it| it.info().uncompressed_latin1_text.iter().any(is_ours))
    }

    pub fn write_png(&self, output: impl Write) -> Result<()> {
        let mut encoder = png::Encoder::new(output, self.size.cols as u32, self.size.rows as u32);
        encoder.set_color(png::ColorType::Indexed);
        encoder.set_palette(self.palette.colours.as_flattened());
        // Filters subtract neighbours, which only scrambles the indices of a palette.
        encoder.set_filter(png::Filter::NoFilter);
        if self.pixels.len() > FEW_PIXELS {
            encoder.set_deflate_compression(png::DeflateCompression::Level(1));
        }
        encoder.add_text_chunk(SIGNATURE.0.into(), SIGNATURE.1.into())?;
        let mut writer = encoder.write_header()?;
        writer.write_image_data(&self.pixels)?;
        Ok(writer.finish()?)
    }

    fn ground(survey: &Survey, scale: &Scale, zoom: Size) -> Self {
        let (blocks, palette) = (scale.pixels(), Palette::of(survey));
        let size = Size { rows: blocks.rows * zoom.rows, cols: blocks.cols * zoom.cols };
        let mut pixels = Vec::with_capacity(size.rows * size.cols);
        survey.ground(scale, |row| {
            let (start, row) = (pixels.len(), row.iter().map(|at| palette.index(at.spot())));
            match zoom.cols {
                1 => pixels.extend(row),
                width => pixels.extend(row.flat_map(|index| repeat_n(index, width))),
            }
            (1..zoom.rows).for_each(|_| pixels.extend_from_within(start..start + size.cols));
        });
        Self { size, pixels, palette }
    }

    fn longest_side(&self) -> usize {
        self.size.rows.max(self.size.cols)
    }

    /// Part of a cell where cells are large. Where they are specks, enough to be seen when the
    /// picture is shrunk to a window.
    fn pen_width(&self, survey: &Survey, zoom: usize) -> usize {
        let length = survey.moves().unwrap_or(0) as usize * zoom + 1;
        let affordable = self.pixels.len() / PATH_RARITY / length;
        let visible = (2 * self.longest_side() / VIEWED_SIDE).min(affordable);
        // With the parity of a cell, the line runs down its middle.
        visible.max(zoom - zoom / 4 * 2)
    }

    /// A level or upright line.
    fn line(&mut self, from: Cell, to: Cell, width: usize, spot: Spot) {
        let (first, last, index) = (from.min(to), from.max(to), self.palette.index(spot));
        let span = |first: usize, last: usize, side: usize| {
            first.saturating_sub(width / 2)..(last + width.div_ceil(2)).min(side)
        };
        for row in span(first.row, last.row, self.size.rows) {
            self.pixels[row * self.size.cols..][span(first.col, last.col, self.size.cols)]
                .fill(index);
        }
    }

    fn disc(&mut self, centre: Cell, radius: usize, spot: Spot) {
        let span = |at: usize, side: usize| at.saturating_sub(radius)..(at + radius).min(side);
        // In half pixels, from the centre's top-left corner to the middle of a pixel.
        let offset = |at: usize, centre: usize| (2 * at + 1).abs_diff(2 * centre);
        for row in span(centre.row, self.size.rows) {
            for col in span(centre.col, self.size.cols) {
                let (down, right) = (offset(row, centre.row), offset(col, centre.col));
                if down * down + right * right <= 4 * radius * radius {
                    self.pixels[row * self.size.cols + col] = self.palette.index(spot);
                }
            }
        }
    }
}
