//! An export in S3, or in a store that speaks its API.

use countersign_remote::s3::Bucket;
use futures_util::TryStreamExt;
use object_store::{ObjectStore, ObjectStoreExt, PutMode};

/// The name and content of the last of the objects that `is_ours` accepts.
pub(super) async fn last(
    bucket: &Bucket,
    is_ours: fn(&str) -> bool,
) -> object_store::Result<Option<(String, Vec<u8>)>> {
    let (mut objects, mut last) = (bucket.store.list(Some(&bucket.prefix)), None);
    while let Some(object) = objects.try_next().await? {
        last = last.max(bucket.name_of(&object.location).filter(|name| is_ours(name)).map(String::from));
    }
    let Some(name) = last else { return Ok(None) };
    let content = bucket.store.get(&bucket.key(&name)).await?.bytes().await?;
    Ok(Some((name, content.into())))
}

/// False if the object is already there.
pub(super) async fn create(bucket: &Bucket, name: &str, content: Vec<u8>) -> object_store::Result<bool> {
    match bucket.store.put_opts(&bucket.key(name), content.into(), PutMode::Create.into()).await {
        Err(object_store::Error::AlreadyExists { .. }) => Ok(false),
        put => put.map(|_| true),
    }
}
