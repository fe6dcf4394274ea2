//! Tidies text that comes from a user or a web page.

use itertools::Itertools;

/// `text` on a single line, without the characters that steer a terminal or that rustc refuses
/// in a comment.
pub fn one_line(text: &str) -> String {
    let reorders_text = |c| matches!(c, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
    text.split(|c: char| c.is_whitespace() || c.is_control() || reorders_text(c))
        .filter(|word| !word.is_empty())
        .join(" ")
}

/// `text` as a judge would send it: no byte-order mark, and every line ended by a line feed.
pub fn case_text(text: &str) -> String {
    let mut tidy = String::with_capacity(text.len() + 1);
    for line in without_bom(text).lines().flat_map(|line| line.split('\r')) {
        tidy.push_str(line);
        tidy.push('\n');
    }
    tidy
}

pub fn without_bom(text: &str) -> &str {
    text.strip_prefix('\u{feff}').unwrap_or(text)
}
