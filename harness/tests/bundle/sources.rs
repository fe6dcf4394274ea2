//! The forms that people's source code takes.

use predicates::str::contains;

use super::*;

#[test]
fn the_solutions_modules_are_pasted_in_with_their_comments() {
    let solution = r#"mod near;
#[path = "../../shared/far.rs"]
mod far;
mod inline { pub fn three() -> u32 { ojrig::one() + 2 } }
macro_rules! one { () => { ojrig::one() }; }
mod late { pub fn four() -> u32 { one!() + 3 } }
fn main() { println!("{} {} {} {}", near::deep::one(), far::two(), inline::three(), late::four()) }
#[cfg(test)]
mod tests { #[test] fn works() {} }
"#;
    let scratch = workspace("pub fn one() -> u32 { 1 }", solution, "1 2 3 4");
    scratch
        .write(
            "problems/p/near.rs",
            "//! Near.\npub mod deep;\n// About the spare.\npub fn spare() {} // Still.\n",
        )
        .write(
            "problems/p/near/deep/mod.rs",
            "use ojrig::one as unit;\n// Why one.\npub fn one() -> u32 { unit() } // Last.",
        )
        .write(
            "shared/far.rs",
            "pub fn two() -> u32 { crate::near::deep::one() + ::ojrig::one() }",
        );

    let bundle = bundle(&scratch, &[]);
    assert_has(&bundle, &["// Why one.", "// Last."]);
    assert_lacks(&bundle, &["spare", "Still", "works", "#[path"]);
    assert_portable(&bundle);
}

#[test]
fn macros_work_however_they_are_imported() {
    let library = r#"
        #[macro_use]
        mod macros {
            #[macro_export]
            macro_rules! sum { ($($n:expr),*) => { $crate::math::total(&[$($crate::same!($n)),*]) }; }
            #[macro_export(local_inner_macros)]
            macro_rules! inner { () => { same!(5) }; }
            #[macro_export]
            macro_rules! same { ($n:expr) => { $n }; }
            #[macro_export]
            macro_rules! input { () => { compile_error!("never called") }; }
            macro_rules! private { () => { 0 }; }
            pub(crate) use private;
        }
        pub mod math {
            pub fn total(all: &[u32]) -> u32 { same!(all).iter().sum::<u32>() + crate::macros::private!() }
        }
    "#;
    let solution = r#"use ojrig::{math::total, sum};
        mod globbed { use ojrig::*; pub fn five() -> u32 { inner!() } }
        fn main() { let input = total(&[4]); println!("{} {} {} {}", sum!(1, 2), input, globbed::five(), ojrig::same!(6)) }"#;
    let bundle = bundle(&workspace(library, solution, "3 4 5 6"), &[]);
    assert!(bundle.starts_with("use ojrig::{math::total, sum};"));
    assert_lacks(&bundle, &["never called"]);
    assert_portable(&bundle);
}

#[test]
fn the_crate_may_be_imported_by_its_own_name() {
    let library = "#[macro_export] macro_rules! two { () => { $crate::one() + 1 }; } pub fn one() -> u32 { 1 }";
    for (import, calls) in [
        ("#[macro_use] extern crate ojrig;", "ojrig::one(), two!()"),
        ("extern crate ojrig as lib;", "lib::one(), lib::two!()"),
        ("use ojrig as lib;", "lib::one(), lib::two!()"),
        ("use ojrig::{self, two};", "ojrig::one(), two!()"),
    ] {
        let solution = format!("{import}\nfn main() {{ println!(\"{{}} {{}}\", {calls}) }}");
        assert_portable(&bundle(&workspace(library, &solution, "1 2"), &[]));
    }
}

#[test]
fn the_solution_and_the_library_do_not_shadow_each_other() {
    let library = r#"
        pub struct Thing;
        impl Thing { pub(crate) fn name(&self) -> &str { "library" } }
        pub fn show() { println!("{}", Thing.name()) }
    "#;
    let solution = r#"
        macro_rules! println { ($($all:tt)*) => { print!("<{}>", format!($($all)*)) }; }
        trait Named { fn name(&self) -> &str { "solution" } }
        impl Named for ojrig::Thing {}
        fn main() { ojrig::show(); println!("{}", ojrig::Thing.name()) }"#;
    bundle(&workspace(library, solution, "library\n<solution>"), &[]);
}

#[test]
fn a_library_of_edition_2024_works_on_a_judge_of_2015() {
    let library = r#"
        mod inner { pub enum Bit { Off, On } }
        use inner::Bit;
        use core::mem::size_of;
        pub fn answer() -> usize {
            use Bit::*;
            let narrow: u8 = 7u64.try_into().unwrap();
            Vec::from_iter([Off, On]).len() + size_of::<u8>() + usize::from(narrow)
        }
    "#;
    let scratch = workspace(library, r#"fn main() { println!("{}", ojrig::answer()) }"#, "10");
    assert_portable(&bundle(&scratch, &["--judge", "domjudge"]));
}

#[test]
fn windows_files_give_the_same_bundle() {
    let library =
        "/// 说明\npub fn 问候() -> &'static str {\n    // 注释\n    \"你好 // é\n    世界\"\n}\n";
    let solution = "// 迷宫 🙂\nfn main() {\n    println!(\"{}\", ojrig::问候());\n}\n";
    let saved = |text: &str| format!("\u{feff}{}", text.replace('\n', "\r\n"));
    let answer = "你好 // é\n    世界";

    let clean = bundle(&workspace(library, solution, answer), &[]);
    assert!(clean.starts_with(solution));
    assert_eq!(bundle(&workspace(&saved(library), &saved(solution), answer), &[]), clean);
}

#[test]
fn included_files_are_pasted_in() {
    let library = r#"
        #![doc = include_str!("missing/../note.txt")]
        include!("items.rs");
        pub const NOTE: &str = include_str!("note.txt");
    "#;
    let solution = r#"fn main() {
        print!("{} {} {}", ojrig::seven() * include!("sum.rs"), include_bytes!("sum.rs").len(), ojrig::NOTE)
    }"#;
    let scratch = workspace(library, solution, "21 5 \"quoted\" \\");
    scratch
        .write("src/items.rs", "pub fn seven() -> u32 { 7 }\npub fn eight() {} // No newline.")
        .write("src/note.txt", "\"quoted\" \\")
        .write("problems/p/sum.rs", "1 + 2");
    assert_lacks(&bundle(&scratch, &[]), &["include", "eight"]);
}

#[test]
fn code_that_reads_the_compiling_machine_is_refused() {
    let scratch = workspace("", r#"fn main() { println!("{}", env!("PATH").len()) }"#, "");
    run(&scratch, &[]).code(2).stdout("").stderr(contains("its `env!` depends on the machine"));
}

#[test]
fn a_macros_arguments_keep_their_spaces() {
    let library = r#"pub fn show(n: u32) { println!("{} {}", stringify!((n + 1) * 2), twice(n)) }
        fn twice(n: u32) -> u32 { n * 2 }"#;
    let scratch = workspace(library, "fn main() { ojrig::show(3) }", "(n + 1) * 2 6");
    assert_has(&bundle(&scratch, &[]), &["{ n*2 }"]);
}
