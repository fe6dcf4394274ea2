//! Cases as people have them. The pairing rule has its own tests, on names alone.

use std::fs::File;
use std::io::Write;
use std::os::unix::fs::symlink;

use predicates::prelude::PredicateBooleanExt;
use predicates::str::contains;
use zip::ZipWriter;
use zip::write::SimpleFileOptions;

use crate::support::Scratch;
use crate::{column, one_case, records, verdicts};

fn zip(scratch: &Scratch, path: &str, files: &[(&str, &str)]) {
    let mut zip = ZipWriter::new(File::create(scratch.write(path, "").path(path)).unwrap());
    for (name, text) in files {
        zip.start_file(*name, SimpleFileOptions::default()).unwrap();
        zip.write_all(text.as_bytes()).unwrap();
    }
    zip.finish().unwrap();
}

fn copied(scratch: &Scratch, cases: &str) -> String {
    verdicts(scratch, &["-c", "cat", "--cases", cases])
}

#[test]
fn half_a_case_is_pointed_out_and_other_files_stop_nothing() {
    let scratch = one_case("1", "1");
    scratch.write("test/2.out", "").write("test/notes.md", "").write("test/broken.zip", "no zip");
    for link in ["test/notes", "test/3.in"] {
        symlink("nowhere", scratch.path(link)).unwrap();
    }
    symlink(".", scratch.path("test/loop")).unwrap();
    let warned = contains("2.out")
        .and(contains("3.in"))
        .and(contains("broken.zip"))
        .and(contains("notes").not());
    scratch.ojrig(&["test", "-c", "cat"]).assert().success().stderr(warned);
}

#[test]
fn a_zip_is_a_folder() {
    let scratch = one_case("1", "1");
    zip(&scratch, "test/same.zip", &[("1.in", "1"), ("1.out", "1")]);
    zip(&scratch, "test/more.zip", &[("I.1", "1"), ("O.1", "2"), ("__MACOSX/x.in", "")]);
    assert_eq!(column(&records(&scratch, &["-c", "cat"]), "case"), "1 more/1");
    assert_eq!(copied(&scratch, "test/more.zip"), "WA");
    zip(&scratch, "test/more.zip", &[("I.1", "1"), ("O.1", "1")]);
    assert_eq!(copied(&scratch, "test/more.zip"), "AC");

    zip(&scratch, "outside.zip", &[("../1.in", "")]);
    scratch
        .ojrig(&["test", "-c", "cat", "-d", "outside.zip"])
        .assert()
        .code(2)
        .stderr(contains("leads outside"));
}

#[test]
fn a_kattis_packages_flags_apply_group_by_group() {
    let files = [
        ("p/problem.yaml", "validator_flags: float_absolute_tolerance 1e-3"),
        ("p/data/a/1.in", "Yes\n2.5005"),
        ("p/data/a/1.ans", "YES 2.5"),
        ("p/data/a/2.in", "1000.5"),
        ("p/data/a/2.ans", "1000"),
        ("p/data/b/testdata.yaml", "output_validator_flags: case_sensitive"),
        ("p/data/b/1.in", "Yes"),
        ("p/data/b/1.ans", "YES"),
        ("p/attachments/1.in", ""),
    ];
    let scratch = Scratch::empty();
    files.iter().for_each(|(path, text)| _ = scratch.write(path, text));
    zip(&scratch, "p.zip", &files);
    for cases in ["p", "p/data", "p.zip", "."] {
        assert_eq!(copied(&scratch, cases), "AC WA WA", "{cases}");
    }
    assert_eq!(copied(&scratch, "p/data/a"), "AC WA");
    assert_eq!(
        verdicts(&scratch, &["-c", "cat", "-d", "p", "-e", "1e-3", "--ignore-case"]),
        "AC AC AC"
    );
    scratch.write("p/.timelimit", "0.1\n");
    assert_eq!(verdicts(&scratch, &["-c", "sleep 0.5", "-d", "p/data/b"]), "TLE");
}

