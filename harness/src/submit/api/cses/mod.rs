//! CSES's API, as `csesfi/cses-cli` specifies it in `api/openapi.yaml`.

mod account;
mod poll;

use std::time::Duration;

use anyhow::{Context, Result};
use base64::prelude::{BASE64_STANDARD, Engine};
use serde::Deserialize;
use serde_json::json;

use super::{Api, Destination, Standing};
use crate::halt::Halt;
use crate::submit::http::{Address, Body, Mishap};
use crate::submit::{FILE_NAME, NoCredentials, Target};
use crate::toolchain::Edition;
use poll::CsesPoll;

pub use account::Account;

/// Up to this edition the option is left to CSES, as the official client leaves it.
const DEFAULT_EDITION: Edition = Edition::E2018;

pub struct Cses {
    account: Account,
    /// A course's name, such as `problemset`, or a contest's number.
    scope: String,
    task: String,
    language_option: Option<String>,
}

impl Cses {
    pub fn new(target: &Target, patience: Duration) -> Result<Self, Halt<NoCredentials>> {
        let in_url = match target.path_segments()[..] {
            [scope, "task" | "submit" | "view", task, ..] => Some((scope, task)),
            _ => None,
        };
        let scope = target.contest().or(in_url.map(|(scope, _)| scope)).unwrap_or("problemset");
        let task = target.task().or(in_url.map(|(_, task)| task)).context(
            "cannot tell which CSES task this is: \
             give problem.toml a `url` such as https://cses.fi/problemset/task/1193, or pass --task",
        )?;
        let mut account = Account::new(target.judge, patience)?;
        if !account.resume()? {
            return Err(Halt::Foreseen(NoCredentials(account.logged_out())));
        }
        let edition = target.judge.edition;
        Ok(Self {
            account,
            scope: scope.to_owned(),
            task: task.to_owned(),
            language_option: (edition > DEFAULT_EDITION).then(|| edition.to_string()),
        })
    }

    fn scope_kind(&self) -> &'static str {
        if self.scope.parse::<u64>().is_ok() { "contests" } else { "courses" }
    }

    fn submissions(&self) -> Address {
        self.account.api.join([self.scope_kind(), &self.scope, "submissions"])
    }
}

impl Api for Cses {
    fn destination(&self) -> Destination<'_> {
        Destination {
            server: &self.account.api,
            problem: format!("task {} of {}", self.task, self.scope),
            user: None,
            credentials_file: self.account.file.path(),
        }
    }

    fn send(&mut self, source: &str) -> Result<String, Mishap> {
        #[derive(Deserialize)]
        struct Receipt {
            id: u64,
        }
        let body = Body::json(&json!({
            "language": { "name": "Rust", "option": self.language_option },
            "filename": FILE_NAME,
            "content": BASE64_STANDARD.encode(source),
        }));
        let address = self.submissions().with_query("task", &self.task);
        Ok(self.account.client.post(&address, body)?.json::<Receipt>()?.id.to_string())
    }

    fn status(&self, id: &str) -> Result<Standing, Mishap> {
        let client = &self.account.client;
        let reply = client.get(&self.submissions().join([id]).with_query("poll", "true"))?;
        Ok(reply.json::<CsesPoll>()?.into_status(client.secrets()))
    }

    fn link(&self, id: &str) -> Address {
        self.account.api.root().join([&self.scope, "result", id, ""])
    }

    fn submissions_page(&self) -> Address {
        self.account.api.root().join([&self.scope, "view", &self.task, ""])
    }
}
