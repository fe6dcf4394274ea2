mod animation;
mod input;

use std::io::{self, IsTerminal, Write};
use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::{Result, ensure};

use self::input::MazeInput;
use crate::files;
use crate::show::{Drawing, Picture, Screen, Survey};

/// Draw the breadth-first search through a maze
///
/// The maze is written as in char-grid, numeric-grid, cses-1193 or luogu-p1746, which is told from
/// the input itself. Moves are to the four neighbours, and your solution is not run.
#[derive(clap::Args)]
pub struct Args {
    /// A problem, a file, or - for stdin [default: stdin if piped, or this folder's problem]
    #[arg(value_name = "PROBLEM|FILE")]
    problem: Option<PathBuf>,
    /// One of the problem's cases [default: its first sample]
    case: Option<String>,
    /// Play the search level by level
    #[arg(short, long, conflicts_with = "output")]
    animate: bool,
    /// Write a picture instead
    #[arg(short, long, value_name = "FILE.png")]
    output: Option<PathBuf>,
}

pub fn run(args: Args) -> Result<ExitCode> {
    if let Some(path) = &args.output {
        let is_png = path.extension().is_some_and(|it| it.eq_ignore_ascii_case("png"));
        ensure!(is_png, "the picture is a PNG, but {} does not end in .png", path.display());
        let is_free = !path.metadata().is_ok_and(|file| file.is_file() && file.len() > 0);
        ensure!(
            is_free || Picture::is_at(path),
            "{} is not a picture of ojrig's, so it stays; write to another file",
            path.display()
        );
    }
    let survey = Survey::of(MazeInput::find(args.problem, args.case.as_deref())?.read()?);

    if let Some(path) = &args.output {
        let picture = Picture::of(&survey);
        let mut png = Vec::new();
        picture.write_png(&mut png)?;
        files::replace(path, &png)?;
        let (path, width, height) = (path.display(), picture.size.cols, picture.size.rows);
        writeln!(io::stdout(), "{survey}\nWrote {path}, {width} pixels wide and {height} high")?;
        return Ok(ExitCode::SUCCESS);
    }

    let drawing = Drawing::new(&survey, Screen::stdout());
    if args.animate && io::stdout().is_terminal() && !console::is_dumb() {
        animation::play(&drawing, survey.farthest())?;
    } else if args.animate {
        eprintln!("note: --animate needs a terminal, so this is the last frame alone");
    }
    io::stdout().write_all(drawing.finished().as_bytes())?;
    Ok(ExitCode::SUCCESS)
}
