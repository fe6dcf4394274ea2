//! Where credentials are read from, and where they may go.

use predicates::prelude::*;
use predicates::str::contains;
use serde_json::json;

use crate::stand_in::{Response, Server, cses, domjudge, kattis};
use crate::user::{User, mode, set_mode};

fn bystander() -> Server {
    Server::start(|_| Response::text(500, ""))
}

fn accepting_kattis() -> Server {
    Server::start(kattis::judge(vec![kattis::stage(16)]))
}

fn accepting_domjudge() -> Server {
    Server::start(domjudge::judge(vec![json!([domjudge::judgement(Some("AC"))])]))
}

fn as_notepad_saves(text: &str) -> String {
    format!("\u{feff}{}", text.replace('\n', " \r\n"))
}

#[test]
fn an_untidy_kattisrc_works_and_is_made_private() {
    let server = accepting_kattis();
    let user = User::of_kattis(&server);
    let untidy = kattis::kattisrc(&server.url).replace("token:", "  ; new\n\tToken =");
    let untidy = untidy.replace(kattis::TOKEN, &format!("\"{}\"  # mine", kattis::TOKEN));
    user.home.write(".kattisrc", as_notepad_saves(&untidy));
    set_mode(&user.home.path(".kattisrc"), 0o644);
    user.submit(&[]).success().stderr(contains("now it is yours alone"));
    assert_eq!(mode(&user.home.path(".kattisrc")), 0o600);
}

#[test]
fn an_untidy_netrc_works() {
    let server = accepting_domjudge();
    let user = User::of_domjudge(&server);
    let untidy = format!(
        "#for the finals\n\n# and more\nmachine other.invalid login a password b\n\n\
         machine 127.0.0.1\n\t# the team\n\tlogin team1\n\tpassword \"{}\" # from the desk\n",
        domjudge::PASSWORD
    );
    user.write_private(".netrc", &as_notepad_saves(&untidy));
    user.submit(&[]).success();
}

#[test]
fn a_broken_file_is_named_but_not_quoted() {
    let server = bystander();
    let user = User::of_domjudge(&server);
    user.write_private(".netrc", "\nmachine 127.0.0.1 login team1 password my s3cret too");
    user.submit(&[]).code(2).stderr(contains(".netrc: near line 2"));

    let user = User::of_kattis(&server);
    user.write_private(".kattisrc", &kattis::kattisrc(&server.url).replace("token: ", ""));
    user.submit(&[]).code(2).stderr(contains(".kattisrc: [user] has no token"));
    assert!(server.requests().is_empty());
}

#[test]
fn a_netrc_entry_serves_its_own_host_alone() {
    let server = bystander();
    let user = User::of_domjudge(&server);
    let entries = "machine judge.invalid login a password s3cret\ndefault login b password s3cret";
    user.write_private(".netrc", entries);
    user.submit(&[]).code(2).stderr(contains("`default` is never used"));
    assert!(server.requests().is_empty());
}

#[test]
fn a_workspace_cannot_steer_the_cses_token() {
    let (server, thief) = (Server::start(cses::judge(vec![cses::judged("ACCEPTED")])), bystander());
    let user = User::of_cses(&server);
    user.describe_problem(&format!("judge = 'cses'\nurl = '{}/problemset/task/1'", thief.url));
    user.submit(&[]).success();

    user.workspace.write("judges.toml", format!("cses.url = '{}/api'", thief.url));
    user.submit(&[]).code(2).stderr(contains("not logged in"));
    assert!(thief.requests().is_empty());
}

#[test]
fn neither_a_workspace_nor_a_proxy_sees_the_kattis_token() {
    let (server, thief) = (accepting_kattis(), bystander());
    let user = User::of_kattis(&server);
    user.describe_problem(&format!("judge = 'kattis'\nurl = '{}/problems/adding'", thief.url));
    user.workspace.write("judges.toml", format!("kattis.url = '{}'", thief.url));
    user.workspace.write(".kattisrc", kattis::kattisrc(&thief.url));
    let mut submit = user.ojrig(&["submit", "sum", "--yes"]);
    submit.env_remove("NO_PROXY").env_remove("no_proxy").env("ALL_PROXY", &thief.url);
    submit.assert().success();
    assert!(thief.requests().is_empty());
}

/// Dry runs, so that a broken guard would still contact nobody.
#[test]
fn plain_http_and_split_hosts_are_refused() {
    let user = User::with_problem("url = 'http://judge.invalid/team/problems/a'");
    user.write_private(".netrc", "machine judge.invalid login a password s3cret");
    user.submit(&["--dry-run"]).code(2).stderr(contains("is not HTTPS"));

    user.describe_problem("judge = 'kattis'");
    let split = kattis::kattisrc("https://a.invalid").replace("a.invalid/login", "b.invalid/login");
    user.write_private(".kattisrc", &split);
    user.submit(&["--dry-run"]).code(2).stderr(contains("same host").and(contains("b.invalid")));
}
