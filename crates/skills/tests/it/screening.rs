//! Matching names, and reading lists.

use std::sync::{Arc, LazyLock};

use countersign_core::{Decimal, Digest, FileRef, Language};
use countersign_documents::Reader;
use countersign_skills::screening::{Basis, Dictionary, List, Party, Score, Watchlist, read};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use crate::harness::parse_chart;

static DICTIONARY: LazyLock<Arc<Dictionary>> = LazyLock::new(|| {
    Arc::new(
        Dictionary::compile(&parse_chart(include_str!("../../../../packs/screening/dictionary.yaml")))
            .unwrap(),
    )
});

const SDN: &str = "7,\"DROSSMERE TRADING LTD\",-0- ,\"TEST\",-0- ,-0- ,-0- ,-0- ,-0- ,-0- ,-0- ,\"Registration ID HRB 7700123 (Utopia); Telephone 5550123456; a.k.a. 'BRINDLE\"\r\n\
    9,\"VELLACOURT, Ondrey\",\"individual\",\"TEST\",-0- ,-0- ,-0- ,-0- ,-0- ,-0- ,-0- ,\"DOB 01 Jan 1970; Passport P7700456 (Utopia) issued 02 Feb 2020.\"\r\n\u{1A}";
const ALT: &str =
    "7,1,\"aka\",\"OMBREL EXPORT HOUSE\",-0- \r\n9,2,\"aka\",\"TARNWICK, Ondrey\",-0- \r\n\u{1A}";
const COMMENTS: &str = "7,\"COVE'; Linked To: A; Linked To: B.\"\r\n\u{1A}";
const UN: &str = r#"<?xml version="1.0" encoding="UTF-8"?>
<CONSOLIDATED_LIST dateGenerated="2026-03-04T00:00:00Z"><INDIVIDUALS><INDIVIDUAL>
<DATAID>41</DATAID><FIRST_NAME>ONDREY</FIRST_NAME><SECOND_NAME>VELLACOURT</SECOND_NAME>
<INDIVIDUAL_ALIAS><ALIAS_NAME/></INDIVIDUAL_ALIAS>
<INDIVIDUAL_ALIAS><ALIAS_NAME>Ilmar Tarnwick; Osric Vexley (original script: Озрик Брамбл)</ALIAS_NAME></INDIVIDUAL_ALIAS>
<INDIVIDUAL_DOCUMENT><NUMBER>Passport No. 77/004561</NUMBER></INDIVIDUAL_DOCUMENT></INDIVIDUAL></INDIVIDUALS>
<ENTITIES><ENTITY><DATAID>42</DATAID><FIRST_NAME>QUILLON &amp; OMBREL</FIRST_NAME></ENTITY></ENTITIES></CONSOLIDATED_LIST>"#;

fn lists(files: &[(&str, &[u8])]) -> Result<Vec<List>, String> {
    let file = |(name, bytes): &(&str, &[u8])| {
        (
            FileRef { name: (*name).into(), digest: Digest::of(bytes), bytes: bytes.len() as u64 },
            bytes.to_vec(),
        )
    };
    let all = read(&files.iter().map(file).collect::<Vec<_>>(), &Reader::in_process(), &DICTIONARY);
    all.into_iter().collect::<Result<_, _>>().map_err(|fault| fault.get(Language::En).into())
}

fn watchlist(files: &[(&str, &[u8])]) -> Watchlist {
    Watchlist::new(lists(files).unwrap(), DICTIONARY.clone())
}

fn found(watchlist: &Watchlist, text: &str) -> Vec<(String, Basis)> {
    let threshold = Score::at_least(Decimal::new(80, 2)).unwrap();
    watchlist
        .screen(&Party::written(text), threshold)
        .iter()
        .map(|it| (it.entry.id.clone(), it.basis))
        .collect()
}

fn ids(watchlist: &Watchlist, text: &str) -> String {
    found(watchlist, text).into_iter().map(|(id, _)| id).collect::<Vec<_>>().join(" ")
}

/// The pairs for which this is not so, either way round.
fn exceptions<'p>(pairs: &[(&'p str, &'p str)], should_match: bool) -> Vec<(&'p str, &'p str)> {
    let is_right = |asked, listed: &str| {
        found(&watchlist(&[("list.txt", listed.as_bytes())]), asked).is_empty() != should_match
    };
    pairs.iter().copied().filter(|(a, b)| !is_right(a, b) || !is_right(b, a)).collect()
}

