//! Where an export goes.

use countersign_remote::s3::{Access, Bucket};

use super::folder::Folder;
use super::{Error, bucket};

const START: &str = "events-";
const END: &str = ".jsonl.gz";

#[derive(Debug)]
pub struct Destination(Store);

#[derive(Debug)]
enum Store {
    Folder(Folder),
    Bucket(Bucket),
}

impl Destination {
    /// A folder, or `s3://bucket/prefix`. `variable` looks up an environment variable. Nothing is contacted.
    pub fn new(address: &str, variable: impl Fn(&str) -> Option<String>) -> Result<Self, Error> {
        Ok(Self(match address.split_once("://") {
            Some(("s3", place)) => Store::Bucket(
                Bucket::new(place, Access::from_variables(variable))
                    .map_err(|cause| Error::Refused(cause.to_string()))?,
            ),
            None if !address.is_empty() => Store::Folder(Folder(address.into())),
            _ => {
                return Err(Error::Refused(format!(
                    "`{address}` is neither a folder nor s3://BUCKET/PREFIX"
                )));
            }
        }))
    }

    /// A file, as people would name it.
    pub(super) fn place(&self, name: &str) -> String {
        match &self.0 {
            Store::Folder(folder) => folder.0.join(name).display().to_string(),
            Store::Bucket(bucket) => bucket.place(name),
        }
    }

    /// The name and content of the export's last file.
    pub(super) async fn last(&self) -> Result<Option<(String, Vec<u8>)>, Error> {
        let last = match &self.0 {
            Store::Folder(folder) => folder.last().map_err(|cause| cause.to_string()),
            Store::Bucket(bucket) => bucket::last(bucket, is_ours).await.map_err(|cause| cause.to_string()),
        };
        last.map_err(|cause| Error::Failed { place: self.place(""), cause })
    }

    pub(super) async fn create(&self, name: &str, content: Vec<u8>) -> Result<(), Error> {
        let created = match &self.0 {
            Store::Folder(folder) => folder.create(name, &content).map_err(|cause| cause.to_string()),
            Store::Bucket(bucket) => {
                bucket::create(bucket, name, content).await.map_err(|cause| cause.to_string())
            }
        };
        let raced = || "another export has just written it; repeat this one to go on from there".into();
        let created = created.and_then(|is_new| if is_new { Ok(()) } else { Err(raced()) });
        created.map_err(|cause| Error::Failed { place: self.place(name), cause })
    }
}

/// Names sort as their positions do.
pub(super) fn name_of(first_position: u64) -> String {
    format!("{START}{first_position:015}{END}")
}

pub(super) fn is_ours(name: &str) -> bool {
    let digits = name.strip_prefix(START).and_then(|rest| rest.strip_suffix(END));
    digits.and_then(|digits| digits.parse().ok()).is_some_and(|position| name_of(position) == name)
}
