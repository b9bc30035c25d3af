//! A folder in S3, or in a store that speaks its API.

use std::fmt;
use std::time::Duration;

use object_store::RetryConfig;
use object_store::aws::{AmazonS3, AmazonS3Builder};
use object_store::path::Path;
use reqwest::Url;

use crate::Error;
use crate::transport::Connector;

const RETRIES: usize = 3;
const RETRY_TIMEOUT: Duration = Duration::from_secs(180);

/// What AWS's usual variables say. Nothing else is consulted.
#[derive(Clone, Default)]
pub struct Access {
    id: Option<String>,
    secret: Option<String>,
    token: Option<String>,
    region: Option<String>,
    endpoint: Option<String>,
}

impl Access {
    pub fn from_variables(variable: impl Fn(&str) -> Option<String>) -> Self {
        let first =
            |names: &[&str]| names.iter().find_map(|name| variable(name).filter(|value| !value.is_empty()));
        Self {
            id: first(&["AWS_ACCESS_KEY_ID"]),
            secret: first(&["AWS_SECRET_ACCESS_KEY"]),
            token: first(&["AWS_SESSION_TOKEN"]),
            region: first(&["AWS_REGION", "AWS_DEFAULT_REGION"]),
            endpoint: first(&["AWS_ENDPOINT_URL_S3", "AWS_ENDPOINT_URL"]),
        }
    }
}

#[derive(Clone)]
pub struct Bucket {
    pub store: AmazonS3,
    pub prefix: Path,
    name: String,
}

impl Bucket {
    /// `place` is what follows `s3://`. Nothing is contacted yet.
    pub fn new(place: &str, access: Access) -> Result<Self, Error> {
        let refused = |cause: &dyn fmt::Display| Error(format!("s3://{place}: {cause}"));
        let is_name = |name: &str| {
            !name.is_empty() && name.chars().all(|c| c.is_ascii_alphanumeric() || "-._".contains(c))
        };
        let (name, prefix) = place.split_once('/').unwrap_or((place, ""));
        if !is_name(name) {
            return Err(refused(&"that is not the name of a bucket"));
        }
        // Given no keys, the library would ask the instance metadata service for some.
        let Access { id: Some(id), secret: Some(secret), token, region, endpoint } = access else {
            return Err(refused(
                &"set AWS_ACCESS_KEY_ID and AWS_SECRET_ACCESS_KEY; keys are looked for nowhere else",
            ));
        };
        if !token.iter().chain([&id]).all(|key| key.chars().all(|c| c.is_ascii_graphic())) {
            return Err(refused(
                &"AWS_ACCESS_KEY_ID or AWS_SESSION_TOKEN holds a space or a control character",
            ));
        }
        if !region.as_deref().is_none_or(is_name) {
            return Err(refused(&"AWS_REGION is not the name of a region"));
        }
        let mut builder = AmazonS3Builder::new()
            .with_bucket_name(name)
            .with_access_key_id(id)
            .with_secret_access_key(secret)
            .with_region(region.as_deref().unwrap_or("us-east-1"))
            .with_http_connector(Connector)
            .with_retry(RetryConfig {
                max_retries: RETRIES,
                retry_timeout: RETRY_TIMEOUT,
                ..Default::default()
            });
        if let Some(token) = token {
            builder = builder.with_token(token);
        }
        if let Some(endpoint) = endpoint {
            let url = Url::parse(&endpoint).ok().filter(|url| matches!(url.scheme(), "http" | "https"));
            builder = builder
                .with_endpoint(url.ok_or_else(|| refused(&"the endpoint is not an http or https URL"))?);
        }
        let prefix = Path::parse(prefix).map_err(|cause| refused(&cause))?;
        Ok(Self { store: builder.build().map_err(|cause| refused(&cause))?, name: name.into(), prefix })
    }

    /// The address of an object, for messages.
    pub fn place(&self, name: &str) -> String {
        let folder: String = self.prefix.parts().map(|part| format!("{}/", part.as_ref())).collect();
        format!("s3://{}/{folder}{name}", self.name)
    }

    pub fn key(&self, name: &str) -> Path {
        self.prefix.clone().join(name)
    }

    /// The name of an object that lies directly in the folder.
    pub fn name_of<'k>(&self, key: &'k Path) -> Option<&'k str> {
        key.filename().filter(|name| self.key(name) == *key)
    }
}

impl fmt::Debug for Bucket {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.place(""))
    }
}

impl fmt::Debug for Access {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Access").finish_non_exhaustive()
    }
}
