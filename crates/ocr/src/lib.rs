//! Reads printed Chinese and English from pictures, with the PP-OCR networks.
//!
//! Start with [`Engine`]. It gives words and ruling lines; lines and tables are for the caller to make.
//!
//! | Module | Finds |
//! | --- | --- |
//! | `ink`, `pose`, `rules` | the ink, how the page lies, and its ruling lines: together, a `page` |
//! | `detect`, `phrases` | the lines of text, and their pieces between rules and gaps |
//! | `recognise`, `amounts`, `figures` | what each piece says, and what to do when that is in doubt |
//! | `words` | where each word stands |

mod amounts;
mod blobs;
mod detect;
mod engine;
mod figures;
mod ink;
mod models;
mod page;
mod phrases;
mod plane;
mod pose;
mod recognise;
mod rules;
mod words;

pub use engine::{Depth, Engine, Sheet};
pub use models::{DETECTOR, Error, MODEL, Pinned, RECOGNISER};
pub use pose::Pose;
pub use words::Word;
