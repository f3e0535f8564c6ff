//! The real binary on a free port, with a store of its own.

use std::collections::BTreeMap;
use std::net::{Ipv4Addr, SocketAddr};
use std::ops::Deref;
use std::path::{Path, PathBuf};
use std::process::{ExitStatus, Stdio};

use jiff::Timestamp;
use jiff::tz::TimeZone;
use rustix::process::Signal;
use tempfile::TempDir;
use tokio::io::{AsyncBufReadExt, BufReader};
use tokio::process::ChildStdout;

use super::fake_clock::{FakeClock, remove_faketime_files};
use super::process::Process;
use super::{Api, Backup, Program, RedisServer, in_time, printed};

#[derive(Clone, Copy, PartialEq)]
pub enum Store {
    Embedded,
    Redis,
}

/// How a server is started, the first time and after each restart.
pub struct Launch {
    program: Program,
    store: Store,
    arguments: Vec<String>,
    variables: BTreeMap<String, String>,
    clock: Option<FakeClock>,
    backup: Option<PathBuf>,
}

impl Launch {
    /// Plain `binrace`, with every default but the port.
    pub fn bare() -> Self {
        Self {
            program: Program::Current,
            store: Store::Embedded,
            arguments: Vec::new(),
            variables: BTreeMap::new(),
            clock: None,
            backup: None,
        }
        .variable("BINRACE_LISTEN", "127.0.0.1:0")
    }

    /// The tests' defaults: any solve counts however quick, no tournament is due, and midnight is hours away.
    pub fn on(store: Store) -> Self {
        let hours_past_noon = TimeZone::UTC.to_datetime(Timestamp::now()).hour() - 12;
        Self { store, ..Self::bare() }
            .arguments(&["serve"])
            .variable("BINRACE_DATA", "data")
            .variable("BINRACE_MIN_CELL_MS", "0")
            .variable("BINRACE_TOURNAMENT_AT", "off")
            .variable("BINRACE_TIMEZONE", &format!("Etc/GMT{hours_past_noon:+}"))
    }

    pub fn program(self, program: Program) -> Self {
        Self { program, ..self }
    }

    pub fn arguments(mut self, arguments: &[&str]) -> Self {
        self.arguments.extend(arguments.iter().map(ToString::to_string));
        self
    }

    pub fn variable(mut self, name: &str, value: &str) -> Self {
        self.variables.insert(name.to_owned(), value.to_owned());
        self
    }

    /// Its store is restored from this before it first starts.
    pub fn restoring(self, backup: &Backup) -> Self {
        Self { backup: Some(backup.path().to_owned()), ..self }
    }

    /// Its Redis is put on the same clock.
    pub fn with_clock(self, clock: &FakeClock) -> Self {
        Self { clock: Some(clock.clone()), ..self }
    }

    /// Schedules the server's own tournament for each day at the time of day of `instant`.
    pub fn tournament_at(self, instant: i64) -> Self {
        let time = Timestamp::from_millisecond(instant).unwrap().in_tz(&self.variables["BINRACE_TIMEZONE"]).unwrap();
        self.arguments(&["--tournament-at", &time.strftime("%H:%M:%S").to_string()])
    }

    pub async fn start(mut self) -> Server {
        let mut redis = None;
        if self.store == Store::Redis {
            let url = redis.insert(RedisServer::lasting_on(self.clock.clone()).await).url();
            self.variables.remove("BINRACE_DATA");
            self = self.arguments(&["--redis", &url]);
        }
        let home = TempDir::new().unwrap();
        if let Some(backup) = &self.backup {
            let mut restore = self.program.command(home.path());
            let restored = restore.arg("restore").arg(backup).arg(store_flag(redis.as_ref())).output().await.unwrap();
            assert!(restored.status.success(), "{}", String::from_utf8_lossy(&restored.stderr));
        }
        let running = self.run(home.path()).await;
        Server { api: Api::at(running.loopback(), ""), running, launch: self, redis, home }
    }

