//! As much HTTP/1.1 as the extensions speak: one request to a connection, with a stated length.

use std::io::{self, BufRead, BufReader, Read, Write};
use std::net::{Shutdown, TcpStream};
use std::time::Duration;

/// Browsers add the cookies of every other service on localhost, which can be many.
const MAX_HEAD_BYTES: u64 = 256 << 10;
const MAX_HEADERS: usize = 100;
const MAX_BODY_MIB: u64 = 32;
pub const MAX_BODY_BYTES: u64 = MAX_BODY_MIB << 20;
/// A peer that is silent for this long is dropped.
pub const PATIENCE: Duration = Duration::from_secs(10);

#[derive(Clone, Copy)]
pub enum HttpStatus {
    Ok = 200,
    BadRequest = 400,
    Forbidden = 403,
    NotFound = 404,
    LengthRequired = 411,
    ContentTooLarge = 413,
    UnsupportedMediaType = 415,
    UnprocessableContent = 422,
}

pub struct Refusal {
    status: HttpStatus,
    pub reason: String,
}

impl Refusal {
    pub fn new(status: HttpStatus, reason: impl Into<String>) -> Refusal {
        Refusal { status, reason: reason.into() }
    }
}

pub struct Request {
    pub method: String,
    pub path: String,
    headers: Vec<(String, String)>,
}

impl Request {
    fn parse(head: &[u8]) -> Option<Request> {
        let mut headers = [httparse::EMPTY_HEADER; MAX_HEADERS];
        let mut parsed = httparse::Request::new(&mut headers);
        parsed.parse(head).ok().filter(httparse::Status::is_complete)?;
        let owned = |header: &httparse::Header| {
            (header.name.to_owned(), String::from_utf8_lossy(header.value).into_owned())
        };
        Some(Request {
            method: parsed.method?.to_owned(),
            path: parsed.path?.to_owned(),
            headers: parsed.headers.iter().map(owned).collect(),
        })
    }

    pub fn header(&self, name: &str) -> Option<&str> {
        let found = self.headers.iter().find(|(key, _)| key.eq_ignore_ascii_case(name));
        found.map(|(_, value)| value.as_str())
    }

    fn is_json(&self) -> bool {
        let media_type = self.header("content-type").and_then(|value| value.split(';').next());
        media_type.is_some_and(|media| media.trim().eq_ignore_ascii_case("application/json"))
    }
}

pub struct Connection(BufReader<TcpStream>);

impl Connection {
    pub fn new(stream: TcpStream) -> io::Result<Connection> {
        stream.set_read_timeout(Some(PATIENCE))?;
        stream.set_write_timeout(Some(PATIENCE))?;
        Ok(Connection(BufReader::new(stream)))
    }

    pub fn into_stream(self) -> TcpStream {
        self.0.into_inner()
    }

    pub fn read_head(&mut self) -> Result<Request, Refusal> {
        let mut head = Vec::new();
        let mut capped = self.0.by_ref().take(MAX_HEAD_BYTES);
        // The head ends at its blank line; a read that fails leaves it incomplete.
        while capped.read_until(b'\n', &mut head).is_ok_and(|length| length > "\r\n".len()) {}
        Request::parse(&head).ok_or_else(|| Refusal::new(HttpStatus::BadRequest, "it is not HTTP"))
    }

    pub fn read_json_body(&mut self, request: &Request) -> Result<Vec<u8>, Refusal> {
        if !request.is_json() {
            return Err(Refusal::new(
                HttpStatus::UnsupportedMediaType,
                "it is not application/json",
            ));
        }
        let Some(Ok(length)) = request.header("content-length").map(str::parse::<u64>) else {
            return Err(Refusal::new(HttpStatus::LengthRequired, "it does not state its length"));
        };
        if length > MAX_BODY_BYTES {
            let reason = format!("it is over the limit of {MAX_BODY_MIB} MiB");
            return Err(Refusal::new(HttpStatus::ContentTooLarge, reason));
        }
        let mut body = vec![0; length as usize];
        match self.0.read_exact(&mut body) {
            Ok(()) => Ok(body),
            Err(_) => Err(Refusal::new(HttpStatus::BadRequest, "it was cut short")),
        }
    }

    pub fn send_json(&mut self, json: &[u8]) -> io::Result<()> {
        self.send(HttpStatus::Ok, "application/json", json)
    }

    pub fn send_text(&mut self, status: HttpStatus, text: &str) -> io::Result<()> {
        self.send(status, "text/plain; charset=utf-8", format!("{text}\n").as_bytes())
    }

    /// Closing with a body unread would reset the connection and lose the answer, so it is drained.
    pub fn refuse(mut self, refusal: &Refusal) {
        let _ = self
            .send_text(refusal.status, &format!("refused: {}", refusal.reason))
            .and_then(|()| self.0.get_ref().shutdown(Shutdown::Write))
            .and_then(|()| io::copy(&mut self.0.take(2 * MAX_BODY_BYTES), &mut io::sink()));
    }

    /// No answer has a CORS header, so browsers show none of them to a page.
    fn send(&mut self, status: HttpStatus, content_type: &str, body: &[u8]) -> io::Result<()> {
        let head = format!(
            "HTTP/1.1 {} \r\nContent-Type: {content_type}\r\nContent-Length: {}\r\n\
             Cache-Control: no-store\r\nX-Content-Type-Options: nosniff\r\n\
             Connection: close\r\n\r\n",
            status as u16,
            body.len()
        );
        self.0.get_mut().write_all(&[head.as_bytes(), body].concat())
    }
}
