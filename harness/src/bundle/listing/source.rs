//! Reading a source file, with whatever it includes pasted in.

use std::fs;
use std::path::Path;

use anyhow::{Context, anyhow};
use proc_macro2::{Literal, TokenStream};

use super::Loaded;
use super::tokens::{Token, Tokens, flatten};
use crate::bundle::Broken;
use crate::halt::Halt;

pub const INCLUDES: [&str; 3] = ["include", "include_str", "include_bytes"];
/// Far more than any program nests its files, unless one of them leads back to itself.
pub const DEEPEST_NESTING: usize = 32;

pub struct Source {
    pub syntax: syn::File,
    pub tokens: Vec<Token>,
}

pub fn parse(path: &Path) -> Loaded<Source> {
    let (_, stream, tokens) = read(path, 0)?;
    let syntax = syn::parse2(stream).map_err(|error| broken(path, &error))?;
    Ok(Source { syntax, tokens })
}

fn read(path: &Path, depth: usize) -> Loaded<(String, TokenStream, Vec<Token>)> {
    if depth > DEEPEST_NESTING {
        return Err(anyhow!("{} includes itself", path.display()).into());
    }
    let saved =
        fs::read_to_string(path).with_context(|| format!("cannot read {}", path.display()))?;
    // rustc does the same, inside string literals too.
    let mut text = saved.trim_start_matches('\u{feff}').replace("\r\n", "\n");
    if text.starts_with("#!/") {
        text.insert_str(0, "//");
    }

    let (stream, tokens) = lex(path, &text)?;
    let mut pasted = false;
    for at in (0..tokens.len()).rev() {
        if let Some((end, contents)) = inclusion(&tokens, at, path, depth)? {
            let start = if tokens.before(at) == "::" { at.saturating_sub(2) } else { at };
            text.replace_range(tokens[start].bytes.start..tokens[end - 1].bytes.end, &contents);
            pasted = true;
        }
    }
    let (stream, tokens) = if pasted { lex(path, &text)? } else { (stream, tokens) };
    Ok((text, stream, tokens))
}

fn lex(path: &Path, text: &str) -> Loaded<(TokenStream, Vec<Token>)> {
    let stream: TokenStream =
        text.parse().map_err(|error| broken(path, &syn::Error::from(error)))?;
    Ok((stream.clone(), flatten(stream, text)))
}

/// Where the call of an `include` macro at `at` ends, and the code that it stands for.
/// A missing file is no error yet: the call may be in code that the bundle leaves out.
fn inclusion(
    tokens: &[Token],
    at: usize,
    includer: &Path,
    depth: usize,
) -> Loaded<Option<(usize, String)>> {
    if !INCLUDES.contains(&tokens.text(at)) || tokens.text(at + 1) != "!" {
        return Ok(None);
    }
    let name = tokens.get(at + 3).and_then(Token::string_value);
    let path = includer.parent().zip(name).map(|(folder, name)| folder.join(name));
    let Some(path) = path.filter(|path| path.is_file()) else { return Ok(None) };

    let end = tokens.after(at + 2);
    let unreadable = || format!("cannot read {}", path.display());
    Ok(Some(match tokens.text(at) {
        "include_str" => {
            (end, Literal::string(&fs::read_to_string(&path).with_context(unreadable)?).to_string())
        }
        "include_bytes" => {
            (end, Literal::byte_string(&fs::read(&path).with_context(unreadable)?).to_string())
        }
        _ => {
            let (code, stream, _) = read(&path, depth + 1)?;
            match syn::parse2::<syn::Expr>(stream) {
                Ok(_) => (end, format!("({code}\n)")),
                Err(_) => (end + usize::from(tokens.text(end) == ";"), code + "\n"),
            }
        }
    }))
}

fn broken(path: &Path, error: &syn::Error) -> Halt<Broken> {
    let place = error.span().start();
    Broken::unparsed(format!("{}:{}:{}: {error}", path.display(), place.line, place.column + 1))
}
