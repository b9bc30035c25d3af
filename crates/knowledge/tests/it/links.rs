//! The graph that is read from the text.

use countersign_knowledge::LinkKind::{self, AmendedBy, Amends, Cites, DefinedBy, SupersededBy, Supersedes};
use countersign_knowledge::{Slice, Snapshot};

use crate::home::{entry, in_memory, search, today};

fn links<'s>(base: &'s Snapshot, id: &str) -> Vec<(LinkKind, &'s str)> {
    let found = base.search(id, &Slice::default(), today(), 1, None);
    assert_eq!(found.hits[0].passage.id, id);
    found.hits[0].links.iter().map(|link| (link.kind, link.id)).collect()
}

#[test]
fn english_text_cites_defines_amends_and_supersedes() {
    let base = in_memory(&[
        entry("Port Act Section 1", "\"Vessel\" means any craft that floats."),
        entry(
            "Port Act Section 2",
            "Vessels pay dues, subject to Section 3.1(b) and Section 1 of the Tax Act.",
        ),
        entry("Port Act Section 3", "Lifeboats go free."),
        entry("Reform Act Section 1", "Section 2 of the Port Act is amended by doubling each sum."),
        entry("Reform Act Section 2", "This repeals Section 3 of the Port Act."),
    ]);
    let expected = [
        (AmendedBy, "Reform Act Section 1"),
        (Cites, "Port Act Section 3"),
        (DefinedBy, "Port Act Section 1"),
    ];
    assert_eq!(links(&base, "Port Act Section 2"), expected);
    assert_eq!(links(&base, "Reform Act Section 1"), [(Amends, "Port Act Section 2")]);
    assert_eq!(links(&base, "Reform Act Section 2"), [(Supersedes, "Port Act Section 3")]);
    // It shares no word with the query.
    assert_eq!(search(&base, "lifeboats"), ["Port Act Section 3", "Reform Act Section 2"]);
    assert_eq!(search(&base, "what is a vessel")[0], "Port Act Section 1");
}

#[test]
fn chinese_text_cites_defines_amends_and_supersedes() {
    let base = in_memory(&[
        entry("港务法第一条", "本法所称船舶，是指水上移动装置。"),
        entry("港务法第二条", "船舶违反本法第三条第一款、第四条的，依照《税法》第一条处罚。"),
        entry("港务法第三条", "应当登记。"),
        entry("港务法第四条", "应当缴费。"),
        entry("修正案第一条", "将港务法第四条修改为：免费。"),
        entry("修正案第二条", "《码头条例》、《渡口办法》同时废止。"),
        entry("渡口办法第九条", "夜间停航。"),
    ]);
    let expected = [(Cites, "港务法第三条"), (Cites, "港务法第四条"), (DefinedBy, "港务法第一条")];
    assert_eq!(links(&base, "港务法第二条"), expected);
    assert_eq!(links(&base, "港务法第四条"), [(AmendedBy, "修正案第一条")]);
    assert_eq!(links(&base, "渡口办法第九条"), [(SupersededBy, "修正案第二条")]);
}
