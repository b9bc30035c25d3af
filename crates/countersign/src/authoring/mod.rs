//! Help for whoever writes a pack: a first one to edit, its faults, its graph, and schemas for editors.

mod check;
mod graph;
mod scaffold;
mod schema;

pub use self::check::Checked;
pub use self::graph::Graph;
pub use self::scaffold::NewPack;
pub use self::schema::Schema;
