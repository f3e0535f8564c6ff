//! A Redis of each format opens, and is migrated.

use binrace_game::records::{FORMAT_VERSION, NodeId};

use super::open;
use crate::store::contract::samples::*;
use crate::store::scratch::{Fault, PATIENCE, Proxy, RedisServer, eventually};
use crate::store::{Archive, Documents, Leases, Maintenance, StoreError};

async fn redis_of_format(format: u32) -> RedisServer {
    let file = fixture(format, "rdb");
    RedisServer::start(&format!("dir {:?}\ndbfilename {:?}", file.parent().unwrap(), file.file_name().unwrap())).await
}

#[tokio::test]
async fn a_redis_of_each_format_is_read_before_and_after_its_migration() {
    for format in RELEASED_FORMATS {
        let server = redis_of_format(format).await;
        let store = open(&server.url(), PATIENCE).await;
        assert_eq!(store.format(), format);
        assert_populated(&store).await;
        let before = contents(&store).await;

        store.migrate().await.unwrap();

        assert_eq!((store.format(), store.read_format().await.unwrap()), (FORMAT_VERSION, FORMAT_VERSION));
        assert_eq!(contents(&store).await, before);
    }
}

#[tokio::test]
async fn a_migration_that_is_cut_at_any_step_is_finished_by_the_next_node() {
    for step in ["\r\nbegin_migration\r\n", "\r\nlock_out_format_1\r\n", "\r\nindex_expiries\r\n"] {
        let server = redis_of_format(1).await;
        let proxy = Proxy::to(server.port).await;
        let first = open(&proxy.url(), PATIENCE).await;
        proxy.set(Fault::BlackHoleAfter(step));
        tokio::select! {
            migrated = first.migrate() => panic!("it was not cut: {migrated:?}"),
            () = eventually("it is cut", async || (proxy.fault() == Fault::BlackHole).then_some(())) => {}
        }

        let next = open(&server.url(), PATIENCE).await;
        assert_eq!(next.format(), 1);
        next.migrate().await.unwrap();

        assert_eq!(next.format(), FORMAT_VERSION);
        assert_populated(&next).await;
        assert!(server.ask::<String>("INFO keyspace").await.contains(",expires=0,"));
        next.sweep(FAR_OFF).await.unwrap();
        assert_eq!(next.documents(&["replay:{r1}".to_owned()]).await.unwrap(), [None]);
    }
}

#[tokio::test]
async fn a_document_is_packed_only_from_format_2_on_and_is_swapped_in_either_form() {
    let server = redis_of_format(1).await;
    let store = open(&server.url(), PATIENCE).await;
    let [first, second, third] = ["first ", "second ", "third "].map(|word| word.repeat(1000));
    let stored_bytes = async || server.bytes_under("*:document:long").await;
    store.put_document_once("long", &first, None).await.unwrap();
    assert!(stored_bytes().await > 6000);

    store.migrate().await.unwrap();

    assert!(!store.swap_document("long", Some(&third), &second, None).await.unwrap());
    assert!(store.swap_document("long", Some(&first), &second, None).await.unwrap());
    assert!(stored_bytes().await < 300);
    assert!(!store.swap_document("long", Some(&first), &third, None).await.unwrap());
    assert!(store.swap_document("long", Some(&second), &third, None).await.unwrap());
    assert_eq!(store.documents(&["long".to_owned()]).await.unwrap(), [Some(third)]);
}

#[tokio::test]
async fn a_store_that_has_moved_to_a_newer_format_is_left_alone() {
    let server = RedisServer::start("").await;
    let store = open(&server.url(), PATIENCE).await;
    server.ask::<()>("HSET binrace:{site}:meta format 999").await;

    let beat = store.roster().unwrap().beat(&NodeId::random(), "", 2000).await;

    assert!(matches!(beat, Err(StoreError::NewerFormat { version: 999, .. })));
    assert!(matches!(store.put_document_once("daily", "grid", None).await, Err(StoreError::NewerFormat { .. })));
    assert_eq!(server.ask::<Vec<String>>("KEYS *").await, ["binrace:{site}:meta"]);
}
