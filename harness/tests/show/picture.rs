//! `-o FILE.png`.

use std::fs;
use std::io::Cursor;
use std::os::unix::fs::symlink;
use std::path::Path;

use itertools::Itertools;
use ojrig::generate::Family;
use ojrig::{Cell, Grid, Size};
use predicates::str::contains;

use crate::support::{self, Scratch};
use crate::{NUMERIC, Twin, char_grid, show};

#[derive(Clone, Copy, Debug, PartialEq)]
enum Paint {
    Wall,
    Unreached,
    Start,
    Goal,
    Path,
    Level,
}

impl Paint {
    /// What a colour means, as the manual describes it.
    fn of(colour: [u8; 3]) -> Self {
        match colour {
            [255, 255, 255] => Self::Start,
            [0..32, 0..32, 0..32] => Self::Wall,
            [red, green, blue] if red == green && green == blue => Self::Unreached,
            [255, _, 128..=255] => Self::Goal,
            [255, _, _] => Self::Path,
            _ => Self::Level,
        }
    }
}

fn decode(path: &Path) -> Grid<[u8; 3]> {
    let mut decoder = png::Decoder::new(Cursor::new(fs::read(path).unwrap()));
    decoder.set_transformations(png::Transformations::EXPAND);
    let mut reader = decoder.read_info().unwrap();
    let mut bytes = vec![0; reader.output_buffer_size().unwrap()];
    let frame = reader.next_frame(&mut bytes).unwrap();
    let size = Size { rows: frame.height as usize, cols: frame.width as usize };
    Grid::from_fn(size, |at| bytes.as_chunks().0[at.row * size.cols + at.col])
}

fn painted(input: &str) -> Grid<[u8; 3]> {
    let scratch = Scratch::empty();
    show(&["-o", "a.png"]).current_dir(scratch.root()).write_stdin(input).assert().success();
    decode(&scratch.path("a.png"))
}

#[test]
fn each_cell_has_the_colour_that_a_plain_queue_gives_it() {
    for twin in (0..20).map(Twin::random) {
        let (image, size) = (painted(&twin.input()), twin.walls.size());
        let zoom = image.size().rows / size.rows;
        for cell in size.cells() {
            let expected = match twin.distances[cell] {
                Some(0) => Paint::Start,
                _ if cell == twin.goal => Paint::Goal,
                Some(_) if twin.path.contains(&cell) => Paint::Path,
                Some(_) => Paint::Level,
                None if twin.walls.is_wall(cell) => Paint::Wall,
                None => Paint::Unreached,
            };
            let centre = Cell { row: cell.row * zoom + zoom / 2, col: cell.col * zoom + zoom / 2 };
            assert_eq!(Paint::of(image[centre]), expected, "{cell:?} of {}", twin.input());
        }
    }
}

#[test]
fn a_long_thin_maze_is_shortened_and_thickened() {
    let wide = painted(&char_grid(Family::Open, 1, 100_000));
    let tall = painted(&char_grid(Family::Open, 100_000, 1));
    assert_eq!(wide.size(), Size { rows: 32, cols: 10_000 });
    assert_eq!(tall.size(), Size { rows: 10_000, cols: 32 });
    let across = (0..10_000).map(|along| wide[Cell { row: 16, col: along }]).collect_vec();
    let down = (0..10_000).map(|along| tall[Cell { row: along, col: 16 }]).collect_vec();
    assert_eq!(across, down);
    let paints = across.into_iter().map(Paint::of).filter(|&paint| paint != Paint::Wall);
    assert_eq!(paints.dedup().collect_vec(), [Paint::Start, Paint::Path, Paint::Goal]);
}

#[test]
fn a_failure_leaves_an_existing_file_alone() {
    let scratch = Scratch::empty();
    scratch.write("maze.in", NUMERIC).write("bad.in", "2 2\n..\n");
    scratch.ojrig(&["show", "-o", "old.png"]).write_stdin("1 1\n.\n").assert().success();
    let old = fs::read(scratch.path("old.png")).unwrap();
    scratch.ojrig(&["show", "bad.in", "-o", "old.png"]).assert().code(2);
    let mistake = scratch.ojrig(&["show", "maze.in", "-o", "maze.in"]).assert().code(2);
    mistake.stderr(contains("maze.in does not end in .png"));

    // With a file size limit of 0, writing fails as on a full disk.
    let mut full = assert_cmd::Command::new("sh");
    full.args(["-c", "trap '' XFSZ; ulimit -f 0; exec \"$0\" show maze.in -o old.png"]);
    full.arg(support::ojrig_process().get_program()).current_dir(scratch.root());
    full.assert().code(2).stderr(contains("cannot write old.png"));

    assert_eq!(
        (fs::read(scratch.path("old.png")).unwrap(), scratch.read("maze.in")),
        (old, NUMERIC.into())
    );
    assert_eq!(fs::read_dir(scratch.root()).unwrap().count(), 3);
}

#[test]
fn only_a_picture_of_ojrigs_is_replaced() {
    let scratch = Scratch::empty();
    let figure = png::Encoder::new(fs::File::create(scratch.path("figure.png")).unwrap(), 1, 1);
    figure.write_header().unwrap().write_image_data(&[0]).unwrap();
    symlink("main.rs", scratch.write("main.rs", "mine").path("link.png")).unwrap();
    for name in ["figure.png", "link.png"] {
        let before = fs::read(scratch.path(name)).unwrap();
        scratch
            .ojrig(&["show", "-o", name])
            .write_stdin(NUMERIC)
            .assert()
            .code(2)
            .stderr(contains("so it stays"));
        assert_eq!(fs::read(scratch.path(name)).unwrap(), before);
    }
}

#[test]
fn a_link_is_written_through() {
    let scratch = Scratch::empty();
    scratch.ojrig(&["show", "-o", "old.png"]).write_stdin("1 1\n.\n").assert().success();
    symlink("old.png", scratch.path("link.png")).unwrap();
    scratch.ojrig(&["show", "-o", "link.png"]).write_stdin(NUMERIC).assert().success();
    assert!(scratch.path("link.png").is_symlink());
    assert_eq!(decode(&scratch.path("old.png")).size(), Size { rows: 320, cols: 256 });
}

#[test]
fn the_picture_in_the_docs_is_current() {
    let (rows, cols) = (49, 123);
    let mut maze = char_grid(Family::Loops, rows, cols).lines().map(String::from).collect_vec();
    maze[25].replace_range(12..13, "A");
    maze[9].replace_range(114..115, "B");
    let fresh = Path::new(env!("CARGO_TARGET_TMPDIR")).join("search.png");
    let _ = fs::remove_file(&fresh);
    show(&["-o"]).arg(&fresh).write_stdin(maze.join("\n")).assert().success();
    let kept = crate::support::checkout().join("docs/search.png");
    assert!(decode(&fresh) == decode(&kept), "copy {} to docs/", fresh.display());
}
