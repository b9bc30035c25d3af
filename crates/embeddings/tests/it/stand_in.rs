//! A server on loopback that answers as a test tells it to.

use std::sync::Arc;
use std::thread;

use tiny_http::{Header, Response, Server};

pub(crate) struct StandIn {
    pub url: String,
    server: Arc<Server>,
}

impl StandIn {
    /// `answer` is given the path and the body, and gives the status and the reply.
    pub(crate) fn answering(mut answer: impl FnMut(&str, &str) -> (u16, Vec<u8>) + Send + 'static) -> Self {
        let server = Arc::new(Server::http("127.0.0.1:0").unwrap());
        let stand_in = Self { url: format!("http://{}", server.server_addr()), server: server.clone() };
        thread::spawn(move || {
            for mut request in server.incoming_requests() {
                let body = std::io::read_to_string(request.as_reader()).unwrap();
                let (status, reply) = answer(request.url(), &body);
                let mut response = Response::from_data(reply).with_status_code(status);
                for header in ["Retry-After: 0", "Location: /elsewhere"] {
                    response.add_header(header.parse::<Header>().unwrap());
                }
                request.respond(response).ok();
            }
        });
        stand_in
    }
}

impl Drop for StandIn {
    fn drop(&mut self) {
        self.server.unblock();
    }
}
