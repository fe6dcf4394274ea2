//! What this machine withholds is a set-up error, and no verdict.

use predicates::str::contains;

use crate::{misbehave, one_case};

#[test]
fn a_hard_ulimit_is_named() {
    let big = "123456789\n".repeat(300_000);
    for (limit, command, answer) in [
        ("-f 1000", "cat; true".to_owned(), big.as_str()),
        ("-s 8192", misbehave("recurse-mb 50"), "ok"),
        ("-v 2000000", misbehave("reserve-mb 3000"), "ok"),
        ("-t 1", misbehave("spin-ms 1500"), "ok"),
    ] {
        let scratch = one_case(&big, answer);
        let judge = |how| {
            let mut shell =
                scratch.shell(&format!(r#"ulimit {how} {limit}; ojrig test -t 60 -c "$COMMAND""#));
            shell.env("COMMAND", &command).assert()
        };
        judge("").code(2).stderr(contains(format!("`ulimit {}`", &limit[..2])));
        judge("-S").success();
    }
}

#[test]
#[cfg(target_os = "linux")]
fn a_full_disk_is_named() {
    let big = "123456789\n".repeat(300_000);
    let scratch = one_case(&big, &big);
    if !scratch.shell("unshare -rm true").output().unwrap().status.success() {
        return eprintln!("skipped: this system lets no user mount a small disk");
    }
    let script = "mkdir small; exec unshare -rm sh -c 'mount -t tmpfs -o size=1m t small && \
                  TMPDIR=$PWD/small \"$0\" test -c \"cat; true\"' \"$0\"";
    scratch.shell(script).assert().code(2).stderr(contains("no room for outputs"));
}
