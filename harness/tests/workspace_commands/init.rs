use std::path::Path;

use predicates::str::contains;

use crate::support::{Scratch, isolated};
use crate::{entries, targets};

#[test]
fn holds_the_library_and_the_mazes_but_not_the_harness() {
    let (workspace, expected) = (Scratch::empty(), Scratch::empty());
    workspace.ojrig(&["init"]).assert().success();

    for folder in ["src", "problems/char-grid", "problems/numeric-grid", "cases/numeric-grid"] {
        expected.copy_from_checkout(folder);
        assert_eq!(entries(&workspace, folder), entries(&expected, folder));
    }
    assert_eq!(targets(&workspace, "bin"), ["char-grid", "numeric-grid"]);
}

#[test]
fn its_makefile_works_inside_another_cargo_workspace() {
    let outer = Scratch::empty();
    outer.write("Cargo.toml", "[workspace]\n").ojrig(&["init", "my practice"]).assert().success();
    let root = outer.path("my practice");
    outer.ojrig(&["new", "sum"]).current_dir(&root).assert().success();
    let add = ["add", "sum", "--expect", "3"];
    outer.ojrig(&add).current_dir(&root).write_stdin("1 2").assert().success();

    make(&root, &["test", "P=sum"]).assert().success().stdout(contains("1 of 1 accepted"));
    make(&root, &["run", "P=sum"]).write_stdin("20 22\n").assert().success().stdout("42\n");
    make(&root, &["bundle"]).assert().failure().stderr(contains("name a problem"));
}

fn make(root: &Path, args: &[&str]) -> assert_cmd::Command {
    let mut command = isolated("make");
    command.current_dir(root).args(args).env("OJRIG", env!("CARGO_BIN_EXE_ojrig"));
    assert_cmd::Command::from_std(command)
}

#[test]
fn keeps_the_files_that_a_repository_has() {
    let workspace = Scratch::empty();
    workspace.write("README.md", "mine");
    workspace.ojrig(&["init", "."]).assert().success().stderr(contains("README.md"));
    assert_eq!(workspace.read("README.md"), "mine");
}

#[test]
fn writes_nothing_when_a_needed_file_is_in_the_way() {
    for path in ["Cargo.toml", "src/lib.rs", "problems/char-grid/main.rs"] {
        let workspace = Scratch::empty();
        workspace.write(path, "mine").ojrig(&["init"]).assert().code(2).stderr(contains(path));
        assert_eq!(workspace.read(path), "mine");
        assert_eq!(entries(&workspace, ".").len(), 1);
    }
}
