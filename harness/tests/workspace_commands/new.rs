use std::fs;
use std::os::unix::fs::PermissionsExt;
use std::process::Stdio;

use predicates::prelude::PredicateBooleanExt;
use predicates::str::contains;

use crate::support::{Scratch, ojrig_process};
use crate::{cargo, entries, targets};

#[test]
fn every_template_compiles_without_warnings() {
    let workspace = Scratch::workspace();
    workspace.ojrig(&["new", "1A", "--checker", "--stress"]).assert().success();
    workspace.ojrig(&["new", "guess", "--interactor"]).assert().success();
    workspace.ojrig(&["new", "many", "--tests"]).assert().success();

    let helpers = ["1A-checker", "1A-generator", "1A-reference", "guess-interactor"];
    assert_eq!(targets(&workspace, "example"), helpers);
    cargo(&workspace, &["check", "--bins", "--examples"])
        .success()
        .stderr(contains("problems/").not());
}

#[test]
fn uses_the_workspaces_own_template() {
    let workspace = Scratch::workspace();
    workspace.write("templates/solution.rs", "\u{feff}fn main() {}\n");
    workspace.ojrig(&["new", "sum", "--title", "A + B", "--time-limit", "2"]).assert().success();

    assert_eq!(workspace.read("problems/sum/main.rs"), "// A + B\n\nfn main() {}\n");
    assert!(workspace.read("problems/sum/problem.toml").contains("\ntime-limit = 2.0\n"));
}

#[test]
fn an_existing_problem_gains_helpers_and_loses_nothing() {
    let workspace = Scratch::workspace();
    workspace.problem("sum", "mine").write("problems/sum/reference.rs", "my reference");
    workspace.ojrig(&["new", "sum"]).assert().code(2).stderr(contains("exists already"));
    let limited = ["new", "sum", "--checker", "--time-limit", "3"];
    workspace.ojrig(&limited).assert().code(2).stderr(contains("problem.toml"));

    workspace
        .ojrig(&["new", "problems/sum/", "--stress"])
        .assert()
        .success()
        .stdout("Created problems/sum/generator.rs\nRegistered problems/sum/reference.rs\n");
    assert_eq!(workspace.read("problems/sum/main.rs"), "mine");
    assert_eq!(workspace.read("problems/sum/reference.rs"), "my reference");
    assert_eq!(targets(&workspace, "example"), ["sum-generator", "sum-reference"]);
}

#[test]
fn refuses_names_that_cannot_work() {
    let workspace = Scratch::workspace();
    workspace.problem("two-sum", "mine");
    workspace.append("Cargo.toml", "[[bin]]\nname = \"tool\"\npath = \"tool.rs\"\n");
    let manifest = workspace.read("Cargo.toml");
    for (name, message) in [
        ("build", "try `build-problem`"),
        ("Deps", "keeps that name"),
        ("examples", "keeps that name"),
        ("incremental", "keeps that name"),
        ("ojrig", "keeps that name"),
        ("../up", "try `up`"),
        ("Two Stones", "try `two-stones`"),
        ("", "starts with a letter"),
        (&"x".repeat(65), "at most 64"),
        ("Two_Sum", "too like `two-sum`"),
        ("tool", "a target named `tool`"),
    ] {
        workspace.ojrig(&["new", name]).assert().code(2).stderr(contains(message));
    }
    assert_eq!(entries(&workspace, "problems"), ["two-sum"]);
    assert_eq!(workspace.read("Cargo.toml"), manifest);
}

#[test]
fn the_rest_of_the_manifest_stays_as_it_was_saved() {
    let workspace = Scratch::workspace();
    let saved =
        format!("\u{feff}{}# No line end", workspace.read("Cargo.toml").replace('\n', "\r\n"));
    let path = workspace.write("Cargo.toml", &saved).path("Cargo.toml");
    fs::set_permissions(&path, fs::Permissions::from_mode(0o664)).unwrap();
    workspace.ojrig(&["new", "sum"]).assert().success();

    let added =
        "\r\n[[bin]]\r\nname = \"sum\"\r\npath = \"problems/sum/main.rs\"\r\ntest = false\r\n";
    assert_eq!(workspace.read("Cargo.toml"), saved + added);
    assert_eq!(path.metadata().unwrap().permissions().mode() & 0o777, 0o664);
    assert_eq!(targets(&workspace, "bin"), ["sum"]);
}

