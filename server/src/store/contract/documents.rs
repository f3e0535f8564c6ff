//! The contract for documents.

use std::collections::BTreeSet;

use futures_util::future::try_join_all;

use super::samples::*;
use crate::store::Inventory;
use crate::store::scratch::Scratch;

fn numbered(count: usize) -> Vec<(String, String)> {
    (0..count).map(|number| (format!("{{{number}}}"), format!("{AWKWARD}{number}"))).collect()
}

pub async fn documents_come_back_in_the_order_asked(scratch: Scratch) {
    let (store, documents) = (&*scratch.store, numbered(10_000));
    store.put_documents(&[(documents[0].0.clone(), "replaced".to_owned())], None).await.unwrap();
    store.put_documents(&documents, Some(FAR_OFF)).await.unwrap();
    let (mut keys, mut texts): (Vec<_>, Vec<_>) = documents.into_iter().rev().map(|(k, text)| (k, Some(text))).unzip();
    keys.insert(7, "missing".to_owned());
    texts.insert(7, None);

    assert!(store.documents(&keys).await.unwrap() == texts);
    assert_eq!(store.documents(&[]).await.unwrap(), []);
}

pub async fn the_first_writer_of_a_document_wins(scratch: Scratch) {
    let (store, drafts) = (&*scratch.store, numbered(20));

    let told = try_join_all(drafts.iter().map(|(_, text)| store.put_document_once("daily", text, None))).await.unwrap();

    let held = store.documents(&["daily".to_owned()]).await.unwrap().remove(0).unwrap();
    assert!(drafts.iter().any(|(_, text)| *text == held));
    assert_eq!(told, vec![held; 20]);
}

pub async fn an_expired_document_goes(scratch: Scratch) {
    let store = &*scratch.store;
    let now = store.now().await.unwrap();
    store.put_documents(&numbered(600), Some(now - 1)).await.unwrap();
    store.put_document_once("once", "text", Some(now - 1)).await.unwrap();
    store.sweep(now).await.unwrap();
    assert_nothing_is_left(&scratch).await;

    let kept = numbered(2);
    store.put_documents(&kept, Some(FAR_OFF)).await.unwrap();
    store.put_documents(&kept[..1], None).await.unwrap();
    store.sweep(now).await.unwrap();
    assert_eq!(contents(&*scratch.operated).await.len(), 2);
    for server in &scratch.servers {
        assert!(
            server.ask::<String>("INFO keyspace").await.contains(",expires=0,"),
            "Redis's clock may delete nothing"
        );
    }

    store.sweep(FAR_OFF).await.unwrap();
    let keys = Vec::from_iter(kept.iter().map(|(key, _)| key.clone()));
    assert_eq!(store.documents(&keys).await.unwrap(), [Some(kept[0].1.clone()), None]);
}

pub async fn changes_to_one_document_from_many_sides_are_all_kept(scratch: Scratch) {
    let store = &*scratch.store;
    assert!(!store.swap_document("set", Some(""), "[]", None).await.unwrap());
    let add = async |number: u8| {
        loop {
            let held = store.documents(&["set".to_owned()]).await.unwrap().remove(0);
            let text = format!("{}{}", held.as_deref().unwrap_or_default(), char::from(b'a' + number));
            if store.swap_document("set", held.as_deref(), &text, None).await.unwrap() {
                return;
            }
        }
    };

    futures_util::future::join_all((0..12).map(add)).await;

    let mut letters = store.documents(&["set".to_owned()]).await.unwrap().remove(0).unwrap().into_bytes();
    letters.sort_unstable();
    assert_eq!(letters, b"abcdefghijkl");
}

pub async fn the_inventory_has_every_document_that_expires(scratch: Scratch) {
    let (store, documents) = (&*scratch.store, numbered(10_000));
    store.migrate().await.unwrap();
    store.put_documents(&documents, Some(FAR_OFF)).await.unwrap();
    store.put_document_once("for good", "text", None).await.unwrap();

    let mut part = store.inventory(Inventory::Documents, None).await.unwrap();
    let mut found = BTreeSet::from_iter(part.names);
    while let Some(cursor) = part.next {
        part = store.inventory(Inventory::Documents, Some(&cursor)).await.unwrap();
        found.extend(part.names);
    }

    assert!(found == documents.into_iter().map(|(key, _)| key).collect());
}
