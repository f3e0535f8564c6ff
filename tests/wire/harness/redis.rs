//! A real Redis of the test's own, which can be stopped or frozen and comes back with its data.

use std::path::Path;
use std::process::Stdio;

use rustix::process::Signal;
use tempfile::TempDir;
use tokio::io::{AsyncReadExt, AsyncWriteExt};
use tokio::net::TcpStream;
use tokio::process::Command;

use super::eventually;
use super::process::{Port, Process};

pub struct Redis {
    process: Process,
    port: Port,
    folder: TempDir,
}

impl Redis {
    pub async fn start() -> Self {
        let (port, folder) = (Port::reserve(), TempDir::new().unwrap());
        Self { process: run(&port, folder.path()).await, port, folder }
    }

    pub fn url(&self) -> String {
        format!("redis://{}", self.port.address())
    }

    pub fn folder(&self) -> &Path {
        self.folder.path()
    }

    pub async fn stop(&mut self) {
        self.process.end(Signal::KILL).await;
    }

    pub async fn start_again(&mut self) {
        self.process = run(&self.port, self.folder.path()).await;
    }

    /// Its connections stay open and nothing answers, as when a network loses packets.
    pub fn freeze(&self) {
        self.process.signal(Signal::STOP);
    }

    pub fn thaw(&self) {
        self.process.signal(Signal::CONT);
    }
}

async fn run(port: &Port, folder: &Path) -> Process {
    let mut command = Command::new("redis-server");
    command.args(["--bind", "127.0.0.1", "--port", &port.address().port().to_string()]);
    // What was written outlives the process without a sync, which only a power cut would need.
    command.args(["--save", "", "--appendonly", "yes", "--appendfsync", "no"]);
    let process = Process::spawn(command.current_dir(folder).stdout(Stdio::null()), folder.join("redis.log"));
    eventually("Redis answers", async || {
        let mut stream = TcpStream::connect(port.address()).await.ok()?;
        stream.write_all(b"PING\r\n").await.ok()?;
        (stream.read_u8().await.ok()? == b'+').then_some(())
    })
    .await;
    process
}
