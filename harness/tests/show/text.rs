//! The drawing in a terminal.

use console::{measure_text_width, strip_ansi_codes};
use itertools::Itertools;
use ojrig::generate::Family;

use crate::{NUMERIC, Twin, char_grid, drawn, neighbours, show, stdout};

fn in_colour(input: &str) -> String {
    stdout(show(&[]).env("CLICOLOR_FORCE", "1").write_stdin(input))
}

/// The lines above the result.
fn picture(text: &str) -> Vec<&str> {
    text.lines().take_while(|line| !line.contains(" x ")).collect()
}

#[test]
fn a_small_maze_shows_each_distance() {
    let expected = [
        "S0 *1 ##  5",
        " 1 *2 *3 *4",
        " 2  3 ## *5",
        " 3 ## G7 *6",
        " 4  5  6 ##",
        "5 x 4, (1 1) to (4 3): 7 moves, 8 cells",
        "S start  G goal  * path  # wall  . not reached",
    ];
    assert_eq!(drawn(NUMERIC).lines().map(str::trim_end).collect_vec(), expected);
    let coloured = in_colour(NUMERIC);
    assert_ne!(coloured, drawn(NUMERIC));
    assert_eq!(strip_ansi_codes(&coloured), drawn(NUMERIC));
}

#[test]
fn distances_and_path_are_those_of_a_plain_queue() {
    for twin in (0..150).map(Twin::random) {
        let label = |cell| match twin.distances[cell] {
            Some(0) => "S0".to_owned(),
            Some(distance) if cell == twin.goal => format!("G{distance}"),
            Some(distance) if twin.path.contains(&cell) => format!("*{distance}"),
            Some(distance) => distance.to_string(),
            None if cell == twin.goal => "G".to_owned(),
            None => if twin.walls.is_wall(cell) { "#" } else { "." }.to_owned(),
        };
        let text = drawn(twin.input());
        let found = picture(&text).into_iter().flat_map(str::split_whitespace);
        let found = found.map(|word| if word.starts_with('#') { "#" } else { word }).collect_vec();
        assert_eq!(found, twin.walls.size().cells().map(label).collect_vec(), "{}", twin.input());
    }
}

#[test]
fn without_a_path_the_region_reached_is_shown() {
    assert!(drawn("1 3\n..#\n").contains("no path (the goal is a wall), 2 cells reached"));
    let text = drawn(char_grid(Family::Split, 200, 400));
    assert!(text.contains("no path, "), "{text}");
    for line in picture(&text) {
        let (near, far) = (line.chars().take(39), line.chars().skip(41));
        assert!(near.into_iter().all(|it| "S.:-=+".contains(it)), "{text}");
        assert!(far.into_iter().all(|it| " G".contains(it)), "{text}");
    }
}

#[test]
fn every_shape_fits_the_screen_and_keeps_its_path() {
    let shapes = [(19, 37), (19, 79), (41, 41), (301, 501), (1, 100_000), (100_000, 1), (3, 9001)];
    for (rows, cols) in shapes {
        let input = char_grid(Family::Kruskal, rows, cols);
        let plain = drawn(input.as_str());
        for text in [&plain, &in_colour(&input)] {
            assert!(text.lines().count() < 24, "{text}");
            assert!(text.lines().all(|line| measure_text_width(line) <= 80), "{text}");
        }
        assert!(joins_start_to_goal(&picture(&plain)), "{plain}");
    }
}

fn joins_start_to_goal(lines: &[&str]) -> bool {
    let mut glyphs = lines.iter().map(|line| line.chars().collect_vec()).collect_vec();
    let (mut stack, mut has_met_goal) = (vec![ojrig::Cell::ORIGIN], false);
    while let Some(at) = stack.pop() {
        let glyph = glyphs.get_mut(at.row).and_then(|row| row.get_mut(at.col));
        if let Some(glyph @ ('S' | '@' | 'G')) = glyph {
            has_met_goal |= std::mem::replace(glyph, ' ') == 'G';
            stack.extend(neighbours(at));
        }
    }
    lines[0].starts_with('S') && has_met_goal
}

#[test]
fn scaling_keeps_a_goal_beside_the_start() {
    let text = drawn(format!("1 1000\nAB{}\n", ".".repeat(998)));
    assert!(text.starts_with("SG."), "{text}");
}

#[test]
fn a_screen_of_one_character_is_enough() {
    let text = stdout(show(&[]).envs([("COLUMNS", "1"), ("LINES", "1")]).write_stdin(NUMERIC));
    assert_eq!(picture(&text), ["S"]);
}
