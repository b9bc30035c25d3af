//! What the console's run screens show. The views themselves are [`insight::review`](crate::insight::review)'s;
//! this module gives them what needs a home: the words of a pack's reports, a run's files, and its skills.

mod cells;
mod excerpt;
mod files;
mod paragraphs;
mod rows;
mod vocabulary;

use countersign_core::Language;
pub use countersign_documents::Picture;
pub use countersign_insight::review::*;
use countersign_pack::Pack;

pub use self::cells::{Book, Cells};
pub use self::excerpt::{Excerpt, FileView, Window};
pub use self::files::RunFile;
pub use self::paragraphs::{Paragraphs, Text};
pub use self::rows::ListedRows;
pub(crate) use self::vocabulary::check as check_words;
use crate::{Case, Error};

impl Case {
    /// Lets `look` see the run as a reviewer does, in a language or else in the run's own.
    pub fn screen<T>(
        &self,
        language: Option<Language>,
        look: impl FnOnce(&Screen<'_>) -> T,
    ) -> Result<T, Error> {
        let vocabulary = vocabulary::of(self.run.pack())?;
        let screen =
            Screen::new(self.id, &self.run, &vocabulary, language.unwrap_or_else(|| self.run.language()));
        Ok(look(&screen))
    }
}

/// Lets `say` use a pack's words where there is no run to show.
pub fn in_words<T>(pack: &Pack, language: Language, say: impl FnOnce(&Words<'_>) -> T) -> Result<T, Error> {
    Ok(say(&Words::new(pack, &*vocabulary::of(pack)?, language)))
}

/// The pack's inputs, for a form.
pub fn fields(pack: &Pack, language: Language) -> Result<Vec<Field>, Error> {
    in_words(pack, language, |words| words.inputs())
}

/// What the pack calls a role, an input or a field.
pub fn name_of(pack: &Pack, name: &str, language: Language) -> Result<String, Error> {
    in_words(pack, language, |words| words.title(name))
}
