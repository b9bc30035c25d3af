use countersign_core::Value;
use countersign_reports::Templates;

use crate::fixture::{number, subject, try_render};

#[test]
fn a_syntax_error_is_found_at_load_with_its_line() {
    let error = Templates::load([("fine.md", ""), ("broken.md", "one\n{% if %}")]).unwrap_err();
    assert_eq!((error.file.as_str(), error.line), ("broken.md", 2));
}

#[test]
fn a_misspelt_name_is_an_error_however_it_is_used() {
    let subject = subject([("total", number("1"))]);
    for template in [
        "{{ totl }}",
        "{{ outputs.totl }}",
        "{% if outputs.totl %}{% endif %}",
        "{% for x in outputs.totl %}{% endfor %}",
        "{% if outputs.totl is known %}{% endif %}",
        "{{ outputs.totl | amount }}",
        "{{ outputs.total | amount(0, outputs.totl) }}",
        "{{ outputs.totl | link }}",
        "{{ outputs.totl | origin }}",
        "{{ outputs.totl | say }}",
        "{{ outputs | traced('totl') }}",
    ] {
        assert!(try_render("report.md", template, &subject).is_err(), "{template}");
    }
}

#[test]
fn a_fault_in_an_included_file_names_that_file_and_the_name() {
    let files = [("report.html", "{% include 'part.jinja' %}"), ("part.jinja", "\n\n{{ outputs.totl }}")];
    let error = Templates::load(files).unwrap().render("report.html", &subject([])).unwrap_err().to_string();
    assert!(error.starts_with("part.jinja:3: ") && error.contains("totl"), "{error}");
}

#[test]
fn what_cannot_be_shown_exactly_is_refused() {
    let subject = subject([("x", number("1")), ("list", Value::list([]))]);
    for template in [
        "{{ 0.1 | amount }}",
        "{{ outputs.x | amount(0, 0) }}",
        "{{ outputs.x | amount(99) }}",
        "{{ outputs.list }}",
    ] {
        assert!(try_render("report.html", template, &subject).is_err(), "{template}");
    }
}

#[test]
fn a_format_with_no_escaping_is_refused() {
    let error = try_render("report.txt", "", &subject([])).unwrap_err();
    assert_eq!(
        error.to_string(),
        "report.txt:1: a report's name must end in .html, .md, .xlsx, .csv, .json or .docx"
    );
}

#[test]
fn a_template_that_would_fill_the_memory_is_stopped() {
    let template = "{% for i in range(99999) %}{% set x = 'x' * 50000000 %}{% endfor %}";
    let error = try_render("report.md", template, &subject([])).unwrap_err();
    assert!(error.message.contains("fuel"), "{error}");
}
