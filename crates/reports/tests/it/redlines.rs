//! Comments and tracked changes in someone else's document.

use countersign_core::located::Place;
use countersign_core::{Origin, Source, Value};

use crate::docx::{Docx, paragraph, run};
use crate::fixture::{parts, source, subject, try_write, with_file};
use crate::revisions::{US, accepted, glyphs, shown, with_ours_rejected};

const COMMENTS: &str = "word/comments.xml";

/// A quote at a place, and the part of it that gives way to other words.
type Change<'a> = (Place, &'a str, &'a str, &'a str);

fn marked(name: &str, file: &[u8], changes: &[Change], more: &str) -> Vec<u8> {
    let change = |(place, quote, old, new): &Change| {
        let (paragraph, line) = match place {
            Place::Paragraph(number) => (Some(*number), None),
            Place::Line(number) => (None, Some(*number)),
            _ => (None, None),
        };
        let origin = Origin::Read(Source { paragraph, line, quote: (*quote).into(), ..source(None, None) });
        Value::record([
            ("quote", Value::from(*quote).with_origin(origin)),
            ("old", (*old).into()),
            ("new", (*new).into()),
        ])
    };
    let subject = with_file(subject([("changes", Value::list(changes.iter().map(change)))]), name, file);
    let template = format!(
        "{{{{ redline(outputs.file, without=['Colleague']) }}}}{{% for it in outputs.changes %}}\
         {{{{ mark(it | traced('quote'), old=it.old, new=it.new, comment='Why <' ~ loop.index) }}}}{{% endfor %}}{more}"
    );
    try_write("redline.docx", &template, &subject).unwrap().unwrap()
}

fn rewritten(docx: &[u8], old: &str, new: &str) -> Vec<u8> {
    marked("draft.docx", docx, &[(Place::Paragraph(1), old, old, new)], "")
}