#[test]
fn one_party_is_found_under_its_other_spellings() {
    let pairs = [
        ("Drossmere Trading Ltd", "TRADING DROSSMERE, S.A. de C.V."),
        ("Drossmere Trading Limited", "Drossmere Trading Limitde"),
        ("Drossmere Trading", "Dros Mere Tradnig GmbH"),
        ("Drossmere", "Drossmere Holdings (Europe) B.V."),
        ("Banco Vexley", "The Vexley Bank"),
        ("ООО «Брамблик»", "Bramblik LLC"),
        ("Ｑｕｉｌｌｏｎ\u{200B}", "Quillón"),
        ("QXZ Ltd", "Q.X.Z. Inc"),
        ("QXZ Ltd", "QZX Ltd"),
        ("Vexley Brindle Ltd", "Vexley Brindleys"),
        ("Vexley 21", "Vexley Twenty-One"),
        ("Vexley Enterprise S.A.", "Vexley Enterprise Inc"),
        ("VELLACOURT, Ondrey Maximovich", "Ondrei Vellacourt"),
        ("O. Vellacourt", "Ondrey Vellacourt"),
        ("Mohammed al-Zhouqrawi", "Muhammad Jukravi"),
        ("杭州澜屿岚科技有限公司", "杭州瀾嶼嵐科技有限責任公司"),
        ("杭州市澜屿岚科技有限公司", "澜屿岚科技（杭州）股份有限公司"),
        ("浙江省澜屿岚贸易有限公司", "澜屿岚贸易"),
        ("杭州澜屿岚科技有限公司", "杭州澜屿峰科技有限公司"),
        ("重庆澜屿岚银行", "Chongqing Lanyulan Bank Co., Ltd."),
        ("厦门澜屿岚贸易有限公司", "Xiamen Lanyulan Maoyi Youxian Gongsi"),
        ("曾屿岚", "Yulan ZENG"),
    ];
    assert_eq!(exceptions(&pairs, true), []);
}

#[test]
fn parties_that_only_share_common_words_are_told_apart() {
    let pairs = [
        ("Drossmere Trading Ltd", "Tarnwick Trading Ltd"),
        ("Drossmere Shipping", "Drossmere Mining"),
        ("Vexley (Canada) Ltd", "Vexley (Mexico) Ltd"),
        ("QXZ Ltd", "QXY Ltd"),
        ("First Vexley Bank", "First Bank"),
        ("Ondrey Vellacourt", "Ilmar Vellacourt"),
        ("Ondrey Vellacourt", "Ondrey"),
        ("杭州澜屿岚科技有限公司", "杭州碧梧栖科技有限公司"),
        ("曾屿岚", "曾屿峰"),
        ("曾屿岚", "曾岚"),
    ];
    assert_eq!(exceptions(&pairs, false), []);
}

#[test]
fn ofacs_files_join_into_one_list_whatever_their_names_and_order() {
    let all = watchlist(&[
        ("b.csv", ALT.as_bytes()),
        ("cons_comments.csv", COMMENTS.as_bytes()),
        ("a.csv", SDN.as_bytes()),
    ]);
    assert!(matches!(all.lists(), [only] if only.gap.is_none() && only.companions.len() == 2));
    let asked = ["Ombrel Export House", "Brindlecove", "HRB7700123", "x (p-7700456)", "5550123456"];
    assert_eq!(asked.map(|it| ids(&all, it)), ["7", "7", "7", "9", ""]);
}

#[test]
fn ofacs_files_that_lack_each_other_say_so() {
    assert!(lists(&[("sdn.csv", SDN.as_bytes())]).unwrap()[0].gap.is_some());
    assert!(lists(&[("alt.csv", ALT.as_bytes())]).unwrap_err().contains("without the entries"));
    let first_row = SDN.lines().next().unwrap().as_bytes();
    assert!(lists(&[("sdn.csv", first_row), ("alt.csv", ALT.as_bytes())]).unwrap_err().contains("truncated"));
}

#[test]
fn the_uns_list_gives_its_date_aliases_and_documents() {
    let un = watchlist(&[("list.xml", UN.as_bytes())]);
    assert_eq!(un.lists()[0].date.unwrap().to_string(), "2026-03-04");
    let asked = ["Vellacourt Ondrey", "Osric Vexley", "Ozrik Brambl", "77004561", "Quillon and Ombrel Ltd"];
    assert_eq!(asked.map(|it| ids(&un, it)), ["41", "41", "41", "41", "42"]);
}

#[test]
fn an_own_list_is_read_as_people_save_it() {
    for (name, content) in [
        ("list.txt", "Quillon, Company\nVellacourt, Ondrey\n"),
        ("list.csv", "Our list,\n,\nName,\n\"Vellacourt, Ondrey\",\n"),
        ("list.csv", "name\nVellacourt, Ondrey\n"),
        ("list.csv", "Ondrey Vellacourt\nQuillon\n"),
        ("list.csv", "Surname;First name;Note\nVellacourt;Ondrey;x\n"),
        ("list.txt", "序号\t中文名称\t英文名称\n1\t曾屿岚\tOndrey Vellacourt\n"),
    ] {
        assert_eq!(
            found(&watchlist(&[(name, content.as_bytes())]), "Ondrey Vellacourt").len(),
            1,
            "{content}"
        );
    }
    assert!(lists(&[("list.csv", b"name,id number\nQuillon,4.40981E+17\n")]).unwrap()[0].gap.is_some());
    assert!(
        lists(&[("list.csv", b"ref,name,outfit\n1,Quillon,\n2,,Vellacourt\n")]).unwrap()[0].gap.is_some()
    );
}

