//! The puzzle commands, run as a user runs them.

mod annealing;
mod convert;
mod generate;
mod other_solvers;
mod proofs;
mod solve;
mod streaming;
mod worksheets;

use std::io::Write;
use std::process::{Child, Command, Stdio};

use serde_json::Value;

const BINRACE: &str = env!("CARGO_BIN_EXE_binrace");
const SAMPLE: &str = "..0...\n.1....\n..0..0\n1...1.\n....1.\n..0...\n";
const SAMPLE_SOLVED: &str = "100110\n011001\n110100\n101010\n001011\n010101\n";

#[derive(Debug, PartialEq)]
struct Ran {
    status: i32,
    out: String,
    err: String,
}

impl Ran {
    /// Its output, given that it had nothing to complain of.
    #[track_caller]
    fn ok(self) -> String {
        assert_eq!((self.status, &*self.err), (0, ""), "{}", self.out);
        self.out
    }

    #[track_caller]
    fn assert_refused(&self, reason: &str) {
        assert!(self.status == 2 && self.out.is_empty() && self.err.contains(reason), "{self:?}");
    }

    fn objects(&self) -> Vec<Value> {
        self.out.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
    }
}

fn start(program: &str, arguments: &[&str]) -> Child {
    let mut command = Command::new(program);
    command.args(arguments).stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    command.spawn().unwrap_or_else(|error| panic!("cannot run {program}, which tests/run installs: {error}"))
}

fn run(program: &str, arguments: &[&str], input: impl AsRef<[u8]>) -> Ran {
    let mut child = start(program, arguments);
    let (mut stdin, input) = (child.stdin.take().unwrap(), input.as_ref().to_vec());
    // A program that refuses its flags never reads its input.
    let feeder = std::thread::spawn(move || stdin.write_all(&input).is_ok());
    let output = child.wait_with_output().unwrap();
    feeder.join().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    Ran { status: output.status.code().unwrap(), out: text(output.stdout), err: text(output.stderr) }
}

fn binrace(arguments: &str, input: impl AsRef<[u8]>) -> Ran {
    run(BINRACE, &arguments.split(' ').collect::<Vec<_>>(), input)
}

fn generate(flags: &str) -> String {
    binrace(&format!("generate {flags}"), "").ok()
}
