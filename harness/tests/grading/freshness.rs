//! Nothing stale is run, and nothing fresh is built again.

use std::fs;
use std::time::SystemTime;

use crate::support::Scratch;
use crate::workspaces::{printing, workspace};
use crate::{column, one_case, records_from, verdicts};

fn verdict_with(workspace: &Scratch, variables: &[(&str, &str)]) -> String {
    let mut ojrig = workspace.ojrig(&[]);
    ojrig.envs(variables.iter().copied());
    column(&records_from(ojrig, &[]), "verdict")
}

/// A workspace whose solution must print 1, and prints `value`, which may use the crate `dep`.
fn with_crate(value: &str) -> Scratch {
    let workspace = workspace();
    workspace.append("Cargo.toml", "[dependencies]\ndep = { path = 'dep' }\n");
    workspace.restore("dep/Cargo.toml", &manifest("dep", "leaf = { path = '../leaf' }"));
    workspace.restore("dep/src/lib.rs", "pub fn get() -> u8 { leaf::N }");
    workspace
        .restore("leaf/Cargo.toml", &manifest("leaf", ""))
        .restore("leaf/src/lib.rs", "pub const N: u8 = 1;");
    workspace.problem("p", &printing(value)).case("p", "1", "", "1");
    workspace
}

fn manifest(name: &str, dependencies: &str) -> String {
    format!("[package]\nname = '{name}'\nedition = '2021'\n[dependencies]\n{dependencies}\n")
}

#[test]
fn an_edit_that_keeps_a_files_size_and_time_is_built() {
    let workspace = with_crate("dep::get() * ojrig::A * b::B * include!(\"c.txt\")");
    let sources = [
        ("leaf/src/lib.rs", "pub const N: u8 = 1;"),
        ("src/lib.rs", "pub const A: u8 = 1;"),
        ("problems/p/b.rs", "pub const B: u8 = 1;"),
        ("problems/p/c.txt", "1"),
    ];
    sources.iter().for_each(|(path, text)| _ = workspace.restore(path, text));
    assert_eq!(verdicts(workspace.append("problems/p/main.rs", "mod b;"), &[]), "AC");
    for (path, text) in sources {
        assert_eq!(verdicts(workspace.restore(path, &text.replace('1', "2")), &[]), "WA", "{path}");
        assert_eq!(verdicts(workspace.restore(path, text), &[]), "AC", "{path}");
    }
}

#[test]
fn what_was_built_beside_an_error_is_not_trusted_later() {
    let workspace = with_crate("dep::get()");
    assert_eq!(verdicts(&workspace, &[]), "AC");
    workspace.write("leaf/src/lib.rs", "pub const N: u8 = 2;").write("src/lib.rs", "oops");
    assert_eq!(verdicts(&workspace, &[]), "CE");
    workspace.restore("leaf/src/lib.rs", "pub const N: u8 = 1;").restore("src/lib.rs", "");
    assert_eq!(verdicts(&workspace, &[]), "AC");
}

#[test]
fn a_crates_manifest_and_build_script_count() {
    let workspace = with_crate("dep::get()");
    workspace.write("leaf/src/lib.rs", "pub const N: u8 = 1 + cfg!(feature = \"more\") as u8;");
    assert_eq!(verdicts(&workspace, &[]), "AC");
    workspace
        .restore("leaf/Cargo.toml", &manifest("leaf", "[features]\ndefault = ['more']\nmore = []"));
    assert_eq!(verdicts(&workspace, &[]), "WA");

    let script = "fn main() { std::fs::copy(\"n.txt\", std::env::var(\"OUT_DIR\").unwrap() + \"/n\").unwrap(); }";
    workspace.write("leaf/build.rs", script).restore("leaf/n.txt", "1");
    workspace.write(
        "leaf/src/lib.rs",
        "pub const N: u8 = include!(concat!(env!(\"OUT_DIR\"), \"/n\"));",
    );
    assert_eq!(verdicts(&workspace, &[]), "AC");
    assert_eq!(verdicts(workspace.restore("leaf/n.txt", "2"), &[]), "WA");
}

