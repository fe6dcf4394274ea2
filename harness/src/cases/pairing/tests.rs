use super::*;

/// Each case as `name=input+answer`, and each stray as `?path`.
fn paired(paths: &str) -> String {
    let paths = paths.split(' ').map(String::from).collect_vec();
    let Pairing { pairs, strays } = pair(&paths);
    let pairs = pairs.iter().map(|(name, input, answer)| {
        format!("{name}={}+{}", paths[*input], answer.map_or("", |it| &paths[it]))
    });
    pairs.sorted().chain(strays.iter().map(|&it| format!("?{}", paths[it]))).join(" ")
}

#[test]
fn each_sites_layout_is_a_case() {
    for (input, answer, name) in [
        ("1.in", "1.out", "1"),
        ("secret/a.b.IN", "secret/a.b.Ans", "secret/a.b"),
        ("in/example_00.in", "out/example_00.out", "example_00"),
        ("A/in/01.txt", "A/out/01.txt", "A/01"),
        ("in/out_of_range", "out/out_of_range", "out_of_range"),
        ("tests/01", "tests/01.a", "tests/01"),
        ("I.1", "O.1", "1"),
        ("input/input00.txt", "output/output00.txt", "00"),
        ("Input1.TXT", "Output1.txt", "1"),
        ("1.in.txt", "1.out", "1"),
        ("task.in.1a", "task.out.1a", "task.1a"),
        ("3/input.txt", "3/answer.txt", "3"),
        ("input.txt", "output.txt", "input"),
        ("sample_input_1.txt", "sample_output_1.txt", "sample_1"),
        ("sampleInput1", "sampleOutput1", "sample1"),
        ("walled-in.in", "walled-in.out", "walled-in"),
        ("sample_input.txt", "sample_expected_output.txt", "sample"),
        ("input/1.txt", "expectedOutput/1.txt", "1"),
        ("input_a.txt", "expected_a.txt", "a"),
        ("sampleinput1.txt", "sampleoutput1.txt", "sample1"),
        ("inputs/noanswer", "outputs/noanswer", "noanswer"),
        ("big", "big.a", "big"),
        ("1.in", "1.in.a", "1"),
        ("task.in.a", "task.out.a", "task.a"),
        ("task.in.b", "task.out.b", "task.b"),
        ("in/x.large", "out/x.large", "x.large"),
        ("in/case1.csv", "out/case1.csv", "case1.csv"),
        ("2.stdin", "2.stdout", "2"),
        ("test.in1", "test.ou1", "test.1"),
        ("走.in", "走.ans", "走"),
    ] {
        assert_eq!(paired(&format!("{answer} {input}")), format!("{name}={input}+{answer}"));
    }
}

#[test]
fn names_that_are_markers_too_do_not_cross() {
    assert_eq!(paired("a.in i.in a.out i.out"), "a=a.in+a.out i=i.in+i.out");
    assert_eq!(paired("in/a in/i out/a out/i"), "a=in/a+out/a i=in/i+out/i");
    assert_eq!(
        paired("way-in.in way-out.in way-out.out"),
        "way-in=way-in.in+ way-out=way-out.in+way-out.out"
    );
    assert_eq!(paired("A.in a.in a.out A.out"), "A=A.in+A.out a=a.in+a.out");
    assert_eq!(paired("1.in 1.out 1.ans"), "1=1.in+1.ans");
    assert_eq!(paired("1.ans 1.i 1.in"), "1=1.in+1.ans ?1.i");
}

#[test]
fn half_a_case_is_pointed_out_and_other_files_are_not() {
    assert_eq!(paired("2.out in/3.txt 04 5.in.gz O.6"), "?2.out ?in/3.txt ?04 ?O.6 ?5.in.gz");
    assert_eq!(
        paired("a.out main main.o input.py output.py notes-in-class.txt 1.out.bak 1.in~ README"),
        ""
    );
}

#[test]
fn half_a_case_needs_no_number_and_no_known_extension() {
    for path in ["sample_input.txt", "in_big.txt", "in/big.txt", "in/x.large", "task.in.a"] {
        assert_eq!(paired(path), format!("?{path}"));
    }
    assert_eq!(paired("testin.txt testout.txt main.txt"), "?testin.txt ?testout.txt");
    assert_eq!(paired("in/README.md out/README.md 1.in.bak 1.out.bak big_input.desc"), "");
}
