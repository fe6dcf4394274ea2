use predicates::prelude::*;
use predicates::str::contains;

use crate::stand_in::kattis::{TOKEN, judge, kattisrc, stage};
use crate::stand_in::{Request, Response, Server};
use crate::user::User;

fn fields(pairs: &[(&str, &str)]) -> std::collections::BTreeMap<String, String> {
    pairs.iter().map(|&(key, value)| (key.to_owned(), value.to_owned())).collect()
}

#[test]
fn submits_and_follows() {
    let server = Server::start(judge(vec![stage(3), stage(5), stage(16)]));
    let user = User::of_kattis(&server);
    user.submit(&[])
        .success()
        .stderr(contains("Compiling\n  Running test 2 of 3\n"))
        .stdout(format!("Accepted (0.05 s)\n{}/submissions/42\n", server.url));

    let login = fields(&[("user", "solver"), ("script", "true"), ("token", TOKEN)]);
    assert_eq!(server.requests()[0].form(), login);
    let submission = fields(&[
        ("submit", "true"),
        ("submit_ctr", "2"),
        ("language", "Rust"),
        ("problem", "adding"),
        ("script", "true"),
        ("sub_file[]:main.rs", &user.bundle()),
    ]);
    assert_eq!(server.only_submission().form(), submission);
}

#[test]
fn each_kind_of_verdict_has_its_exit_code() {
    let mut broken = stage(8);
    broken["feedback_html"] = "<h3>Output</h3><pre>expected `Vec&lt;T&gt;`</pre>".into();
    let mut scored = stage(16);
    scored["row_html"] = r#"<td data-type="status"><b>Accepted (40)</b></td>"#.into();
    let server = Server::start(judge(vec![stage(14), broken, scored, stage(6), stage(99)]));
    let user = User::of_kattis(&server);
    user.submit(&[]).code(1).stdout(contains("Wrong Answer (test 2 of 3, 0.05 s)"));
    user.submit(&[]).code(1).stdout(contains("expected `Vec<T>`\nCompile Error"));
    user.submit(&[]).code(0).stdout(contains("Accepted (score 40)"));
    user.submit(&[]).code(3).stdout(contains("Judge Error"));
    user.submit(&[]).code(3).stdout(contains("Unknown status 99"));
}

#[test]
fn the_url_names_the_contest_or_assignment() {
    let server = Server::start(judge(vec![stage(16)]));
    let user = User::of_kattis(&server);
    for (path, field) in [("contests", "contest"), ("courses/a/b/assignments", "assignment")] {
        user.describe_problem(&format!("url = 'open.kattis.com/{path}/x1/problems/maze/?tab=1'"));
        user.submit(&[]).success();
        let form = server.submissions().pop().unwrap().form();
        assert_eq!((&*form[field], &*form["problem"]), ("x1", "maze"));
    }
}

#[test]
fn a_refusal_in_words_is_no_submission() {
    let words =
        "You are out of submission tokens.<br />Your next token will regenerate in 9 seconds.";
    let refuse = |request: &Request| request.is_submission().then(|| Response::text(200, words));
    let server = Server::faulty(judge(vec![stage(16)]), refuse);
    User::of_kattis(&server)
        .submit(&[])
        .code(2)
        .stderr(contains("nothing was submitted").and(contains("tokens. Your next token")));
    server.only_submission();
}

#[test]
fn a_failed_login_is_no_submission() {
    let server = Server::start(judge(vec![stage(16)]));
    let user = User::of_kattis(&server);
    user.write_private(".kattisrc", &kattisrc(&server.url).replace(TOKEN, "stale-s3cret"));
    user.submit(&[]).code(2).stderr(contains("credentials").and(contains("download/kattisrc")));
    assert!(server.submissions().is_empty());

    for response in [Response::HangUp, Response::text(200, "<html>Down for repairs</html>")] {
        let down = Server::start(move |_| response.clone());
        User::of_kattis(&down).submit(&[]).code(2).stderr(contains("nothing was submitted"));
        assert!(down.submissions().is_empty());
    }
}

#[test]
fn a_kattisrc_for_another_kattis_site_is_refused() {
    let user = User::with_problem("url = 'https://school.kattis.com/problems/adding'");
    user.write_private(
        ".kattisrc",
        "[user]\nusername: a\ntoken: b\n[kattis]\nhostname: open.kattis.com",
    );
    let advice = contains("https://school.kattis.com/download/kattisrc");
    user.submit(&["--dry-run"]).code(2).stderr(advice);
}
