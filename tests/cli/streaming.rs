//! Pipes, order and the progress bar.

use std::io::{BufRead, BufReader, Read, Write};

use crate::{BINRACE, SAMPLE, SAMPLE_SOLVED, binrace, generate, run, start};

const ENDLESS: &str = "18446744073709551615";

#[test]
fn answers_keep_the_order_of_the_input_on_many_threads() {
    let slow_then_quick = generate("--size 20 --difficulty expert --count 20 --seed 1 --format json")
        + &generate("--size 4 --count 3000 --seed 1 --format json");

    let solved = binrace("solve - --explain --format json --threads 6", &slow_then_quick).ok();

    assert_eq!(binrace("convert - --format json --threads 6", solved).ok(), slow_then_quick);
}

#[test]
fn a_puzzle_is_answered_while_the_input_is_still_open() {
    let mut child = start(BINRACE, &["solve", "-"]);
    let (mut input, mut output) = (child.stdin.take().unwrap(), child.stdout.take().unwrap());

    writeln!(input, "{SAMPLE}").unwrap();
    let mut answer = vec![0; SAMPLE_SOLVED.len()];
    output.read_exact(&mut answer).unwrap();

    assert_eq!(answer, SAMPLE_SOLVED.as_bytes());
    drop(input);
    assert!(child.wait().unwrap().success());
}

#[test]
fn each_command_ends_quietly_when_its_reader_leaves() {
    for arguments in [&["generate", "--count", ENDLESS][..], &["solve", "-"], &["convert", "-", "--format", "json"]] {
        let mut child = start(BINRACE, arguments);
        let mut input = child.stdin.take().unwrap();
        let feeder = std::thread::spawn(move || while writeln!(input, "{SAMPLE}").is_ok() {});

        BufReader::new(child.stdout.take().unwrap()).lines().next().unwrap().unwrap();

        let ended = child.wait_with_output().unwrap();
        feeder.join().unwrap();
        assert_eq!((ended.status.code(), &*ended.stderr), (Some(0), &b""[..]), "{arguments:?}");
    }
}

#[cfg(target_os = "linux")]
#[test]
fn a_full_disk_is_an_error() {
    run("sh", &["-c", "\"$0\" generate > /dev/full", BINRACE], "").assert_refused("cannot write the output");
}

/// `script` gives the command a terminal. Ctrl-C ends both.
#[cfg(target_os = "linux")]
#[test]
fn long_work_shows_a_progress_bar_on_a_terminal() {
    let command = format!("TERM=xterm exec '{BINRACE}' generate --count 1000000000 --threads 1 > /dev/null");
    let mut child = start("script", &["--quiet", "--flush", "--command", &command, "/dev/null"]);

    let mut screen = BufReader::new(child.stdout.take().unwrap()).split(b'\r');
    let shown = screen.any(|line| String::from_utf8_lossy(&line.unwrap()).contains("/1,000,000,000 puzzles"));

    child.stdin.as_mut().unwrap().write_all(b"\x03").unwrap();
    screen.for_each(drop);
    child.wait().unwrap();
    assert!(shown);
}
