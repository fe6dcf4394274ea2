//! The loopback port that two browser extensions talk to: Competitive Companion posts problems
//! to it, and cph-submit polls it for a source file to submit.

mod caller;
mod handoff;
mod http;

use std::io;
use std::net::{Ipv4Addr, Ipv6Addr, SocketAddr, TcpListener, TcpStream};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, mpsc};
use std::thread::{self, JoinHandle};
use std::time::Duration;

pub use handoff::{Handoff, Parcel, offer};
use http::{Connection, HttpStatus, Refusal};

/// Competitive Companion posts every problem to all of these. cph-submit polls the first alone.
pub const EXTENSION_PORTS: [u16; 7] = [27121, 10045, 10043, 10042, 6174, 4244, 1327];

/// How long to stand back when the system cannot accept a connection, as when files run out.
const ACCEPT_RETRY: Duration = Duration::from_millis(50);

pub enum Event {
    /// A JSON document was posted. Its sender is waiting for `reply`.
    Posted { body: Vec<u8>, reply: Responder },
    /// A post was turned away, for the reason given. The extension would not show it.
    Refused(String),
}

pub struct Responder(Connection);

// The extension hangs up after 500 ms whatever became of its post, so a lost reply is no error.
impl Responder {
    pub fn accept(mut self, text: &str) {
        let _ = self.0.send_text(HttpStatus::Ok, text);
    }

    pub fn reject(mut self, text: &str) {
        let _ = self.0.send_text(HttpStatus::UnprocessableContent, text);
    }
}

/// Serves in the background, and frees its port when dropped.
pub struct Server {
    address: SocketAddr,
    stopping: Arc<AtomicBool>,
    acceptor: Option<JoinHandle<()>>,
}

impl Server {
    /// Fails with `AddrInUse` when another program answers at `localhost:port`.
    pub fn start(port: u16) -> io::Result<(Server, mpsc::Receiver<Event>)> {
        let listener = bind_localhost(port)?;
        let address = listener.local_addr()?;
        let (events, received) = mpsc::channel();
        let routes = Arc::new(Routes { events, offers: handoff::Queue::default() });
        let stopping = Arc::new(AtomicBool::new(false));
        let stop = Arc::clone(&stopping);
        let acceptor = thread::spawn(move || {
            for stream in listener.incoming().take_while(|_| !stop.load(Ordering::SeqCst)) {
                // A thread each, because browsers open connections ahead of need and say nothing.
                let routes = Arc::clone(&routes);
                let serving = stream.and_then(Connection::new).and_then(|connection| {
                    thread::Builder::new().spawn(move || routes.serve(connection))
                });
                if serving.is_err() {
                    thread::sleep(ACCEPT_RETRY);
                }
            }
        });
        Ok((Server { address, stopping, acceptor: Some(acceptor) }, received))
    }

    pub fn port(&self) -> u16 {
        self.address.port()
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        self.stopping.store(true, Ordering::SeqCst);
        let woken = TcpStream::connect(self.address).is_ok();
        if let Some(acceptor) = self.acceptor.take().filter(|_| woken) {
            let _ = acceptor.join();
        }
    }
}

/// A bind alone cannot tell that the port is free: it succeeds beside a program on `::1`, which
/// browsers try first, and on macOS beside one that listens on every address.
fn bind_localhost(port: u16) -> io::Result<TcpListener> {
    let addresses: [SocketAddr; 2] =
        [(Ipv4Addr::LOCALHOST, port).into(), (Ipv6Addr::LOCALHOST, port).into()];
    if port != 0 && TcpStream::connect(&addresses[..]).is_ok() {
        return Err(io::ErrorKind::AddrInUse.into());
    }
    TcpListener::bind(addresses[0])
}

struct Routes {
    events: mpsc::Sender<Event>,
    offers: handoff::Queue,
}

impl Routes {
    fn serve(&self, mut connection: Connection) {
        let request = match connection.read_head() {
            Ok(request) => request,
            Err(refusal) => return connection.refuse(&refusal),
        };
        let refusal = match (caller::check(&request), &*request.method, &*request.path) {
            (Err(refusal), ..) => refusal,
            (_, "GET", "/getSubmit") if request.header("cph-submit") == Some("true") => {
                return self.offers.answer_poll(connection);
            }
            (_, "GET", handoff::PATH) if request.header(handoff::HEADER).is_some() => {
                return self.offers.join(connection);
            }
            (_, "POST", "/") => match connection.read_json_body(&request) {
                Ok(body) => return self.deliver(body, connection),
                Err(refusal) => refusal,
            },
            _ => Refusal::new(HttpStatus::NotFound, "this port is for ojrig's browser extensions"),
        };
        if request.method == "POST" {
            let _ = self.events.send(Event::Refused(refusal.reason.clone()));
        }
        connection.refuse(&refusal);
    }

    fn deliver(&self, body: Vec<u8>, connection: Connection) {
        let unheard = self.events.send(Event::Posted { body, reply: Responder(connection) });
        if let Err(mpsc::SendError(Event::Posted { reply, .. })) = unheard {
            reply.reject("`ojrig listen` is not running on this port");
        }
    }
}
