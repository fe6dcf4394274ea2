//! Hands a source file to the cph-submit extension, which polls one fixed port every 3 s.
//!
//! The port's server, be it `ojrig listen` or one started for the occasion, only relays:
//!
//! ```text
//! offer()                     server                  extension
//!    | -- GET /ojrig/offer --> |                          |
//!    | <------- QUEUED ------- |                          |
//!    | <------- POLLED ------- | <--- GET /getSubmit ---- |
//!    | ------- source -------> | -------- source -------> |
//!    | <------- RELAYED ------ |                          |
//! ```
//!
//! The source stays with its owner until a poll is waiting, and is sent once. An offer is
//! withdrawn by closing its connection, which the death of the process does too.

use std::collections::VecDeque;
use std::env;
use std::io::{self, ErrorKind, Read, Write};
use std::net::{Ipv4Addr, Shutdown, TcpStream};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use anyhow::{Context, Result};
use serde::de::IgnoredAny;

use super::http::{Connection, MAX_BODY_BYTES, PATIENCE};
use super::{EXTENSION_PORTS, Server};

pub const PATH: &str = "/ojrig/offer";
pub const HEADER: &str = "ojrig-offer";
const QUEUED: &[u8] = b"ojrig: queued\n";
const POLLED: &[u8] = b"ojrig: polled\n";
const RELAYED: &[u8] = b"ojrig: relayed\n";

/// A holder of the port that takes longer than this to queue an offer is not ojrig.
const QUEUE_PATIENCE: Duration = Duration::from_secs(1);

/// Moves the offer to another port, for a tunnel or a test.
const PORT_VARIABLE: &str = "OJRIG_CPH_SUBMIT_PORT";

pub struct Parcel<'a> {
    /// The problem's page, from which the extension works out the submit page.
    pub url: &'a str,
    /// Codeforces' code for the problem, such as `954G`.
    pub problem_name: &'a str,
    pub source_code: &'a str,
    /// Codeforces' number for the compiler.
    pub language_id: u32,
    pub file_name: &'a str,
}

#[derive(Debug, PartialEq, Eq)]
pub enum Handoff {
    Taken,
    /// Nothing polled in time. The source went nowhere.
    NotTaken,
    /// A program other than ojrig, such as an editor, holds this port. The source went nowhere.
    PortBusy(u16),
}

/// Offers `parcel` to the extension for up to `wait`.
///
/// An error after the source has left says that it may have been submitted.
pub fn offer(parcel: &Parcel, wait: Duration) -> Result<Handoff> {
    let port = match env::var(PORT_VARIABLE) {
        Ok(port) => port.parse().with_context(|| format!("{PORT_VARIABLE} is not a port"))?,
        Err(_) => EXTENSION_PORTS[0],
    };
    offer_at(port, parcel, wait)
}

fn offer_at(port: u16, parcel: &Parcel, wait: Duration) -> Result<Handoff> {
    let deadline = Instant::now() + wait;
    let mut failed_to_queue = false;
    while Instant::now() < deadline {
        let _own_server = match Server::start(port) {
            Ok((server, _events)) => Some(server),
            Err(error) if error.kind() == ErrorKind::AddrInUse => None,
            Err(error) => return Err(error).context(format!("cannot listen on port {port}")),
        };
        // Once may be another ojrig that has just left. Twice is a stranger.
        let Ok(mut relay) = enqueue(port) else {
            if std::mem::replace(&mut failed_to_queue, true) {
                break;
            }
            continue;
        };
        failed_to_queue = false;
        if expect(&mut relay, POLLED, deadline).is_ok() {
            hand_over(parcel, relay).context(
                "the handover to the browser broke off, and the solution may have been \
                 submitted: look at the judge's list of submissions before trying again",
            )?;
            return Ok(Handoff::Taken);
        }
    }
    Ok(if failed_to_queue { Handoff::PortBusy(port) } else { Handoff::NotTaken })
}

fn enqueue(port: u16) -> io::Result<TcpStream> {
    let mut relay = TcpStream::connect((Ipv4Addr::LOCALHOST, port))?;
    let request = format!("GET {PATH} HTTP/1.1\r\nHost: localhost\r\n{HEADER}: true\r\n\r\n");
    relay.write_all(request.as_bytes())?;
    expect(&mut relay, QUEUED, Instant::now() + QUEUE_PATIENCE)?;
    Ok(relay)
}

fn hand_over(parcel: &Parcel, mut relay: TcpStream) -> io::Result<()> {
    let answer = serde_json::json!({
        "empty": false,
        "url": parcel.url,
        "problemName": parcel.problem_name,
        "sourceCode": parcel.source_code,
        "languageId": parcel.language_id,
        "fileName": parcel.file_name,
    });
    relay.set_write_timeout(Some(PATIENCE))?;
    relay.write_all(answer.to_string().as_bytes())?;
    relay.shutdown(Shutdown::Write)?;
    expect(&mut relay, RELAYED, Instant::now() + PATIENCE)
}

fn expect(relay: &mut TcpStream, message: &[u8], deadline: Instant) -> io::Result<()> {
    relay.set_read_timeout(Some(deadline.saturating_duration_since(Instant::now())))?;
    let mut heard = vec![0; message.len()];
    relay.read_exact(&mut heard)?;
    if heard == message { Ok(()) } else { Err(ErrorKind::InvalidData.into()) }
}

/// The server's side: the connections of those who wait for a poll, oldest first.
#[derive(Default)]
pub struct Queue(Mutex<VecDeque<TcpStream>>);

impl Queue {
    pub fn join(&self, connection: Connection) {
        let mut owner = connection.into_stream();
        let mut waiting = self.lock();
        waiting.retain(is_open);
        if owner.write_all(QUEUED).is_ok() {
            waiting.push_back(owner);
        }
    }

    pub fn answer_poll(&self, mut extension: Connection) {
        let offered = std::iter::from_fn(|| self.lock().pop_front())
            .find_map(|mut owner| Some((fetch_submission(&mut owner).ok()?, owner)));
        let _ = match offered {
            Some((json, mut owner)) => {
                extension.send_json(&json).and_then(|()| owner.write_all(RELAYED))
            }
            None => extension.send_json(br#"{"empty":true}"#),
        };
    }

    fn lock(&self) -> MutexGuard<'_, VecDeque<TcpStream>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// Fails when the offer was withdrawn, or its owner died halfway through sending it.
fn fetch_submission(owner: &mut TcpStream) -> io::Result<Vec<u8>> {
    owner.write_all(POLLED)?;
    let mut json = Vec::new();
    owner.take(MAX_BODY_BYTES).read_to_end(&mut json)?;
    serde_json::from_slice::<IgnoredAny>(&json)?;
    Ok(json)
}

/// A waiting owner says nothing, so anything to read is the end of its connection.
fn is_open(owner: &TcpStream) -> bool {
    let peeked = owner.set_nonblocking(true).and_then(|()| owner.peek(&mut [0]));
    peeked.is_err_and(|error| error.kind() == ErrorKind::WouldBlock)
        && owner.set_nonblocking(false).is_ok()
}

#[cfg(test)]
mod tests;
