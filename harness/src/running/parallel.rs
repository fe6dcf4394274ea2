//! Working through a list on several threads, with the results in the list's order.

use std::collections::BTreeMap;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::mpsc;
use std::thread;

use anyhow::Result;

/// Gives each of `workers` a thread on which to `work` through `items`, and calls `take` on this
/// thread as each next result is ready. Once `take` fails, no further item is begun.
pub fn in_order<'a, W: Send, T: Sync, R: Send>(
    workers: &mut [W],
    items: &'a [T],
    work: impl Fn(&mut W, &T) -> R + Sync,
    mut take: impl FnMut(&'a T, R) -> Result<()>,
) -> Result<()> {
    let (next, work) = (&AtomicUsize::new(0), &work);
    thread::scope(|scope| {
        let (sender, results) = mpsc::channel();
        for worker in workers.iter_mut().take(items.len()) {
            let sender = sender.clone();
            scope.spawn(move || {
                loop {
                    let index = next.fetch_add(1, Ordering::Relaxed);
                    let Some(item) = items.get(index) else { break };
                    if sender.send((index, work(worker, item))).is_err() {
                        break;
                    }
                }
            });
        }
        drop(sender);
        let mut early = BTreeMap::new();
        let mut due = 0;
        for (index, result) in results {
            early.insert(index, result);
            while let Some(result) = early.remove(&due) {
                take(&items[due], result)?;
                due += 1;
            }
        }
        Ok(())
    })
}
