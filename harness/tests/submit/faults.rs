//! Judges that misbehave. Whatever happens, one submission is sent and no verdict is invented.

use predicates::prelude::*;
use predicates::str::{contains, is_empty};
use serde_json::json;

use crate::stand_in::{Request, Response, Server, cses, domjudge, kattis};
use crate::user::User;

type Fault = Box<dyn FnMut(&Request) -> Option<Response> + Send>;

fn on(requests: fn(&Request) -> bool, response: Response) -> Fault {
    Box::new(move |request| requests(request).then(|| response.clone()))
}

fn faulty_cses(fault: Fault) -> (Server, User) {
    let server = Server::faulty(cses::judge(vec![cses::judged("ACCEPTED")]), fault);
    let user = User::of_cses(&server);
    (server, user)
}

fn faulty_kattis(fault: Fault) -> (Server, User) {
    let server = Server::faulty(kattis::judge(vec![kattis::stage(16)]), fault);
    let user = User::of_kattis(&server);
    (server, user)
}

fn faulty_domjudge(fault: Fault) -> (Server, User) {
    let accepted = json!([domjudge::judgement(Some("AC"))]);
    let server = Server::faulty(domjudge::judge(vec![accepted]), fault);
    let user = User::of_domjudge(&server);
    (server, user)
}

fn web_page(status: u16) -> Response {
    Response::text(status, "<!DOCTYPE html><title>Just a moment</title>")
}

#[test]
fn each_judge_says_where_to_look_after_a_lost_reply() {
    let judges = [faulty_cses, faulty_kattis, faulty_domjudge];
    let pages = ["/problemset/view/1193/", "/users/solver", "/dj/team"];
    for (judge, page) in judges.into_iter().zip(pages) {
        let (server, user) = judge(on(Request::is_submission, Response::HangUp));
        let advice = contains("may have arrived").and(contains(format!("{}{page} ", server.url)));
        user.submit(&[]).code(3).stdout(is_empty()).stderr(advice);
        server.only_submission();
    }
}

#[test]
fn an_unclear_reply_leaves_the_submission_in_doubt() {
    for (response, cause) in [
        (web_page(502), "server error (HTTP 502)\n"),
        (web_page(200), "sent an HTML page instead of"),
        (Response::json(200, json!({ "id": "soon" })), "instead of the JSON"),
        (Response::text(200, &" ".repeat(9 << 20)), "over 8 MiB"),
    ] {
        let (server, user) = faulty_cses(on(Request::is_submission, response));
        user.submit(&[]).code(3).stderr(contains(cause).and(contains("may have arrived")));
        server.only_submission();
    }
}

#[test]
fn a_silent_server_is_given_up_on() {
    let (server, user) = faulty_cses(on(Request::is_submission, Response::Stall));
    let message = contains("did not answer within 2 s").and(contains("may have arrived"));
    user.submit(&["--timeout=2"]).code(3).stderr(message);
    server.only_submission();
}

#[test]
fn a_clear_refusal_says_that_nothing_was_submitted() {
    for (response, cause) in [
        (cses::error(401, "invalid_api_key"), "invalid api key); run `ojrig login cses`"),
        (cses::error(400, "task_deduction_error"), "task deduction error"),
        (web_page(429).with("Retry-After", "30"), "rate limit (HTTP 429); try again in 30 s"),
    ] {
        let (server, user) = faulty_cses(on(Request::is_submission, response));
        user.submit(&[]).code(2).stderr(contains("nothing was submitted").and(contains(cause)));
        server.only_submission();
    }
}

#[test]
fn a_failed_connection_leaves_no_doubt() {
    let server = Server::start(|_| Response::HangUp);
    let user = User::of_cses(&server);
    // Nothing can listen on port 0.
    user.workspace.write("judges.toml", "cses.url = 'http://127.0.0.1:0/api'");
    user.write_private(".local/share/ojrig/127.0.0.1:0.token", cses::TOKEN);
    let message = contains("nothing was submitted: the connection to 127.0.0.1:0 failed");
    user.submit(&[]).code(2).stderr(message);
}

#[test]
fn a_redirect_takes_nothing_anywhere() {
    let elsewhere = Server::start(|_| Response::text(200, ""));
    for (judge, status) in
        [faulty_cses, faulty_kattis, faulty_domjudge].into_iter().zip([302, 307, 308])
    {
        let redirect = Response::text(status, "").with("Location", &elsewhere.url);
        let (server, user) = judge(on(Request::is_submission, redirect));
        user.submit(&[]).code(3).stderr(contains("redirects are not followed"));
        server.only_submission();
    }
    assert!(elsewhere.requests().is_empty());
}

#[test]
fn echoed_secrets_and_escape_codes_are_not_printed() {
    for judge in [faulty_cses, faulty_kattis, faulty_domjudge] {
        let (_server, user) = judge(Box::new(|request| {
            let sent = ["x-auth-token", "cookie", "authorization"].map(|name| request.header(name));
            let message = format!("bad \u{1b}]0;title\u{7}\u{9b}{}", sent.concat());
            request.is_submission().then(|| Response::json(400, json!({ "message": message })))
        }));
        let controls =
            predicate::function(|text: &str| text.contains(['\u{1b}', '\u{7}', '\u{9b}']));
        user.submit(&[]).code(2).stderr(contains("[hidden]").and(controls.not()));
    }
}

#[test]
fn polling_rides_out_passing_trouble() {
    let mut troubles = vec![Response::HangUp, web_page(200), web_page(429), web_page(503)];
    let (server, user) = faulty_cses(Box::new(move |r| r.is_poll().then(|| troubles.pop())?));
    user.submit(&[]).success().stdout(contains("ACCEPTED"));
    server.only_submission();
}

#[test]
fn polling_gives_up_with_the_link_and_no_verdict() {
    for (response, timeout, cause) in [
        (Response::json(200, cses::testing()), "2", "still says `TESTING 1/2` after 2 s"),
        (web_page(500), "600", "server error"),
        (web_page(429).with("Retry-After", "9999"), "600", "rate limit"),
        (cses::error(401, "invalid_api_key"), "600", "refused the credentials"),
    ] {
        let (server, user) = faulty_cses(on(Request::is_poll, response));
        let message =
            contains(cause).and(contains(format!("See {}/problemset/result/42/", server.url)));
        user.submit(&["--timeout", timeout]).code(3).stdout(is_empty()).stderr(message);
        server.only_submission();
    }
}
