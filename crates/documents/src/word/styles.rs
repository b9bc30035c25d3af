//! What styles and direct formatting say about numbering, headings and whether text can be seen.

use std::collections::HashMap;

use super::xml::Element;

/// Styles may be based on each other in a circle.
const MOST_ANCESTORS: usize = 32;
/// Text of this size or less cannot be read on paper.
const TINY_HALF_POINTS: u32 = 4;
/// Colours that differ by no more than this in every channel look alike.
const LIKE_COLOUR: u8 = 20;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Colour([u8; 3]);

impl Colour {
    pub(super) const WHITE: Self = Self([255; 3]);

    pub(super) fn parse(text: &str) -> Option<Self> {
        let [_, red, green, blue] = match text {
            "white" => [255; 4],
            "black" => [0; 4],
            _ => u32::from_str_radix(text, 16).ok()?.to_be_bytes(),
        };
        Some(Self([red, green, blue]))
    }

    fn is_like(self, other: Self) -> bool {
        self.0.iter().zip(other.0).all(|(own, other)| own.abs_diff(other) <= LIKE_COLOUR)
    }
}

/// What is behind the text.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Backdrop {
    Plain(Colour),
    /// A pattern, a shape or a table style, on which any colour may show.
    Unknown,
}

impl Backdrop {
    /// The shading that these properties of a run, paragraph, cell or table give.
    pub(super) fn of(properties: &Element<'_>) -> Option<Self> {
        if let Some(name) = properties.value::<String>("highlight").filter(|name| name != "none") {
            return Some(Colour::parse(&name).map_or(Self::Unknown, Self::Plain));
        }
        let shading = properties.child("shd")?;
        match shading.attribute("val").as_deref() {
            Some("nil") => None,
            Some("clear") | None => Colour::parse(&shading.attribute("fill")?).map(Self::Plain),
            Some(_) => Some(Self::Unknown),
        }
    }
}

/// Properties of paragraphs and runs. One that is not set is inherited.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Format {
    pub list: Option<u32>,
    pub level: Option<usize>,
    /// From 0; 9 is body text.
    pub outline_level: Option<u8>,
    pub backdrop: Option<Backdrop>,
    pub is_vanished: Option<bool>,
    pub is_underlined: Option<bool>,
    pub is_struck: Option<bool>,
    /// The inner `None` is the automatic colour, which always shows.
    colour: Option<Option<Colour>>,
    half_points: Option<u32>,
}

impl Format {
    /// Reads a `w:pPr` or a `w:rPr`.
    pub(super) fn of(properties: Option<&Element<'_>>) -> Self {
        let Some(properties) = properties else { return Self::default() };
        let numbering = properties.child("numPr");
        Self {
            list: numbering.and_then(|it| it.value("numId")),
            level: numbering.and_then(|it| it.value("ilvl")),
            outline_level: properties.value("outlineLvl"),
            backdrop: Backdrop::of(properties),
            is_vanished: properties.switch("vanish"),
            is_underlined: properties.switch("u"),
            is_struck: properties.switch("strike").max(properties.switch("dstrike")),
            colour: properties.value::<String>("color").map(|colour| Colour::parse(&colour)),
            half_points: properties.value("sz"),
        }
    }

    pub(super) fn over(self, base: Self) -> Self {
        Self {
            list: self.list.or(base.list),
            level: self.level.or(base.level),
            outline_level: self.outline_level.or(base.outline_level),
            backdrop: self.backdrop.or(base.backdrop),
            is_vanished: self.is_vanished.or(base.is_vanished),
            is_underlined: self.is_underlined.or(base.is_underlined),
            is_struck: self.is_struck.or(base.is_struck),
            colour: self.colour.or(base.colour),
            half_points: self.half_points.or(base.half_points),
        }
    }

    /// Too small to read, or the colour of what is behind it.
    pub(super) fn is_illegible(&self, behind: Backdrop) -> bool {
        let blends = matches!((self.colour.flatten(), self.backdrop.unwrap_or(behind)),
            (Some(colour), Backdrop::Plain(behind)) if colour.is_like(behind));
        blends || self.half_points.is_some_and(|size| size <= TINY_HALF_POINTS)
    }
}

#[derive(Debug)]
struct Style {
    based_on: Option<String>,
    format: Format,
    /// It shades some part of a table.
    has_shading: bool,
}

#[derive(Debug, Default)]
pub(super) struct Styles {
    by_id: HashMap<String, Style>,
    defaults: Format,
    default_paragraph: Option<String>,
}

impl Styles {
    pub(super) fn of(root: &Element<'_>) -> Self {
        let defaults = root.child("docDefaults").and_then(|it| it.child("rPrDefault")?.child("rPr"));
        let mut styles = Self { defaults: Format::of(defaults), ..Self::default() };
        for style in root.all("style") {
            let Some(id) = style.parsed::<String>("styleId") else { continue };
            let is_default = matches!(style.attribute("default").as_deref(), Some("1" | "true" | "on"));
            if is_default && style.attribute("type").as_deref() == Some("paragraph") {
                styles.default_paragraph = Some(id.clone());
            }
            let mut format = Format::of(style.child("rPr")).over(Format::of(style.child("pPr")));
            // Built-in styles have these names in the file in every language.
            let name = style.value::<String>("name").unwrap_or_default().to_lowercase();
            let named_level = || name.strip_prefix("heading ")?.parse::<u8>().ok()?.checked_sub(1);
            format.outline_level = format.outline_level.or_else(named_level);
            let mut shadings = Vec::new();
            style.gather("shd", &mut shadings);
            let style = Style { based_on: style.value("basedOn"), format, has_shading: !shadings.is_empty() };
            styles.by_id.insert(id, style);
        }
        styles
    }

    /// A style, then the one that it is based on, and so on.
    fn lineage(&self, id: Option<&str>) -> impl Iterator<Item = (&String, &Style)> {
        let find = |id: Option<&str>| self.by_id.get_key_value(id?);
        std::iter::successors(find(id), move |(_, style)| find(style.based_on.as_deref()))
            .take(MOST_ANCESTORS)
    }

    pub(super) fn ancestors(&self, id: Option<&str>) -> Vec<&str> {
        self.lineage(id).map(|(id, _)| id.as_str()).collect()
    }

    pub(super) fn format(&self, id: Option<&str>) -> Format {
        self.lineage(id).fold(Format::default(), |format, (_, style)| format.over(style.format))
    }

    pub(super) fn shades_table(&self, id: Option<&str>) -> bool {
        self.lineage(id).any(|(_, style)| style.has_shading)
    }

    pub(super) fn of_paragraph(&self, properties: Option<&Element<'_>>) -> Option<String> {
        properties.and_then(|it| it.value("pStyle")).or_else(|| self.default_paragraph.clone())
    }

    pub(super) fn run_format(&self, properties: Option<&Element<'_>>, paragraph: Format) -> Format {
        let mut style = self.format(properties.and_then(|it| it.value::<String>("rStyle")).as_deref());
        // In a style this property is a toggle (17.7.3): set by both styles, it is off.
        style.is_vanished = style.is_vanished.map(|own| own != paragraph.is_vanished.unwrap_or(false));
        Format::of(properties).over(style).over(paragraph).over(self.defaults)
    }
}
