//! A server on loopback that speaks the Messages API, and answers as a test tells it to.

use std::sync::{Arc, Mutex};
use std::thread;

use serde_json::{Value as Json, json};
use tiny_http::{Response, Server};

pub(crate) struct StandIn {
    pub url: String,
    server: Arc<Server>,
    questions: Arc<Mutex<Vec<Question>>>,
    batches: Arc<Mutex<Batches>>,
}

#[derive(Default)]
struct Batches {
    /// The lines of each batch's results.
    results: Vec<String>,
    have_ended: bool,
}

impl Batches {
    fn serve(&mut self, url: &str, path: &str, body: &Json, reply: &dyn Fn(&Json) -> Json) -> String {
        if let Some(requests) = body["requests"].as_array() {
            let line = |request: &Json| {
                let result = json!({"type": "succeeded", "message": reply(&request["params"])});
                format!("{}\n", json!({"custom_id": request["custom_id"], "result": result}))
            };
            self.results.push(requests.iter().rev().map(line).collect());
        }
        let number =
            path.split(['_', '/']).find_map(|part| part.parse().ok()).unwrap_or(self.results.len() - 1);
        if path.ends_with("/results") {
            return self.results[number].clone();
        }
        let results_url =
            self.have_ended.then(|| format!("{url}/v1/messages/batches/msgbatch_{number}/results"));
        let status = if self.have_ended { "ended" } else { "in_progress" };
        json!({"id": format!("msgbatch_{number}"), "type": "message_batch", "processing_status": status, "results_url": results_url}).to_string()
    }
}

/// A request's body.
#[derive(Clone)]
pub(crate) struct Question(Json);

impl StandIn {
    pub(crate) fn answering(answer: impl Fn(&Question) -> Json + Send + 'static) -> Self {
        let server = Arc::new(Server::http("127.0.0.1:0").unwrap());
        let stand_in = Self {
            url: format!("http://{}", server.server_addr()),
            server,
            questions: Arc::default(),
            batches: Arc::default(),
        };
        let (server, questions) = (stand_in.server.clone(), stand_in.questions.clone());
        let (batches, url) = (stand_in.batches.clone(), stand_in.url.clone());
        thread::spawn(move || {
            let reply = |body: &Json| {
                let question = Question(body.clone());
                questions.lock().unwrap().push(question.clone());
                // A list is the reply's own blocks, such as calls of tools.
                let (content, stop) = match answer(&question) {
                    blocks @ Json::Array(_) => (blocks, "tool_use"),
                    answer => (json!([{"type": "text", "text": answer.to_string()}]), "end_turn"),
                };
                json!({
                    "id": "msg_1", "type": "message", "role": "assistant", "model": body["model"],
                    "content": content, "stop_reason": stop, "usage": {"input_tokens": 1000, "output_tokens": 100},
                })
            };
            for mut request in server.incoming_requests() {
                let body: Json = serde_json::from_reader(request.as_reader()).unwrap_or_default();
                let response = match request.url().strip_prefix("/v1/messages/batches") {
                    Some(rest) => batches.lock().unwrap().serve(&url, rest, &body, &reply),
                    None => reply(&body).to_string(),
                };
                // The client may have been killed meanwhile.
                let _ = request.respond(Response::from_string(response));
            }
        });
        stand_in
    }

    pub(crate) fn end_batches(&self) {
        self.batches.lock().unwrap().have_ended = true;
    }

    pub(crate) fn questions(&self) -> Vec<Question> {
        self.questions.lock().unwrap().clone()
    }
}

impl Drop for StandIn {
    fn drop(&mut self) {
        self.server.unblock();
    }
}

impl Question {
    pub(crate) fn body(&self) -> &Json {
        &self.0
    }

    pub(crate) fn is_locating(&self) -> bool {
        self.0["output_config"]["format"]["schema"]["properties"]["found"].is_object()
    }

    /// The first message, which holds all that the agent is shown.
    pub(crate) fn brief(&self) -> &str {
        let content = &self.0["messages"][0]["content"];
        content.as_str().or_else(|| content[0]["text"].as_str()).unwrap()
    }

    /// Each source's id and text.
    pub(crate) fn lines(&self) -> impl Iterator<Item = (&str, &str)> {
        self.brief().lines().filter_map(|line| line.strip_prefix('[')?.split_once("] "))
    }

    pub(crate) fn line_with(&self, words: &str) -> &str {
        self.lines().find(|(_, text)| text.contains(words)).map_or("S1", |(id, _)| id)
    }
}
