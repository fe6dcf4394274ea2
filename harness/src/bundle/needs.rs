//! What the kept code needs from outside the bundle, and whether the judge has it.

use std::collections::BTreeSet;

use anyhow::{Result, bail};

use super::packages::Package;
use super::program::{Need, Presence, Program};
use crate::judges::Judge;

/// The crates of the judge's that the `kept` parts use. Anything else from outside is refused.
pub fn offered<'a>(
    program: &Program,
    kept: &[bool],
    packages: &'a [Package],
    judge: &Judge,
) -> Result<Vec<&'a Package>> {
    let mut offered = BTreeSet::new();
    for (at, need) in &program.needs {
        let token = &program.tokens[*at];
        if !kept[token.part] || token.presence == Presence::No {
            continue;
        }
        let user = program.path_of(program.parts[token.part].module);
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
