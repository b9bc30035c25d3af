//! A home with a few small tools, and a model that says what it is told to.

use std::collections::VecDeque;
use std::sync::{Arc, Mutex};
use std::time::Duration;

use countersign::model::{Block, Endpoint, Estimate, Reply, Request as ModelRequest, Stop, ToolUse, Usage};
use countersign::system::Terms;
use countersign::{
    Actor, Asked, Call, Case, Config, Countersign, Decision, Error, Fault, FaultClass, GateId, Model, Origin,
    Outcome, Pack, Parameter, Reader, Record, Request, Setting, Setup, Signature, Source, Tool, Type, Value,
    async_trait,
};
use serde_json::{Value as Json, json};
use tempfile::TempDir;
use tokio::sync::{Barrier, OnceCell};

const EXAMPLES: &str = "- {given: A quiet order, answer: {risk: low}}";

pub(crate) struct Fixture {
    pub home: Arc<Countersign>,
    pub pack: Arc<Pack>,
    pub world: Arc<World>,
    approver: OnceCell<Actor>,
    config: String,
    folder: TempDir,
}

/// What the tools and the model do, and what they were asked.
pub(crate) struct World {
    pub calls: Mutex<Vec<String>>,
    /// `flaky` gives these before it succeeds.
    pub faults: Mutex<VecDeque<Fault>>,
    /// The model gives these in turn, and then the last one again. A string is a fault's code, and a list is [`calls`].
    pub replies: Mutex<VecDeque<(Json, Stop)>>,
    pub requests: Mutex<Vec<ModelRequest>>,
    /// `meet` returns only once three calls are under way at once.
    pub meeting: Barrier,
}

impl Fixture {
    pub(crate) fn new(body: &str) -> Self {
        Self::configured(body, "")
    }

    pub(crate) fn configured(body: &str, config: &str) -> Self {
        let (calls, faults, replies, requests) = Default::default();
        let world = Arc::new(World { calls, faults, replies, requests, meeting: Barrier::new(3) });
        let yaml = format!("name: test\nversion: '1'\ntitle: Test\nroles: [officer]\n{body}");
        let files = [
            ("pack.yaml", yaml.as_str()),
            ("prompt.md", "Do as the schema asks."),
            ("examples.yaml", EXAMPLES),
            ("terms.jsonl", r#"{"id": "lease", "text": "A lease lasts at most 20 years."}"#),
        ];
        let files = files.iter().map(|(path, text)| ((*path).to_owned(), text.as_bytes().to_vec()));
        let pack =
            setup(&world, config).check_pack(files.collect()).map_err(|error| error.to_string()).unwrap();
        let folder = tempfile::tempdir().unwrap();
        Self {
            home: Arc::new(Countersign::open(folder.path(), setup(&world, config)).unwrap()),
            pack,
            world,
            approver: OnceCell::new(),
            config: config.into(),
            folder,
        }
    }

    /// The same home as another process would see it: with its own connections, locks and caches.
    pub(crate) fn reopen(&self) -> Countersign {
        self.reconfigured(&self.config)
    }

    pub(crate) fn reconfigured(&self, config: &str) -> Countersign {
        Countersign::open(self.folder.path(), setup(&self.world, config)).unwrap()
    }

    pub(crate) fn folder(&self) -> &std::path::Path {
        self.folder.path()
    }

    pub(crate) fn request(&self, inputs: &[&str]) -> Request {
        Request { inputs: settings(inputs), ..Request::new(self.pack.clone(), person("preparer")) }
    }

    pub(crate) async fn run(&self, inputs: &[&str]) -> Case {
        self.home.submit(self.request(inputs)).await.unwrap()
    }

    pub(crate) fn request_with_model(&self, inputs: &[&str], replies: &[Json]) -> Request {
        *self.world.replies.lock().unwrap() =
            replies.iter().map(|reply| (reply.clone(), Stop::Complete)).collect();
        Request { model: Some("scripted".into()), ..self.request(inputs) }
    }

    pub(crate) async fn run_with_model(&self, inputs: &[&str], replies: &[Json]) -> Case {
        self.home.submit(self.request_with_model(inputs, replies)).await.unwrap()
    }

    pub(crate) fn requests(&self) -> Vec<ModelRequest> {
        self.world.requests.lock().unwrap().clone()
    }

    pub(crate) fn event_kinds(&self, case: &Case) -> Vec<&'static str> {
        self.home.history(case.id).unwrap().iter().map(|recorded| recorded.event.kind()).collect()
    }

    pub(crate) async fn decide(&self, gate: GateId, decision: Decision) -> Result<Case, Error> {
        self.home.answer(gate, decision, self.approver().await, Some("as discussed".into())).await
    }

    /// The home's first user, an officer, who is registered when first needed.
    pub(crate) async fn approver(&self) -> &Actor {
        let register = async || {
            let terms = Terms { roles: ["officer".into()].into(), ..Terms::default() };
            self.home.add_user("approver", terms, "passphrase", None).await.unwrap();
            self.home.unlock("approver", "passphrase").await.unwrap()
        };
        self.approver.get_or_init(register).await
    }

    pub(crate) async fn supply(&self, gate: GateId, values: &[&str]) -> Result<Case, Error> {
        self.home.supply(gate, &[], &settings(values), &person("supplier"), None).await
    }

    pub(crate) fn gates(&self, case: &Case) -> Vec<GateId> {
        self.home.gates(case).iter().map(|gate| gate.id).collect()
    }

