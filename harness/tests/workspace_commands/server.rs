use std::io::Write;
use std::net::{Ipv4Addr, Ipv6Addr, TcpListener};

use predicates::str::contains;
use serde_json::json;

use crate::entries;
use crate::listener::{EXTENSION, JSON, LOCALHOST, Listener, status, task};
use crate::support::Scratch;

fn sum() -> String {
    task("Sum", "https://judge.test/1").to_string()
}

#[test]
fn accepts_extensions_and_local_programs() {
    let workspace = Scratch::workspace();
    let listener = Listener::start(&workspace);
    for headers in [
        &["Host: localhost:27121", JSON, EXTENSION][..],
        &[LOCALHOST, JSON, "Origin: moz-extension://0b6f3a52-7c11-4e0e-9d57-1f2a3b4c5d6e"],
        &["host: 127.0.0.1:1", "content-type: Application/JSON; charset=utf-8"],
    ] {
        assert_eq!(status(&listener.post(headers, &sum())), 200, "{headers:?}");
    }
}

#[test]
fn refuses_whatever_a_web_page_can_send() {
    let workspace = Scratch::workspace();
    let listener = Listener::start(&workspace);
    for (headers, expected) in [
        (&[LOCALHOST, JSON, "Origin: https://page.test"][..], 403),
        (&[LOCALHOST, JSON, "Origin: http://localhost:8080"], 403),
        (&[LOCALHOST, JSON, "Origin: null"], 403),
        (&["Host: localhost.page.test:27121", JSON], 403),
        (&[JSON], 403),
        (&[LOCALHOST, "Content-Type: text/plain; application/json"], 415),
    ] {
        assert_eq!(status(&listener.post(headers, &sum())), expected, "{headers:?}");
    }
    let preflight = listener.request("OPTIONS /", &[LOCALHOST, "Origin: https://page.test"], "");
    assert_eq!(status(&preflight), 403);
    assert!(!preflight.to_lowercase().contains("access-control"));
    assert!(entries(&workspace, "problems").is_empty());
}

#[test]
fn refuses_a_huge_request_without_waiting_for_it() {
    let workspace = Scratch::workspace();
    let listener = Listener::start(&workspace);
    let response = listener.request("POST /", &[LOCALHOST, JSON, "Content-Length: 33554433"], "");
    assert_eq!(status(&response), 413);
    assert!(response.contains("32 MiB"));
}

#[test]
fn outlives_bad_requests_and_silent_connections() {
    let workspace = Scratch::workspace();
    let listener = Listener::start(&workspace);
    let _silent = listener.connect();
    listener.connect().write_all(b"\x16\x03\x01 not HTTP\r\n\r\n").unwrap();
    for body in ["", "{", "[]", r#"{"name": "No tests"}"#] {
        assert_eq!(status(&listener.post(&[LOCALHOST, JSON], body)), 422, "{body}");
    }
    assert_eq!(status(&listener.request("POST /", &[LOCALHOST, JSON], "")), 411);
    assert_eq!(listener.import(&task("Sum", "https://judge.test/1")), "sum");
    assert_eq!(entries(&workspace, "problems"), ["sum"]);
}

#[test]
fn moves_on_from_taken_ports() {
    let workspace = Scratch::workspace();
    let mut holders = vec![TcpListener::bind((Ipv4Addr::LOCALHOST, 0)).unwrap()];
    holders.extend(TcpListener::bind((Ipv6Addr::LOCALHOST, 0)));
    let taken: Vec<_> = holders.iter().map(|holder| holder.local_addr().unwrap().port()).collect();
    let ports = itertools::join(&taken, ",");

    let listener = Listener::with_args(&workspace, &["--port", &format!("{ports},0")]);
    assert!(!taken.contains(&listener.port));
    assert_eq!(listener.import(&task("Sum", "https://judge.test/1")), "sum");

    workspace
        .ojrig(&["listen", "--port", &ports])
        .assert()
        .code(2)
        .stderr(contains("no free port"));
}

#[test]
fn once_waits_for_the_whole_contest() {
    let workspace = Scratch::workspace();
    let mut listener = Listener::with_args(&workspace, &["--port", "0", "--once"]);
    for (number, letter) in [(1, "a"), (2, "b")] {
        let mut task = task("Sum", &format!("https://atcoder.jp/contests/x1/tasks/x1_{letter}"));
        task["batch"] = json!({"id": "contest", "size": 2});
        listener.import(&task);
        assert_eq!(
            listener.next_line(),
            format!("[{number}/2] Created problems/atcoder-x1-{letter}/main.rs with 2 samples")
        );
    }
    assert!(listener.process.wait().unwrap().success());
}
