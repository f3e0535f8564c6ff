//! Real Redis deployments beyond the single server: with TLS, watched by Sentinels, and a Cluster.

use std::path::Path;
use std::process::Command;

use super::RedisServer;

const LOGIN: &str = "requirepass hush\nmasterauth hush";

fn addresses(servers: &[RedisServer]) -> String {
    servers.iter().map(RedisServer::address).collect::<Vec<_>>().join(",")
}

/// Settings for TLS on a server's second port. Its certificate is for `name`, and is left in `folder` as cert.pem.
pub fn tls_settings(folder: &Path, name: &str) -> String {
    let request = format!(
        "req -x509 -newkey ec -pkeyopt ec_paramgen_curve:prime256v1 -nodes -days 2 -keyout key.pem -out cert.pem \
         -subj /CN=redis -addext subjectAltName={name} -addext basicConstraints=critical,CA:FALSE"
    );
    let made = Command::new("openssl").args(request.split(' ')).current_dir(folder).output();
    let made = made.expect("this test needs openssl on the PATH");
    assert!(made.status.success(), "{}", String::from_utf8_lossy(&made.stderr));
    let (cert, key) = (folder.join("cert.pem"), folder.join("key.pem"));
    format!(
        "tls-port SECOND_PORT\ntls-cert-file {cert:?}\ntls-key-file {key:?}\ntls-ca-cert-file {cert:?}\n\
         tls-auth-clients no"
    )
}

/// A server with a password, and with TLS for 127.0.0.1 on its second port.
pub async fn certified(folder: &Path) -> RedisServer {
    RedisServer::start(&format!("{LOGIN}\n{}", tls_settings(folder, "IP:127.0.0.1"))).await
}

/// A primary and its replica, with a password, and Sentinels.
pub struct Watched {
    pub primary: RedisServer,
    pub replica: RedisServer,
    pub sentinels: Vec<RedisServer>,
}

impl Watched {
    pub async fn start(sentinel_count: usize, sentinel_config: &str) -> Self {
        let primary = RedisServer::start(LOGIN).await;
        let replica = RedisServer::start(&format!("{LOGIN}\nreplicaof 127.0.0.1 {}", primary.port)).await;
        primary.until_replicated().await;
        let config = format!(
            "sentinel monitor races 127.0.0.1 {} {}\nsentinel auth-pass races hush\n\
             sentinel failover-timeout races 5000\n{sentinel_config}",
            primary.port,
            sentinel_count / 2 + 1,
        );
        let mut sentinels = Vec::new();
        for _ in 0..sentinel_count {
            let sentinel = RedisServer::start(&config).await;
            sentinel.until("SENTINEL replicas races", "\"ok\"").await;
            sentinels.push(sentinel);
        }
        Self { primary, replica, sentinels }
    }

    pub fn url(&self) -> String {
        format!("redis+sentinel://:hush@{}/races", addresses(&self.sentinels))
    }
}

/// Three shards with a password.
pub struct Cluster {
    pub shards: Vec<RedisServer>,
}

impl Cluster {
    pub async fn start() -> Self {
        Self::with_slots(&["0 5460", "5461 10922", "10923 16383"]).await
    }

    /// Each shard's slots are given as the first and last of each of its ranges.
    pub async fn with_slots(ranges: &[&str]) -> Self {
        let mut shards = Vec::new();
        for (epoch, slots) in (1..).zip(ranges) {
            let shard = Self::node().await;
            shard.ask::<()>(&format!("CLUSTER SET-CONFIG-EPOCH {epoch}")).await;
            shard.ask::<()>(&format!("CLUSTER ADDSLOTSRANGE {slots}")).await;
            Self::introduce(&shard, &shards).await;
            shards.push(shard);
        }
        for shard in &shards {
            shard.until("CLUSTER INFO", "cluster_state:ok").await;
        }
        Self { shards }
    }

    pub async fn add_replica(&self, shard: &RedisServer) -> RedisServer {
        let (replica, id) = (Self::node().await, shard.ask::<String>("CLUSTER MYID").await);
        Self::introduce(&replica, &self.shards).await;
        replica.until(&format!("CLUSTER REPLICATE {id}"), "ok").await;
        shard.until_replicated().await;
        for other in &self.shards {
            other.until(&format!("CLUSTER REPLICAS {id}"), &replica.address()).await;
        }
        replica
    }

    async fn node() -> RedisServer {
        RedisServer::start(&format!("{LOGIN}\ncluster-enabled yes\ncluster-port SECOND_PORT")).await
    }

    async fn introduce(node: &RedisServer, others: &[RedisServer]) {
        for other in others {
            node.ask::<()>(&format!("CLUSTER MEET 127.0.0.1 {} {}", other.port, other.second_port)).await;
        }
    }

    /// `from` and `to` are indexes of shards.
    pub async fn slot_move(&self, slot: u16, from: usize, to: usize) -> SlotMove<'_> {
        let (from, to) = (&self.shards[from], &self.shards[to]);
        let (from_id, to_id) = (from.ask("CLUSTER MYID").await, to.ask("CLUSTER MYID").await);
        SlotMove { cluster: self, slot, from, to, from_id, to_id }
    }

    /// It names only two of the shards.
    pub fn url(&self) -> String {
        format!("redis+cluster://:hush@{}", addresses(&self.shards[..2]))
    }
}

/// The steps in which `redis-cli --cluster reshard` moves one slot.
pub struct SlotMove<'a> {
    cluster: &'a Cluster,
    slot: u16,
    from: &'a RedisServer,
    to: &'a RedisServer,
    from_id: String,
    to_id: String,
}

impl SlotMove<'_> {
    pub async fn begin(&self) {
        self.to.ask::<()>(&format!("CLUSTER SETSLOT {} IMPORTING {}", self.slot, self.from_id)).await;
        self.from.ask::<()>(&format!("CLUSTER SETSLOT {} MIGRATING {}", self.slot, self.to_id)).await;
    }

    /// False when none is left.
    pub async fn move_one_key(&self) -> bool {
        let keys: Vec<String> = self.from.ask(&format!("CLUSTER GETKEYSINSLOT {} 1", self.slot)).await;
        let Some(key) = keys.first() else { return false };
        self.from.ask::<()>(&format!("MIGRATE 127.0.0.1 {} {key} 0 30000 AUTH hush", self.to.port)).await;
        true
    }

    pub async fn finish(&self) {
        for shard in std::iter::once(self.to).chain(&self.cluster.shards) {
            shard.ask::<()>(&format!("CLUSTER SETSLOT {} NODE {}", self.slot, self.to_id)).await;
        }
    }
}
