//! The problem that a submission is for, as its judge knows it.

use url::Url;

use crate::judges::{self, Judge};
use crate::workspace::Problem;

pub struct Target<'a> {
    pub(super) judge: &'a Judge,
    pub(super) problem: &'a Problem,
    /// The problem's page. Never anything but a web address, since it may be opened.
    pub url: Option<Url>,
    contest: Option<&'a str>,
    task: Option<&'a str>,
}

impl<'a> Target<'a> {
    /// `contest` and `task` are the user's word, which overrides what the URL says.
    pub fn new(
        judge: &'a Judge,
        problem: &'a Problem,
        contest: Option<&'a str>,
        task: Option<&'a str>,
    ) -> Self {
        let url =
            problem.settings.url.as_deref().and_then(judges::parse_url).filter(is_web_address);
        Self { judge, problem, url, contest: contest.or(judge.contest.as_deref()), task }
    }

    pub(super) fn contest(&self) -> Option<&str> {
        self.contest
    }

    pub(super) fn task(&self) -> Option<&str> {
        self.task
    }

    pub(super) fn path_segments(&self) -> Vec<&str> {
        let segments = self.url.iter().filter_map(Url::path_segments).flatten();
        segments.filter(|segment| !segment.is_empty()).collect()
    }

    pub(super) fn segment_after(&self, name: &str) -> Option<&str> {
        self.path_segments().into_iter().skip_while(|segment| *segment != name).nth(1)
    }
}

pub(super) fn is_web_address(url: &Url) -> bool {
    matches!(url.scheme(), "http" | "https")
}
