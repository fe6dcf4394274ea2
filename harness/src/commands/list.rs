use std::io::{self, Write};
use std::process::ExitCode;

use anyhow::Result;
use console::{Alignment, measure_text_width, pad_str, style};
use itertools::{Itertools, izip};

use crate::cases::Suite;
use crate::scaffold::one_line;
use crate::terminal::report_failure;
use crate::workspace::Workspace;

const HEADINGS: Columns<&str> = ["PROBLEM", "CASES", "TIME", "MEMORY", "TITLE", "URL"];
const ALIGNMENTS: Columns<Alignment> = {
    use Alignment::{Left, Right};
    [Left, Right, Right, Right, Left, Left]
};

type Columns<T> = [T; 6];

/// Show the workspace's problems
#[derive(clap::Args)]
pub struct Args {
    /// Print the names alone, one to a line
    #[arg(long)]
    pub names: bool,
}

pub fn run(args: Args) -> Result<ExitCode> {
    let workspace = Workspace::find()?;
    let names = workspace.problem_names()?;
    let (lines, failures) = if args.names {
        (names, Vec::new())
    } else {
        let (rows, failures) = names.iter().map(|name| row(&workspace, name)).partition_result();
        (table(rows), failures)
    };
    let text: String = lines.into_iter().map(|line| line + "\n").collect();
    io::stdout().write_all(text.as_bytes())?;
    Ok(failures.iter().fold(ExitCode::SUCCESS, |_, failure| report_failure(failure)))
}

fn row(workspace: &Workspace, name: &str) -> Result<Columns<String>> {
    let problem = workspace.problem(name)?;
    let settings = problem.settings;
    let cells = [
        Some(problem.name),
        Some(Suite::at(&problem.cases_dir)?.cases.len().to_string()),
        settings.time_limit.map(|seconds| format!("{seconds} s")),
        settings.memory_limit.map(|megabytes| format!("{megabytes} MB")),
        settings.title,
        settings.url,
    ];
    Ok(cells.map(|cell| one_line(cell.as_deref().unwrap_or("-"))))
}

fn table(mut rows: Vec<Columns<String>>) -> Vec<String> {
    rows.insert(0, HEADINGS.map(str::to_owned));
    let widths: Columns<usize> = std::array::from_fn(|column| {
        rows.iter().map(|row| measure_text_width(&row[column])).max().unwrap_or(0)
    });
    let line = |row: &Columns<String>| {
        let cells = izip!(row, widths, ALIGNMENTS);
        let padded = cells.map(|(cell, width, side)| pad_str(cell, width, side, None)).join("  ");
        padded.trim_end().to_owned()
    };
    let mut lines: Vec<String> = rows.iter().map(line).collect();
    lines[0] = style(&lines[0]).bold().to_string();
    lines
}
