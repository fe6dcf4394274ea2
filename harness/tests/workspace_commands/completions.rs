use predicates::str::contains;

use crate::support::{Scratch, ojrig};

/// What bash offers for the last of `words`.
fn complete(workspace: &Scratch, words: &[&str]) -> Vec<String> {
    let script = r#"
        ojrig() { "$OJRIG" "$@"; }
        eval "$(ojrig completions bash)"
        COMP_WORDS=(ojrig "$@") COMP_CWORD=$#
        _ojrig_with_problems ojrig "${COMP_WORDS[$#]}" "${COMP_WORDS[$# - 1]}"
        echo "${COMPREPLY[@]}"
    "#;
    let mut bash = crate::support::isolated("bash");
    bash.current_dir(workspace.root()).env("OJRIG", env!("CARGO_BIN_EXE_ojrig"));
    let output = bash.args(["-c", script, "bash"]).args(words).output().unwrap();
    String::from_utf8(output.stdout).unwrap().split_whitespace().map(str::to_owned).collect()
}

#[test]
fn bash_completes_commands_flags_and_problems() {
    let workspace = Scratch::workspace();
    workspace.problem("prime", "").problem("sum", "");

    assert_eq!(complete(&workspace, &["lis"]), ["list", "listen"]);
    assert_eq!(complete(&workspace, &["new", "--ch"]), ["--checker"]);
    assert_eq!(complete(&workspace, &["add", "pr"]), ["prime"]);
    assert_eq!(complete(&workspace, &["test", "--watch", ""]), ["prime", "sum"]);
    assert_eq!(complete(&workspace, &["add", "--input", "pr"]), ["problems"]);
}

#[test]
fn zsh_and_fish_ask_for_the_problems_too() {
    for shell in ["zsh", "fish"] {
        ojrig().args(["completions", shell]).assert().stdout(contains("ojrig list --names"));
    }
}