#[test]
fn a_kattis_packages_own_validator_is_built_and_given_its_flags() {
    let in_cpp = "#include <string>\nint main(int, char** argv) { return argv[4] == std::string(\"ok\") ? 42 : 43; }";
    let script = "#!/bin/sh\n[ $4 = ok ] && exit 42; exit 43";
    for (kind, file, text) in [
        ("validation: custom", "output_validators/v/validate.cc", in_cpp),
        ("validation: custom interactive", "output_validators/v/run", script),
        (
            "problem_format_version: 2025-09",
            "output_validator/v.py",
            "import sys\nsys.exit(43 - (sys.argv[4] == 'ok'))",
        ),
    ] {
        let scratch = Scratch::empty();
        scratch.write("problem.yaml", kind).write(file, text);
        for (case, flag) in [("1", "ok"), ("2", "bad")] {
            scratch.write(format!("data/{case}.in"), "").write(format!("data/{case}.ans"), "x");
            scratch.write(format!("data/{case}.yaml"), format!("output_validator_args: [{flag}]"));
        }
        assert_eq!(verdicts(&scratch, &["-c", "true", "-d", "data"]), "AC WA", "{kind}");
    }
}

#[test]
fn a_library_checker_problem_brings_its_checker() {
    let scratch = Scratch::empty();
    scratch
        .write("common/testlib.h", "#define ACCEPT 0")
        .write("graph/p/info.toml", "timelimit = 5");
    scratch.write("graph/p/checker.cpp", "#include \"testlib.h\"\nint main() { return ACCEPT; }");
    scratch.write("graph/p/gen/example_00.in", "").write("graph/p/in/example_00.in", "1");
    scratch.write("graph/p/out/example_00.out", "2");
    assert_eq!([copied(&scratch, "graph/p"), copied(&scratch, "graph/p/in")], ["AC"; 2]);
}

#[test]
fn a_package_below_the_folder_keeps_its_rules_and_two_are_refused() {
    let scratch = Scratch::empty();
    let package = |root: &str| {
        scratch.write(format!("{root}/problem.yaml"), "validator_flags: float_tolerance 0.1");
        scratch.write(format!("{root}/data/1.in"), "1.01").write(format!("{root}/data/1.ans"), "1");
        scratch.write(format!("{root}/attachments/1.in"), "");
    };
    package("c/deep/pkg");
    assert_eq!([copied(&scratch, "c/deep"), copied(&scratch, "c")], ["AC"; 2]);
    package("c/other");
    let mut test = scratch.ojrig(&["test", "-c", "cat", "-d", "c"]);
    test.assert().code(2).stderr(contains("several problem packages"));
}

#[test]
fn a_link_in_a_zip_is_followed_within_it_and_else_pointed_out() {
    let scratch = Scratch::empty();
    let outside = scratch.write("outside", "1").path("outside");
    zip(&scratch, "c.zip", &[("a/1.in", "1"), ("a/1.out", "1"), ("b/2.out", "2")]);
    let file = File::options().read(true).write(true).open(scratch.path("c.zip")).unwrap();
    let mut zip = ZipWriter::new_append(file).unwrap();
    for (link, target) in [("b/2.in", "../a/1.in"), ("c", "a"), ("3.in", outside.to_str().unwrap())]
    {
        zip.add_symlink(link, target, SimpleFileOptions::default()).unwrap();
    }
    zip.finish().unwrap();
    let args = ["-c", "cat", "-d", "c.zip"];
    let judged = records(&scratch, &args);
    assert_eq!([column(&judged, "case"), column(&judged, "verdict")], ["a/1 b/2 c/1", "AC WA AC"]);
    scratch.ojrig(&["test"]).args(args).assert().stderr(contains("skipped").and(contains("3.in")));
}

#[test]
fn one_file_is_not_taken_for_a_zip() {
    let scratch = one_case("1", "1");
    let mut test = scratch.ojrig(&["test", "-c", "cat", "-d", "test/1.in"]);
    test.assert().code(2).stderr(contains("test/1.in is neither a folder nor a zip"));
}