#[test]
fn each_of_several_names_or_identifiers_in_one_cell_is_found() {
    let list = "id,name,aliases,identifier\n\
        1,\"杭州澜屿岚科技有限公司\nDrossmere Trading Ltd\",\"Quillon Stationers\nOmbrel Export House\",\"P7700456\nHRB 7700123\"\n\
        2,\"Brindle Marine\nSalvage Ltd\",\"Tarnwick Leasing, Vexley Mining;云岫办公用品，青岚精密机械\",\"E7700991, E7700992\"\n\
        3,Osric Bramble,\"Vellacourt, Ondrey\",\n";
    let watchlist = watchlist(&[("list.csv", list.as_bytes())]);
    for (names, id) in [
        (
            "杭州澜屿岚科技有限公司|Drossmere Trading|Quillon Stationers|Ombrel Export House|P7700456|HRB 7700123",
            "1",
        ),
        ("Brindle Marine Salvage|Tarnwick Leasing|Vexley Mining|云岫办公用品|青岚精密机械|E7700992", "2"),
        ("Ondrey Vellacourt", "3"),
        ("Ondrey", ""),
    ] {
        names.split('|').for_each(|name| assert_eq!(ids(&watchlist, name), id, "{name}"));
    }
}

#[test]
fn of_all_check_characters_one_fits_a_company_code() {
    let codes = "0123456789ABCDEFGHJKLMNPQRTUWXYZ".chars().map(|last| format!("91330100MA0FAKE07{last}"));
    let sound: Vec<_> =
        codes.filter(|code| Party::written(code).damaged_identifiers().next().is_none()).collect();
    assert_eq!(sound, ["91330100MA0FAKE07Y"]);
    let older = watchlist(&[("list.csv", "名称,组织机构代码\n澜屿岚,MA0FAKE0-7\n".as_bytes())]);
    assert_eq!(found(&older, &sound[0]), [("2".into(), Basis::Identifier)]);
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 96, rng_seed: RngSeed::Fixed(10), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn a_list_in_xml_that_is_cut_short_is_never_read(length in 5..UN.len()) {
        prop_assert!(lists(&[("list.xml", &UN.as_bytes()[..length])]).is_err());
    }

    #[test]
    fn ofacs_entries_cut_short_of_their_last_remarks_are_never_read(length in 40..SDN.find("\"DOB").unwrap()) {
        prop_assert!(lists(&[("sdn.csv", &SDN.as_bytes()[..length]), ("alt.csv", ALT.as_bytes())]).is_err());
    }

    #[test]
    fn damaged_lists_never_panic(which in 0..4_usize, edits in prop::collection::vec(any::<(prop::sample::Index, u8)>(), 1..6)) {
        let mut bytes = [SDN, ALT, UN, "name,passport\nQuillon,P7700456\n"][which].as_bytes().to_vec();
        for (at, byte) in edits {
            *at.get_mut(&mut bytes) = byte;
        }
        if let Ok(lists) = lists(&[("sdn.csv", SDN.as_bytes()), ("other.csv", &bytes)]) {
            found(&Watchlist::new(lists, DICTIONARY.clone()), &String::from_utf8_lossy(&bytes));
        }
    }

    #[test]
    fn any_name_in_any_format_finds_its_own_entry(name in "[A-Za-z\u{4E00}-\u{4E40}а-я]{2}[A-Za-z0-9 ,;.&'<\u{4E00}-\u{4E40}а-я-]{0,40}") {
        let sdn = SDN.replace("DROSSMERE TRADING LTD", &name);
        let un = UN.replace("QUILLON &amp; OMBREL", &name.replace('&', "&amp;").replace('<', "&lt;"));
        let own = format!("id,name,note\n5,\"{name}\",x\n");
        let all = watchlist(&[("sdn.csv", sdn.as_bytes()), ("un.xml", un.as_bytes()), ("own.csv", own.as_bytes())]);
        let found = found(&all, &name);
        prop_assert!(["7", "42", "5"].iter().all(|id| found.iter().any(|it| it.0 == *id)), "{found:?}");
    }

    #[test]
    fn the_index_loses_no_name_with_one_slip(name in "[bdfgkmpqvxz]{4,9}( [bdfgkmpqvxz]{2,9}){1,3}", at in any::<prop::sample::Index>(), slip in 0..4) {
        let mut typed = name.clone().into_bytes();
        let at = at.index(typed.len() - 1);
        match slip {
            0 => drop(typed.remove(at)),
            1 => typed.insert(at, b'j'),
            2 => typed[at] = b'j',
            _ => typed.swap(at, at + 1),
        }
        prop_assert_eq!(ids(&watchlist(&[("list.txt", name.as_bytes())]), str::from_utf8(&typed).unwrap()), "1");
    }
}
