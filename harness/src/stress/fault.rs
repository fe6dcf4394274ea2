//! A failure of the generator, the reference, the checker or the interactor.

use std::fmt;

use super::Origin;
use crate::halt::Halt;
use crate::running::{Ending, Preview};
use crate::workspace::Role;

/// It says nothing of the solution.
#[derive(Debug)]
pub struct Fault {
    pub role: Role,
    pub misdeed: Misdeed,
    pub origin: Origin,
    /// What the helper was given, unless it is the generator.
    pub input: Option<Preview>,
}

#[derive(Debug)]
pub enum Misdeed {
    /// It crashed, exited or passed a limit, with this on its stderr.
    Ended(Ending, Preview),
    /// A resident helper wrote this to stdout, which a run by hand would mix into its text.
    Printed(Preview),
    /// A resident helper's text depended on what it had been asked before.
    Remembered,
    /// A reference's answers to one input differed from run to run.
    Varied,
}

impl fmt::Display for Fault {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let Self { role, origin: Origin { seed, size }, .. } = self;
        match &self.misdeed {
            Misdeed::Ended(ending, _) => write!(f, "the {role} {ending}")?,
            Misdeed::Printed(_) => write!(f, "the {role} printed to stdout")?,
            Misdeed::Remembered | Misdeed::Varied => {
                write!(f, "the {role} gave two different answers")?
            }
        }
        write!(f, " on the input of seed {seed} and size {size}")
    }
}

/// The result of a step in which a helper takes part.
pub type Helped<T> = Result<T, Halt<Box<Fault>>>;
