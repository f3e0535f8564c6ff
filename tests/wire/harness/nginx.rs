//! A real nginx in front of a server.

use tempfile::TempDir;
use tokio::net::TcpStream;
use tokio::process::Command;

use super::process::{Port, Process};
use super::{Api, eventually};

pub struct Nginx {
    pub api: Api,
    _process: Process,
    _port: Port,
    _folder: TempDir,
}

impl Nginx {
    /// Passes what is under `location`, which ends in `/`, to `upstream`. Everything else is 410.
    pub async fn start(port: Port, location: &str, upstream: &str) -> Self {
        let (address, folder) = (port.address(), TempDir::new().unwrap());
        let config = format!(
            "daemon off; master_process off; pid nginx.pid; events {{}}
             http {{
               access_log off;
               client_body_temp_path temp; proxy_temp_path temp; fastcgi_temp_path temp;
               uwsgi_temp_path temp; scgi_temp_path temp;
               map $http_upgrade $connection_upgrade {{ default upgrade; '' close; }}
               server {{
                 listen {address};
                 location ~ . {{ return 410; }}
                 location ^~ {location} {{
                   proxy_pass {upstream};
                   proxy_http_version 1.1;
                   proxy_set_header Host $http_host;
                   proxy_set_header Upgrade $http_upgrade;
                   proxy_set_header Connection $connection_upgrade;
                 }}
               }}
             }}"
        );
        std::fs::write(folder.path().join("nginx.conf"), config).unwrap();
        let mut command = Command::new("nginx");
        // Debian keeps it in a folder that only root has on the path.
        command.env("PATH", format!("{}:/usr/sbin", std::env::var("PATH").unwrap_or_default()));
        command.args(["-e", "stderr", "-c", "nginx.conf", "-p"]).arg(folder.path());
        let process = Process::spawn(&mut command, folder.path().join("nginx.log"));
        eventually("nginx listens", async || TcpStream::connect(address).await.ok()).await;
        Self { api: Api::at(address, location.trim_end_matches('/')), _process: process, _port: port, _folder: folder }
    }
}
