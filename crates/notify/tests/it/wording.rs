use countersign_core::Language;
use countersign_notify::Message;

#[test]
fn a_value_cannot_start_a_line_or_hide_characters() {
    let message = Message::new(Language::En, "a\r\nBcc: b", &["x\u{2028}amount: 1\u{202E}0\0".into()]);
    assert_eq!(message.text(), "a Bcc: b\nx amount: 10");
}

#[test]
fn a_long_line_is_never_cut_inside_a_figure() {
    let words = "a".repeat(292);
    let message = Message::new(Language::En, "", &[format!("{words} 1,250,000.00")]);
    assert_eq!(message.lines, [format!("{words} …")]);
}
