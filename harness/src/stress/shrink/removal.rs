//! Taking items out of the middle of an input, with no knowledge of its format.
//!
//! Lowering a count drops the last item. Seeing how many draws each site loses by that tells how the
//! items lie among its draws, and so which draws to drop for any other. With 12 draws at a site:
//!
//! ```text
//! loses 1: a list    0 1 2 3 4 5 6 7 8 9 . .
//! loses 4: rows      0 0 0 0 1 1 1 1 2 2 2 2
//!          or columns 0 1 2 0 1 2 0 1 2 0 1 2
//! ```
//!
//! A draw whose bound fell with the count refers to an item, as an edge's end does, and is
//! renumbered. All this is guesswork, which is safe: a wrong guess is a valid input that passes.

use std::collections::HashMap;
use std::ops::Range;

use itertools::Itertools;
use ojrig::random::Draw;

pub struct Removal {
    draws: Vec<Draw>,
    count_at: usize,
    sites: HashMap<u64, Site>,
    /// The first site that lost draws. Where it draws, an item begins.
    leader: u64,
    pub items: usize,
}

#[derive(Default)]
struct Site {
    /// Where its draws after the count are.
    positions: Vec<usize>,
    lost: usize,
    refers_to_items: bool,
}

#[derive(Clone, Copy)]
enum Layout {
    Rows,
    Columns,
    /// One count is both sides of a grid, so an item is a row and a column.
    Square,
}

impl Removal {
    /// `fewer` is what was drawn with the draw `count_at` one lower. `None` if it counts nothing.
    pub fn infer(draws: &[Draw], count_at: usize, fewer: &[Draw]) -> Option<Self> {
        let mut sites = HashMap::<_, Site>::new();
        for (position, draw) in draws.iter().enumerate().skip(count_at + 1) {
            sites.entry(draw.site).or_default().positions.push(position);
        }
        let bounds_left = fewer.iter().skip(count_at + 1).map(|draw| (draw.site, draw.bound));
        let bounds_left = bounds_left.into_group_map();
        for (id, site) in &mut sites {
            let left = bounds_left.get(id).map_or(&[][..], Vec::as_slice);
            site.lost = site.positions.len().saturating_sub(left.len());
            let highest = site.positions.iter().map(|&position| draws[position].bound).max();
            site.refers_to_items = left.iter().max().is_some_and(|&now| Some(now + 1) == highest);
        }
        let leader = draws[count_at + 1..].iter().find(|draw| sites[&draw.site].lost > 0)?.site;
        let first = &sites[&leader];
        let items = first.square_side().unwrap_or(first.positions.len() / first.lost);
        Some(Self { draws: draws.to_vec(), count_at, sites, leader, items })
    }

    /// Each way in which the draws may look without the items `gone`.
    pub fn candidates(&self, gone: Range<usize>) -> impl Iterator<Item = Vec<Draw>> {
        let leader = &self.sites[&self.leader];
        let layouts: &[_] = match leader.square_side() {
            Some(_) => &[Layout::Square],
            None if leader.lost > 1 => &[Layout::Rows, Layout::Columns],
            None => &[Layout::Rows],
        };
        // Handing an item's values to a neighbour keeps a sum large, and a wall unbroken.
        let neighbours = [-1, 1].into_iter().filter({
            let (gone, items) = (gone.clone(), self.items);
            move |step| gone.len() == 1 && gone.start.wrapping_add_signed(*step) < items
        });
        let heirs = [None].into_iter().chain(neighbours.map(Some));
        heirs
            .cartesian_product(layouts)
            .map(move |(heir, &layout)| self.without(&gone, layout, heir))
    }

    fn without(&self, gone: &Range<usize>, layout: Layout, heir: Option<isize>) -> Vec<Draw> {
        let mut draws = self.draws.clone();
        let mut is_dropped = vec![false; draws.len()];
        for site in self.sites.values() {
            for (nth, &position) in site.positions.iter().enumerate() {
                let value = &mut draws[position].value;
                if site.refers_to_items {
                    *value -= value.saturating_sub(gone.start as u64).min(gone.len() as u64);
                }
                let places = self.places(site, nth, layout);
                for (_, stride) in places.into_iter().flatten().filter(|it| gone.contains(&it.0)) {
                    is_dropped[position] = true;
                    let heir = heir.filter(|_| stride > 0 && !site.refers_to_items);
                    let heir = heir.and_then(|step| nth.checked_add_signed(step * stride as isize));
                    if let Some(&heir) = heir.and_then(|heir| site.positions.get(heir)) {
                        draws[heir].value = draws[heir].value.saturating_add(draws[position].value);
                    }
                }
            }
        }
        draws[self.count_at].value -= gone.len() as u64;
        draws.into_iter().zip(is_dropped).filter(|it| !it.1).map(|it| it.0).collect()
    }

    /// The items that a site's `nth` draw belongs to, each with how many draws on its next item is.
    fn places(&self, site: &Site, nth: usize, layout: Layout) -> [Option<(usize, usize)>; 2] {
        let (items, is_regular) = (self.items, site.positions.len() == self.items * site.lost);
        match layout {
            Layout::Square if site.square_side() == Some(items) => {
                [Some((nth / items, items)), Some((nth % items, 1))]
            }
            Layout::Columns if is_regular => [Some((nth % items, 1)), None],
            _ if is_regular => [Some((nth / site.lost, site.lost)), None],
            // Items differ in length here, as the tests within one input do.
            _ => {
                let leader = &self.sites[&self.leader];
                let begun = leader.positions.partition_point(|&at| at <= site.positions[nth]);
                let is_in_loop = begun > 0 && (begun < leader.positions.len() || site.lost > 0);
                [is_in_loop.then(|| ((begun - 1) / leader.lost, 0)), None]
            }
        }
    }
}

impl Site {
    fn square_side(&self) -> Option<usize> {
        let side = self.positions.len().isqrt();
        (side > 1 && side * side == self.positions.len() && self.lost == 2 * side - 1)
            .then_some(side)
    }
}
