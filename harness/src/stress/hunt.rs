//! Trying numbered inputs on every core, with the result that one core would have had.

use std::ops::Range;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::thread;
use std::time::Instant;

use ojrig::random::Rng;

use super::{Helped, Origin};

/// Sizes sweep from 1 to the largest in this many inputs, and then again. So a short run still
/// meets every size, and the first failure tends to be a small one.
const SWEEP: u64 = 100;
/// Fits the `int` that a generator in any language may parse it into.
const SEED_BOUND: u64 = 1 << 31;

/// What the generator is given for the input numbered `index` of the run with `seed`.
pub fn origin(seed: u64, index: u64, max_size: u64) -> Origin {
    let run = Rng::new(seed).below(u64::MAX);
    // Geometric, because small inputs are cheap and find most faults.
    let share = (index % SWEEP) as f64 / (SWEEP - 1) as f64;
    let size = ((max_size as f64).powf(share).round() as u64).clamp(1, max_size);
    Origin { seed: Rng::new(run.wrapping_add(index)).below(SEED_BOUND), size }
}

/// The lowest of `indices` on which `attempt` finds something or fails. None is begun after
/// `deadline`.
pub fn first<W: Send, T: Send>(
    workers: &mut [W],
    indices: Range<u64>,
    deadline: Option<Instant>,
    attempt: impl Fn(&mut W, u64) -> Helped<Option<T>> + Sync,
) -> Helped<Option<(u64, T)>> {
    let (next, end) = (AtomicU64::new(indices.start), AtomicU64::new(indices.end));
    let work = |worker: &mut W| {
        while deadline.is_none_or(|deadline| Instant::now() < deadline) {
            let index = Some(next.fetch_add(1, Relaxed)).filter(|&it| it < end.load(Relaxed))?;
            if let Some(found) = attempt(worker, index).transpose() {
                end.fetch_min(index, Relaxed);
                return Some((index, found));
            }
        }
        None
    };
    let lowest = thread::scope(|scope| {
        let threads: Vec<_> = workers.iter_mut().map(|it| scope.spawn(|| work(it))).collect();
        let finds = threads.into_iter().filter_map(|it| it.join().expect("a worker panicked"));
        finds.min_by_key(|&(index, _)| index)
    });
    lowest.map(|(index, found)| Ok((index, found?))).transpose()
}

#[cfg(test)]
mod tests {
    use std::time::Duration;

    use itertools::Itertools;

    use super::*;

    #[test]
    fn sizes_grow_from_one_to_the_largest() {
        for max_size in [1, 2, 100, 1_000_000] {
            let sizes = (0..SWEEP).map(|index| origin(5, index, max_size).size).collect_vec();
            assert!(sizes.is_sorted());
            assert_eq!((sizes[0], sizes[sizes.len() - 1]), (1, max_size));
        }
    }

    #[test]
    fn neighbouring_runs_share_no_seeds() {
        let run = |seed| (0..200).map(move |index| origin(seed, index, 100).seed);
        assert!((1..=5).flat_map(run).all_unique());
    }

    #[test]
    fn a_slow_early_find_beats_a_quick_later_one() {
        let attempt = |(): &mut (), index| {
            thread::sleep(Duration::from_millis(if index == 3 { 50 } else { 0 }));
            Ok((index >= 3).then_some(()))
        };
        assert_eq!(first(&mut [(); 4], 0..100, None, attempt).unwrap(), Some((3, ())));
    }
}
