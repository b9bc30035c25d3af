//! A batch screens every row against the same lists, so they are read and indexed once.

use std::collections::VecDeque;
use std::sync::Arc;

use countersign_core::{Fault, FileRef, Value, Wording};
use countersign_documents::Reader;
use countersign_tools::Call;
use tokio::sync::Mutex;

use super::{Dictionary, Watchlist, lists};
use crate::skill::{Compiled, blocking, control};

const MOST_KEPT: usize = 4;

/// The lists that could be read, and why each other could not.
pub(crate) struct Loaded {
    pub watchlist: Watchlist,
    faults: Vec<Wording>,
    files: Vec<FileRef>,
    dictionary: Arc<Dictionary>,
}

impl Loaded {
    /// What is wrong with the lists, whatever their age and length.
    pub(crate) fn flaws(&self) -> Vec<Wording> {
        let gaps = self.watchlist.lists().iter().filter_map(|list| list.gap.clone());
        self.faults.iter().cloned().chain(gaps).collect()
    }
}

pub(crate) struct Shelf {
    reader: Reader,
    dictionary: Compiled<Dictionary>,
    /// Held while lists are read, so that the runs that start together do not each read them.
    kept: Mutex<VecDeque<Arc<Loaded>>>,
}

impl Shelf {
    pub(crate) fn new(reader: Reader) -> Self {
        Self { reader, dictionary: Compiled::new(), kept: Mutex::default() }
    }

    pub(crate) fn dictionary(&self, source: &Value) -> Result<Arc<Dictionary>, String> {
        self.dictionary.get(source, Dictionary::compile)
    }

    /// The dictionary is the call's argument of that name.
    pub(crate) async fn get(&self, files: Vec<FileRef>, call: &Call) -> Result<Arc<Loaded>, Fault> {
        let dictionary =
            self.dictionary(&call.argument("dictionary")).map_err(|it| control("bad_dictionary", it))?;
        let mut kept = self.kept.lock().await;
        if let Some(loaded) =
            kept.iter().find(|it| it.files == files && Arc::ptr_eq(&it.dictionary, &dictionary))
        {
            return Ok(loaded.clone());
        }
        let (reader, store) = (self.reader.clone(), call.files.clone());
        let loaded = blocking(move || {
            let contents = files.iter().map(|file| Ok((file.clone(), store.read(file)?)));
            let (mut lists, mut faults) = (Vec::new(), Vec::new());
            for list in lists::read(&contents.collect::<Result<Vec<_>, Fault>>()?, &reader, &dictionary) {
                match list {
                    Ok(list) => lists.push(list),
                    Err(fault) => faults.push(fault),
                }
            }
            Ok(Arc::new(Loaded {
                watchlist: Watchlist::new(lists, dictionary.clone()),
                faults,
                files,
                dictionary,
            }))
        });
        let loaded = loaded.await?;
        kept.truncate(MOST_KEPT - 1);
        kept.push_front(loaded.clone());
        Ok(loaded)
    }
}
