//! A server's reply, and what it means when it is not the one that was due.

use std::time::Duration;

use serde::Deserialize;
use serde::de::DeserializeOwned;
use ureq::http::{Response, StatusCode, header};

use super::{Mishap, MishapKind, Secrets};

pub struct Reply {
    pub(super) response: Response<String>,
    pub(super) server: String,
    pub(super) secrets: Secrets,
    pub(super) login_advice: String,
}

/// How CSES and DOMjudge both explain an error.
#[derive(Deserialize)]
struct Explanation {
    message: String,
}

impl Reply {
    /// The body, whatever the status.
    pub fn body(&self) -> &str {
        self.response.body().trim_start_matches('\u{feff}').trim()
    }

    /// The body of a successful reply.
    pub fn success(&self) -> Result<&str, Mishap> {
        if self.response.status().is_success() { Ok(self.body()) } else { Err(self.failure()) }
    }

    pub fn json<T: DeserializeOwned>(&self) -> Result<T, Mishap> {
        serde_json::from_str(self.success()?).map_err(|_| self.unexpected("the JSON that was due"))
    }

    /// The failure of a successful reply that does not hold what was `due`.
    pub fn unexpected(&self, due: &str) -> Mishap {
        let found = match self.body() {
            "" => "an empty reply".to_owned(),
            _ if self.is_web_page() => "an HTML page".to_owned(),
            _ if self.is_json() => "other data".to_owned(),
            body => format!("`{}`", self.secrets.line(body)),
        };
        Mishap::new(MishapKind::Unclear, format!("{} sent {found} instead of {due}", self.server))
    }

    /// Kattis labels plain text as HTML, so the body decides.
    pub fn is_web_page(&self) -> bool {
        self.body().starts_with('<')
    }

    /// Raw JSON and HTML are never quoted: their escapes could disguise a secret.
    fn is_json(&self) -> bool {
        self.body().starts_with(['{', '[', '"'])
    }

    pub fn sets_cookie(&self) -> bool {
        self.header(header::SET_COOKIE).is_some()
    }

    fn failure(&self) -> Mishap {
        let Self { server, login_advice, .. } = self;
        let (status, detail) = (self.response.status(), self.detail());
        let (kind, message) = match status {
            // A browser's form is redirected after it succeeds, so this may be no refusal.
            _ if status.is_redirection() => {
                let place = self.secrets.line(self.header(header::LOCATION).unwrap_or("nowhere"));
                let message = format!("{server} redirected to {place}; redirects are not followed");
                (MishapKind::Unclear, message)
            }
            StatusCode::UNAUTHORIZED => (
                MishapKind::Refused,
                format!("{server} refused the credentials ({detail}); {login_advice}"),
            ),
            StatusCode::FORBIDDEN => (
                MishapKind::Refused,
                format!("{server} denied access with these credentials ({detail}); {login_advice}"),
            ),
            StatusCode::TOO_MANY_REQUESTS => {
                let seconds = self.header(header::RETRY_AFTER).and_then(|text| text.parse().ok());
                let when = seconds.map_or("later".to_owned(), |seconds| format!("in {seconds} s"));
                (
                    MishapKind::RateLimited(seconds.map(Duration::from_secs)),
                    format!("{server} hit its rate limit ({detail}); try again {when}"),
                )
            }
            _ if status.is_client_error() => {
                (MishapKind::Refused, format!("{server} refused the request ({detail})"))
            }
            _ => (MishapKind::Unclear, format!("{server} had a server error ({detail})")),
        };
        Mishap::new(kind, message)
    }

    /// The status and the server's own explanation, if it gave one.
    fn detail(&self) -> String {
        let status = self.response.status().as_u16();
        let words = match serde_json::from_str(self.body()) {
            Ok(Explanation { message }) => self.secrets.line(&message),
            Err(_) if self.is_web_page() || self.is_json() => String::new(),
            Err(_) => self.secrets.line(self.body()),
        };
        if words.is_empty() { format!("HTTP {status}") } else { format!("HTTP {status}: {words}") }
    }

    fn header(&self, name: header::HeaderName) -> Option<&str> {
        self.response.headers().get(name)?.to_str().ok()
    }
}
