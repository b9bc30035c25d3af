//! Finds where a text cites an article, and which words it defines.

use std::borrow::Cow;
use std::sync::LazyLock;

use countersign_core::numeral::parse_chinese;
use regex::{Captures, Regex};
use serde::{Deserialize, Serialize};

use super::terms::{is_unspaced, plain};

const NUMERAL: &str = "[0-9〇零一二两三四五六七八九十百千]+";
const KEYWORD: &str =
    r"(?:(?-u:\b)(?i-u:articles?|art\.?|sections?|sec\.|rules?|clauses?|paragraphs?|regulations?)|§+)";
/// Capitalised words, which small words may join, and perhaps a year.
const NAME: &str = r"[A-Z][A-Za-z-]+(?: (?:(?:and|of|on|for) )?[A-Z][A-Za-z-]+){0,8}(?: [0-9]{4})?";

/// How much of the text on each side of a citation can say what it refers to.
const CONTEXT_BYTES: usize = 120;
/// An index of a thousand articles is not worth following.
const MOST_CITATIONS: usize = 64;

macro_rules! patterns {
    ($($name:ident = $pattern:literal;)*) => {
        $(static $name: LazyLock<Regex> = LazyLock::new(|| compile(&format!($pattern)));)*
    };
}

patterns! {
    CHINESE = "第 ?({NUMERAL}) ?[条條](?:之({NUMERAL}))?(?:第[(]?{NUMERAL}[)]?[款项])*";
    ENGLISH = r"(?:{KEYWORD}\s*([0-9]+[A-Z]?(?:\.[0-9]+[A-Z]?)*)|(?-u:\b)([0-9]+(?:\.[0-9]+){{2,}}))(?:\([0-9a-z]{{1,4}}\))*";
    LABEL = r"^(.*?)[\s#:,_-]*(第 ?{NUMERAL} ?[条條](?:之{NUMERAL})?|{KEYWORD}[\s_-]*[0-9]+[A-Z]?(?:\.[0-9]+)*|(?-u:\b)[0-9]+(?:\.[0-9]+)+)(?:$|[\s:(.])";
    NUMBER = r"^(?:{KEYWORD}|第)?[\s_-]*([0-9]+[A-Z]?(?:\.[0-9]+[A-Z]?)*)(?:$|[^0-9章节编])";
    NAME_BEFORE = r"(?:《([^《》]+)》|(\p{{Han}}*(?:法|法典|条例|规定|办法|解释|细则|规则|准则|指引|制度))|(?-u:\b)([A-Z]{{2,}})) ?(?:的)?$";
    NAME_AFTER = r"^,? of (?:the )?({NAME})";
    OWN_NAME = r"^(?:This|These|Schedule|Part|Chapter)(?-u:\b)|本(?:法|条例|规定|办法|解释|细则|规则|准则|指引|制度)$";
    AMENDS_BEFORE = r"(?:(?i-u:amends|amending) |(?:修改|修订|修正)了?(?:《[^《》]+》|本法)?)$";
    AMENDS_AFTER = r"^(?:,? of [^.;]{{1,80}}?)? (?:is|are) (?:hereby |further )?amended|^(?:中的[^。]{{1,30}})?(?:修改|修订|修正)为";
    REPLACES_BEFORE = r"(?:(?i-u:supersedes|replaces|repeals|revokes) |(?:删去|删除|废止|取代|替代)了?(?:《[^《》]+》|本法)?)$";
    REPLACES_AFTER = r"^(?:,? of [^.;]{{1,80}}?)? (?:is|are) (?:hereby )?(?:repealed|revoked|superseded)|^(?:同时|予以|即行)?废止";
    REPLACED_WHOLE = r"((?:《[^《》]+》(?:\([^()]*\))?[、和及]?)+)(?:同时|予以|即行)废止|(?:supersedes|repeals|revokes|replaces) the ({NAME})|[Tt]he ({NAME}) (?:is|are) (?:hereby )?(?:repealed|revoked)";
    DEFINITION = r#"["“]([^"“”\n]{{2,60}})["”],?\s*(?:means|shall mean|has the meaning|是指|系指|指)|所称的?["“]?(\p{{Han}}{{2,20}}?)["”]?,?(?:是指|系指|包括|指)|(?m:^)\s*(?:An? |The )?({NAME}):?\s+[Mm]eans|(?m:^)(?:\(?{NUMERAL}[)、.] ?|第{NUMERAL}条\s+)?(\p{{Han}}{{2,12}}?),?是指"#;
}

