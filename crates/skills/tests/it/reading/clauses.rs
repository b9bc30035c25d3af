use super::{call, quotes, read, read_with, text};

#[test]
fn phrasings_are_found_and_near_misses_are_not() {
    let (mut category, mut wrong) = ("", Vec::new());
    for line in
        include_str!("phrasings.txt").lines().filter(|line| !line.is_empty() && !line.starts_with('#'))
    {
        match line.split_once(' ') {
            Some((sign, sentence)) if quotes(&read(sentence), category).is_empty() == (sign == "+") => {
                wrong.push(format!("{category} {line}"));
            }
            Some(_) => {}
            None => category = line,
        }
    }
    assert!(wrong.is_empty(), "{}", wrong.join("\n"));
}

#[test]
fn a_quote_is_a_whole_sentence_with_its_clause_and_line() {
    let sentence =
        "This Agreement between Acme, Inc. and Mr. J. Doe is governed by the laws of the U.S. State of Utah.";
    let reading = read(&format!(
        "1. Term\n\nIt lasts a year.\n\n2. Law\n\nThey have read it. {sentence} It is long.\n"
    ));
    let clause = reading.field("clauses").items().find(|it| text(it, "category") == "governing_law").unwrap();
    let json = reading.field("clauses").to_json();
    assert_eq!(text(&clause, "quote"), sentence);
    assert!(text(&clause, "clause").starts_with('2'));
    assert_eq!(clause.field("quote").source().unwrap().line, Some(7));
    assert!(json[0]["quote"].is_string() && json[0]["origin"]["kind"] == "read");
}

#[test]
fn an_item_is_read_with_the_words_that_lead_into_its_list() {
    let item = "(b) sell goods that compete with the Products.";
    let with_lead = |lead: &str| {
        let contract =
            format!("1. Scope\n\nIt is wide.\n\n2. Conduct\n\n{lead}\n\n(a) use the Marks;\n\n{item}\n");
        quotes(&read(&contract), "non_compete")
    };
    assert_eq!(with_lead("The Distributor shall not:"), [item]);
    assert!(with_lead("The Distributor is free to:").is_empty());
}

#[test]
fn a_sentence_that_a_page_break_cuts_is_still_found() {
    let contract = "During the Term the Distributor shall not sell any\n\nPage 7\n\nGoods that compete with the Products.\n";
    assert!(quotes(&read(contract), "non_compete")[0].ends_with("compete with the Products."));
}

#[test]
fn a_heading_tips_a_sentence_that_only_suggests() {
    let under =
        |heading: &str| quotes(&read(&format!("{heading}. Repair is the sole remedy.")), "cap_on_liability");
    assert_eq!(under("Limitation of Liability"), ["Repair is the sole remedy."]);
    assert!(under("Spare Parts").is_empty());
}

#[test]
fn a_title_is_not_quoted_in_place_of_its_clause() {
    let clause = "因不可抗力不能履行的，双方均不担责。";
    let contract = format!("第一条 标的\n\n设备一台。\n\n第二条 不可抗力\n\n{clause}\n");
    assert_eq!(quotes(&read(&contract), "force_majeure"), [clause]);
}

#[test]
fn three_quotes_at_most_are_given_the_best_first() {
    let best = "Vendor shall maintain general liability insurance of at least $1,000,000 per occurrence.";
    let found =
        quotes(&read(&format!("{}{best}\n", "Vendor shall carry insurance.\n\n".repeat(5))), "insurance");
    assert_eq!((found.len(), found[0].as_str()), (3, best));
}

#[test]
fn an_endless_sentence_is_quoted_within_the_limit() {
    for filler in ["and so on, ", "以及其他事项"] {
        let contract = format!("{0}Vendor shall carry insurance; {0}", filler.repeat(700));
        let found = quotes(&read(&contract), "insurance");
        assert!(found[0].chars().count() <= 1500 && contract.contains(&found[0]));
    }
}

#[test]
fn a_clause_in_an_annex_file_names_that_file() {
    let files: [(&str, &[u8]); 2] =
        [("main.txt", b"The goods are blue."), ("annex.txt", b"Vendor shall carry insurance.")];
    let reading = call(&files, &[]).unwrap().output;
    assert_eq!(reading.field("clauses").items().last().unwrap().source().unwrap().file, "annex.txt");
    assert_eq!(reading.field("file").to_text().unwrap(), "main.txt");
}

#[test]
fn the_type_comes_from_the_title_or_else_the_words() {
    for (contract, expected) in [
        ("设备采购合同\n\n双方约定如下。", "sale"),
        ("房屋租赁合同\n\n双方约定如下。", "lease"),
        ("Exhibit 4 MUTUAL NON-DISCLOSURE AGREEMENT This Agreement is made today.", "nda"),
        ("SOFTWARE LICENSE AND SERVICES AGREEMENT\n\nIt is agreed.", "licence"),
        ("股权转让协议\n\n双方约定如下。", "other"),
        ("协议书\n\n借款金额为十万元。年利率为5%。到期一次还款，先息后本金。", "loan"),
        ("The sky is blue.", "other"),
    ] {
        assert_eq!(text(&read(contract), "type"), expected, "{contract}");
    }
    assert_eq!(
        text(&read_with("设备采购合同\n\n双方约定如下。", &[("type", "lease".into())]), "type"),
        "lease"
    );
}

#[test]
fn the_governing_law_is_the_one_chosen_and_not_the_one_mentioned() {
    for (contract, expected) in [
        ("本合同适用中华人民共和国法律（不含香港法律）。", "prc"),
        ("本合同适用中华人民共和国香港特别行政区法律。", "other"),
        ("根据《中华人民共和国民法典》，双方订立本合同。", "prc"),
        ("根据《中华人民共和国民法典》，双方订立本合同。本合同适用英国法律。", "other"),
        ("This Agreement is governed by the laws of the People's Republic of China.", "prc"),
        ("This Agreement is governed by English law, with arbitration in China.", "other"),
        ("乙方应按时交货。", "unstated"),
    ] {
        assert_eq!(text(&read(contract), "governing_law"), expected, "{contract}");
    }
}
