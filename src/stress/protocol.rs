//! How `ojrig stress` talks to a generator or reference that stays running. Both ends use this.
//!
//! Given `PROBE`, such a helper prints `GREETING` and exits. Given `SERVE` and a socket's path, it
//! connects and sends its process id, then answers each request with its text and its draws.
//! Stdout plays no part in that, so a stray `println!` garbles nothing.

use std::io::{self, BufReader, Read, Write};
use std::os::unix::net::UnixStream;
use std::path::Path;
use std::{env, process};

use crate::error::Error;
use crate::random::Draw;
use crate::writer::Writer;

pub const PROBE: &str = "--ojrig-probe";
pub const SERVE: &str = "--ojrig-serve";
/// A workspace has its own copy of this file, so the number must change with the protocol.
pub const GREETING: &str = "ojrig stress protocol 1";

/// A request to a generator. A request to a reference is the bare input.
#[derive(Clone, Debug, PartialEq)]
pub enum Order {
    Fresh { seed: u64, size: u64 },
    Record { seed: u64, size: u64 },
    Replay { draws: Vec<Draw>, size: u64 },
}

impl Order {
    pub fn encode(&self) -> Vec<u8> {
        match self {
            Order::Fresh { seed, size } => encode(&[0, *seed, *size]),
            Order::Record { seed, size } => encode(&[1, *seed, *size]),
            Order::Replay { draws, size } => [encode(&[2, 0, *size]), encode_draws(draws)].concat(),
        }
    }

    pub fn decode(bytes: &[u8]) -> Order {
        let (seed, size) = (word(bytes, 1), word(bytes, 2));
        match word(bytes, 0) {
            0 => Order::Fresh { seed, size },
            1 => Order::Record { seed, size },
            _ => Order::Replay { draws: decode_draws(&bytes[24..]), size },
        }
    }
}

pub fn encode_draws(draws: &[Draw]) -> Vec<u8> {
    encode(&draws.iter().flat_map(|draw| [draw.site, draw.value, draw.bound]).collect::<Vec<_>>())
}

pub fn decode_draws(bytes: &[u8]) -> Vec<Draw> {
    let draw = |bytes| Draw { site: word(bytes, 0), value: word(bytes, 1), bound: word(bytes, 2) };
    bytes.chunks_exact(24).map(draw).collect()
}

/// Sends each of `parts` after its length, all in one write.
pub fn send(mut socket: &UnixStream, parts: &[&[u8]]) -> io::Result<()> {
    let mut message = Vec::new();
    for part in parts {
        message.extend_from_slice(&(part.len() as u64).to_le_bytes());
        message.extend_from_slice(part);
    }
    socket.write_all(&message)
}

/// Receives one part.
pub fn receive(socket: &mut BufReader<UnixStream>) -> io::Result<Vec<u8>> {
    let mut length = [0; 8];
    socket.read_exact(&mut length)?;
    let mut part = vec![0; u64::from_le_bytes(length) as usize];
    socket.read_exact(&mut part).map(|()| part)
}

/// Returns only if the program was started by hand. `answer` writes the text and gives the draws.
pub(super) fn serve_if_asked(answer: impl FnMut(&[u8], &mut Writer) -> Vec<u8>) {
    let arguments: Vec<_> = env::args_os().skip(1).collect();
    match &arguments[..] {
        [flag] if flag == PROBE => println!("{}", GREETING),
        [flag, path] if flag == SERVE => serve(Path::new(path), answer)
            .unwrap_or_else(|error| Error(format!("cannot talk to ojrig: {}", error)).exit()),
        _ => return,
    }
    process::exit(0)
}

fn serve(path: &Path, mut answer: impl FnMut(&[u8], &mut Writer) -> Vec<u8>) -> io::Result<()> {
    let mut socket = BufReader::new(UnixStream::connect(path)?);
    send(socket.get_ref(), &[process::id().to_string().as_bytes()])?;
    while let Ok(request) = receive(&mut socket) {
        let mut text = Vec::new();
        let draws = answer(&request, &mut Writer::new(&mut text));
        // The harness looks for stray output once it has the reply.
        io::stdout().flush()?;
        send(socket.get_ref(), &[&text, &draws])?;
    }
    Ok(())
}

fn encode(words: &[u64]) -> Vec<u8> {
    words.iter().flat_map(|word| word.to_le_bytes()).collect()
}

fn word(bytes: &[u8], index: usize) -> u64 {
    let mut word = [0; 8];
    word.copy_from_slice(&bytes[8 * index..][..8]);
    u64::from_le_bytes(word)
}
