//! Telling from their paths which files are inputs, and which answer goes with each.
//!
//! There is one rule. Two files are a case when their paths are the same, except that where one says
//! "input" the other says "answer", or the other only adds that as an extension:
//!
//! ```text
//! 1.in  1.out      in/1.txt  out/1.txt      I.1  O.1      input1.txt  output1.txt      01  01.a
//! ```

mod name;
#[cfg(test)]
mod tests;
mod words;

use std::collections::{HashMap, HashSet};

use itertools::Itertools;

use name::{Name, is_foreign, is_packed_half};
use words::{Half, half_of};

#[derive(Default, Debug, PartialEq)]
pub struct Pairing {
    /// The name of each case, and the indices of its input and its answer.
    pub pairs: Vec<(String, usize, Option<usize>)>,
    /// What looks like half a case, and is no part of one.
    pub strays: Vec<usize>,
}

/// `paths` have `/` between folders.
pub fn pair(paths: &[String]) -> Pairing {
    let names = paths
        .iter()
        .enumerate()
        .flat_map(|(index, path)| Name::readings(index, path))
        .collect_vec();
    let (answers, inputs): (Vec<_>, Vec<_>) =
        names.iter().partition(|it| it.half() == Some(Half::Answer));
    let by_shape: HashMap<_, _> =
        inputs.iter().map(|&input| (shape(&input.parts), input)).into_group_map();

    let mut matches = Vec::new();
    for answer in &answers {
        for parts in [Some(&answer.parts[..]), answer.without_extension()].into_iter().flatten() {
            let alike = by_shape.get(&shape(parts)).into_iter().flatten();
            let added = answer.parts[parts.len()..].last().copied();
            matches.extend(
                alike.filter_map(|&input| Some((input.distance_to(parts, added)?, input, *answer))),
            );
        }
    }
    matches.sort_by_key(|&(distance, input, answer)| {
        let preference = (input.ignores_extension, input.preference(), answer.preference());
        (distance, preference, input.index, answer.index)
    });

    let mut pairing = Pairing::default();
    let mut used = HashSet::new();
    for &(_, input, answer) in &matches {
        if !used.contains(&input.index) && !used.contains(&answer.index) {
            used.extend([input.index, answer.index]);
            pairing.pairs.push((input.case_name(Some(answer)), input.index, Some(answer.index)));
        }
    }
    used.extend(matches.iter().map(|(_, _, answer)| answer.index));
    for name in &names {
        let is_lone_input = name.without_extension().is_some() && name.preference() == Some(0);
        if is_lone_input && used.insert(name.index) {
            pairing.pairs.push((name.case_name(None), name.index, None));
        } else if name.is_suspect() && used.insert(name.index) {
            pairing.strays.push(name.index);
        }
    }
    pairing.strays.extend(paths.iter().positions(|path| is_packed_half(path)));
    pairing.strays.extend(lookalikes(paths, &used));
    pairing
}

/// Whether a file at `path` may be part of a case.
pub fn may_take_part(path: &str) -> bool {
    !Name::readings(0, path).is_empty()
}

/// Files that are left over and differ by "in" and "out" within a word. They may be `testin` and
/// `testout`, or `login` and `logout`.
fn lookalikes(paths: &[String], used: &HashSet<usize>) -> Vec<usize> {
    let left = paths.iter().enumerate().filter(|(at, it)| !used.contains(at) && !is_foreign(it));
    let left: HashMap<_, _> = left.map(|(at, path)| (path.to_ascii_lowercase(), at)).collect();
    let twins = left.iter().filter_map(|(path, &index)| {
        let swapped = |(at, _)| left.get(&format!("{}out{}", &path[..at], &path[at + 2..]));
        Some([index, *path.match_indices("in").find_map(swapped)?])
    });
    twins.flatten().sorted().dedup().collect()
}

/// What the two halves of a case have in common.
fn shape(parts: &[&str]) -> String {
    parts
        .iter()
        .map(|&part| if half_of(part).is_some() { "\0" } else { part })
        .collect::<String>()
        .to_ascii_lowercase()
}
