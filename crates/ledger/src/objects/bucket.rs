//! Objects in S3.

use std::io::Read;

use countersign_core::Timestamp;
use countersign_remote::s3::Bucket;
use futures_util::TryStreamExt;
use object_store::{Error as StoreError, GetOptions, MultipartUpload, ObjectStore, ObjectStoreExt};

use super::parts::{self, PART_BYTES};
use super::{Fill, Objects};
use crate::error::{Error, Result};
use crate::network::wait;

impl From<StoreError> for Error {
    fn from(cause: StoreError) -> Self {
        Self::Unreachable(cause.to_string())
    }
}

impl Objects for Bucket {
    fn write(&self, name: &str, fill: Fill<'_>) -> Result<()> {
        let (key, mut upload) = (self.key(name), None::<Box<dyn MultipartUpload>>);
        let rest = parts::write(fill, |part| {
            let upload = match &mut upload {
                Some(upload) => upload,
                none => none.insert(wait(self.store.put_multipart(&key))?),
            };
            wait(upload.put_part(part.into()))
        });
        let Some(mut upload) = upload else { return wait(self.store.put(&key, rest?.into())).map(drop) };
        let sent =
            rest.and_then(|rest| if rest.is_empty() { Ok(()) } else { wait(upload.put_part(rest.into())) });
        // The store would keep the parts, and charge for them.
        sent.and_then(|()| wait(upload.complete()).map(drop)).inspect_err(|_| drop(wait(upload.abort())))
    }

    fn open(&self, name: &str) -> Result<Option<Box<dyn Read + Send>>> {
        let Some((first, size)) = wait(part(self, name, 0))? else { return Ok(None) };
        let (bucket, name) = (self.clone(), name.to_owned());
        Ok(Some(parts::read(first, move |number| {
            // A range that begins at the end is an error.
            let is_there = number * (PART_BYTES as u64) < size;
            let found = if is_there { wait(part(&bucket, &name, number))? } else { None };
            Ok(found.map(|(bytes, _)| bytes).unwrap_or_default())
        })))
    }

    fn remove(&self, name: &str) -> Result<()> {
        wait(async { if_there(self.store.delete(&self.key(name)).await) }).map(drop)
    }

    fn list(&self) -> Result<Vec<(String, Timestamp)>> {
        let objects: Vec<_> = wait(async { self.store.list(Some(&self.prefix)).try_collect().await })?;
        let described = objects.iter().filter_map(|object| {
            let written = Timestamp::from_second(object.last_modified.timestamp()).ok()?;
            Some((self.name_of(&object.location)?.into(), written))
        });
        Ok(described.collect())
    }

    fn place(&self, name: &str) -> String {
        Bucket::place(self, name)
    }
}

/// One part, and the size of the whole object.
async fn part(bucket: &Bucket, name: &str, number: u64) -> Result<Option<(Vec<u8>, u64)>, StoreError> {
    let start = number * PART_BYTES as u64;
    let options =
        GetOptions { range: Some((start..start + PART_BYTES as u64).into()), ..GetOptions::default() };
    let Some(reply) = if_there(bucket.store.get_opts(&bucket.key(name), options).await)? else {
        return Ok(None);
    };
    let size = reply.meta.size;
    Ok(Some((reply.bytes().await?.into(), size)))
}

fn if_there<T>(result: Result<T, StoreError>) -> Result<Option<T>, StoreError> {
    match result {
        Err(StoreError::NotFound { .. }) => Ok(None),
        result => result.map(Some),
    }
}
