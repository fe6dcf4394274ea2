//! What the kept code needs from outside the bundle, and whether the judge has it.

use std::collections::BTreeSet;

use anyhow::{Result, bail};

use super::listing::{Listing, Need, Presence};
use super::packages::Package;
use crate::judges::Judge;

/// The crates of the judge's that the `kept` parts use. Anything else from outside is refused.
pub fn offered<'a>(
    listing: &Listing,
    kept: &[bool],
    packages: &'a [Package],
    judge: &Judge,
) -> Result<Vec<&'a Package>> {
    let mut offered = BTreeSet::new();
    for (at, need) in &listing.needs {
        let token = &listing.tokens[*at];
        if !kept[token.part] || token.presence == Presence::No {
            continue;
        }
        let user = listing.path_of(listing.parts[token.part].module);
        match need {
            Need::Offered(id) => _ = offered.insert(*id),
            Need::ModuleFile => bail!(
                "{user} cannot be bundled: it declares `mod {};` inside a macro or a function",
                token.text
            ),
            Need::Macro(fault) => bail!("{user} cannot be bundled: `{}!` {fault}", token.text),
            // If the judge's build has this code, the compiler will object soon enough.
            _ if token.presence == Presence::Maybe => {}
            Need::Refused { package, reason } => bail!(
                "{user} uses the crate `{}`, which {} does not offer and which cannot be inlined: {reason}",
                packages[*package].name,
                judge.title
            ),
            Need::Environment => bail!(
                "{user} cannot be bundled: its `{}!` depends on the machine that compiles it",
                token.text
            ),
        }
    }
    Ok(offered.into_iter().map(|id| &packages[id]).collect())
}
