//! Names of problems, which must suit a folder, a Cargo target and a shell prompt at once.

use std::fmt;
use std::str::FromStr;

use itertools::Itertools;

const MAX_LENGTH: usize = 64;
/// Leaves room for the number that tells two problems of one title apart.
const MAX_SLUG_LENGTH: usize = 48;
/// Cargo keeps the first four for folders beside the binaries, and the last is the library.
const RESERVED: [&str; 5] = ["build", "deps", "examples", "incremental", "ojrig"];

#[derive(Clone, Debug)]
pub struct Name(String);

impl Name {
    pub fn as_str(&self) -> &str {
        &self.0
    }

    /// This name, then `name-2`, `name-3` and so on.
    pub fn numbered(&self) -> impl Iterator<Item = Name> {
        std::iter::once(self.clone()).chain((2_u64..).map(move |n| Name(format!("{self}-{n}"))))
    }
}

impl FromStr for Name {
    type Err = String;

    fn from_str(typed: &str) -> Result<Self, String> {
        let allowed = |c: char| c.is_ascii_alphanumeric() || c == '-' || c == '_';
        let rule = if !typed.chars().all(allowed) {
            "a name holds only ASCII letters, digits, `-` and `_`".to_owned()
        } else if !typed.starts_with(|c: char| c.is_ascii_alphanumeric()) {
            "a name starts with a letter or a digit".to_owned()
        } else if typed.len() > MAX_LENGTH {
            format!("a name is at most {MAX_LENGTH} characters long")
        } else if is_reserved(typed) {
            "Cargo or ojrig keeps that name for itself".to_owned()
        } else {
            return Ok(Name(typed.to_owned()));
        };
        Err(format!("{rule}; try `{}`", slug(typed)))
    }
}

impl fmt::Display for Name {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.0.fmt(f)
    }
}

/// A name for any title. Other scripts are spelled out in ASCII, so that any keyboard can type it.
pub fn slug(title: &str) -> Name {
    let ascii = deunicode::deunicode_with_tofu(title, " ").to_ascii_lowercase();
    let spelled = ascii.replace('\'', "").replace('+', " plus ");
    let words = spelled.split(|c: char| !c.is_ascii_alphanumeric());
    let mut name = words.filter(|word| !word.is_empty()).join("-");
    if name.len() > MAX_SLUG_LENGTH {
        name.truncate(name[..=MAX_SLUG_LENGTH].rfind('-').unwrap_or(MAX_SLUG_LENGTH));
    }
    Name(match name {
        name if name.is_empty() => "problem".to_owned(),
        name if is_reserved(&name) => format!("{name}-problem"),
        name => name,
    })
}

/// Whether two names are one to a file system that ignores case, or to rustc, for which `-` is `_`.
pub(super) fn collide(a: &str, b: &str) -> bool {
    let fold = |byte: u8| if byte == b'_' { b'-' } else { byte.to_ascii_lowercase() };
    a.bytes().map(fold).eq(b.bytes().map(fold))
}

fn is_reserved(name: &str) -> bool {
    RESERVED.iter().any(|reserved| collide(name, reserved))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn titles_in_any_script_give_readable_names() {
        for (title, name) in [
            ("A. Brain's Photos", "a-brains-photos"),
            ("A + B", "a-plus-b"),
            ("走迷宫", "zou-mi-gong"),
            ("G. Оборона крепости", "g-oborona-kreposti"),
            ("Soma Fácil", "soma-facil"),
            ("../../etc/passwd", "etc-passwd"),
            ("Build", "build-problem"),
            ("???", "problem"),
        ] {
            assert_eq!(slug(title).as_str(), name);
        }
    }

    #[test]
    fn a_long_title_is_cut_between_words() {
        assert_eq!(slug(&"maze ".repeat(40)).as_str(), ["maze"; 9].join("-"));
        assert_eq!(slug(&"x".repeat(200)).as_str(), "x".repeat(MAX_SLUG_LENGTH));
    }

    #[test]
    fn every_character_gives_a_valid_name() {
        for character in '\0'..='\u{1ffff}' {
            let name = slug(&character.to_string().repeat(3));
            assert!(name.as_str().parse::<Name>().is_ok(), "{character:?} gave {name}");
        }
    }
}
