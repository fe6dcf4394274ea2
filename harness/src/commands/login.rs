use std::process::ExitCode;

use anyhow::{Result, bail};

use crate::judges::{self, Route};
use crate::submit::{CsesAccount, browser};
use crate::workspace::{Seconds, Workspace};

/// Log in to CSES by approving a token in your browser
///
/// Kattis and DOMjudge need no login: they use `~/.kattisrc` and `~/.netrc`.
#[derive(clap::Args)]
pub struct Args {
    /// The judge to log in to
    #[arg(default_value = "cses")]
    judge: String,
    /// Revoke the saved token and delete it
    #[arg(long)]
    logout: bool,
    /// How long to wait for your approval
    #[arg(long, value_name = "SECONDS", default_value = "300")]
    timeout: Seconds,
}

pub fn run(args: Args) -> Result<ExitCode> {
    let judge = judges::named(Workspace::find().ok().as_ref(), &args.judge)?;
    let instead = match judge.submit {
        Route::Cses => None,
        Route::Kattis => Some("save https://open.kattis.com/download/kattisrc as ~/.kattisrc"),
        Route::Domjudge => Some("add `machine HOST login USER password PASSWORD` to ~/.netrc"),
        Route::Browser => Some("log in with your browser, through which `ojrig submit` goes"),
    };
    if let Some(instead) = instead {
        bail!("{} has no `ojrig login`: {instead}", judge.title);
    }

    let mut account = CsesAccount::new(&judge, args.timeout.duration())?;
    let server = account.server().to_owned();
    if args.logout {
        let state = if account.log_out()? { "Logged out of" } else { "Not logged in to" };
        println!("{state} {server}.");
    } else if let Some(user) = account.user()? {
        println!("Already logged in to {server} as {user}; `ojrig login --logout` ends that.");
    } else {
        let login = account.begin_login()?;
        // An address that holds the token is shown only when there is no other way to get there.
        if browser::open(login.page.as_str()) && login.page_reveals_token() {
            eprintln!("Approve the login in the page that opened in your browser.");
        } else {
            eprintln!("Approve the login at {}", login.page);
        }
        let user = account.finish_login(login, args.timeout.duration())?;
        println!(
            "Logged in to {server} as {user}. The token is in {}.",
            account.file.path().display()
        );
    }
    Ok(ExitCode::SUCCESS)
}
