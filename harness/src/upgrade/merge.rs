//! Merging one file that both the user and ojrig have changed.

use std::ops::Range;

use similar::{MergeRegion, MergeResolution, TextMerge};

use crate::scaffold::without_bom;

pub enum Merged {
    Clean(String),
    Conflicted {
        /// Where each conflict begins in the user's file, counted from 1.
        lines: Vec<usize>,
        /// With both sides of each between markers.
        marked: String,
    },
}

/// `text` as ojrig ships it, whatever an editor or git has done to its line ends.
pub fn normalized(text: &str) -> String {
    let mut plain = without_bom(text).replace("\r\n", "\n");
    if !plain.is_empty() && !plain.ends_with('\n') {
        plain.push('\n');
    }
    plain
}

/// The result has the line ends of `yours`.
pub fn merge(old: &str, yours: &str, new: &str) -> Merged {
    let in_your_style =
        |text: String| if yours.contains("\r\n") { text.replace('\n', "\r\n") } else { text };
    let texts = [old, yours, new].map(normalized);
    let sides = Sides::of(&texts);
    let mut merge = TextMerge::from_lines(&texts[0], &texts[1], &texts[2]);
    let (mut text, mut lines) = (String::new(), Vec::new());
    for region in merge.regions() {
        match sides.resolve(region) {
            Some(resolved) => text += &resolved,
            None => lines.push(region.ours_range().start + 1),
        }
    }
    if lines.is_empty() {
        return Merged::Clean(in_your_style(text));
    }
    Merged::Conflicted {
        lines,
        marked: in_your_style(merge.labels("old", "yours", "new").to_string()),
    }
}

struct Sides<'a> {
    old: Vec<&'a str>,
    yours: Vec<&'a str>,
    new: Vec<&'a str>,
}

impl<'a> Sides<'a> {
    fn of(texts: &'a [String; 3]) -> Self {
        let [old, yours, new] =
            texts.each_ref().map(|text| similar::DiffableStr::tokenize_lines(text.as_str()));
        Self { old, yours, new }
    }

    fn resolve(&self, region: &MergeRegion) -> Option<String> {
        let text = |lines: &[&str], range: Range<usize>| lines[range].concat();
        let yours = text(&self.yours, region.ours_range());
        let new = text(&self.new, region.theirs_range());
        match region.resolution() {
            MergeResolution::Theirs => Some(new),
            MergeResolution::Conflict => {
                let is_last = region.base_range().end == self.old.len();
                add_both(&text(&self.old, region.base_range()), &yours, &new, is_last)
            }
            _ => Some(yours),
        }
    }
}

/// A `pub mod mine;` where this version adds a module too, or beside a line that it changes, is a
/// conflict only to a merge of lines. So is anything that the user appended to a file.
fn add_both(old: &str, yours: &str, new: &str, is_last: bool) -> Option<String> {
    let appended = yours.strip_prefix(old);
    if let Some(added) = appended.filter(|_| is_last) {
        return Some([new, added].concat());
    }
    if let Some(added) = yours.strip_suffix(old).filter(|added| is_top_level_items(added)) {
        return Some([added, new].concat());
    }
    appended.filter(|added| is_top_level_items(added)).map(|added| [new, added].concat())
}

fn is_top_level_items(text: &str) -> bool {
    !text.trim_start_matches('\n').starts_with([' ', '\t'])
        && syn::parse_file(text).is_ok_and(|file| !file.items.is_empty())
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Texts have `/` for a line break. A conflict gives its lines.
    fn merged(old: &str, yours: &str, new: &str) -> Result<String, Vec<usize>> {
        let [old, yours, new] = [old, yours, new].map(|text| text.replace('/', "\n"));
        match merge(&old, &yours, &new) {
            Merged::Clean(text) => Ok(text.replace('\n', "/")),
            Merged::Conflicted { lines, .. } => Err(lines),
        }
    }

    #[test]
    fn edits_apart_are_both_kept_in_the_users_line_ends() {
        assert_eq!(merged("a/b/c/", "A/b/c", "a/b/C/").unwrap(), "A/b/C/");
        assert_eq!(merged("a/b/c/", "\u{feff}A\r/b\r/c\r/", "a/b/C/").unwrap(), "A\r/b\r/C\r/");
    }

    #[test]
    fn items_that_both_add_at_one_place_are_both_kept() {
        let (old, yours) = ("mod a;/mod z;/", "mod a;/pub mod mine;/mod z;/");
        assert_eq!(
            merged(old, yours, "mod a;/mod n;/mod z;/").unwrap(),
            "mod a;/pub mod mine;/mod n;/mod z;/"
        );
        assert_eq!(merged(old, yours, "mod b;/mod z;/").unwrap(), "mod b;/pub mod mine;/mod z;/");
        assert_eq!(merged("a:/", "a:/mine:/", "a:/new:/").unwrap(), "a:/new:/mine:/");
    }

    #[test]
    fn other_edits_at_one_place_conflict() {
        assert_eq!(merged("a/b/c/", "a/B/c/", "a/x/c/"), Err(vec![2]));
        assert_eq!(merged("{/}/", "{/    mine!();/}/", "{/    new!();/}/"), Err(vec![2]));
    }
}
