//! A real redis-server on a free loopback port. `BINRACE_TEST_REDIS_SERVER` names another program, such as Valkey's.

use std::fs;
use std::net::TcpListener;
use std::process::{Child, Command, Stdio};

use redis::{FromRedisValue, RedisResult};
use tempfile::TempDir;

use crate::fake_clock::{FakeClock, remove_faketime_files};
use crate::{PATIENCE, eventually};

pub struct RedisServer {
    pub port: u16,
    /// For the Cluster bus or for TLS.
    pub second_port: u16,
    pub process: Child,
    pub folder: TempDir,
    config: String,
    clock: Option<FakeClock>,
}

/// A port below those that the system hands out, so that no connection takes it while its server restarts.
fn free_port() -> u16 {
    let mut ports = std::iter::repeat_with(|| rand::random_range(10_000..32_000));
    ports.find(|port| TcpListener::bind(("127.0.0.1", *port)).is_ok()).unwrap()
}

fn spawn(folder: &TempDir, sentinel: bool, clock: Option<&FakeClock>) -> Child {
    let program = std::env::var("BINRACE_TEST_REDIS_SERVER").unwrap_or_else(|_| "redis-server".to_owned());
    Command::new(&program)
        .arg(folder.path().join("redis.conf"))
        .args(sentinel.then_some("--sentinel"))
        .envs(clock.into_iter().flat_map(FakeClock::variables))
        .current_dir(folder.path())
        .stdout(fs::File::create(folder.path().join("log")).unwrap())
        .stdin(Stdio::null())
        .spawn()
        .unwrap_or_else(|error| panic!("these tests need {program} on the PATH: {error}"))
}

impl RedisServer {
    /// In `config`, `SECOND_PORT` and `THIRD_PORT` stand for other free ports.
    pub async fn start(config: &str) -> Self {
        Self::start_on(config, None).await
    }

    async fn start_on(config: &str, clock: Option<FakeClock>) -> Self {
        let mut log = String::new();
        // Another test may take the port first.
        for _ in 0..10 {
            let (port, second_port, folder) = (free_port(), free_port(), TempDir::new().unwrap());
            let config = config.replace("SECOND_PORT", &second_port.to_string());
            let config = config.replace("THIRD_PORT", &free_port().to_string());
            let text = format!("bind 127.0.0.1\nport {port}\nsave \"\"\nrepl-diskless-sync-delay 0\n{config}\n");
            fs::write(folder.path().join("redis.conf"), text).unwrap();
            let process = spawn(&folder, config.contains("sentinel "), clock.as_ref());
            let mut server = Self { port, second_port, process, config, folder, clock: clock.clone() };
            if server.comes_up().await {
                return server;
            }
            log = server.log();
        }
        panic!("redis-server does not start:\n{log}");
    }

    /// What it has written outlives its process without a sync, which only a power cut would need.
    pub async fn lasting() -> Self {
        Self::lasting_on(None).await
    }

    pub async fn lasting_on(clock: Option<FakeClock>) -> Self {
        Self::start_on("appendonly yes\nappendfsync no", clock).await
    }

    async fn comes_up(&mut self) -> bool {
        eventually("redis-server is up", async || {
            let log = self.log();
            let ready = log.contains("Ready to accept connections") || log.contains("Sentinel ID is");
            if self.process.try_wait().unwrap().is_some() { Some(false) } else { ready.then_some(true) }
        })
        .await
    }

    fn log(&self) -> String {
        fs::read_to_string(self.folder.path().join("log")).unwrap()
    }

    pub fn address(&self) -> String {
        format!("127.0.0.1:{}", self.port)
    }

    pub fn url(&self) -> String {
        let password = self.config.lines().find_map(|line| line.trim().strip_prefix("requirepass "));
        format!("redis://{}{}", password.map(|password| format!(":{password}@")).unwrap_or_default(), self.address())
    }

    /// Runs a command whose words are parted by spaces.
    pub async fn try_ask<T: FromRedisValue>(&self, command: &str) -> RedisResult<T> {
        let config = redis::AsyncConnectionConfig::new()
            .set_connection_timeout(Some(PATIENCE))
            .set_response_timeout(Some(PATIENCE));
        let mut connection =
            redis::Client::open(self.url())?.get_multiplexed_async_connection_with_config(&config).await?;
        redis::Cmd::new().arg(command.split(' ').collect::<Vec<_>>()).query_async(&mut connection).await
    }

    pub async fn ask<T: FromRedisValue>(&self, command: &str) -> T {
        self.try_ask(command).await.unwrap_or_else(|error| panic!("{command}: {error}"))
    }

    /// The sum of the figures after `name` in a section of `INFO`.
    pub async fn figure(&self, section: &str, name: &str) -> f64 {
        let info: String = self.ask(&format!("INFO {section}")).await;
        let figures = info.split(name).skip(1).filter_map(|rest| rest.split([',', '\r']).next()?.parse::<f64>().ok());
        figures.sum()
    }

    pub async fn cpu_us(&self) -> f64 {
        (self.figure("cpu", "used_cpu_sys:").await + self.figure("cpu", "used_cpu_user:").await) * 1e6
    }

    /// The memory of the keys that match.
    pub async fn bytes_under(&self, pattern: &str) -> u64 {
        let sum = "local sum = 0 for _, key in ipairs(redis.call('KEYS', ARGV[1])) do \
                   sum = sum + redis.call('MEMORY', 'USAGE', key, 'SAMPLES', 0) end return sum";
        self.ask(&format!("EVAL {} 0 {pattern}", sum.replace(' ', "\t"))).await
    }

    /// Waits until the answer to `command` holds `text`.
    pub async fn until(&self, command: &str, text: &str) {
        let holds =
            async || format!("{:?}", self.try_ask::<redis::Value>(command).await.ok()?).contains(text).then_some(());
        eventually(&format!("{command} says {text}"), holds).await;
    }

    /// Waits until a replica can take over. One that is online protects writes only once it has reported an offset.
    pub async fn until_replicated(&self) {
        self.until("INFO replication", "state=online").await;
        // A write that names no key, so that there is an offset to report.
        self.ask::<()>("FUNCTION FLUSH").await;
        let has_reported = async || !self.ask::<String>("INFO replication").await.contains(",offset=0,");
        eventually("the replica has reported an offset", async || has_reported().await.then_some(())).await;
    }

    pub fn kill(&mut self) {
        remove_faketime_files(self.process.id());
        let _ = self.process.kill();
        let _ = self.process.wait();
    }

    pub async fn restart(&mut self) {
        self.kill();
        self.process = spawn(&self.folder, self.config.contains("sentinel "), self.clock.as_ref());
        assert!(self.comes_up().await, "redis-server does not restart:\n{}", self.log());
    }
}

impl Drop for RedisServer {
    fn drop(&mut self) {
        self.kill();
    }
}
