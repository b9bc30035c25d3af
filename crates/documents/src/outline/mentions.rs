//! Finds where a text cites a clause or an annex, and what it says about the document that this is in.

use std::ops::Range;
use std::sync::LazyLock;

use regex::{Captures, Regex};

use super::keys;
use crate::marker::{ANNEX_WORDS, AnnexName, CHINESE, Unit, path_of};
use crate::text::pattern;

/// How much of the text on either side of a citation is looked at.
const CONTEXT_BYTES: usize = 180;
const ENGLISH_NUMBER: &str =
    r"([0-9]{1,4}(?:\.[0-9]{1,3})*|[IVX]{1,6}(?-u:\b))([A-Za-z][0-9A-Za-z]*)?((?: ?\([0-9A-Za-z]{1,5}\))*)";

#[derive(Clone, Debug)]
pub(super) struct Mention {
    pub range: Range<usize>,
    pub cited: Cited,
    pub home: Home,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Cited {
    /// The key of its number, and the items below that: `4.2`, then `a` and `ii`.
    Clause(String, Vec<String>),
    Division(String),
    Annex(String),
}

/// The document that a citation points into.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Home {
    /// "of this Agreement", "hereof", 本合同.
    Stated,
    Unstated,
    /// The words around it may point elsewhere: "of the Agreement".
    Doubtful,
    Annex(String),
    Other(Option<String>),
}

pub(super) fn find(text: &str) -> Vec<Mention> {
    let mut mentions = Vec::new();
    english(text, &mut mentions);
    chinese(text, &mut mentions);
    annexes(text, &mut mentions);
    mentions.sort_by_key(|mention| mention.range.start);
    mentions
}

fn before(text: &str, at: usize) -> &str {
    text.get(text.ceil_char_boundary(at.saturating_sub(CONTEXT_BYTES))..at).unwrap_or_default()
}

fn after(text: &str, at: usize) -> &str {
    text.get(at..text.floor_char_boundary(at + CONTEXT_BYTES)).unwrap_or_default()
}

fn group<'t>(found: &Captures<'t>, index: usize) -> &'t str {
    found.get(index).map_or("", |group| group.as_str())
}

fn english(text: &str, mentions: &mut Vec<Mention>) {
    static FIRST: LazyLock<Regex> = pattern!(
        r"(?:(?-u:\b)(?i-u:(?:sub-?)?(?:section|article|clause|paragraph)s?)\s|§§?\s?){ENGLISH_NUMBER}"
    );
    static FURTHER: LazyLock<Regex> = pattern!(
        r"^(?:\s?\([A-Z][^()]{{2,60}}\))?(?:,? (?:and/or|and|or|through|to) |, ?| ?[-–] ?)(?:((?i:section|article|clause)s? )?{ENGLISH_NUMBER}|\([0-9a-z]{{1,4}}\))"
    );
    let mut at = 0;
    while let Some(found) = FIRST.captures_at(text, at) {
        let (start, first) = (found.get_match().start(), mentions.len());
        let word = group(&found, 0).split_whitespace().next().unwrap_or_default();
        let (is_plural, depth) =
            (word.ends_with(['s', 'S']) || word.starts_with("§§"), group(&found, 1).matches('.').count());
        at = found.get_match().end();
        mentions.extend(english_mention(&found, 1, start..at));
        while let Some(more) = FURTHER.captures(after(text, at)) {
            let end = at + more.get_match().end();
            if let Some(number) = more.get(2) {
                // "Section 5, 30 days later" cites one section.
                let is_alike = number.as_str().contains('.') == (depth > 0);
                if more.get(1).is_none()
                    && !((is_plural || depth > 0) && is_alike)
                    && !(is_plural && number.as_str().contains('.'))
                {
                    break;
                }
                let bare = more.get(1).is_none() && !is_plural;
                let mention = english_mention(&more, 2, at + more.get(1).unwrap_or(number).start()..end);
                mentions
                    .extend(mention.map(|it| if bare { Mention { home: Home::Doubtful, ..it } } else { it }));
            }
            at = end;
        }
        let home = english_home(before(text, start), after(text, at));
        let is_loose = word.starts_with(['p', 'P', '§']);
        for mention in mentions.iter_mut().skip(first) {
            if home != Home::Unstated || (!is_loose && mention.home == Home::Unstated) {
                mention.home = home.clone();
            } else {
                mention.home = Home::Doubtful;
            }
        }
    }
}

