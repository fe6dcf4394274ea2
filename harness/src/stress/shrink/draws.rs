//! Shrinking an input by editing the draws that made it, until no edit helps.
//!
//! An edit is kept if the input still fails and is shorter, or as long but made of fewer or lower
//! draws. That order has no endless descent.

use std::cmp::Ordering;

use anyhow::Result;
use itertools::Itertools;
use ojrig::random::Draw;

use super::removal::Removal;

/// A site with more draws than this gives contents. Asking of each whether it is a count would cost
/// time quadratic in the input, so that waits until the input has shrunk.
const MOST_COUNTS_AT_A_SITE: usize = 40;
const FIRST_PATIENCE: usize = 4;

pub trait Subject {
    /// The text that `draws` make and the draws that it took, unless the generator failed.
    fn generate(&mut self, draws: Vec<Draw>) -> Result<Option<(Vec<u8>, Vec<Draw>)>>;
    /// Whether the solution fails on `text` as before. If so, that is the new best.
    fn fails(&mut self, text: &[u8]) -> Result<bool>;
    fn is_out_of_time(&self) -> bool;
}

/// `draws` make `text`, which fails.
pub fn shrink(subject: &mut impl Subject, text: Vec<u8>, draws: Vec<Draw>) -> Result<()> {
    let mut editor = Pruner { subject, text, draws, edits: 0, patience: FIRST_PATIENCE };
    loop {
        let before = editor.edits;
        editor.remove_items()?;
        editor.zero_blocks()?;
        // Those two gain the most for their cost, so they go on for as long as they help.
        if editor.edits > before {
            continue;
        }
        if editor.patience < editor.draws.len() {
            editor.patience *= FIRST_PATIENCE;
            continue;
        }
        editor.lower_values()?;
        editor.pass_values_on()?;
        if editor.edits == before {
            return Ok(());
        }
    }
}

struct Pruner<'a, S> {
    subject: &'a mut S,
    text: Vec<u8>,
    draws: Vec<Draw>,
    edits: usize,
    /// How many runs of one length may fail to go before shorter ones are tried. It grows once
    /// nothing else helps, so that a huge input gets its easy gains within the budget.
    patience: usize,
}

impl<S: Subject> Pruner<'_, S> {
    /// For each draw that counts items, removes runs of them, halving from all to one at a time.
    fn remove_items(&mut self) -> Result<()> {
        let per_site = self.draws.iter().counts_by(|draw| draw.site);
        let is_rare = |draw: Draw| per_site.get(&draw.site) <= Some(&MOST_COUNTS_AT_A_SITE);
        let mut at = 0;
        while let Some(count) = self.draw(at) {
            let mut length = if is_rare(count) { count.value as usize } else { 0 };
            let mut removal = if length > 0 { self.removal(at)? } else { None };
            // The run that is tried ends this many items before the last.
            let mut spared = 0;
            while let Some(current) = &removal
                && let Some(count) = self.draw(at)
                && length > 0
            {
                let end = current.items.saturating_sub(spared);
                let is_hopeless = spared >= length.saturating_mul(self.patience);
                if end < length || length as u64 > count.value || is_hopeless {
                    (length, spared) = (length.min(current.items + 1) / 2, 0);
                } else if self.try_any(current.candidates(end - length..end))? {
                    removal = self.removal(at)?;
                } else {
                    spared += length;
                }
            }
            at += 1;
        }
        Ok(())
    }

    /// Lowers the draw `at` by one, to see whether it is a count and of what.
    fn removal(&mut self, at: usize) -> Result<Option<Removal>> {
        let Some(count) = self.draw(at).filter(|count| count.value > 0) else { return Ok(None) };
        let fewer = self.subject.generate(self.with_value(at, count.value - 1))?;
        Ok(fewer.and_then(|(_, fewer)| Removal::infer(&self.draws, at, &fewer)))
    }

    /// Sets runs of draws to 0, halving from all of them to one at a time.
    fn zero_blocks(&mut self) -> Result<()> {
        let mut length = self.draws.len();
        while length > 0 {
            let (mut start, mut misses) = (0, 0);
            while self.draw(start).is_some() && misses < self.patience {
                let block = start..self.draws.len().min(start + length);
                if self.draws[block.clone()].iter().any(|draw| draw.value > 0) {
                    let mut draws = self.draws.clone();
                    draws[block].iter_mut().for_each(|draw| draw.value = 0);
                    misses += usize::from(!self.try_any([draws])?);
                }
                start += length;
            }
            length /= 2;
        }
        Ok(())
    }

    /// Bisects each value, together with its equals first: a failure often needs two to be equal.
    fn lower_values(&mut self) -> Result<()> {
        let mut at = 0;
        while self.draw(at).is_some() {
            let mut floor = 0;
            while let Some(Draw { value, bound, .. }) = self.draw(at).filter(|it| it.value > floor)
            {
                let lower = floor.midpoint(value);
                let mut together = self.draws.clone();
                let equals =
                    together.iter_mut().filter(|it| (it.value, it.bound) == (value, bound));
                equals.for_each(|draw| draw.value = lower);
                if !self.try_any([together, self.with_value(at, lower)].into_iter().dedup())? {
                    floor = lower + 1;
                }
            }
            at += 1;
        }
        Ok(())
    }

    /// Moves as much of each value as fits to its site's next draw, so that a sum gathers there.
    fn pass_values_on(&mut self) -> Result<()> {
        let mut at = 0;
        while let Some(giver) = self.draw(at) {
            let mut later = self.draws.iter().enumerate().skip(at + 1).filter(|_| giver.value > 0);
            if let Some((next, taker)) = later.find(|(_, draw)| draw.site == giver.site) {
                let amount = giver.value.min(taker.bound - 1 - taker.value);
                let mut draws = self.with_value(at, giver.value - amount);
                draws[next].value += amount;
                self.try_any((amount > 0).then_some(draws))?;
            }
            at += 1;
        }
        Ok(())
    }

    /// `None` past the end, and once time is up, which ends every pass.
    fn draw(&self, at: usize) -> Option<Draw> {
        self.draws.get(at).copied().filter(|_| !self.subject.is_out_of_time())
    }

    fn with_value(&self, at: usize, value: u64) -> Vec<Draw> {
        let mut draws = self.draws.clone();
        draws[at].value = value;
        draws
    }

    /// Keeps the first of `candidates` that is simpler and still fails.
    fn try_any(&mut self, candidates: impl IntoIterator<Item = Vec<Draw>>) -> Result<bool> {
        for candidate in candidates {
            let Some((text, draws)) = self.subject.generate(candidate)? else { continue };
            let values = |draws: &[Draw]| draws.iter().map(|draw| draw.value).collect_vec();
            let order = (text.len(), draws.len()).cmp(&(self.text.len(), self.draws.len()));
            let order = order.then_with(|| values(&draws).cmp(&values(&self.draws)));
            if order == Ordering::Less && (text == self.text || self.subject.fails(&text)?) {
                (self.text, self.draws) = (text, draws);
                self.edits += 1;
                return Ok(true);
            }
        }
        Ok(false)
    }
}