#[test]
fn a_manifest_that_cannot_take_the_target_stops_everything() {
    for (manifest, message) in [("[package", "line 1"), ("bin = []\n", "inline")] {
        let workspace = Scratch::workspace();
        workspace.write("Cargo.toml", manifest);
        workspace.ojrig(&["new", "sum"]).assert().code(2).stderr(contains(message));
        assert!(entries(&workspace, "problems").is_empty());
        assert_eq!(workspace.read("Cargo.toml"), manifest);
    }
}

#[test]
fn simultaneous_runs_all_register() {
    let workspace = Scratch::workspace();
    let names: Vec<_> = (10..34).map(|number| format!("p{number}")).collect();
    let start = |name: &String| {
        let mut command = ojrig_process();
        command.current_dir(workspace.root()).args(["new", name]).stdout(Stdio::null());
        command.spawn().unwrap()
    };
    for mut run in names.iter().map(start).collect::<Vec<_>>() {
        assert!(run.wait().unwrap().success());
    }
    assert_eq!(targets(&workspace, "bin"), names);
}

#[test]
fn helpers_go_to_the_problem_whose_folder_you_are_in() {
    let workspace = Scratch::workspace();
    workspace.ojrig(&["new", "sum"]).assert().success();
    let mut new = workspace.ojrig(&["new", "--checker"]);
    new.assert().code(2).stderr(contains("name the problem"));
    new.current_dir(workspace.path("problems/sum")).assert().success();
    assert_eq!(targets(&workspace, "example"), ["sum-checker"]);
}

#[test]
fn a_known_judges_page_names_its_problem() {
    let workspace = Scratch::workspace();
    let page = "https://cses.fi/problemset/task/1068";
    workspace.ojrig(&["new", page]).assert().success();
    assert!(workspace.read("problems/cses-1068/problem.toml").contains(page));
    workspace.ojrig(&["new", "https://example.org/1"]).assert().code(2).stderr(contains("--url"));
    assert_eq!(entries(&workspace, "problems"), ["cses-1068"]);
}

#[test]
fn a_renamed_or_deleted_problem_is_mended_by_the_next_command_that_writes() {
    let workspace = Scratch::workspace();
    for name in ["gone", "old"] {
        workspace.ojrig(&["new", name, "--checker"]).assert().success();
    }
    let commented = workspace.read("Cargo.toml").replacen("\n[[bin]]", "# mine\n\n[[bin]]", 1);
    workspace.write("Cargo.toml", commented.replace('\n', "\r\n"));
    fs::remove_dir_all(workspace.path("problems/gone")).unwrap();
    fs::rename(workspace.path("problems/old"), workspace.path("problems/new")).unwrap();
    workspace.ojrig(&["add", "new"]).write_stdin("1 2").assert().success();
    assert_eq!(
        [targets(&workspace, "bin"), targets(&workspace, "example")],
        [["new"], ["new-checker"]]
    );
    assert!(workspace.read("Cargo.toml").contains("# mine\r\n\r\n[[bin]]\r\nname = \"new\""));
}

#[test]
fn a_write_that_fails_leaves_nothing_and_a_retry_completes() {
    let workspace = Scratch::workspace();
    workspace.append("Cargo.toml", &"# long\n".repeat(200)).write("long", "1\n".repeat(1000));
    for (command, folder) in
        [("new p --time-limit 1", "problems/p"), ("add p --input long --expect 3", "cases")]
    {
        workspace
            .shell(&format!("ulimit -f 1; ojrig {command}"))
            .assert()
            .code(2)
            .stderr(contains("cannot write"));
        assert!(!workspace.path(folder).exists());
        workspace.shell(&format!("ojrig {command}")).assert().success();
    }
    assert_eq!(entries(&workspace, "cases/p"), ["custom-1.in", "custom-1.out"]);

    // As after a kill between two files.
    fs::remove_file(workspace.path("problems/p/main.rs")).unwrap();
    fs::remove_file(workspace.path("cases/p/custom-1.in")).unwrap();
    workspace
        .shell("ojrig new p --time-limit 1 && ojrig add p --input long --expect 3")
        .assert()
        .success();
    assert_eq!(entries(&workspace, "problems/p"), ["README.md", "main.rs", "problem.toml"]);
    assert_eq!(entries(&workspace, "cases/p"), ["custom-1.in", "custom-1.out"]);
}
