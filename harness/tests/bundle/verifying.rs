//! Only a bundle that passes is handed over.

use std::fs::{self, Permissions};
use std::os::unix::fs::PermissionsExt;

use predicates::prelude::*;
use predicates::str::contains;

use super::*;

const PRINTS_ONE: &str = "fn main() { println!(\"1\") }\n";

#[test]
fn a_file_is_replaced_only_by_a_bundle_that_passes() {
    let earlier = "fn main() { println!(\"2\") }\n";
    let scratch = workspace("", earlier, "2");
    run(&scratch, &["-o", "out.rs"]).success();
    scratch.write("problems/p/main.rs", PRINTS_ONE);
    let rejected = contains("WA").and(contains("fails 1 of 1 cases"));
    run(&scratch, &["-o", "out.rs"]).code(1).stdout("").stderr(rejected);
    run(&scratch, &[]).code(1).stdout("");
    assert_eq!(scratch.read("out.rs"), earlier);

    run(scratch.case("p", "1", "", "1"), &["-o", "out.rs"]).success().stdout("");
    assert_eq!(scratch.read("out.rs"), PRINTS_ONE);
}

#[test]
fn a_source_file_is_never_overwritten() {
    let scratch = workspace("pub fn f() {}", "fn main() { ojrig::f() }", "");
    for source in ["problems/p/main.rs", "src/../src/lib.rs"] {
        let before = scratch.read(source);
        run(&scratch, &["-o", source]).code(2).stderr(contains("is a source of the bundle"));
        assert_eq!(scratch.read(source), before);
    }
}

#[test]
fn nothing_but_an_earlier_bundle_is_overwritten() {
    let scratch = workspace("pub fn f() {}", "fn main() { ojrig::f() }", "");
    let pasted = bundle(&scratch, &[]);
    scratch.problem("other", &pasted).write("notes.rs", "fn main() {}").write("old.rs", &pasted);
    let edited = "problems/other/v2.rs";
    scratch.write(edited, format!("// An idea.\n{pasted}"));
    scratch.write("problems/p/main.rs", "fn main() { ojrig::f(); ojrig::f() }");
    for file in ["problems/other/main.rs", "cases/p/1.out", "Cargo.toml", "notes.rs", edited] {
        let before = scratch.read(file);
        run(&scratch, &["-o", file]).code(2).stderr(contains("is not an earlier bundle"));
        assert_eq!(scratch.read(file), before);
    }
    run(&scratch, &["-o", "old.rs"]).success();
}

#[test]
fn a_solution_that_is_its_own_bundle_is_not_overwritten() {
    let scratch = workspace("", PRINTS_ONE, "1");
    let variant = "problems/p/v2.rs";
    let text = format!("// An idea.\n{PRINTS_ONE}");
    scratch.write(variant, &text).ojrig(&["bundle", variant, "-o", "out.rs"]).assert().success();
    assert_eq!(scratch.read("out.rs"), text);
    run(&scratch, &["-o", variant]).code(2).stderr(contains("is not an earlier bundle"));
    run(&scratch, &["-o", "out.rs"]).success();
    assert_eq!([scratch.read(variant), scratch.read("out.rs")], [&text, PRINTS_ONE]);
}

#[test]
fn an_overflow_fails_a_bundle_whose_output_is_right() {
    let wraps = "fn main() { println!(\"{}\", std::hint::black_box(255_u8) + 1) }";
    let scratch = workspace("", wraps, "0");
    run(&scratch, &[]).code(1).stdout("").stderr(contains("integer overflow"));
    bundle(scratch.append("problems/p/problem.toml", "overflow-checks = false"), &[]);
}

