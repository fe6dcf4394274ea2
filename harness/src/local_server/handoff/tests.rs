use std::net::TcpListener;
use std::thread;

use serde_json::{Value, json};

use super::*;

const PARCEL: Parcel = Parcel {
    url: "https://judge.test/1/A",
    problem_name: "1A",
    source_code: "fn main() { \"走\"; }\n",
    language_id: 98,
    file_name: "main.rs",
};
const AS_EXTENSION: &str = "Host: localhost\r\ncph-submit: true";
const LONG: Duration = Duration::from_secs(60);
const SHORT: Duration = Duration::from_millis(20);

/// The body of the answer to a poll, if it was JSON.
fn poll(port: u16, headers: &str) -> Option<Value> {
    let mut stream = TcpStream::connect((Ipv4Addr::LOCALHOST, port)).ok()?;
    write!(stream, "GET /getSubmit HTTP/1.1\r\n{headers}\r\n\r\n").ok()?;
    serde_json::from_str(io::read_to_string(stream).ok()?.split_once("\r\n\r\n")?.1).ok()
}

fn nothing() -> Option<Value> {
    Some(json!({"empty": true}))
}

fn assert_is_taken(port: u16) {
    let owner = thread::spawn(move || offer_at(port, &PARCEL, LONG));
    let mut taken = Vec::new();
    while !owner.is_finished() {
        taken.extend(poll(port, AS_EXTENSION).filter(|answer| answer["empty"] == false));
        thread::sleep(SHORT);
    }
    assert_eq!(owner.join().unwrap().unwrap(), Handoff::Taken);
    let expected = json!({
        "empty": false,
        "url": "https://judge.test/1/A",
        "problemName": "1A",
        "sourceCode": "fn main() { \"走\"; }\n",
        "languageId": 98,
        "fileName": "main.rs",
    });
    assert_eq!(taken, [expected]);
}

#[test]
fn is_taken_once_through_a_running_server() {
    let (server, _) = Server::start(0).unwrap();
    assert_is_taken(server.port());
    assert_eq!(poll(server.port(), AS_EXTENSION), nothing());
}

#[test]
fn serves_the_port_itself_when_it_is_free() {
    let port = Server::start(0).unwrap().0.port();
    assert_is_taken(port);
}

#[test]
fn is_withdrawn_when_the_wait_ends() {
    let (server, _) = Server::start(0).unwrap();
    assert_eq!(offer_at(server.port(), &PARCEL, SHORT).unwrap(), Handoff::NotTaken);
    assert_eq!(poll(server.port(), AS_EXTENSION), nothing());
    assert_is_taken(server.port());
}

#[test]
fn half_a_source_is_never_relayed() {
    let (server, _) = Server::start(0).unwrap();
    let mut dying = enqueue(server.port()).unwrap();
    dying.write_all(br#"{"empty":false,"sourceCode":"fn ma"#).unwrap();
    dying.shutdown(Shutdown::Write).unwrap();
    assert_eq!(poll(server.port(), AS_EXTENSION), nothing());
}

#[test]
fn a_web_page_can_neither_read_an_offer_nor_use_it_up() {
    let (server, _) = Server::start(0).unwrap();
    let port = server.port();
    let mut relay = enqueue(port).unwrap();
    let owner = thread::spawn(move || {
        expect(&mut relay, POLLED, Instant::now() + LONG)?;
        hand_over(&PARCEL, relay)
    });
    for headers in [
        "Host: localhost",
        "Host: localhost\r\ncph-submit: true\r\nOrigin: https://page.test",
        "Host: rebound.test\r\ncph-submit: true",
    ] {
        assert_eq!(poll(port, headers), None, "{headers}");
    }
    assert_eq!(poll(port, AS_EXTENSION).unwrap()["sourceCode"], PARCEL.source_code);
    owner.join().unwrap().unwrap();
}

#[test]
fn another_program_on_the_port_gets_no_source() {
    let editor = TcpListener::bind((Ipv4Addr::LOCALHOST, 0)).unwrap();
    let port = editor.local_addr().unwrap().port();
    assert_eq!(offer_at(port, &PARCEL, SHORT).unwrap(), Handoff::PortBusy(port));

    editor.set_nonblocking(true).unwrap();
    let connections = editor.incoming().map_while(Result::ok);
    let heard: String = connections.map(|stream| io::read_to_string(stream).unwrap()).collect();
    assert!(heard.contains(PATH) && !heard.contains("fn main"), "{heard}");
}
