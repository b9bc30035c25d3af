//! Finds installed fonts that have a document's characters.

use std::collections::{BTreeSet, HashMap};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, OnceLock, PoisonError};

use fontdb::{Database, Family, ID, Query, Source, Weight};
use krilla::text::Font;
use ttf_parser::{Face, Permissions};

use super::Faces;

/// Tried in this order, before any other that is installed.
const PREFERRED: [&str; 17] = [
    "Arial",
    "Liberation Sans",
    "Helvetica",
    "Noto Sans",
    "DejaVu Sans",
    "Noto Sans CJK SC",
    "Noto Sans SC",
    "Source Han Sans SC",
    "Source Han Sans CN",
    "Microsoft YaHei",
    "PingFang SC",
    "Hiragino Sans GB",
    "SimHei",
    "SimSun",
    "WenQuanYi Micro Hei",
    "WenQuanYi Zen Hei",
    "Droid Sans Fallback",
];

/// The fonts that a PDF may embed. The default has none, and so gives the same bytes on every machine.
#[derive(Clone, Debug, Default)]
pub struct Fonts(Arc<Library>);

#[derive(Debug, Default)]
struct Library {
    /// Families, or files.
    named: Vec<String>,
    folder: PathBuf,
    uses_installed: bool,
    catalogue: OnceLock<Result<Catalogue, String>>,
    /// A Chinese font is large, and is read once.
    loaded: Mutex<HashMap<ID, Option<Font>>>,
}

#[derive(Debug)]
struct Catalogue {
    database: Database,
    /// In the order in which they are tried.
    families: Vec<String>,
}

/// The faces chosen for one document.
#[derive(Default)]
pub(super) struct Chosen {
    pub faces: Vec<Font>,
    /// By character, and whether it is bold.
    pub glyphs: HashMap<(char, bool), Glyph>,
}

#[derive(Clone, Copy)]
pub(super) struct Glyph {
    face: usize,
    pub id: u16,
    /// In ems.
    pub width: f32,
}

impl Faces for Chosen {
    fn find(&self, c: char, bold: bool) -> Option<(usize, f32)> {
        self.glyphs.get(&(c, bold)).map(|glyph| (glyph.face, glyph.width))
    }
}

impl Fonts {
    /// `named` are families, or files whose paths start at `folder`. They come before the installed ones, if those are
    /// used at all. Nothing is read until a PDF is written.
    pub fn new(named: Vec<String>, folder: &Path, uses_installed: bool) -> Self {
        Self(Arc::new(Library { named, folder: folder.into(), uses_installed, ..Library::default() }))
    }

    /// Each character goes to the first family that has it. Some may go to none.
    pub(super) fn covering(&self, wanted: &BTreeSet<(char, bool)>) -> Result<Chosen, String> {
        let Catalogue { database, families } = self.0.catalogue.get_or_init(|| self.0.survey()).as_ref()?;
        let mut chosen = Chosen::default();
        for (bold, weight) in [(false, Weight::NORMAL), (true, Weight::BOLD)] {
            let mut left: Vec<char> = wanted.iter().filter(|it| it.1 == bold).map(|it| it.0).collect();
            for family in families {
                if left.is_empty() {
                    break;
                }
                let query = Query { families: &[Family::Name(family)], weight, ..Query::default() };
                let Some(id) = database.query(&query) else { continue };
                let found = database.with_face_data(id, |data, index| glyphs(data, index, &left)).flatten();
                let found = found.filter(|found| !found.is_empty());
                let Some((found, font)) = found.and_then(|found| Some((found, self.0.load(database, id)?)))
                else {
                    continue;
                };
                let face = chosen.faces.len();
                chosen.faces.push(font);
                chosen
                    .glyphs
                    .extend(found.into_iter().map(|(c, id, width)| ((c, bold), Glyph { face, id, width })));
                left.retain(|c| !chosen.glyphs.contains_key(&(*c, bold)));
            }
        }
        Ok(chosen)
    }
}

impl Library {
    fn survey(&self) -> Result<Catalogue, String> {
        let (mut database, mut families) = (Database::new(), Vec::new());
        let is_file = |name: &str| Path::new(name).extension().is_some_and(|ending| ending.len() == 3);
        if self.uses_installed || !self.named.iter().all(|name| is_file(name)) {
            database.load_system_fonts();
        }
        for name in &self.named {
            let ids = if is_file(name) {
                database.load_font_source(Source::File(self.folder.join(name))).to_vec()
            } else {
                Vec::from_iter(database.query(&Query { families: &[Family::Name(name)], ..Query::default() }))
            };
            if ids.is_empty() {
                return Err(format!("the configured font `{name}` is not installed, or cannot be read"));
            }
            families.extend(
                ids.into_iter().filter_map(|id| Some(database.face(id)?.families.first()?.0.clone())),
            );
        }
        if self.uses_installed {
            let all: BTreeSet<&String> =
                database.faces().filter_map(|face| Some(&face.families.first()?.0)).collect();
            families.extend(PREFERRED.into_iter().map(String::from).chain(all.into_iter().cloned()));
        }
        Ok(Catalogue { database, families })
    }

    fn load(&self, database: &Database, id: ID) -> Option<Font> {
        let read = || database.with_face_data(id, |data, index| Font::new(data.to_vec().into(), index))?;
        self.loaded.lock().unwrap_or_else(PoisonError::into_inner).entry(id).or_insert_with(read).clone()
    }
}

/// The glyph and width of each character that a face has. None for one that has no outlines, or may not be embedded.
fn glyphs(data: &[u8], index: u32, wanted: &[char]) -> Option<Vec<(char, u16, f32)>> {
    let face = Face::parse(data, index).ok()?;
    let has_outlines = face.tables().glyf.is_some() || face.tables().cff.is_some();
    let may_embed = face.permissions() != Some(Permissions::Restricted) && face.is_subsetting_allowed();
    let glyph = |c: &char| {
        let id = face.glyph_index(*c).filter(|id| id.0 != 0)?;
        Some((*c, id.0, f32::from(face.glyph_hor_advance(id)?) / f32::from(face.units_per_em())))
    };
    (has_outlines && may_embed).then(|| wanted.iter().filter_map(glyph).collect())
}
