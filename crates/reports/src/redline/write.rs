//! Placing a redline's marks, and writing the document.

use std::collections::BTreeMap;
use std::collections::btree_map::Entry;

use countersign_core::{Language, Wording};
use countersign_documents::word::Paragraph;

use super::additions::Pattern;
use super::comments::{self, Comments};
use super::diff::{only_place, part};
use super::draft::Draft;
use super::paragraph::Marked;
use super::patch::Patch;
use super::pen::Pen;
use super::{Addition, Edit, Mark, Redline};
use crate::Subject;
use crate::cell::{Cell, Content};
use crate::ooxml::{Element, Splices};

const NO_TEXT: &str = "its body has no text to mark";

struct Marker<'x> {
    draft: &'x Draft,
    root: &'x Element<'x>,
    language: Language,
    pen: Pen,
    comments: Comments,
    paragraphs: BTreeMap<u32, Marked<'x>>,
    patch: Patch,
}

impl Redline {
    pub(crate) fn write(self, subject: &Subject) -> Result<Vec<u8>, String> {
        let name = self.file.name.clone();
        self.written(subject).map_err(|cause| format!("{name} cannot be marked up: {cause}"))
    }

    fn written(self, subject: &Subject) -> Result<Vec<u8>, String> {
        let (draft, mut package) = Draft::open(&self.file, self.bytes, &subject.files)?;
        let (main, others) = draft.walk.parts.split_first().ok_or("it has no main part")?;
        let (root, mut pen) = (Element::parse(&main.xml)?, Pen::new(&self.author, subject.today));
        let earlier_comments = package.related("comments")?.map(|part| package.read(&part)).transpose()?;
        pen.avoid_ids_in(&root);
        for xml in others.iter().map(|part| &part.xml).chain(&earlier_comments) {
            pen.avoid_ids_in(&Element::parse(xml)?);
        }
        let (comments, paragraphs, patch) = Default::default();
        let mut marker =
            Marker { draft: &draft, root: &root, language: self.language, pen, comments, paragraphs, patch };
        self.marks.into_iter().try_for_each(|mark| marker.mark(mark))?;
        marker.add(&self.additions)?;

        let namespace = root.namespace().ok_or("its XML has no namespace")?;
        let (document, comments) = marker.finish();
        let mut splices = Splices::default();
        // What we write is prefixed `w`, whichever prefix the document uses.
        splices.replace(&root, with_prefix(&root, document, &namespace));
        package.write(&main.name, splices.apply(&main.xml));
        let parts: Vec<_> = draft.walk.parts.iter().map(|part| part.name.as_str()).collect();
        comments::remove(&mut package, &self.without, &parts)?;
        comments.add_to(&mut package, &namespace)?;
        package.into_bytes()
    }
}

fn with_prefix(root: &Element, document: String, namespace: &str) -> String {
    if root.prefix() == "w:" {
        return document;
    }
    root.start_tag(&[("xmlns:w", Some(namespace))])
        + part(&document, root.inner.start - root.span.start..document.len())
}

impl<'x> Marker<'x> {
    /// What cannot be shown in its place, beyond doubt, is said in the comment instead.
    fn mark(&mut self, Mark { source, mut comment, edit }: Mark) -> Result<(), String> {
        let (draft, quote) =
            (self.draft, source.as_ref().map(|source| source.quote.as_str()).unwrap_or_default());
        let held = source.as_ref().and_then(|source| draft.holding(source));
        // For a paragraph that cannot be marked, the nearest before it that can; failing that, the first.
        let main = draft.walk.paragraphs.iter().filter(|it| it.part == 0);
        let upwards = main.clone().rev().filter(|it| held.is_some_and(|held| it.number <= held.number));
        let paragraph = upwards.chain(main).find(|it| self.marked(it).is_some()).ok_or(NO_TEXT)?;
        let (own, language) = (held.filter(|held| held.number == paragraph.number), self.language);
        let marked = self.marked(paragraph).ok_or(NO_TEXT)?;
        let quoted = own.and_then(|_| only_place(marked.text(), quote));
        let mut is_made = |Edit { old, new }: &Edit| {
            let old = quoted.as_ref().zip(only_place(quote, old));
            old.is_some_and(|(quote, old)| marked.change(quote.start + old.start..quote.start + old.end, new))
        };
        let unmade = edit.filter(|edit| !is_made(edit)).map(|Edit { old, new }| {
            Wording::new(
                format!("Proposed: “{new}” in place of “{old}”"),
                format!("建议将“{old}”改为“{new}”"),
            )
        });
        let is_adrift = quoted.is_none() && !quote.is_empty() && (unmade.is_some() || !comment.is_empty());
        let about =
            is_adrift.then(|| Wording::new(format!("Concerning: “{quote}”"), format!("所涉内容：“{quote}”")));
        let said = about.into_iter().chain(unmade).map(|words| Content::Text(words.get(language).into()));
        comment.extend(said.map(|content| Cell { content, ..Cell::default() }));
        if let Some(id) = self.comments.write(&comment, &mut self.pen) {
            self.marked(paragraph).ok_or(NO_TEXT)?.comment(quoted.unwrap_or(0..paragraph.text.len()), id);
        }
        Ok(())
    }

    fn marked(&mut self, paragraph: &'x Paragraph) -> Option<&mut Marked<'x>> {
        match self.paragraphs.entry(paragraph.number) {
            Entry::Occupied(entry) => Some(entry.into_mut()),
            Entry::Vacant(entry) => Some(entry.insert(Marked::new(self.root, paragraph)?)),
        }
    }

    fn add(&mut self, additions: &[Addition]) -> Result<(), String> {
        if additions.is_empty() {
            return Ok(());
        }
        let mut pattern = Pattern::of(self.draft, self.root).ok_or(NO_TEXT)?;
        for Addition { text, comment } in additions.iter().filter(|it| !it.text.trim().is_empty()) {
            let comment = self.comments.write(comment, &mut self.pen);
            let clause = pattern.clause(text, comment, &mut self.pen);
            self.patch.followed.entry(pattern.after).or_default().push_str(&clause);
        }
        Ok(())
    }

    /// The document's root element, and our comments.
    fn finish(mut self) -> (String, Comments) {
        for paragraph in self.paragraphs.values() {
            paragraph.write(&mut self.pen, &mut self.patch);
        }
        (self.patch.apply(self.root, &mut self.pen), self.comments)
    }
}