/// The number is in this group and the two after it.
fn english_mention(found: &Captures<'_>, index: usize, range: Range<usize>) -> Option<Mention> {
    let key = keys::digits(&path_of(group(found, index))?, None);
    let (key, home) = match group(found, index + 1) {
        "" => (key, Home::Unstated),
        suffix => match path_of(suffix).filter(|_| suffix.len() == 1 && suffix < "E") {
            Some(insert) => (format!("{key}-{}", keys::digits(&insert, None)), Home::Doubtful),
            None => (key + &suffix.to_lowercase(), Home::Doubtful),
        },
    };
    let items = group(found, index + 2).split(['(', ')', ' ']).filter(|item| !item.is_empty());
    Some(Mention { range, cited: Cited::Clause(key, items.map(str::to_lowercase).collect()), home })
}

fn english_home(before: &str, after: &str) -> Home {
    static NAMED_AFTER: LazyLock<Regex> = pattern!(
        r"^(?:\s?\([^()]{{2,60}}\))?,?(?: et\.? seq\.?,?| inclusive,?)?\s+(?i:of|under|to|in)\s+((?i:the |this |these |that |such |said )?)((?:(?:[A-Z]\.)*[A-Z0-9][\w&'’/-]*(?:\.\w+)*(?: (?:(?:of |and )?[A-Z]|(?:of )?[0-9])[\w&'’/-]*)*)?)"
    );
    static HERE: LazyLock<Regex> =
        pattern!(r"^,?\s*\(?(?i:(here(?:of|in|to|under)|above|below)|there(?:of|in|to|under))");
    static NAMED_BEFORE: LazyLock<Regex> = pattern!(
        r"((?:[A-Z][\w.]* )*(?:Code|Act|Law|Laws|Regulations?|Rules?|Statutes?|Directive|Ordinance|U\.? ?S\.? ?C\.?(?:A\.)?|C\.?F\.?R\.?|[A-Z]{{3,5}}|Stat\.|Ann\.|Reg\.))(?: of [0-9]{{4}})?,? ?\(?$"
    );
    // Statutes have numbers such as 9-08 and 31512.
    if after.trim_start_matches('-').starts_with(|c: char| c.is_ascii_digit()) {
        return Home::Other(None);
    }
    if let Some(found) = HERE.captures(after) {
        return if found.get(1).is_some() { Home::Stated } else { Home::Other(None) };
    }
    if let Some(found) = NAMED_AFTER.captures(after) {
        let (article, name) = (group(&found, 1).to_lowercase(), group(&found, 2).trim_end_matches('.'));
        let is_of = group(&found, 0).to_lowercase().split_whitespace().any(|word| word == "of");
        match AnnexName::at(name) {
            _ if matches!(article.as_str(), "this " | "these ") => return Home::Stated,
            Some(annex) => return Home::Annex(annex.key),
            None if is_of
                && !name.is_empty()
                && !["agreement", "contract"].contains(&&*name.to_lowercase()) =>
            {
                return Home::Other(Some(name.to_owned()));
            }
            None if is_of || !name.is_empty() => return Home::Doubtful,
            None => {}
        }
    }
    match NAMED_BEFORE.captures(before).map(|found| group(&found, 1)) {
        _ if before.to_lowercase().ends_with("this ") => Home::Stated,
        // A word in capitals may be the name of a statute, or just shouted.
        Some(name) if name.chars().all(|c| c.is_ascii_uppercase() || c == ' ') => Home::Doubtful,
        Some(name) => Home::Other(Some(name.to_owned())),
        None => Home::Unstated,
    }
}

