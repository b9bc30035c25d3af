//! Why a catalogue or a query was refused. What is wrong with the data is in the report.

use countersign_core::{Fault, FaultClass, Wording};
use datafusion::arrow::error::ArrowError;
use datafusion::error::DataFusionError;

pub(crate) type Result<T, E = Error> = std::result::Result<T, E>;

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Error {
    /// Begins with the path of the entry at fault.
    #[error("the catalogue is at fault: {0}")]
    Catalogue(String),
    #[error("{0}")]
    Query(String),
    #[error("{0}")]
    Denied(String),
    /// A table that the query needs is absent, or cannot be read to its end.
    #[error("{}", cause.get(countersign_core::Language::En))]
    Unusable { table: String, cause: Wording },
    #[error("{0}")]
    Database(String),
}

impl Error {
    pub(crate) fn query(cause: impl ToString) -> Self {
        Self::Query(cause.to_string())
    }

    pub(crate) fn unknown(relation: &str) -> Self {
        Self::Query(format!("no table or layer is called `{relation}`"))
    }

    /// The same fault, laid at an entry of the catalogue.
    pub(crate) fn at(self, path: &str) -> Self {
        if let Self::Query(cause) = self { Self::Catalogue(format!("{path}: {cause}")) } else { self }
    }

    pub fn wording(&self) -> Wording {
        match self {
            Self::Unusable { cause, .. } => cause.clone(),
            Self::Catalogue(cause) => Wording::new(self.to_string(), format!("数据目录有误：{cause}")),
            Self::Query(cause) => Wording::new(cause, format!("无法计算：{cause}")),
            Self::Denied(cause) => Wording::new(cause, format!("无权读取：{cause}")),
            Self::Database(cause) => Wording::new(cause, format!("数据库出错：{cause}")),
        }
    }
}

impl From<DataFusionError> for Error {
    fn from(error: DataFusionError) -> Self {
        match error.find_root() {
            DataFusionError::External(cause) => Self::query(cause),
            DataFusionError::SchemaError(cause, _) => Self::query(cause),
            DataFusionError::SQL(cause, _) => Self::query(cause),
            DataFusionError::ArrowError(cause, _) => Self::query(cause),
            other => Self::query(other.message()),
        }
    }
}

impl From<ArrowError> for Error {
    fn from(error: ArrowError) -> Self {
        Self::query(error)
    }
}

impl From<Error> for DataFusionError {
    fn from(error: Error) -> Self {
        Self::External(Box::new(error))
    }
}

impl From<Error> for Fault {
    fn from(error: Error) -> Self {
        let (class, code) = match error {
            Error::Catalogue(_) => (FaultClass::Control, "bad_catalogue"),
            Error::Denied(_) => (FaultClass::Control, "not_granted"),
            Error::Query(_) => (FaultClass::Data, "failed_query"),
            Error::Unusable { .. } => (FaultClass::Data, "unusable_table"),
            Error::Database(_) => (FaultClass::Unavailable, "database"),
        };
        Self::new(class, code, error.to_string())
    }
}

/// A wording from two format strings.
macro_rules! say {
    ($en:literal, $zh:literal) => {
        countersign_core::Wording::new(format!($en), format!($zh))
    };
}
pub(crate) use say;