    /// The run's JSON, after checking that its stored events give the very state that was reached live.
    pub(crate) fn json(&self, case: &Case) -> Json {
        assert!(
            self.home.show(case.id).unwrap().run == case.run,
            "the restored run differs from the live one"
        );
        assert!(self.home.replay(case.id).unwrap().unwrap().case.run == case.run, "the replayed run differs");
        json!(self.home.view(case))
    }

    pub(crate) fn calls(&self) -> Vec<String> {
        self.world.calls.lock().unwrap().clone()
    }

    pub(crate) fn fail_next(&self, class: FaultClass, times: usize) {
        let fault = Fault { retry_after_ms: Some(0), ..Fault::new(class, "down", "the service is down") };
        self.world.faults.lock().unwrap().extend(std::iter::repeat_n(fault, times));
    }
}

pub(crate) fn person(name: &str) -> Actor {
    Actor::Stated(name.into())
}

fn settings(texts: &[&str]) -> Vec<Setting> {
    texts.iter().map(|text| text.parse().unwrap()).collect()
}

fn setup(world: &Arc<World>, config: &str) -> Setup {
    let names = ["double", "flaky", "meet", "hang", "crash", "mistyped", "lines"];
    let setup = Setup::new(Reader::in_process(), Config::parse(config, ".".as_ref()).unwrap())
        .with_model("scripted", world.clone());
    names
        .into_iter()
        .fold(setup, |setup, name| setup.with_tool(Arc::new(TestTool { name, world: world.clone() })))
}

struct TestTool {
    name: &'static str,
    world: Arc<World>,
}

#[async_trait]
impl Tool for TestTool {
    fn name(&self) -> &str {
        self.name
    }

    fn signature(&self, _constants: &Record) -> Result<Signature, String> {
        let (takes, returns) = match self.name {
            "lines" => (Type::list(Type::Text), Type::list(Type::Text)),
            _ => (Type::Number, Type::Number),
        };
        Ok(Signature {
            version: "1".into(),
            parameters: [("of".into(), Parameter::required(takes))].into(),
            returns,
        })
    }

    async fn call(&self, call: Call) -> Result<Outcome, Fault> {
        let of = call.argument("of");
        self.world.calls.lock().unwrap().push(format!("{}={}", call.slot, of.to_text().unwrap_or_default()));
        match self.name {
            "flaky" => self.world.faults.lock().unwrap().pop_front().map_or(Ok(()), Err)?,
            "meet" => _ = self.world.meeting.wait().await,
            "hang" => tokio::time::sleep(Duration::from_secs(3_600)).await,
            "crash" => std::panic::resume_unwind(Box::new("a bug in the tool")),
            "mistyped" => return Ok(Value::from("seven").into()),
            "lines" => return Ok(Value::list(of.items().map(as_if_read)).into()),
            _ => {}
        }
        let number = of.as_number().unwrap();
        Ok(Value::from(number + number).into())
    }
}

fn as_if_read(line: Value) -> Value {
    let source = json!({"file": "deed.pdf", "digest": "0".repeat(64), "page": 7, "quote": line.as_text()});
    line.with_origin(Origin::Read(json_as::<Source>(source)))
}

/// A reply that calls these tools, each on the value at a path.
pub(crate) fn calls(calls: &[(&str, &str)]) -> Json {
    calls.iter().map(|(tool, path)| json!([tool, {"of": {"source": path, "quote": ""}}])).collect()
}

/// A request could cost three cents, and a reply costs one. The window holds 20,000 tokens of four bytes.
#[async_trait]
impl Model for World {
    fn estimate(&self, request: &ModelRequest) -> Estimate {
        let input_tokens = json!(request).to_string().len() as u64 / 4;
        let classes = Some(["confidential".into(), "public".into()].into());
        let endpoint = Endpoint { address: "the model".into(), classes, ..Endpoint::default() };
        json_as(
            json!({"endpoint": endpoint, "model": "scripted", "input_tokens": input_tokens, "usd": "0.03",
            "context_tokens": 20_000, "body": "0".repeat(64), "settings": null}),
        )
    }

    async fn ask(&self, request: &ModelRequest) -> Result<Asked, Fault> {
        self.requests.lock().unwrap().push(request.clone());
        let mut replies = self.replies.lock().unwrap();
        let (reply, stop) = if replies.len() > 1 { replies.pop_front().unwrap() } else { replies[0].clone() };
        let mut content = vec![Block::Opaque(json!({"type": "thinking", "signature": "abc"}))];
        match &reply {
            Json::String(code) => {
                let class =
                    if code == "overloaded" { FaultClass::Transient } else { FaultClass::Unavailable };
                return Err(Fault { retry_after_ms: Some(0), ..Fault::new(class, code, code) });
            }
            Json::Array(calls) => content.extend(calls.iter().enumerate().map(|(number, call)| {
                Block::ToolUse(ToolUse {
                    id: format!("call{number}"),
                    name: json_as(call[0].clone()),
                    input: call[1].clone(),
                })
            })),
            answer => content.push(Block::Text(answer.to_string())),
        }
        let input_tokens = reply.get("input_tokens").and_then(Json::as_u64).unwrap_or(100);
        let usage = Usage { input_tokens, output_tokens: 10, usd: Some("0.01".parse().unwrap()) };
        Ok(Asked::Replied(Reply {
            model: "scripted".into(),
            content,
            stop,
            usage: Some(usage),
            raw: Json::Null,
        }))
    }
}

fn json_as<T: serde::de::DeserializeOwned>(json: Json) -> T {
    serde_json::from_value(json).unwrap()
}
