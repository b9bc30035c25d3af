use countersign_reports::Templates;
use pulldown_cmark::{Event, Options, Parser};

use crate::fixture::{html, subject, try_render};

fn markdown(template: &str, text: &str) -> String {
    try_render("report.md", template, &subject([("text", text.into())])).unwrap()
}

/// A document's structure, and its text without the white space.
fn parse(markdown: &str) -> (Vec<Event<'_>>, String) {
    let options = Options::ENABLE_TABLES
        | Options::ENABLE_STRIKETHROUGH
        | Options::ENABLE_MATH
        | Options::ENABLE_TASKLISTS;
    let (mut structure, mut text) = (Vec::new(), String::new());
    for event in Parser::new_ext(markdown, options) {
        match event {
            Event::Text(words) => text.extend(words.split_whitespace()),
            other => structure.push(other),
        }
    }
    (structure, text)
}

#[test]
fn text_stays_text_in_html() {
    let subject = subject([("text", "<b a=\"1\" b='2'>&amp;".into())]);
    let escaped = "&lt;b a=&quot;1&quot; b=&#x27;2&#x27;&gt;&amp;amp;";
    assert_eq!(html("{{ outputs.text }}", &subject), escaped);
    assert_eq!(html("{{ outputs | traced('text') }}", &subject), escaped);
    assert_eq!(
        html("{{ outputs.text | code_block }}", &subject),
        format!("<pre><code>{escaped}</code></pre>")
    );
}

#[test]
fn any_text_stays_text_wherever_it_stands_in_markdown() {
    let pieces: Vec<&str> =
        "a,年,1,., ,    ,\n,\r\n\n,\t,-,---,+,=,*,**,_,__,`,```,~~,#,>,|,\\,[,],(,),!,$,<b>,&amp;,[x](y),[ ],:".split(',').collect();
    let places = [
        "{{ outputs.text }}",
        "# {{ outputs.text }}",
        "- {{ outputs.text }}",
        "| {{ outputs.text }} |\n| --- |",
        "[{{ outputs.text }}](page)",
        "{{ outputs.text }}[](page)",
    ];
    let mut random = fastrand::Rng::with_seed(1);
    for _ in 0..1500 {
        let text: String = (0..random.usize(1..7)).map(|_| pieces[random.usize(..pieces.len())]).collect();
        let words: String = text.split_whitespace().collect();
        let place = places[random.usize(..places.len())];
        if !words.is_empty() {
            let (plain, written) = (markdown(place, "plain"), markdown(place, &text));
            assert_eq!(parse(&written), (parse(&plain).0, words), "{text:?} in {place:?}");
        }
    }
}

#[test]
fn ordinary_text_is_left_readable_in_markdown() {
    let text = "-1,234.50 (min_current_ratio), 12.5% on 2025-12-31.";
    assert_eq!(markdown("{{ outputs.text }}", text), text);
}

#[test]
fn a_bare_address_does_not_become_a_link_in_markdown() {
    assert_eq!(
        markdown("{{ outputs.text }}", "http://a.example www.b.example"),
        r"http\://a.example www\.b.example"
    );
}

#[test]
fn a_code_block_cannot_be_closed_from_inside() {
    let template = "{{ outputs.text | code_block }}";
    let (plain, written) = (markdown(template, "plain"), markdown(template, "a\n```\n# b"));
    assert_eq!(parse(&written), (parse(&plain).0, "a```#b".into()));
}

#[test]
fn text_cannot_reverse_the_figures_after_it() {
    assert_eq!(html("{{ outputs.text }}12", &subject([("text", "a\u{202e}".into())])), "a\u{fffd}12");
}

#[test]
fn a_shared_part_is_escaped_once_for_the_report_that_includes_it() {
    let part = "{% macro it(x) %}<{{ x }}>{% endmacro %}{{ [it(outputs.text), outputs.text] | join(' ') }}";
    let include = "{% include 'part.jinja' %}";
    let templates = Templates::load([("a.html", include), ("a.md", include), ("part.jinja", part)]).unwrap();
    let subject = subject([("text", "*&".into())]);
    assert_eq!(templates.render("a.html", &subject).unwrap().unwrap(), b"<*&amp;> *&amp;");
    assert_eq!(templates.render("a.md", &subject).unwrap().unwrap(), br"<\*\&> \*\&");
}
