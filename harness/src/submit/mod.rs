//! Getting a bundle to its judge: through an official API, or else the user's own browser.

mod api;
pub mod browser;
mod credentials;
mod delivery;
mod http;
mod target;

use std::fmt;
use std::time::Duration;

use anyhow::Result;

pub use api::cses::Account as CsesAccount;
pub use api::{Api, Outcome, Ruling};
pub use credentials::make_private;
pub use delivery::{Delivery, Submission, deliver};
pub use http::printable;
pub use target::Target;

use crate::halt::Halt;
use crate::judges::Route;

/// What the judge is told that the file is called.
const FILE_NAME: &str = "main.rs";

/// The client of the judge's API, if it has one. No request waits longer than `patience`.
pub fn api_for(
    target: &Target,
    patience: Duration,
) -> Result<Option<Box<dyn Api>>, Halt<NoCredentials>> {
    Ok(Some(match target.judge.submit {
        Route::Browser => return Ok(None),
        Route::Cses => Box::new(api::Cses::new(target, patience)?),
        Route::Kattis => Box::new(api::Kattis::new(target, patience)?),
        Route::Domjudge => Box::new(api::Domjudge::new(target, patience)?),
    }))
}

/// The user has yet to set up this judge, which a dry run forgives.
#[derive(Debug)]
pub struct NoCredentials(pub String);

impl fmt::Display for NoCredentials {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.0)
    }
}
