//! One open file with several readers, each at its own place.

use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom};
use std::sync::{Arc, Mutex, PoisonError};

#[derive(Clone)]
pub(crate) struct Shared {
    file: Arc<Mutex<File>>,
    position: u64,
}

impl Shared {
    pub(crate) fn new(file: File) -> Self {
        Self { file: Arc::new(file.into()), position: 0 }
    }

    pub(crate) fn at(&self, position: u64) -> Self {
        Self { file: self.file.clone(), position }
    }

    fn in_place<T>(&mut self, work: impl FnOnce(&mut File) -> io::Result<T>) -> io::Result<T> {
        let mut file = self.file.lock().unwrap_or_else(PoisonError::into_inner);
        file.seek(SeekFrom::Start(self.position))?;
        let result = work(&mut file)?;
        self.position = file.stream_position()?;
        Ok(result)
    }
}

impl Read for Shared {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.in_place(|file| file.read(buffer))
    }
}

impl Seek for Shared {
    fn seek(&mut self, to: SeekFrom) -> io::Result<u64> {
        self.in_place(|file| file.seek(to))
    }
}
