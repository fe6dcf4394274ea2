//! Every shipped problem agrees with its reference.

use std::fs;

use predicates::prelude::PredicateBooleanExt;
use predicates::str::contains;

use crate::stress;
use crate::support::{Scratch, checkout};

#[test]
fn each_passes_its_cases_and_a_sweep_of_sizes_with_no_other_beside_it() {
    let workspace = Scratch::workspace();
    for entry in fs::read_dir(checkout().join("problems")).unwrap() {
        let name = entry.unwrap().file_name().into_string().unwrap();
        let folder = format!("problems/{name}");
        // A problem that a user adds needs none, and may need the checkout's crates.
        let read = |file| fs::read_to_string(checkout().join(&folder).join(file));
        if read("generator.rs").is_err() || read("main.rs").unwrap().contains("itertools") {
            continue;
        }
        workspace.copy_from_checkout(&folder).copy_from_checkout(format!("cases/{name}"));
        workspace.ojrig(&["test", &name, "--time-limit", "20"]).assert().success();
        stress(&workspace, &name, &["--count", "100", "--max-size", "40", "--time-limit", "20"])
            .success()
            .stdout(contains("no failure: 100 inputs"))
            .stderr(contains("note").not());
        fs::remove_dir_all(workspace.path(folder)).unwrap();
    }
}
