//! Documents in Redis: the calls to documents.lua.

use std::collections::BTreeMap;

use async_trait::async_trait;
use binrace_game::records::Millis;
use futures_util::TryStreamExt;

use futures_util::future::try_join_all;

use super::client::Scan;
use super::script::{Call, DOCUMENT_KEYS, bucket_of};
use super::{CALLS_AT_ONCE, Redis};
use crate::store::packing::{Packed, pack, pack_all, text_of};
use crate::store::{Documents, STEP_ROWS, StoreResult};

/// The keys' indexes in steps, each within one bucket.
fn steps_by_bucket<'a>(keys: impl Iterator<Item = &'a String>) -> Vec<(u16, Vec<usize>)> {
    let mut buckets = BTreeMap::<u16, Vec<usize>>::new();
    for (index, key) in keys.enumerate() {
        buckets.entry(bucket_of(key)).or_default().push(index);
    }
    buckets
        .iter()
        .flat_map(|(bucket, indexes)| indexes.chunks(STEP_ROWS).map(|step| (*bucket, step.to_vec())))
        .collect()
}

impl Redis {
    fn writing(&self, bucket: u16, operation: &str, expires_at: Option<Millis>) -> Call {
        let expiry = expires_at.map(|at| at.to_string()).unwrap_or_default();
        Call::bucket(bucket, operation).arg((self.formats.in_force(), expiry))
    }

    /// Format 1 left expiry to Redis's TTLs. This hands those documents over to `sweep`.
    pub(super) async fn index_document_expiries(&self) -> StoreResult<()> {
        let scan = Scan::begin(&self.router).await?;
        let mut found = scan.keys(&DOCUMENT_KEYS.pattern());
        while let Some(keys) = found.try_next().await? {
            let keys = DOCUMENT_KEYS.names_in(&keys);
            for (bucket, step) in steps_by_bucket(keys.iter()) {
                let step: Vec<_> = step.into_iter().map(|index| &keys[index]).collect();
                self.router.write::<()>(Call::bucket(bucket, "index_expiries").arg(step)).await?;
            }
        }
        scan.finish().await
    }
}

#[async_trait]
impl Documents for Redis {
    async fn put_documents(&self, documents: &[(String, String)], expires_at: Option<Millis>) -> StoreResult<()> {
        let texts = pack_all(self.formats.in_force(), documents.iter().map(text_of)).await?;
        for (bucket, step) in steps_by_bucket(documents.iter().map(|(key, _)| key)) {
            let step: Vec<_> = step.into_iter().map(|index| (&documents[index].0, &texts[index])).collect();
            self.router.write::<()>(self.writing(bucket, "put", expires_at).arg(step)).await?;
        }
        Ok(())
    }

    async fn put_document_once(&self, key: &str, text: &str, expires_at: Option<Millis>) -> StoreResult<String> {
        let text = pack(self.formats.in_force(), text).await?;
        self.router
            .write::<Packed>(self.writing(bucket_of(key), "put_once", expires_at).arg((key, text)))
            .await?
            .unpack()
    }

    async fn swap_document(
        &self,
        key: &str,
        expected: Option<&str>,
        text: &str,
        expires_at: Option<Millis>,
    ) -> StoreResult<bool> {
        let packed = pack_all(self.formats.in_force(), std::iter::once(text).chain(expected)).await?;
        let swap = || self.writing(bucket_of(key), "swap", expires_at).arg((key, &packed[0]));
        if self.router.write(swap().arg(packed.get(1))).await? {
            return Ok(true);
        }
        // The script compares bytes, and what the key holds may have been packed otherwise.
        let (held,): (Option<Packed>,) = self.router.read(Call::bucket(bucket_of(key), "get").arg(key)).await?;
        let held_text = held.clone().map(Packed::unpack).transpose()?;
        let matches = [expected, Some(text)].contains(&held_text.as_deref());
        Ok(matches && self.router.write(swap().arg(held)).await?)
    }

    async fn documents(&self, keys: &[String]) -> StoreResult<Vec<Option<String>>> {
        let mut texts = vec![None; keys.len()];
        let read = async |(bucket, step): (u16, Vec<usize>)| {
            let asked: Vec<_> = step.iter().map(|index| &keys[*index]).collect();
            let found: Vec<Option<Packed>> = self.router.read(Call::bucket(bucket, "get").arg(asked)).await?;
            StoreResult::Ok(step.into_iter().zip(found))
        };
        for steps in steps_by_bucket(keys.iter()).chunks(CALLS_AT_ONCE) {
            for (index, text) in try_join_all(steps.iter().cloned().map(read)).await?.into_iter().flatten() {
                texts[index] = text.map(Packed::unpack).transpose()?;
            }
        }
        Ok(texts)
    }
}
