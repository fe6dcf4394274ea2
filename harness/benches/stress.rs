//! Small inputs a second: `ojrig stress` beside `oj generate-input --hack-actual` and a shell loop.
//!
//! All three get the same optimized generator, reference and solution, and every core.

mod support;

use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::thread;
use std::time::{Duration, Instant};

use support::{race, scratch, succeed};

const OJRIG: &str = env!("CARGO_BIN_EXE_ojrig");
const PROBLEM: &str = "char-grid";
/// The size that a generator takes when it is given none, as it is by oj.
const SIZE: &str = "10";
const INPUTS: u32 = 2000;
const OJ_TIME: Duration = Duration::from_secs(2);
const BUDGET: Duration = Duration::from_secs(20);

/// Its arguments are the three programs, a name for its files, and the first and last seeds.
const SHELL_LOOP: &str = r#"
for seed in $(seq "$5" "$6"); do
    "$1" "$seed" > "$4.in" && "$2" < "$4.in" > "$4.ans" && "$3" < "$4.in" > "$4.out" || exit 1
    cmp -s "$4.ans" "$4.out" || exit 1
done"#;

struct Bench {
    workspace: PathBuf,
    /// The generator, the reference and the solution.
    programs: [String; 3],
    jobs: u32,
}

fn main() {
    support::leave_cargo();
    let dir = scratch("stress");
    fs::remove_dir_all(&dir).expect("clear the last run");
    let bench = Bench::new(&dir.join("workspace"));
    let has_oj = support::has_oj();

    let [generator, reference, solution] = &bench.programs;
    let as_commands = ["-g", generator, "-r", reference, "-c", solution];
    bench.ojrig(&[]);
    let [resident, commands, shell, oj] = race(BUDGET, |contestant| match contestant {
        0 => bench.ojrig(&[]),
        1 => bench.ojrig(&as_commands),
        2 => bench.shell_loops(),
        _ if has_oj => bench.oj(),
        _ => Duration::ZERO,
    });

    println!("| {PROBLEM}, {} jobs | inputs a second | × shell loop | × oj |", bench.jobs);
    println!("| --- | ---: | ---: | ---: |");
    let rows = [
        ("`ojrig stress`, Rust helpers kept running", resident),
        ("`ojrig stress`, helpers as outside commands", commands),
        ("a shell loop on every core", shell),
        ("`oj generate-input --hack-actual`", oj),
    ];
    for (title, milliseconds) in rows.into_iter().filter(|row| row.1 > 0.0) {
        let rate = f64::from(INPUTS) * 1e3 / milliseconds;
        let against_oj = if has_oj { format!("{:.1}", oj / milliseconds) } else { "-".into() };
        println!("| {title} | {rate:.0} | {:.1} | {against_oj} |", shell / milliseconds);
    }
}

/// Each contestant gives the time that it takes for [`INPUTS`] inputs.
impl Bench {
    fn new(workspace: &Path) -> Self {
        succeed(Command::new(OJRIG).arg("init").arg(workspace));
        let build = ["build", "--release", "--bins", "--examples", "--target-dir", "target"];
        succeed(Command::new("cargo").args(build).current_dir(workspace));
        let helper = |role| format!("target/release/examples/{PROBLEM}-{role}");
        Self {
            workspace: workspace.into(),
            programs: [
                helper("generator"),
                helper("reference"),
                format!("target/release/{PROBLEM}"),
            ],
            jobs: thread::available_parallelism().map_or(1, |cores| cores.get() as u32),
        }
    }

    fn command(&self, program: &str) -> Command {
        let mut command = Command::new(program);
        command.current_dir(&self.workspace);
        command
    }

    fn ojrig(&self, options: &[&str]) -> Duration {
        let mut stress = self.command(OJRIG);
        stress.args(["stress", PROBLEM, "--max-size", SIZE, "--count", &INPUTS.to_string()]);
        let started = Instant::now();
        succeed(stress.args(options));
        started.elapsed()
    }

    fn shell_loops(&self) -> Duration {
        let start = |job: u32| {
            let [first, last] = [job * INPUTS / self.jobs + 1, (job + 1) * INPUTS / self.jobs];
            let mut shell = self.command("sh");
            shell.args(["-c", SHELL_LOOP, "sh"]).args(&self.programs);
            shell.args([job, first, last].map(|number| number.to_string()));
            shell.stderr(Stdio::null()).spawn().expect("start a shell")
        };
        let started = Instant::now();
        for mut shell in (0..self.jobs).map(start).collect::<Vec<_>>() {
            assert!(shell.wait().expect("wait for a shell").success(), "a shell loop failed");
        }
        started.elapsed()
    }

    /// oj stops only at a failure, so this counts its attempts for a while, once it has started.
    fn oj(&self) -> Duration {
        let [generator, reference, solution] = &self.programs;
        let log = self.workspace.join("oj.log");
        let mut oj = self.command("oj");
        oj.args(["generate-input", "--hack-expected", reference, "--hack-actual", solution]);
        oj.args(["-j", &self.jobs.to_string(), generator]).stderr(Stdio::null());
        let mut oj =
            oj.stdout(File::create(&log).expect("create the log")).spawn().expect("start oj");

        let attempts = || {
            let text = fs::read_to_string(&log).expect("read the log");
            text.matches("hack...").count() as u32
        };
        let mut assert_running = || assert!(oj.try_wait().expect("ask").is_none(), "oj stopped");
        while attempts() == 0 {
            assert_running();
            thread::sleep(Duration::from_millis(50));
        }
        let (before, started) = (attempts(), Instant::now());
        thread::sleep(OJ_TIME);
        let time = started.elapsed() * INPUTS / (attempts() - before);
        assert_running();
        oj.kill().and_then(|()| oj.wait()).expect("stop oj");
        time
    }
}