#[expect(clippy::expect_used, reason = "the patterns are constants, and the tests compile each")]
fn compile(pattern: &str) -> Regex {
    Regex::new(pattern).expect("a valid pattern")
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(super) enum Relation {
    Cites,
    Amends,
    Supersedes,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Citation {
    pub(super) relation: Relation,
    /// The words that name another document. In Chinese they may begin before the name does.
    pub(super) document: Option<String>,
    /// As [`number_key`] writes it. Empty for a whole document.
    pub(super) number: String,
}

/// Writes 第五百八十五条 as 585, so that both ways of numbering an article give one term.
pub(super) fn chinese_articles(text: &str) -> Cow<'_, str> {
    if !text.contains('第') {
        return text.into();
    }
    CHINESE.replace_all(text, |found: &Captures<'_>| format!(" {} ", chinese_key(found).unwrap_or_default()))
}

fn chinese_key(found: &Captures<'_>) -> Option<String> {
    let number = |group| {
        found.get(group).and_then(|it| it.as_str().parse().ok().or_else(|| parse_chinese(it.as_str())))
    };
    let article = number(1)?;
    Some(number(2).map_or_else(|| article.to_string(), |inserted| format!("{article}z{inserted}")))
}

/// The same for every way of printing an article's number. Items below it, such as `(a)`, are left off.
pub(super) fn number_key(number: &str) -> Option<String> {
    let number = plain(number);
    match CHINESE.captures(&number) {
        Some(found) => chinese_key(&found),
        None => Some(NUMBER.captures(&number)?.get(1)?.as_str().into()),
    }
}

/// The document and the number in a label such as `专利法第六条`, `GDPR Article 17` or `AML 8.3.1`.
pub(crate) fn split_citation(label: &str) -> Option<(&str, &str)> {
    let (_, [document, number]) = LABEL.captures(label)?.extract();
    Some((document.trim_matches(['《', '》']), number))
}

/// Those in a [`plain`] text.
pub(super) fn citations(text: &str) -> Vec<Citation> {
    let chinese = CHINESE.captures_iter(text).filter_map(|it| Some((it.get(0)?, chinese_key(&it)?)));
    let english = ENGLISH.captures_iter(text).filter_map(|it| Some((it.get(0)?, first_group(&it)?.into())));
    let (mut citations, mut end) = (Vec::<Citation>::new(), 0);
    for (found, number) in chinese.chain(english).take(MOST_CITATIONS) {
        let start = text.ceil_char_boundary(found.start().saturating_sub(CONTEXT_BYTES));
        let before = text.get(start..found.start()).unwrap_or_default();
        let after =
            text.get(found.end()..text.floor_char_boundary(found.end() + CONTEXT_BYTES)).unwrap_or_default();
        let is_listed =
            matches!(text.get(end..found.start()), Some("、" | "和" | "及" | "或" | "或者" | "至"));
        end = found.end();
        citations.push(match citations.last().filter(|_| is_listed) {
            Some(first) => Citation { number, ..first.clone() },
            None => Citation { relation: relation(before, after), document: document(before, after), number },
        });
    }
    for names in
        REPLACED_WHOLE.captures_iter(text).filter_map(|found| first_group(&found)).take(MOST_CITATIONS)
    {
        let names = names.split('《').filter_map(|it| it.split('》').next()).filter(|name| !name.is_empty());
        citations.extend(names.map(|name| Citation {
            relation: Relation::Supersedes,
            document: Some(name.into()),
            number: String::new(),
        }));
    }
    citations
}

fn relation(before: &str, after: &str) -> Relation {
    if AMENDS_BEFORE.is_match(before) || AMENDS_AFTER.is_match(after) {
        Relation::Amends
    } else if REPLACES_BEFORE.is_match(before) || REPLACES_AFTER.is_match(after) {
        Relation::Supersedes
    } else {
        Relation::Cites
    }
}

fn document(before: &str, after: &str) -> Option<String> {
    let name = NAME_AFTER.captures(after).or_else(|| NAME_BEFORE.captures(before))?;
    first_group(&name).filter(|name| !OWN_NAME.is_match(name)).map(String::from)
}

/// The words that a [`plain`] text defines.
pub(super) fn definitions(text: &str) -> Vec<String> {
    if !["mean", "Mean", "指", "所称"].iter().any(|sign| text.contains(sign)) {
        return Vec::new();
    }
    let terms = DEFINITION.captures_iter(text).filter_map(|found| first_group(&found));
    terms
        .filter_map(|term| term.rsplit("所称").next())
        .filter(|term| !term.is_empty())
        .map(String::from)
        .collect()
}

fn first_group<'t>(found: &Captures<'t>) -> Option<&'t str> {
    found.iter().skip(1).flatten().next().map(|group| group.as_str())
}

/// A document's name without what people leave out when they cite it.
pub(super) fn short_name(name: &str) -> String {
    let name = plain(name).to_lowercase().replace("中华人民共和国", "");
    let name = name.split_once('(').map_or(name.as_str(), |(name, _edition)| name);
    let words: Vec<_> =
        name.split(|c: char| !c.is_alphanumeric()).filter(|it| !matches!(*it, "" | "the")).collect();
    words.join(if name.contains(is_unspaced) { "" } else { " " })
}

/// Whether the words of a citation name a document. Both are [`short_name`]s.
pub(super) fn names(words: &str, document: &str) -> bool {
    if document.contains(is_unspaced) {
        // 依据合同法 names 合同法, and 劳动合同法 does not.
        let is_lead_in = |lead: &str| {
            lead.chars().last().is_none_or(|c| "据照按依用反见和及与或的在于对是将除合问".contains(c))
        };
        words.strip_suffix(document).is_some_and(is_lead_in)
    } else {
        !words.is_empty() && format!(" {document} ").contains(&format!(" {words} "))
    }
}
