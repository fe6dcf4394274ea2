//! What has to happen before anything is sent.

use predicates::prelude::*;
use predicates::str::contains;

use crate::stand_in::{Server, cses, domjudge};
use crate::user::User;

fn accepting() -> (Server, User) {
    let server = Server::start(cses::judge(vec![cses::judged("ACCEPTED")]));
    let user = User::of_cses(&server);
    (server, user)
}

#[test]
fn only_a_yes_submits() {
    let (server, user) = accepting();
    let answer = |text: &str| user.ojrig(&["submit", "sum"]).write_stdin(text).assert();
    answer("").code(2).stderr(contains("--yes"));
    answer("\ny\n").code(2).stderr(contains("cancelled"));
    assert!(server.requests().is_empty());

    let summary = contains("task 1193 of problemset").and(contains(&server.url));
    answer(" Yes\r\n").success().stderr(summary.and(contains("[y/N]").count(1)));
    server.only_submission();
}

#[test]
fn a_dry_run_contacts_nobody() {
    let server = Server::start(domjudge::judge(vec![serde_json::json!([])]));
    let user = User::of_domjudge(&server);
    let summary = contains("sum.rs").and(contains(&server.url)).and(contains("team1"));
    user.submit(&["--dry-run"]).success().stdout(summary);

    user.write_private(".netrc", "");
    user.submit(&["--dry-run"]).success().stderr(contains("no credentials for 127.0.0.1"));
    assert!(server.requests().is_empty());
}

#[test]
fn force_overrides_failing_cases_but_not_a_compile_error() {
    let (server, user) = accepting();
    user.workspace.case("sum", "2", "2 2\n", "4\n");
    user.submit(&[]).code(1).stderr(contains("--force"));
    assert!(server.requests().is_empty());
    user.submit(&["--force"]).success().stderr(contains("FAILS local cases"));

    user.workspace.write("problems/sum/main.rs", "fn main() { missing() }\n");
    user.submit(&["--force"]).code(1);
    server.only_submission();
}
