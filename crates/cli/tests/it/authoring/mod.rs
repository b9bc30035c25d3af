//! What a pack's author types.

mod graphs;
mod mistakes;
mod starting;

use std::fs;

use crate::desk::Desk;

/// A desk with the pack that `new` makes, called `first`.
fn started() -> Desk {
    let desk = Desk::new();
    desk.json(&["new", "first"]);
    desk
}

fn read(desk: &Desk, file: &str) -> String {
    fs::read_to_string(desk.path(file)).unwrap()
}

fn edit(desk: &Desk, file: &str, old: &str, new: &str) {
    let text = read(desk, file);
    assert!(text.contains(old), "`{old}` is not in {file}");
    desk.write(file, text.replacen(old, new, 1));
}
