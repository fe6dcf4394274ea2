//! The colours: a cool ramp for the levels, and a warm one for the path, so that a path which fills
//! the picture still shows which way it runs.

use super::Survey;
use super::survey::Spot;

pub type Rgb = [u8; 3];

const LEVEL_STOPS: [Rgb; 5] =
    [[104, 40, 190], [44, 84, 212], [24, 134, 204], [16, 168, 164], [44, 192, 96]];
const PATH_STOPS: [Rgb; 3] = [[255, 236, 92], [255, 176, 48], [255, 104, 44]];
/// Short of a wall's own colour, so that one corridor through a block of walls can be seen.
const DEEPEST_SHADE: f32 = 0.6;

/// The entries of the palette: a wall, an unreached cell, the start, the goal, and then the ramps.
const PLAIN: [Rgb; 4] = [[16, 16, 16], [112, 112, 112], [255, 255, 255], [255, 40, 190]];
const PATH_SHADES: u8 = 32;
const LEVEL_SHADES: u8 = 220;
const FIRST_PATH: u8 = PLAIN.len() as u8;
const FIRST_LEVEL: u8 = FIRST_PATH + PATH_SHADES;

/// The 256 colours of one search.
pub struct Palette {
    pub colours: Vec<Rgb>,
    path: Ramp,
    levels: Ramp,
}

impl Palette {
    pub fn of(survey: &Survey) -> Self {
        let ramps = blend(&PATH_STOPS, PATH_SHADES).chain(blend(&LEVEL_STOPS, LEVEL_SHADES));
        Self {
            colours: PLAIN.into_iter().chain(ramps).collect(),
            path: Ramp::new(survey.moves().unwrap_or(0), PATH_SHADES),
            levels: Ramp::new(survey.farthest(), LEVEL_SHADES),
        }
    }

    #[inline(always)]
    pub fn index(&self, spot: Spot) -> u8 {
        match spot {
            Spot::Wall => 0,
            Spot::Unreached => 1,
            Spot::Start => 2,
            Spot::Goal(_) => 3,
            Spot::Path(level) => FIRST_PATH + self.path.shade(level),
            Spot::Reached(level) => FIRST_LEVEL + self.levels.shade(level),
        }
    }

    pub fn colour(&self, spot: Spot) -> Rgb {
        self.colours[usize::from(self.index(spot))]
    }

    /// The colour of a block of cells, darkened by its share of walls so that thin ones still show.
    pub fn shaded(&self, spot: Spot, wall_share: f32) -> Rgb {
        match spot {
            Spot::Reached(_) | Spot::Unreached => {
                mix(self.colour(spot), self.colour(Spot::Wall), wall_share * DEEPEST_SHADE)
            }
            _ => self.colour(spot),
        }
    }
}

/// Spreads the levels from 0 to a last one evenly over some shades.
#[derive(Clone, Copy)]
pub struct Ramp {
    /// Shades for each level, times 2³², because dividing for every pixel is slow.
    slope: u64,
}

impl Ramp {
    pub fn new(last: u32, shades: u8) -> Self {
        Self { slope: ((u64::from(shades) << 32) - 1) / u64::from(last.max(1)) }
    }

    #[inline(always)]
    pub fn shade(self, level: u32) -> u8 {
        ((u64::from(level) * self.slope) >> 32) as u8
    }
}

/// `count` colours that run evenly through `stops`.
fn blend(stops: &[Rgb], count: u8) -> impl Iterator<Item = Rgb> {
    (0..count).map(move |shade| {
        let place = f32::from(shade) / f32::from(count) * (stops.len() - 1) as f32;
        mix(stops[place as usize], stops[place as usize + 1], place.fract())
    })
}

fn mix(from: Rgb, to: Rgb, share: f32) -> Rgb {
    let between = |from: f32, to: f32| (from + (to - from) * share).round() as u8;
    std::array::from_fn(|channel| between(from[channel].into(), to[channel].into()))
}
