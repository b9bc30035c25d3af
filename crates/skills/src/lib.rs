//! The built-in tools, a module per domain.
//!
//! [`all`] gives them to the toolbox. They know how documents of a kind are built; the words that such
//! documents use come from the pack.

mod borrower;
mod contracts;
mod procurement;
mod returns;
mod scans;
pub mod screening;
mod skill;
mod statements;

use std::sync::Arc;

use countersign_documents::Reader;
use countersign_tools::Tool;

/// Every built-in tool. `reader` is how they open users' files.
pub fn all(reader: Reader) -> Vec<Arc<dyn Tool>> {
    let mut tools = contracts::all(&reader);
    tools.extend(returns::all(&reader));
    tools.extend(procurement::all(&reader));
    tools.push(Arc::new(screening::Screen::new(reader.clone())));
    tools.push(Arc::new(borrower::Read { reader: reader.clone() }));
    tools.push(Arc::new(borrower::Settle));
    tools.push(Arc::new(statements::Read { reader }));
    tools.push(Arc::new(statements::Settle));
    tools
}