#[test]
fn a_variable_that_code_reads_counts() {
    let workspace = with_crate("env!(\"OWN\").len() * ojrig::N.len()");
    workspace.write("src/lib.rs", "pub const N: &str = env!(\"SHARED\");");
    for (own, shared, verdict) in
        [("x", "x", "AC"), ("xx", "x", "WA"), ("x", "x", "AC"), ("x", "xx", "WA")]
    {
        assert_eq!(verdict_with(&workspace, &[("OWN", own), ("SHARED", shared)]), verdict);
    }
}

#[test]
fn crates_are_found_however_cargo_lays_them_out() {
    let workspace = with_crate("dep::get()");
    let elsewhere = workspace.path("elsewhere");
    let unstable = |option| [("RUSTC_BOOTSTRAP", "1"), (option, "true")];
    assert_eq!(
        verdict_with(&workspace, &[("CARGO_BUILD_BUILD_DIR", elsewhere.to_str().unwrap())]),
        "AC"
    );
    assert_eq!(verdict_with(&workspace, &unstable("CARGO_UNSTABLE_BUILD_DIR_NEW_LAYOUT")), "AC");
    assert_eq!(verdict_with(&workspace, &unstable("CARGO_UNSTABLE_NO_EMBED_METADATA")), "AC");
}

#[test]
fn only_a_change_starts_a_tool_and_another_compiler_is_one() {
    let workspace = with_crate("dep::get()");
    let built = || {
        let files = walkdir::WalkDir::new(workspace.path("target"))
            .sort_by_file_name()
            .into_iter()
            .flatten();
        files.map(|file| file.metadata().unwrap().modified().unwrap()).collect::<Vec<SystemTime>>()
    };
    let spy = workspace
        .script("spy", "#!/bin/sh\necho >> \"$HERE/calls\"; exec rustc \"$@\"")
        .path("spy");
    let with_spy = [("RUSTC", spy.to_str().unwrap())];
    assert_eq!(verdicts(&workspace, &[]), "AC");
    assert_eq!(verdict_with(&workspace, &with_spy), "AC");
    fs::remove_file(workspace.path("calls")).unwrap();

    let before = built();
    workspace.write("problems/p/main.rs", workspace.read("problems/p/main.rs"));
    assert_eq!(verdict_with(&workspace, &with_spy), "AC");
    assert!(built() == before && !workspace.path("calls").exists());
}

#[test]
fn cpp_is_built_once_for_each_edit_and_python_just_runs() {
    let scratch = one_case("", "1");
    scratch
        .restore("n.h", "#define N \"1\"")
        .write("a b.cpp", "#include <cstdio>\n#include \"n.h\"\nint main() { puts(N); }");
    scratch.script("cxx", "#!/bin/sh\necho >> \"$HERE/calls\"; exec c++ \"$@\"");
    scratch
        .write("check.py", "import sys\nsys.exit(open(sys.argv[2]).read().strip() != sys.argv[4])");
    let verdict = || {
        let mut ojrig = scratch.ojrig(&[]);
        ojrig.env("CXX", scratch.path("cxx"));
        column(
            &records_from(ojrig, &["a b.cpp", "--checker", r#"python3 check.py "$@" 1"#]),
            "verdict",
        )
    };
    assert_eq!([verdict(), verdict()], ["AC"; 2]);
    assert_eq!(scratch.read("calls"), "\n");
    scratch.restore("n.h", "#define N \"2\"");
    assert_eq!(verdict(), "WA");
    scratch.restore("n.h", "#define N oops");
    assert_eq!(verdict(), "CE");
    assert_eq!(verdicts(scratch.write("a.py", "print(1)"), &["-c", "a.py"]), "AC");
}

#[test]
fn cpp_follows_system_headers_from_each_of_its_sources() {
    let scratch = one_case("", "1");
    scratch
        .write("two/a.cpp", "#include <n.h>\nconst char* n() { return N; }")
        .write("two/b.cpp", "#include <cstdio>\nconst char* n();\nint main() { puts(n()); }")
        .write("one.cpp", "#include <cstdio>\n#include <n.h>\nint main() { puts(N); }");
    for (number, verdict) in [(1, "AC"), (2, "WA")] {
        scratch.restore("include/n.h", &format!("#define N \"{number}\""));
        for program in ["one.cpp", "./two"] {
            let mut ojrig = scratch.ojrig(&[]);
            ojrig.env("CPLUS_INCLUDE_PATH", scratch.path("include"));
            let records = records_from(ojrig, &["-c", program]);
            assert_eq!(column(&records, "verdict"), verdict, "{program}");
        }
    }
}
