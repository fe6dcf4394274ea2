//! Tells a browser extension, or a program on this machine, from a web page.
//!
//! Any page can aim a request at a loopback port, but the browser then gives it away:
//!
//! - A post, a script's read and a preflight carry the page's `Origin`.
//! - A page whose own domain was re-pointed at loopback (DNS rebinding) carries that `Host`.
//! - An image or a link carries neither, but cannot add the header that every route asks for.

use super::http::{HttpStatus, Refusal, Request};

const LOOPBACK_NAMES: [&str; 2] = ["localhost", "127.0.0.1"];
const EXTENSION_SCHEMES: [&str; 3] =
    ["chrome-extension://", "moz-extension://", "safari-web-extension://"];

pub fn check(request: &Request) -> Result<(), Refusal> {
    if !request.header("host").is_some_and(is_loopback) {
        return Err(Refusal::new(HttpStatus::Forbidden, "it was not addressed to localhost"));
    }
    if !request.header("origin").is_none_or(is_extension) {
        return Err(Refusal::new(HttpStatus::Forbidden, "it came from a web page"));
    }
    Ok(())
}

/// The port is not compared, since a tunnel to a remote workspace may change it.
fn is_loopback(host: &str) -> bool {
    let name = host.rsplit_once(':').map_or(host, |(name, _port)| name);
    LOOPBACK_NAMES.iter().any(|loopback| name.eq_ignore_ascii_case(loopback))
}

fn is_extension(origin: &str) -> bool {
    EXTENSION_SCHEMES.iter().any(|scheme| origin.starts_with(scheme))
}
