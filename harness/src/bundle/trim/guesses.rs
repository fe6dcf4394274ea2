//! What the words in code that the compiler has not resolved may refer to, going by their position.

use std::collections::HashSet;

use crate::bundle::listing::{Kind, Listing, PartId, STANDARD, Token, Tokens};

pub struct Guesses<'a> {
    listing: &'a Listing,
    /// The modules with a glob import, in which a bare name may be anything.
    open_modules: HashSet<PartId>,
    /// Whether each token is in a macro or handed to one, and so may end up anywhere.
    is_mobile: Vec<bool>,
    /// `a::word`: any item or member.
    anywhere: HashSet<&'a str>,
    /// `a.word()`
    methods: HashSet<&'a str>,
    /// `word` alone: what its module defines or imports.
    bare: HashSet<(PartId, &'a str)>,
    all: HashSet<&'a str>,
}

impl<'a> Guesses<'a> {
    pub fn new(listing: &'a Listing) -> Self {
        let tokens = &listing.tokens;
        let globs = (0..tokens.len()).filter(|&at| {
            tokens[at].in_use
                && tokens[at].text == "*"
                && !STANDARD.contains(&tokens.root_of_use(at))
        });
        Self {
            listing,
            open_modules: globs.map(|at| listing.parts[tokens[at].part].module).collect(),
            is_mobile: mobile_tokens(listing),
            anywhere: HashSet::new(),
            methods: HashSet::new(),
            bare: HashSet::new(),
            all: HashSet::new(),
        }
    }

    /// Takes in the token at `at`.
    pub fn add(&mut self, at: usize) {
        let tokens = &self.listing.tokens;
        let part = &self.listing.parts[tokens[at].part];
        let (last, next) = (tokens.before(at), tokens.text(at + 1));
        for word in tokens[at].words() {
            match last {
                "fn" => continue,
                "." if !["(", "::"].contains(&next) => continue,
                "." => self.methods.insert(word),
                _ if last == "::" || tokens[at].in_use || self.is_mobile[at] => {
                    self.anywhere.insert(word)
                }
                _ if self.open_modules.contains(&part.module) => self.anywhere.insert(word),
                _ => self.bare.insert((part.module, word)),
            };
            self.all.insert(word);
        }
    }

    /// Whether the part `id`, which has a name, may be meant.
    pub fn may_mean(&self, id: PartId) -> bool {
        let part = &self.listing.parts[id];
        let name = part.name.as_str();
        self.anywhere.contains(name)
            || match part.kind {
                Kind::Method => self.methods.contains(name),
                Kind::Constant | Kind::Associated => false,
                _ => self.bare.contains(&(part.module, name)),
            }
    }

    pub fn contains(&self, word: &str) -> bool {
        self.all.contains(word)
    }

    pub fn len(&self) -> usize {
        self.anywhere.len() + self.methods.len() + self.bare.len()
    }
}

fn mobile_tokens(listing: &Listing) -> Vec<bool> {
    let tokens = &listing.tokens;
    let kind = |id: PartId| &listing.parts[id].kind;
    let in_macro =
        |token: &Token| matches!(kind(token.part), Kind::Macro | Kind::Opaque | Kind::MemberCall);
    let mut is_mobile: Vec<bool> = tokens.iter().map(in_macro).collect();
    for at in (0..tokens.len()).filter(|&at| tokens.text(at + 1) == "!") {
        // The standard macros leave their arguments where they are.
        if listing
            .named(tokens.text(at))
            .any(|id| matches!(kind(id), Kind::Macro | Kind::Import(_)))
        {
            is_mobile[at..tokens.after(at + 2).min(tokens.len())].fill(true);
        }
    }
    is_mobile
}
