use std::time::Duration;

/// How long something has had a core, and how long it has queued for one.
#[derive(Clone, Copy, Default)]
pub struct Clocks {
    pub running: Duration,
    pub queued: Duration,
}
