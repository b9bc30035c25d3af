//! The fields of a JSON line or a table's row.

use countersign_core::Date;
use countersign_core::name::canonical;
use countersign_documents::cells;

use crate::passage::Passage;
use crate::search::split_citation;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Field {
    Id,
    Text,
    Title,
    Document,
    Number,
    From,
    Until,
    Class,
    Tags,
    Standing,
}

impl Field {
    pub(super) fn named(name: &str) -> Option<Self> {
        Some(match canonical(name).as_str() {
            "id" | "编号" => Self::Id,
            "text" | "正文" | "内容" => Self::Text,
            "title" | "标题" => Self::Title,
            "document" | "文件" => Self::Document,
            "number" | "passage" | "条号" => Self::Number,
            "from" | "生效日期" => Self::From,
            "until" | "有效期至" => Self::Until,
            "class" | "密级" => Self::Class,
            "tags" | "标签" => Self::Tags,
            "standing" => Self::Standing,
            _ => return None,
        })
    }

    pub(super) fn is_date(self) -> bool {
        matches!(self, Self::From | Self::Until)
    }

    /// An empty value is the same as none.
    pub(super) fn set(self, passage: &mut Passage, written: &str) -> Result<(), String> {
        let value = written.trim();
        match self {
            Self::Text => passage.text = written.into(),
            _ if value.is_empty() => {}
            Self::Id => passage.id = value.into(),
            Self::Title => passage.title = value.into(),
            Self::Document => passage.document = value.into(),
            Self::Number => passage.number = value.into(),
            Self::From => passage.from = Some(parse_date(value)?),
            Self::Until => passage.until = Some(parse_date(value)?),
            Self::Class => passage.class = value.into(),
            Self::Standing => passage.standing = Some(value.parse()?),
            Self::Tags => {
                let tags = value.split([',', ';', '，', '；', '、']).map(str::trim);
                passage.tags.extend(tags.filter(|tag| !tag.is_empty()).map(String::from));
            }
        }
        Ok(())
    }
}

/// Requires an id, and takes a missing document and number from a title or id such as `民法典第五百条`.
pub(super) fn finish(mut passage: Passage) -> Result<Passage, String> {
    if passage.id.is_empty() {
        return Err("it has no `id`".into());
    }
    if passage.number.is_empty()
        && let Some((document, number)) =
            split_citation(&passage.title).or_else(|| split_citation(&passage.id))
    {
        passage.number = number.into();
        if passage.document.is_empty() {
            passage.document = document.into();
        }
    }
    Ok(passage)
}

pub fn parse_date(text: &str) -> Result<Date, String> {
    cells::typed::date(text).map_err(|wanted| format!("expected {wanted}"))
}
