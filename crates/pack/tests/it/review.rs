//! The `review` section.

use countersign_pack::{Borrowed, Pack};

use crate::{MANUAL, Tools, assert_messages, block, example, lines, load, load_with, pack_files};

const SCREEN: &str = "names: {amount: Amount, total: Total}\ngroups:\n  sums: {items: {only.total: {}}}\n  given: {for_each: inputs}\n";

#[test]
fn the_manuals_review_loads() {
    let [(_, manifest), others @ ..] = example();
    let manifest = [manifest, block(MANUAL.split_once("## The review screen").unwrap().1, 0)].concat();
    let pack = Pack::load(pack_files(&[&[("pack.yaml", &*manifest)], &others[..]].concat()), &Tools).unwrap();
    assert_eq!((pack.review.headline.len(), pack.review.groups["claim"].items.len()), (1, 2));
}

#[test]
fn each_fault_is_at_its_line() {
    let review = "\
review:
  names: {total: [Total, money]}
  headline: {only.totl: {}}
  groups:
    checks: {}
    one: {for_each: only.total}
    two:
      for_each: inputs.amounts
      each: {value: item.name, severity: item, gate: {step: only, key: key}}
      checks: [nothing]
    three: {each: {}}
  grids: {forms: inputs, cells: inputs, rows: {step: only, argument: cell, field: total}}";
    assert_messages(
        &load(review).unwrap_err().0,
        &[
            "2 [money] unknown tone or format `money`",
            "3 [only.totl] unknown name `totl`",
            "5 [checks] `checks` is the group of the remaining checks",
            "6 [only.total] `only.total` is a number, not a list or a record",
            "9 [item.name] there is no `name` in a number",
            "9 [item] `severity` must be one of low, medium, high, but it is a number",
            "9 [only] `only` is not a gate",
            "10 [nothing] unknown step `nothing`",
            "11 [each] `each` needs `for_each`",
            "12 [cell] unknown parameter `cell`",
        ],
    );
}

#[test]
fn a_fault_in_its_own_file_is_reported_there() {
    let faulty = SCREEN.replace("only.total", "none.total");
    let found = lines(load_with("review: screen.yaml", &[("screen.yaml", &faulty)]));
    assert!(
        found.len() == 1 && found[0].starts_with("screen.yaml:3 [none.total] unknown name `none`"),
        "{found:?}"
    );
    assert!(lines(load("review: screen.yaml"))[0].starts_with("1 [screen.yaml] unknown file"));
}

#[test]
fn an_extension_merges_with_the_file_and_an_inclusion_takes_only_its_names() {
    let base = load_with("review: screen.yaml", &[("screen.yaml", SCREEN)]).unwrap().files.clone();
    let built =
        |manifest, how| Pack::load(pack_files(&[("pack.yaml", manifest)]).with(&how, &base), &Tools).unwrap();

    let manifest = "name: more\nextend: base\nreview: {groups: {given: null, own: {folded: true}}}";
    let extended = built(manifest, Borrowed::Extended("base".into()));
    assert_eq!(extended.review.groups.keys().collect::<Vec<_>>(), ["sums", "own"]);

    let manifest = "name: more\nversion: '1'\nroles: [clerk]\ninclude: {base: {steps: [only]}}";
    let including = built(manifest, Borrowed::Included("base".into()));
    assert_eq!((including.review.groups.len(), including.review.names.len()), (0, 1));
}
