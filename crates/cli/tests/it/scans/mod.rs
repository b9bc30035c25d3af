//! Scans and photos. The tests in `with_models` are ignored unless asked for, and `.ci/run` asks.

mod paper;
mod with_models;

use std::thread;

use tiny_http::{Response, Server};

use self::paper::{png, scribble};
use crate::desk::Desk;

#[test]
fn a_scan_with_no_models_is_refused_with_the_command_to_run() {
    let desk = Desk::new();
    desk.write("page.png", png(&scribble()));
    for command in
        [&["run", "credit", "page.png"][..], &["read", "page.png"], &["read", "page.png", "--outline"]]
    {
        let ended = desk.call(command);
        assert!(ended.stderr.contains("page.png") && ended.stderr.contains("ocr fetch"), "{}", ended.stderr);
        assert_eq!(ended.code, Some(2));
    }
    assert!(!desk.path("home/ocr").exists());
}

#[test]
fn a_configured_folder_without_the_published_models_is_an_error() {
    let desk = Desk::new();
    desk.write("page.png", png(&scribble()));
    desk.write("home/config.toml", "[ocr]\nfolder = \"models\"\n");
    desk.write("home/models/PP-OCRv6_det_small.onnx", "something else");
    let ended = desk.call(&["read", "page.png"]);
    assert!(ended.stderr.contains("det_small.onnx") && ended.stderr.contains("SHA-256"), "{}", ended.stderr);
}

#[test]
fn fetch_keeps_nothing_of_a_wheel_with_another_digest_and_shows_no_password() {
    let server = Server::http("127.0.0.1:0").unwrap();
    let index = format!("http://user:hunter2@{}/simple/", server.server_addr());
    let served = thread::spawn(move || {
        let answer = |(request, body): (tiny_http::Request, &str)| {
            let is_authorised = request.headers().iter().any(|header| header.field.equiv("authorization"));
            let seen = (request.url().to_owned(), is_authorised);
            request.respond(Response::from_string(body)).unwrap();
            seen
        };
        let bodies =
            [r#"<a href="../../files/rapidocr-3.10.0-py3-none-any.whl#sha256=00">wheel</a>"#, "forged"];
        bodies.map(|body| answer((server.recv().unwrap(), body)))
    });
    let desk = Desk::new();
    let ended = desk.command(&["ocr", "fetch"]).env("PIP_INDEX_URL", index).output().unwrap();
    let complaint = String::from_utf8(ended.stderr).unwrap();
    assert!(complaint.contains("SHA-256") && !complaint.contains("hunter2"), "{complaint}");
    assert!(!ended.status.success() && !desk.path("home/ocr").exists());
    let paths = ["/simple/rapidocr/", "/files/rapidocr-3.10.0-py3-none-any.whl"];
    assert_eq!(served.join().unwrap(), paths.map(|path| (path.to_owned(), true)));
}
