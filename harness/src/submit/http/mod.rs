//! HTTP for requests that carry credentials and must not be repeated.
//!
//! A [`Client`] talks to the one origin it was made for. It follows no redirect, retries nothing
//! and gives each request a time limit.

mod address;
mod body;
mod mishap;
mod reply;
mod secrets;

use std::io::{Cursor, Read};
use std::time::Duration;

use ureq::http::{HeaderName, HeaderValue, Method, Request, Response, header};
use ureq::tls::{RootCerts, TlsConfig};
use ureq::{Agent, Proxy, SendBody};

pub use address::Address;
pub use body::Body;
pub use mishap::{Mishap, MishapKind};
pub use reply::Reply;
pub use secrets::{Secrets, printable};

const LONGEST_REQUEST: Duration = Duration::from_secs(30);
/// Far above any verdict with its compiler's output.
const LARGEST_REPLY: u64 = 8 << 20;

pub struct Client {
    agent: Agent,
    origin: Address,
    time_limit: Duration,
    credential: Option<(HeaderName, HeaderValue)>,
    secrets: Secrets,
    login_advice: String,
}

impl Client {
    /// `login_advice` tells the user what to do when the server refuses the credentials.
    pub fn new(origin: &Address, patience: Duration, login_advice: String) -> Self {
        let time_limit = patience.min(LONGEST_REQUEST);
        let config = Agent::config_builder()
            .user_agent(concat!("ojrig/", env!("CARGO_PKG_VERSION")))
            .http_status_as_error(false)
            .max_redirects(0)
            .timeout_global(Some(time_limit))
            // A kept connection that the server has since closed would leave a submission in doubt.
            .max_idle_connections(0)
            // HTTPS passes a proxy sealed. Loopback may be plain HTTP, which a proxy could read.
            .proxy(if origin.is_loopback() { None } else { Proxy::try_from_env() })
            .tls_config(TlsConfig::builder().root_certs(RootCerts::PlatformVerifier).build())
            .build();
        Self {
            agent: config.into(),
            origin: origin.root(),
            time_limit,
            credential: None,
            secrets: Secrets::default(),
            login_advice,
        }
    }

    /// Sends this header with every request from now on.
    pub fn authorize(&mut self, name: HeaderName, value: &str) -> anyhow::Result<()> {
        let Ok(header) = HeaderValue::from_str(value) else {
            anyhow::bail!("the credentials hold a control character; {}", self.login_advice);
        };
        self.credential = Some((name, header));
        self.conceal(value);
        Ok(())
    }

    pub fn deauthorize(&mut self) {
        self.credential = None;
    }

    /// Keeps `secret` out of every message that quotes the server.
    pub fn conceal(&mut self, secret: &str) {
        self.secrets.add(secret);
    }

    /// Counts the session's cookies as secrets, bar flags too short to be one.
    pub fn conceal_cookies(&mut self) {
        for cookie in self.agent.cookie_jar_lock().iter().filter(|cookie| cookie.value().len() > 7)
        {
            self.secrets.add(cookie.value());
        }
    }

    pub fn secrets(&self) -> &Secrets {
        &self.secrets
    }

    pub fn get(&self, address: &Address) -> Result<Reply, Mishap> {
        let request = self.request(Method::GET, address).body(());
        let response = request.map_err(Into::into).and_then(|request| self.agent.run(request));
        self.read(response).map_err(|error| self.failure(MishapKind::Unclear, &error))
    }

    pub fn post(&self, address: &Address, body: Body) -> Result<Reply, Mishap> {
        let mut request = self.request(Method::POST, address);
        if let Some(content_type) = body.content_type {
            request = request.header(header::CONTENT_TYPE, content_type);
        }
        request = request.header(header::CONTENT_LENGTH, body.bytes.len());
        let mut bytes = Cursor::new(body.bytes);
        let request = request.body(SendBody::from_reader(&mut bytes));
        let response = request.map_err(Into::into).and_then(|request| self.agent.run(request));
        // Surer than the kind of error: a body that nothing has read cannot have arrived.
        let kind = if bytes.position() == 0 { MishapKind::Unsent } else { MishapKind::Unclear };
        self.read(response).map_err(|error| self.failure(kind, &error))
    }

    fn request(&self, method: Method, address: &Address) -> ureq::http::request::Builder {
        assert!(address.same_origin(&self.origin), "{address} is not on {}", self.origin);
        let request = Request::builder().method(method).uri(address.as_str());
        self.credential.iter().fold(request, |request, (name, value)| request.header(name, value))
    }

    fn read(
        &self,
        response: Result<Response<ureq::Body>, ureq::Error>,
    ) -> Result<Reply, ureq::Error> {
        let (head, body) = response?.into_parts();
        // Limited here, where it is already unpacked, and not on the wire.
        let mut bytes = Vec::new();
        if body.into_reader().take(LARGEST_REPLY).read_to_end(&mut bytes)? as u64 == LARGEST_REPLY {
            return Err(ureq::Error::BodyExceedsLimit(LARGEST_REPLY));
        }
        Ok(Reply {
            response: Response::from_parts(head, String::from_utf8_lossy(&bytes).into_owned()),
            server: self.origin.authority().to_owned(),
            secrets: self.secrets.clone(),
            login_advice: self.login_advice.clone(),
        })
    }

    fn failure(&self, kind: MishapKind, error: &ureq::Error) -> Mishap {
        let server = self.origin.authority();
        let broken = |cause: String| {
            format!("the connection to {server} failed: {}", self.secrets.line(&cause))
        };
        let message = match error {
            ureq::Error::Timeout(_) => {
                format!("{server} did not answer within {} s", self.time_limit.as_secs_f64())
            }
            ureq::Error::BodyExceedsLimit(limit) => {
                format!("{server} sent a reply of over {} MiB", limit >> 20)
            }
            ureq::Error::Io(cause) => broken(cause.to_string()),
            cause => broken(cause.to_string()),
        };
        Mishap::new(kind, message)
    }
}