#[test]
fn the_judges_branch_is_the_one_that_is_kept_and_run() {
    let library = "pub fn online() -> u8 { 1 } pub fn local() -> u8 { 2 }
        pub fn get() -> u8 { #[cfg(ONLINE_JUDGE)] return online(); #[cfg(not(ONLINE_JUDGE))] local() }";
    let scratch = workspace(library, "fn main() { print!(\"{}\", ojrig::get()) }", "1");
    bundle(&scratch, &["--judge", "codeforces"]);
    run(&scratch, &["--judge", "atcoder"]).code(1);
}

#[test]
fn a_named_file_is_the_one_that_is_bundled() {
    let scratch = workspace("", "oops", "1");
    scratch.write("problems/p/v2.rs", PRINTS_ONE).write("problems/p/v3.py", "print(1)");
    let bundle = |file| scratch.ojrig(&["bundle", file]).assert();
    bundle("problems/p/v2.rs").success().stdout(PRINTS_ONE).stderr(contains("p (v2.rs)"));
    bundle("problems/p/v3.py").code(2).stderr(contains("only Rust"));
    bundle("cases/p/1.in").code(2).stderr(contains("is not a solution"));
}

#[test]
fn the_problems_checker_is_used() {
    let scratch = workspace("", PRINTS_ONE, "anything");
    bundle(scratch.append("problems/p/problem.toml", "checker = \"true\"\n"), &[]);
}

#[test]
fn a_problem_without_cases_is_bundled_with_a_warning() {
    let scratch = workspace("", PRINTS_ONE, "1");
    fs::remove_dir_all(scratch.path("cases")).unwrap();
    run(&scratch, &[]).success().stdout(PRINTS_ONE).stderr(contains("no case has an answer"));
}

#[test]
fn the_solutions_own_errors_point_into_its_file() {
    for solution in ["\nfn main() { ojrig::missing() }", "\nfn main() { let = }"] {
        let scratch = workspace("pub fn f() {}", solution, "");
        run(&scratch, &[]).code(1).stdout("").stderr(contains("problems/p/main.rs:2:"));
    }
}

#[test]
fn code_that_the_judges_edition_rejects_is_not_handed_over() {
    let chain = "if let Some(n) = Some(1) && n > 0 { println!(\"1\") }";
    let library = format!(
        "pub struct A; impl A {{ pub fn f(&self) {{ println!(\"1\") }} }} pub fn f() {{ {chain} }}"
    );
    let scratch = workspace(&library, "fn main() { ojrig::A.f() }", "1");
    bundle(&scratch, &["--judge", "kattis"]);

    scratch.write("problems/p/main.rs", "fn main() { ojrig::f() }");
    bundle(&scratch, &["--judge", "atcoder"]);
    let explained = contains("does not compile for Kattis (edition 2021)");
    run(&scratch, &["--judge", "kattis"]).code(1).stdout("").stderr(explained);
    assert_has(&scratch.read("target/ojrig/bundles/p.rejected.rs"), &[chain]);
}

#[test]
fn a_named_compiler_gets_the_newest_edition_that_it_knows() {
    let scratch = workspace("", PRINTS_ONE, "1");
    let stand_in = r#"#!/bin/sh
        case "$*" in
            --print=sysroot) echo /nowhere ;;
            -vV) printf 'host: any\nrelease: 1.70.0\n' ;;
            *--edition=2021*) exec rustc "$@" ;;
            *) exit 1 ;;
        esac"#;
    scratch.write("old-rustc", stand_in);
    fs::set_permissions(scratch.path("old-rustc"), Permissions::from_mode(0o755)).unwrap();

    let flags = |judge| ["--judge", judge, "--rustc", "./old-rustc"];
    run(&scratch, &flags("atcoder")).success().stderr(contains("edition 2021, rustc 1.70.0"));
    run(&scratch, &flags("hydro")).code(1).stdout("");
    run(&scratch, &["--rustc", "./absent"]).code(2).stderr(contains("absent: No such file"));
}

#[test]
#[cfg(target_os = "linux")]
fn with_no_desktop_a_copy_says_where_the_bundle_is() {
    let scratch = workspace("", PRINTS_ONE, "1");
    let explained = contains("bundles/p.rs").and(contains("cannot copy to the clipboard"));
    run(&scratch, &["--copy"]).code(2).stdout("").stderr(explained);
    assert_eq!(scratch.read("target/ojrig/bundles/p.rs"), PRINTS_ONE);
}

#[test]
fn an_interactor_counts_only_once_it_is_written() {
    let scratch = workspace("", PRINTS_ONE, "");
    scratch.ojrig(&["new", "p", "--interactor"]).assert().success();
    for command in [&["test"][..], &["stress", "p", "--generator", "true"]] {
        let unwritten = contains("still the template").and(contains("problems/p/interactor.rs"));
        scratch.ojrig(command).assert().code(2).stderr(unwritten);
    }
    run(&scratch, &[]).success().stdout(contains(PRINTS_ONE)).stderr(contains("cannot be judged"));

    scratch.write("problems/p/interactor.rs", "fn main() { std::process::exit(1) }");
    run(&scratch, &[]).code(1).stdout("");
}

#[test]
fn a_closed_stderr_is_no_crash() {
    let scratch = workspace("", "fn main() {}", "");
    let (reader, writer) = std::io::pipe().unwrap();
    drop(reader);
    let mut command = support::ojrig_process();
    command.current_dir(scratch.root()).args(["bundle", "p"]).stderr(writer);
    assert_eq!(command.output().unwrap().status.code(), Some(2));
}