    async fn run(&self, home: &Path) -> Running {
        let mut command = self.program.command(home);
        command.args(&self.arguments).envs(&self.variables).stdout(Stdio::piped());
        command.envs(self.clock.iter().flat_map(FakeClock::variables));
        let mut process = Process::spawn(&mut command, home.join("binrace.log"));
        let mut output = BufReader::new(process.child.stdout.take().unwrap());
        let mut line = String::new();
        in_time(output.read_line(&mut line)).await.expect("the server printed nothing").unwrap();
        let address = line.strip_prefix("listening on http://").and_then(|rest| rest.trim_end().parse().ok());
        let address = address.unwrap_or_else(|| panic!("the first line is {line:?}"));
        process.child.id().into_iter().for_each(remove_faketime_files);
        Running { process, address, _output: output }
    }
}

fn store_flag(redis: Option<&RedisServer>) -> String {
    redis.map_or_else(|| "--data=data".to_owned(), |redis| format!("--redis={}", redis.url()))
}

struct Running {
    process: Process,
    address: SocketAddr,
    _output: BufReader<ChildStdout>,
}

impl Running {
    fn loopback(&self) -> SocketAddr {
        (Ipv4Addr::LOCALHOST, self.address.port()).into()
    }
}

/// Derefs to its HTTP interface, as a caller without a token sees it.
pub struct Server {
    api: Api,
    running: Running,
    launch: Launch,
    redis: Option<RedisServer>,
    home: TempDir,
}

impl Server {
    pub async fn start() -> Self {
        Self::on(Store::Embedded).await
    }

    pub async fn on(store: Store) -> Self {
        Launch::on(store).start().await
    }

    /// A server whose time the test can skip.
    pub async fn skipping(store: Store) -> (Self, FakeClock) {
        let clock = FakeClock::for_skipping();
        (Launch::on(store).with_clock(&clock).start().await, clock)
    }

    /// The address in its first line of output.
    pub fn printed_address(&self) -> SocketAddr {
        self.running.address
    }

    /// Its working folder, and its `$HOME`.
    pub fn home(&self) -> &Path {
        self.home.path()
    }

    pub(super) fn store_folder(&self) -> PathBuf {
        self.redis.as_ref().map_or_else(|| self.home().join("data"), |redis| redis.folder.path().to_owned())
    }

    pub fn redis(&mut self) -> &mut RedisServer {
        self.redis.as_mut().expect("this server is on the embedded store")
    }

    /// The flag that names its store to a command that is run in its `home`.
    pub fn store_flag(&self) -> String {
        store_flag(self.redis.as_ref())
    }

    pub fn pid(&self) -> rustix::process::Pid {
        self.running.process.pid()
    }

    /// `kill -9`
    pub async fn kill(&mut self) {
        self.running.process.end(Signal::KILL).await;
    }

    pub async fn terminate(&mut self) -> ExitStatus {
        self.running.process.end(Signal::TERM).await
    }

    /// Waits for it to stop by itself.
    pub async fn ends(&mut self) -> ExitStatus {
        in_time(self.running.process.child.wait()).await.expect("the server did not stop").unwrap()
    }

    /// It gets a new port, which all of its clients follow.
    pub async fn start_again(&mut self) {
        self.running = self.launch.run(self.home.path()).await;
        self.api.move_to(self.running.loopback());
    }

    pub async fn start_again_with(&mut self, variable: &str, value: &str) {
        self.launch.variables.insert(variable.to_owned(), value.to_owned());
        self.start_again().await;
    }

    pub async fn start_again_as(&mut self, program: Program) {
        self.launch.program = program;
        self.start_again().await;
    }

    /// Runs an operator's command on its store, and returns the report or the error.
    pub async fn operate(&self, program: Program, arguments: &[&str]) -> Result<String, String> {
        printed(program.command(self.home()).args(arguments).arg(self.store_flag())).await
    }

    pub async fn crash_and_restart(&mut self) {
        self.kill().await;
        self.start_again().await;
    }
}

impl Deref for Server {
    type Target = Api;

    fn deref(&self) -> &Api {
        &self.api
    }
}
