use serde_json::{Value, json};

use super::{Request, Response, in_turn};

pub const TOKEN: &str = "kattis-s3cret";
pub const COOKIE: &str = "EduSiteCookie=session-s3cret";

/// Polls see each of `stages` in turn.
pub fn judge(stages: Vec<Value>) -> impl FnMut(&Request) -> Response {
    let mut next_stage = in_turn(stages);
    move |request| match (request.method.as_str(), request.path.as_str()) {
        ("POST", "/login") if request.form().get("token").is_some_and(|token| token == TOKEN) => {
            Response::text(200, "Login successful").with("Set-Cookie", &format!("{COOKIE}; Path=/"))
        }
        _ if request.header("cookie") != COOKIE => Response::text(403, ""),
        ("POST", "/submit") => Response::text(200, "Submission received. Submission ID: 42.<br />"),
        ("GET", "/submissions/42?json") => Response::json(200, next_stage()),
        _ => Response::text(404, ""),
    }
}

/// At the second of three tests.
pub fn stage(status_id: u32) -> Value {
    let icon = r#"<i class="status-icon is-accepted" title="Test case"></i>"#;
    let row = format!(
        r#"<tr><td data-type="status">{icon}Status</td><td data-type="cpu">0.05&nbsp;s</td>{}</tr>"#,
        icon.repeat(3)
    );
    json!({ "status_id": status_id, "testcase_index": 2, "row_html": row, "feedback_html": "" })
}

/// The file as Kattis hands it out, for a server at `url`.
pub fn kattisrc(url: &str) -> String {
    format!(
        "# Keep this file secret.\n[user]\nusername: solver\ntoken: {TOKEN}\n\n[kattis]\n\
         hostname: 127.0.0.1\nloginurl: {url}/login\nsubmissionurl: {url}/submit\n\
         submissionsurl: {url}/submissions\n"
    )
}
