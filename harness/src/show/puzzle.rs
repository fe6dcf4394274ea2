//! Reading a maze in whichever format it is written.

use std::io::{self, Read};
use std::ops::RangeInclusive;

use anyhow::{Context, Result, ensure};
use indicatif::HumanCount;
use ojrig::{Cell, Grid, Scanner, Size};

/// A search and its picture take about six bytes a cell, so this stays under a gigabyte.
const MOST_CELLS: usize = 100_000_000;
const SYMBOLS: &[u8; 4] = b".#AB";

/// A maze with its start and its goal.
pub struct Puzzle {
    pub grid: Grid<u8>,
    pub start: Cell,
    pub goal: Cell,
    walls: RangeInclusive<u8>,
}

impl Puzzle {
    /// Reads `rows cols` and then symbols or digits, as the first cell tells, or else one side and
    /// then digits.
    pub fn read(source: impl Read) -> Result<Self> {
        let mut source = Replay { source, seen: Vec::new(), at: 0 };
        // A row such as `001` also reads as a number of columns, so only trying tells them apart.
        Self::with_two_sides(&mut source).or_else(|error| {
            if !starts_with_lone_number(&source.seen) {
                return Err(error);
            }
            let mut input = source.rewound();
            let side = input.read_in(1..=Size::MAX_SIDE, "the side")?;
            Self::of_digits(&mut input, drawable(Size::square(side))?)
                .context("read as a square maze of digits")
        })
    }

    fn with_two_sides(source: &mut Replay<impl Read>) -> Result<Self> {
        let has_symbols = first_cell(&mut source.rewound())
            .is_some_and(|cell| SYMBOLS.map(char::from).contains(&cell));
        let mut input = source.rewound();
        let size = drawable(input.read()?)?;
        if has_symbols {
            Self::of_symbols(&mut input, size).context("read as a char-grid maze")
        } else {
            Self::of_digits(&mut input, size).context("read as a numeric-grid maze")
        }
    }

    /// From `A` to `B` if there are markers, and otherwise from corner to corner.
    fn of_symbols(input: &mut Scanner, size: Size) -> ojrig::Result<Self> {
        let grid = Grid::read(input, size, SYMBOLS)?;
        input.finish()?;
        let (start, goal) = match grid.positions(b'A').chain(grid.positions(b'B')).next() {
            Some(_) => (grid.marker(b'A')?, grid.marker(b'B')?),
            None => (Cell::ORIGIN, size.last()),
        };
        Ok(Self { grid, start, goal, walls: b'#'..=b'#' })
    }

    fn of_digits(input: &mut Scanner, size: Size) -> ojrig::Result<Self> {
        let grid = Grid::read_digits(input, size)?;
        let (start, goal) = (input.cell(size)?, input.cell(size)?);
        input.finish()?;
        Ok(Self { grid, start, goal, walls: 1..=9 })
    }

    /// Tells the open cells of the grid from its walls.
    pub fn is_open(&self) -> impl Fn(&u8) -> bool + Copy + use<> {
        let (low, high) = (*self.walls.start(), *self.walls.end());
        move |&cell| (cell < low) | (cell > high)
    }
}

fn drawable(size: Size) -> Result<Size> {
    ensure!(
        size.rows * size.cols <= MOST_CELLS,
        "a maze of {} x {} is too large to draw: the limit is {} cells",
        size.rows,
        size.cols,
        HumanCount(MOST_CELLS as u64)
    );
    Ok(size)
}

fn first_cell(input: &mut Scanner) -> Option<char> {
    input.read::<Size>().ok()?;
    // Commas, which a spreadsheet leaves after the sides, are neither cells nor typos.
    std::iter::from_fn(|| input.read().ok()).find(|cell| !matches!(cell, ',' | '，'))
}

fn starts_with_lone_number(text: &[u8]) -> bool {
    let mut lines = text.split(|byte| b"\r\n".contains(byte));
    let first = lines.find(|line| line.iter().any(u8::is_ascii_graphic)).map(Scanner::new);
    first.is_some_and(|mut line| line.read::<usize>().is_ok() && line.finish().is_ok())
}

/// A source that can be read again from its start, even if it is a pipe. It reads no further than
/// it is asked to, so a huge input is refused by its first line.
struct Replay<R> {
    source: R,
    seen: Vec<u8>,
    at: usize,
}

impl<R: Read> Replay<R> {
    fn rewound(&mut self) -> Scanner<'_> {
        self.at = 0;
        Scanner::new(self)
    }
}

impl<R: Read> Read for Replay<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let mut count = (&self.seen[self.at..]).read(buffer)?;
        if count == 0 {
            count = self.source.read(buffer)?;
            self.seen.extend_from_slice(&buffer[..count]);
        }
        self.at += count;
        Ok(count)
    }
}