fn theirs(kind: &str, id: u32, runs: &str) -> String {
    let runs = if kind == "del" {
        runs.replace("w:t ", "w:delText ").replace("w:t>", "w:delText>")
    } else {
        runs.into()
    };
    format!(r#"<w:{kind} w:id="{id}" w:author="Them" w:date="2026-01-01T00:00:00Z">{runs}</w:{kind}>"#)
}

fn bold(text: &str) -> String {
    run(text).replace("<w:r>", "<w:r><w:rPr><w:b/></w:rPr>")
}

fn field(code: &str, result: &str) -> String {
    let mark = |kind| format!(r#"<w:r><w:fldChar w:fldCharType="{kind}"/></w:r>"#);
    [
        mark("begin"),
        format!("<w:r><w:instrText>{code}</w:instrText></w:r>"),
        mark("separate"),
        run(result),
        mark("end"),
    ]
    .concat()
}

#[test]
fn only_the_words_that_differ_are_marked() {
    for (old, new, expected) in [
        (
            "Pay within 90 days of receipt.",
            "Pay within 30 days of invoice.",
            "Pay within [-90-]{+30+} days of [-receipt-]{+invoice+}.",
        ),
        (
            "a cap of $1,000.50 a year",
            "a cap of $1,000.75 a year",
            "a cap of $[-1,000.50-]{+1,000.75+} a year",
        ),
        ("试用期为六个月。", "试用期为二个月。", "试用期为[-六-]{+二+}个月。"),
        ("定金为250,000元", "定金为200,000元", "定金为[-250,000-]{+200,000+}元"),
        ("It may end.", "It may end. So may we.", "It may end.{+ So may we.+}"),
        ("it may end", "On notice, it may end", "{+On notice, +}it may end"),
        (
            "The Seller alone decides on the price.",
            "Both parties agree the price.",
            "[-The Seller alone decides on-]{+Both parties agree+} the price.",
        ),
    ] {
        assert_eq!(shown(&rewritten(&Docx::of(&[old]).bytes(), old, new)), format!("{expected}¶"));
    }
}

#[test]
fn new_words_look_like_those_that_they_replace() {
    let docx = Docx::new(&format!("<w:p>{}{}{}</w:p>", run("Pay in "), bold("nine"), bold("ty days")));
    let glyphs = glyphs(&rewritten(&docx.bytes(), "in ninety days", "in thirty days"));
    let ours: Vec<_> = glyphs.iter().filter(|it| it.inserted_by.is_some()).collect();
    assert!(ours.len() == 6 && ours.iter().all(|it| it.look == "w:b"), "{ours:?}");
}

#[test]
fn an_edit_within_their_insertion_leaves_it_theirs() {
    let body =
        [run("Pay in "), theirs("del", 1, &run("30 days")), theirs("ins", 2, &run("about 90 days"))].concat();
    let draft = Docx::new(&format!("<w:p>{body}</w:p>")).bytes();
    let redline = rewritten(&draft, "90 days", "45 days");
    assert_eq!(shown(&redline), "Pay in about [-90-]{+45+} days¶");
    assert_eq!(with_ours_rejected(&redline), glyphs(&draft));
}

#[test]
fn a_cross_reference_is_struck_out_whole() {
    let simple = format!(r#"<w:fldSimple w:instr="REF x">{}</w:fldSimple>"#, run("第三条"));
    for reference in [field("REF x", "第三条"), simple] {
        let draft = Docx::new(&format!("<w:p>{}{reference}{}</w:p>", run("依照"), run("办理"))).bytes();
        assert_eq!(shown(&rewritten(&draft, "第三条", "第四条")), "依照[-¤¤¤第三条¤-]{+第四条+}办理¶");
    }
    let form = Docx::new(&format!("<w:p>{}</w:p>", field("FORMTEXT", "六个月"))).bytes();
    assert_eq!(shown(&rewritten(&form, "六个月", "二个月")), "¤¤¤[-六-]{+二+}个月¤¶");
}

#[test]
fn what_cannot_be_placed_beyond_doubt_is_said_in_the_comment() {
    let text = "Pay in 30 days, or 130 days, and deliver in 9 weeks or 9 months.";
    let at = |number, quote, old, new| (Place::Paragraph(number), quote, old, new);
    let changes = [
        at(1, text, "30 days", "45 days"),
        at(1, "in 30 days", "30", "60"),
        at(1, text, "9", "4"),
        at(2, "Page header", "header", "footer"),
    ];
    let redline = marked(
        "draft.docx",
        &Docx::of(&[text]).part("header", &paragraph("Page header")).bytes(),
        &changes,
        "",
    );
    assert_eq!(shown(&redline), text.replacen("30", "[-30-]{+45+}", 1) + "¶");
    let comments = &parts(&redline)[COMMENTS];
    for said in ["“60” in place of “30”", "“4” in place of “9”", "Concerning: “Page header”", "Why &lt;4"]
    {
        assert!(comments.contains(said), "{said}");
    }
    assert!(!comments.contains("“45"));
}

fn commented() -> Docx {
    let anchor = |id, text| {
        let reference = format!(r#"<w:r><w:commentReference w:id="{id}"/></w:r>"#);
        format!(
            r#"<w:commentRangeStart w:id="{id}"/>{}<w:commentRangeEnd w:id="{id}"/>{reference}"#,
            run(text)
        )
    };
    let comment = |id, author, text| {
        let paragraph = format!(r#"<w:p xmlns:w14="urn:w14" w14:paraId="0000000{id}">{}</w:p>"#, run(text));
        format!(r#"<w:comment w:id="{id}" w:author="{author}">{paragraph}</w:comment>"#)
    };
    let comments = [
        comment(1, "Them", "We need this"),
        comment(2, "colleague", "Secret"),
        comment(3, "Boss", "Secret too"),
    ];
    let threads = r#"<w:commentEx w:paraId="00000001"/><w:commentEx w:paraId="00000002"/>
        <w:commentEx w:paraId="00000003" w:paraIdParent="00000002"/>"#;
    Docx::new(&format!("<w:p>{}{}{}</w:p>", anchor(1, "Pay in "), anchor(2, "90 "), anchor(3, "days")))
        .part("comments", &comments.concat())
        .part("commentsExtended", threads)
        .part("styles", "")
}

#[test]
fn earlier_comments_stay_unless_their_author_is_left_out() {
    let (draft, redline) = (commented().bytes(), rewritten(&commented().bytes(), "90", "30"));
    let (before, after) = (parts(&draft), parts(&redline));
    assert!(after[COMMENTS].contains(before[COMMENTS].split_inclusive("</w:comment>").next().unwrap()));
    assert!(after[COMMENTS].contains(&format!(r#"w:id="4" w:author="{US}""#)));
    assert!(
        after
            .values()
            .all(|xml| ["Secret", "00000002", "00000003", r#"id="2""#].iter().all(|it| !xml.contains(it)))
    );
    assert_eq!(after["word/document.xml"].matches(r#"w:id="1""#).count(), 3);
    let changed: Vec<_> = after.keys().filter(|name| before.get(*name) != after.get(*name)).collect();
    assert_eq!(changed, [COMMENTS, "word/commentsExtended.xml", "word/document.xml"]);
}

#[test]
fn a_first_comment_brings_its_part() {
    let draft = Docx::of(&["Pay in 90 days"]).bytes();
    let files = parts(&rewritten(&draft, "90", "30"));
    assert!(files["[Content_Types].xml"].contains(r#"PartName="/word/comments.xml""#));
    assert!(
        files["word/_rels/document.xml.rels"].contains(r#"relationships/comments" Target="comments.xml""#)
    );
    assert_eq!(rewritten(&draft, "90", "30"), rewritten(&draft, "90", "30"));
    assert_eq!(parts(&marked("draft.docx", &draft, &[], "")), parts(&draft));
}

#[test]
fn a_document_with_another_prefix_is_marked_as_well() {
    let mut files = parts(&Docx::of(&["Pay in 90 days"]).bytes());
    files
        .entry("word/document.xml".into())
        .and_modify(|xml| *xml = xml.replace("w:", "n:").replace(":w=", ":n="));
    let redline = rewritten(&crate::fixture::zipped(&files), "90", "30");
    assert_eq!(countersign_documents::word::Walk::of(&redline).unwrap().paragraphs[0].text, "Pay in 30 days");
}

#[test]
fn new_clauses_are_numbered_and_stand_before_the_signatures() {
    let chinese = [
        "买卖合同",
        "第一条 价款",
        "价款为一万元。",
        "第二条 交货",
        "十日内交货。",
        "甲方（盖章）：",
        "乙方（盖章）：",
    ];
    let draft = Docx::of(&chinese).bytes();
    let redline = marked(
        "draft.docx",
        &draft,
        &[],
        r"{{ add('保密\n双方保密。', comment='缺少') }}{{ add('管辖\n由法院管辖。') }}",
    );
    assert!(
        shown(&redline).ends_with(
            "十日内交货。¶{+第三条 保密¶双方保密。¶第四条 管辖¶由法院管辖。¶+}甲方（盖章）：¶乙方（盖章）：¶"
        ),
        "{}",
        shown(&redline)
    );
    assert_eq!(with_ours_rejected(&redline), glyphs(&draft));

    let english = [
        "1. Price. It is $5 a unit.",
        "2. Term. It runs for a year.",
        "IN WITNESS WHEREOF, the parties have signed.",
    ];
    let redline =
        marked("draft.docx", &Docx::of(&english).bytes(), &[], r"{{ add('Law\nOhio law governs.') }}");
    assert!(
        shown(&redline).contains("year.¶{+3. Law. Ohio law governs.¶+}IN WITNESS"),
        "{}",
        shown(&redline)
    );
}

#[test]
fn a_text_file_becomes_a_plain_document() {
    let text = "1. Pay in 90 days.\n\n2. Deliver in 90 days.\n";
    let redline = marked("draft.txt", text.as_bytes(), &[(Place::Line(3), "in 90 days", "90", "5")], "");
    assert_eq!(shown(&redline), "1. Pay in 90 days.¶2. Deliver in [-90-]{+5+} days.¶");
}

/// Random words in random wrappings. It keeps the text that a reader would see.
struct Author {
    random: fastrand::Rng,
    ids: u32,
    text: String,
}

impl Author {
    fn words(&mut self) -> String {
        const WORDS: [&str; 12] =
            ["pay ", "the ", "30", "90", " days", "甲方", "应当", "，", "a&b ", "<", "𠮷", ". "];
        (0..self.random.usize(1..5)).map(|_| WORDS[self.random.usize(..WORDS.len())]).collect()
    }

    fn id(&mut self) -> u32 {
        self.ids += self.random.u32(1..3);
        self.ids
    }

    fn run(&mut self) -> String {
        let words = self.words();
        self.text += &words;
        match self.random.u8(..6) {
            0 => bold(&words),
            1 => {
                let change =
                    format!(r#"<w:rPrChange w:id="{}" w:author="Them"><w:rPr/></w:rPrChange>"#, self.id());
                run(&words).replace("<w:r>", &format!("<w:r><w:rPr><w:i/>{change}</w:rPr>"))
            }
            2 => {
                self.text += "\tx";
                run(&words).replace("</w:r>", "<w:drawing/><w:tab/><w:t>x</w:t></w:r>")
            }
            _ => run(&words),
        }
    }

    fn inline(&mut self) -> String {
        match self.random.u8(..8) {
            0 => theirs(
                "ins",
                self.id(),
                &[self.run(), theirs("del", self.id(), &run("gone")), self.run()].concat(),
            ),
            1 => theirs("del", self.id(), &run(&self.words())),
            2 => format!(
                r#"<w:hyperlink w:anchor="a">{}{}</w:hyperlink>"#,
                self.run(),
                theirs("ins", self.id(), &self.run())
            ),
            3 => {
                let result = self.words();
                self.text += &result;
                field("REF a", &result)
            }
            4 => format!(
                r#"<w:proofErr w:type="spellStart"/><w:sdt><w:sdtContent>{}</w:sdtContent></w:sdt>"#,
                self.run()
            ),
            _ => self.run(),
        }
    }

    fn paragraph(&mut self) -> String {
        self.text = "§".into();
        let content: String = (0..self.random.usize(1..7)).map(|_| self.inline()).collect();
        let paragraph = format!("<w:p>{}{content}</w:p>", theirs("ins", self.id(), &run("§")));
        if self.random.bool() {
            paragraph
        } else {
            format!("<w:tbl><w:tr><w:tc>{paragraph}</w:tc></w:tr></w:tbl>")
        }
    }

    /// The text with one or two stretches replaced.
    fn edited(&mut self) -> String {
        let mut characters: Vec<char> = self.text.chars().collect();
        for _ in 0..self.random.usize(1..3) {
            let start = self.random.usize(..=characters.len());
            let end = self.random.usize(start..=characters.len().min(start + 9));
            characters.splice(
                start..end,
                if self.random.u8(..4) == 0 { String::new() } else { self.words() }.chars(),
            );
        }
        characters.into_iter().collect()
    }
}

#[test]
fn rejecting_our_changes_gives_back_the_original_and_accepting_them_gives_our_words() {
    for seed in 0..300 {
        let mut author = Author { random: fastrand::Rng::with_seed(seed), ids: 0, text: String::new() };
        let paragraphs: Vec<_> = (0..3)
            .map(|_| (author.paragraph(), author.text.clone(), author.edited(), author.edited()))
            .collect();
        let draft = Docx::new(&paragraphs.iter().map(|it| it.0.as_str()).collect::<String>()).bytes();
        let numbered = (1..).map(Place::Paragraph).zip(&paragraphs);
        let mut changes: Vec<Change> =
            numbered.clone().map(|(place, (_, old, new, _))| (place, &**old, &**old, &**new)).collect();
        let redline = marked("draft.docx", &draft, &changes, "");
        assert_eq!(
            accepted(&redline),
            paragraphs.iter().map(|it| format!("{}¶", it.2)).collect::<String>(),
            "seed {seed}"
        );
        assert_eq!(with_ours_rejected(&redline), glyphs(&draft), "seed {seed}");

        changes.extend(numbered.map(|(place, (_, old, _, other))| (place, &**old, &**old, &**other)));
        let crowded = marked("draft.docx", &draft, &changes, r"{{ add('New\nclause', comment='Why') }}");
        assert_eq!(with_ours_rejected(&crowded), glyphs(&draft), "seed {seed}");
        let xml = &parts(&crowded)["word/document.xml"];
        let marks =
            ["commentRangeStart", "commentRangeEnd", "commentReference"].map(|it| xml.matches(it).count());
        assert_eq!(marks, [7; 3], "seed {seed}");
    }
}

#[test]
fn markup_in_new_words_stays_text() {
    let new = r#"</w:t></w:r><w:fldSimple w:instr="DDE x"/> &amp; ]]> <!-- 'days'"#;
    assert_eq!(accepted(&rewritten(&Docx::of(&["Pay"]).bytes(), "Pay", new)).trim_end_matches('¶'), new);
}
