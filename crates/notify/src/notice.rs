//! What there is to tell, and the words for it.

use countersign_core::name::is_visible;
use countersign_core::{Digest, GateId, Language, RunId, Timestamp};
use serde::{Deserialize, Serialize};

const MAX_LINE_CHARACTERS: usize = 300;
const MAX_DETAILS: usize = 12;
/// How many notices a summary names.
const MAX_LISTED: usize = 10;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Topic {
    Opened,
    Reminded,
    Escalated,
    /// A decision in chat was recorded in the reader's name.
    Attested,
    // A completed run is told by how its last gate closed.
    Approved,
    Rejected,
    Expired,
    Completed,
    Failed,
    Stopped,
}

/// Apart from `details`, it holds only ids and the pack's own words.
#[derive(Clone, Debug, Serialize)]
pub struct Notice {
    pub topic: Topic,
    pub run: RunId,
    /// The sequence number of the event that it tells of.
    pub event: u64,
    pub at: Timestamp,
    pub language: Language,
    pub pack: String,
    pub title: String,
    pub gate: Option<GateId>,
    /// The title of the gate's step.
    pub step: Option<String>,
    pub roles: Vec<String>,
    pub content: Option<Digest>,
    pub link: Option<String>,
    /// What the channel's data classes allow.
    pub details: Vec<Detail>,
}

#[derive(Clone, Debug, Serialize)]
pub struct Detail {
    pub name: String,
    pub value: String,
}

/// Plain text. No part of it has a line break or a character that cannot be seen.
#[derive(Clone, Debug)]
pub struct Message {
    pub language: Language,
    pub subject: String,
    pub lines: Vec<String>,
    /// The values of the buttons that approve and reject.
    pub buttons: Option<[String; 2]>,
}

pub(crate) fn say<T>(language: Language, en: T, zh: T) -> T {
    if language == Language::Zh { zh } else { en }
}

impl Topic {
    pub fn is_about_an_open_gate(self) -> bool {
        matches!(self, Self::Opened | Self::Reminded | Self::Escalated)
    }

    fn words(self, language: Language) -> &'static str {
        let (en, zh) = match self {
            Self::Opened => ("Waiting for you", "待您处理"),
            Self::Reminded => ("Still waiting for you", "仍待您处理"),
            Self::Escalated => ("Escalated", "已升级"),
            Self::Attested => ("Decided in chat in your name", "已以您的名义在聊天中作出决定"),
            Self::Approved => ("Approved", "已批准"),
            Self::Rejected => ("Rejected", "已驳回"),
            Self::Expired => ("Expired with no decision", "已过期，未作决定"),
            Self::Completed => ("Completed", "已完成"),
            Self::Failed => ("Failed", "运行失败"),
            Self::Stopped => ("Stopped", "已停止"),
        };
        say(language, en, zh)
    }
}

impl Notice {
    fn subject(&self) -> String {
        let step = self.step.as_ref().map(|step| format!(" · {step}")).unwrap_or_default();
        format!("{}{}{}{step}", self.topic.words(self.language), say(self.language, ": ", "："), self.title)
    }

    fn id(&self) -> String {
        let gate = self.gate.filter(|_| self.topic.is_about_an_open_gate() || self.topic == Topic::Attested);
        gate.map_or_else(
            || format!("{} {}", say(self.language, "Run", "运行"), self.run),
            |gate| format!("{} {gate}", say(self.language, "Gate", "节点")),
        )
    }

    fn lines(&self) -> Vec<String> {
        let content =
            self.content.map(|it| format!(" · {} {it:.12}", say(self.language, "content", "内容摘要")));
        let details = self.details.iter().take(MAX_DETAILS).map(|it| format!("{}: {}", it.name, it.value));
        let more = (self.details.len() > MAX_DETAILS).then(|| "…".to_owned());
        let warning =
            say(self.language, "If it was not you, tell an administrator.", "如非本人操作，请告知管理员。");
        let warning = (self.topic == Topic::Attested).then(|| warning.to_owned());
        let first = self.id() + &content.unwrap_or_default();
        [first].into_iter().chain(warning).chain(details).chain(more).chain(self.link.clone()).collect()
    }
}

impl Message {
    pub fn new(language: Language, subject: &str, lines: &[String]) -> Self {
        let lines = lines.iter().map(|line| one_line(line)).collect();
        Self { language, subject: one_line(subject), lines, buttons: None }
    }

    /// One notice in full, or several in a summary that names the first few.
    pub fn of(notices: &[Notice]) -> Self {
        if let [notice] = notices {
            return Self::new(notice.language, &notice.subject(), &notice.lines());
        }
        let language = notices.first().map(|first| first.language).unwrap_or_default();
        let mut counts: Vec<(String, usize)> = Vec::new();
        for subject in notices.iter().map(Notice::subject) {
            match counts.iter_mut().find(|(counted, _)| *counted == subject) {
                Some((_, count)) => *count += 1,
                None => counts.push((subject, 1)),
            }
        }
        let counts = counts.iter().take(MAX_LISTED).map(|(subject, count)| format!("{subject} ({count})"));
        let more = (notices.len() > MAX_LISTED).then(|| "…".to_owned());
        let lines: Vec<_> =
            counts.chain(notices.iter().take(MAX_LISTED).map(Notice::id)).chain(more).collect();
        let count = notices.len();
        let subject = say(
            language,
            format!("{count} notices from Countersign"),
            format!("Countersign：{count} 条通知"),
        );
        Self::new(language, &subject, &lines)
    }

    pub fn text(&self) -> String {
        format!("{}\n{}", self.subject, self.lines.join("\n"))
    }

    pub(crate) fn button_labels(&self) -> [&'static str; 2] {
        say(self.language, ["Approve", "Reject"], ["批准", "驳回"])
    }
}

/// So that a value cannot pass for a line of ours, or turn the text around it.
fn one_line(text: &str) -> String {
    let words =
        text.split_whitespace().map(|word| word.chars().filter(|c| is_visible(*c)).collect::<String>());
    clip(&words.collect::<Vec<_>>().join(" "), MAX_LINE_CHARACTERS, char::len_utf16)
}

/// At most `most` by this measure, and marked if it is cut. It never ends inside a figure, which would read as a smaller one.
pub(crate) fn clip(text: &str, most: usize, size: fn(char) -> usize) -> String {
    if text.chars().map(size).sum::<usize>() <= most {
        return text.into();
    }
    let mut used = size('…');
    let fits = |c: &char| {
        used += size(*c);
        used <= most
    };
    let kept: String = text.chars().take_while(fits).collect();
    format!("{}…", kept.trim_end_matches(|c: char| c.is_numeric() || matches!(c, ',' | '.')))
}