fn chinese(text: &str, mentions: &mut Vec<Mention>) {
    static CITATION: LazyLock<Regex> = pattern!(
        r"(?:第\s?)?({CHINESE}|[0-9]{{1,4}}(?:\.[0-9]{{1,2}})*)\s?([条條章款])(?:之({CHINESE}))?((?:第?\s?[（(]?(?:{CHINESE}|[0-9]{{1,2}})[）)]?\s?[款项項目])*)"
    );
    static ITEM: LazyLock<Regex> = pattern!(r"{CHINESE}|[0-9]+");
    let mut previous: Option<Mention> = None;
    for found in CITATION.captures_iter(text) {
        let range = found.get_match().range();
        // 第二款 alone is a paragraph of this article, and 三条 is a count; but 5.2条 and 第5.2款 are clauses.
        let is_article = group(&found, 0).starts_with('第') && group(&found, 2) != "款";
        let Some(path) = path_of(group(&found, 1)).filter(|path| is_article || path.len() > 1) else {
            continue;
        };
        let key = keys::digits(&path, path_of(group(&found, 3)).and_then(|mut it| it.pop()));
        let items = ITEM
            .find_iter(group(&found, 4))
            .filter_map(|it| Some(keys::digits(&path_of(it.as_str())?, None)));
        let cited = match group(&found, 2) {
            "章" => Cited::Division(format!("{}-{key}", keys::division(Unit::Chapter))),
            _ => Cited::Clause(key, items.collect()),
        };
        let is_joint = |gap: &str| gap.chars().all(|c| "、，,和及与或者至到以 ".contains(c));
        let chained = previous.filter(|it| text.get(it.range.end..range.start).is_some_and(is_joint));
        let home = chained.map_or_else(|| chinese_home(before(text, range.start)), |it| it.home);
        previous = Some(Mention { range, cited, home });
        mentions.extend(previous.clone());
    }
}

fn chinese_home(before: &str) -> Home {
    static OWN: LazyLock<Regex> = pattern!(
        r"本(?:补充)?(?:合同|协议|法|条例|办法|规定|细则|规则|制度|解释|章程|附件|指引)书?(?:正文)?[的之中]?\s*$"
    );
    static TITLED: LazyLock<Regex> = pattern!(r"《([^《》]+)》(?:[（(][^（）()]*[）)])?[的之中]?\s*$");
    static ANNEX: LazyLock<Regex> = pattern!(r"((?:附件|附录)\s?(?:{CHINESE}|[0-9]+))[的之中]?\s*$");
    static NAMED: LazyLock<Regex> = pattern!(
        r"(?:^|[^\p{{Han}}]|依照|依据|根据|按照|违反|适用|参照|符合)(\p{{Han}}{{1,20}}?(?:法典|法|条例|细则|解释|章程|合同|协议))[的之中]?\s*$"
    );
    let name = |pattern: &Regex| pattern.captures(before).map(|found| group(&found, 1));
    let sentence = before.rsplit('。').next().unwrap_or_default();
    if OWN.is_match(before) {
        Home::Stated
    } else if let Some(annex) = name(&ANNEX).and_then(AnnexName::at) {
        Home::Annex(annex.key)
    } else if let Some(title) = name(&TITLED) {
        Home::Other(Some(title.to_owned()))
    } else if let Some(name) = name(&NAMED).map(without_verb) {
        let is_contract = name.ends_with("合同") || name.ends_with("协议");
        match name {
            "合同" | "协议" => Home::Unstated,
            _ if is_contract && !name.contains(['原', '主']) => Home::Doubtful,
            _ => Home::Other(Some(name.to_owned())),
        }
    } else if sentence.contains(['》', '法']) {
        Home::Doubtful
    } else {
        Home::Unstated
    }
}

fn without_verb(name: &str) -> &str {
    let verbs = [
        "依照",
        "依据",
        "根据",
        "按照",
        "违反",
        "适用",
        "参照",
        "符合",
        "按",
        "条及",
        "条和",
        "条以及",
        "条或者",
    ];
    verbs.iter().fold(name, |name, verb| name.rsplit(verb).next().unwrap_or(name))
}

fn annexes(text: &str, mentions: &mut Vec<Mention>) {
    static WORD: LazyLock<Regex> = pattern!("{ANNEX_WORDS}");
    for word in WORD.find_iter(text) {
        let Some(name) = AnnexName::at(after(text, word.start())).filter(|name| name.key.contains('-'))
        else {
            continue;
        };
        let end = word.start() + name.printed.trim_end_matches(['）', ')']).len();
        let (before, after) = (before(text, word.start()), after(text, end));
        // 附件一式两份 and "schedule 30 days" name no annex.
        let is_count =
            after.starts_with(['式', '份', '并', '起', '经', '致', '同', '律', '样', '个', '页', '套', '旦']);
        if is_count || before.ends_with(|c: char| c.is_ascii_alphabetic()) {
            continue;
        }
        let home =
            match if word.as_str().is_ascii() { english_home(before, after) } else { chinese_home(before) } {
                _ if word.as_str().starts_with(char::is_lowercase) => Home::Doubtful,
                Home::Doubtful if !word.as_str().is_ascii() => Home::Unstated,
                home => home,
            };
        mentions.push(Mention { range: word.start()..end, cited: Cited::Annex(name.key), home });
    }
}
