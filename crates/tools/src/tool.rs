//! The one trait behind every tool, and the toolbox that packs are checked against.

use std::collections::BTreeMap;
use std::fmt;
use std::io::{Cursor, Read};
use std::sync::Arc;

use async_trait::async_trait;
use countersign_core::{Check, Date, Fault, FileRef, Record, Signature, Slot, Value};

#[async_trait]
pub trait Tool: Send + Sync {
    /// The name that packs call it by, such as `statements.read`.
    fn name(&self) -> &str;

    /// What it takes and gives. `constants` are the arguments already known when the pack loads, so a tool
    /// can check its configuration then, and shape its result by it. The error says what is wrong with them.
    fn signature(&self, constants: &Record) -> Result<Signature, String>;

    /// Does the work. A crash can make the runtime call again with the same arguments.
    /// Work that keeps a core busy belongs in `spawn_blocking`.
    async fn call(&self, call: Call) -> Result<Outcome, Fault>;
}

#[derive(Clone)]
pub struct Call {
    /// The step that calls, for the origins of what the tool computes.
    pub slot: Slot,
    /// Already checked against the signature. An optional one may be absent or unknown.
    pub arguments: Record,
    /// The run's date.
    pub today: Date,
    pub files: Arc<dyn Files>,
    /// For a write: the same at every attempt, and for no other write.
    pub idempotency_key: Option<String>,
}

impl Call {
    /// The argument of this name; missing if the step left it out.
    pub fn argument(&self, name: &str) -> Value {
        self.arguments.get(name).cloned().unwrap_or_else(|| Value::missing(name))
    }
}

impl fmt::Debug for Call {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Call").field("slot", &self.slot).finish_non_exhaustive()
    }
}

/// The files of the calling run.
pub trait Files: Send + Sync {
    /// Blocks while it reads.
    fn read(&self, file: &FileRef) -> Result<Vec<u8>, Fault>;

    /// For a file that may not fit in memory.
    fn open(&self, file: &FileRef) -> Result<Box<dyn Read + Send>, Fault> {
        Ok(Box::new(Cursor::new(self.read(file)?)))
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Outcome {
    /// Parts without an origin are recorded as computed by the tool.
    pub output: Value,
    pub checks: Vec<Check>,
}

impl From<Value> for Outcome {
    fn from(output: Value) -> Self {
        Self { output, checks: Vec::new() }
    }
}

#[derive(Clone, Default)]
pub struct Toolbox {
    tools: BTreeMap<String, Arc<dyn Tool>>,
}

impl Toolbox {
    /// Adds a tool, in place of any other of its name.
    pub fn add(&mut self, tool: Arc<dyn Tool>) {
        self.tools.insert(tool.name().to_owned(), tool);
    }

    pub fn get(&self, name: &str) -> Option<&Arc<dyn Tool>> {
        self.tools.get(name)
    }

    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.tools.keys().map(String::as_str)
    }
}

impl fmt::Debug for Toolbox {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_list().entries(self.names()).finish()
    }
}
