//! Mail, against a server that speaks just enough SMTP.

use std::io::{BufRead, BufReader, Write};
use std::net::TcpListener;
use std::sync::mpsc::{Receiver, channel};
use std::thread;

use super::Office;

/// Its port, and each line that it is sent.
fn mail_server() -> (u16, Receiver<String>) {
    let (listener, (sender, lines)) = (TcpListener::bind("127.0.0.1:0").unwrap(), channel());
    let port = listener.local_addr().unwrap().port();
    thread::spawn(move || {
        for stream in listener.incoming().flatten() {
            let (mut out, mut in_data) = (&stream, false);
            out.write_all(b"220 ready\r\n").ok();
            for line in BufReader::new(&stream).lines().map_while(Result::ok) {
                let reply = match line.split(' ').next().unwrap() {
                    "." => "250 queued\r\n",
                    _ if in_data => "",
                    "EHLO" => "250-hello\r\n250 AUTH PLAIN\r\n",
                    "AUTH" => "235 welcome\r\n",
                    "DATA" => "354 go on\r\n",
                    "QUIT" => "221 bye\r\n",
                    _ => "250 ok\r\n",
                };
                in_data = line == "DATA" || in_data && line != ".";
                sender.send(line).ok();
                out.write_all(reply.as_bytes()).ok();
            }
        }
    });
    (port, lines)
}

fn office(port: u16, security: &str) -> Office {
    let office = Office::new("", |_| {
        format!(
            "[notify.email]\nhost = '127.0.0.1'\nport = {port}\n{security}\nfrom = 'Countersign <desk@example.invalid>'\n\
             login = {{user = 'desk', password_variable = 'SMTP_PASSWORD'}}\n\
             people = {{Ben = 'ben@example.invalid', 'Zoe Wu' = 'zoe@example.invalid'}}"
        )
    });
    office.name_requesters();
    office
}

#[test]
fn the_approver_is_mailed_the_gate_and_the_requester_the_outcome() {
    let (port, lines) = mail_server();
    let office = office(port, "security = 'none'");
    office.edit_pack("title: Pay", r#"title: "Pay\r\nBcc: eve@example.invalid""#);
    let run = office.call(&["run", "pay", "--set", "amount=1", "--set", "requester=zoe wu"]).done();
    office.desk.approve("ben", &run).succeeded();
    office.call(&["notices", "send"]).succeeded();
    let starts = ["RCPT", "Subject", "Bcc"];
    let lines: Vec<_> =
        lines.try_iter().filter(|line| starts.iter().any(|start| line.starts_with(start))).collect();
    let expected =
        ["RCPT TO:<ben@", "Subject: Waiting for you: Pay Bcc", "RCPT TO:<zoe@", "Subject: Approved: Pay Bcc"];
    assert!(
        lines.len() == 4 && lines.iter().zip(expected).all(|(line, start)| line.starts_with(start)),
        "{lines:?}"
    );
}

#[test]
fn neither_password_nor_mail_goes_to_a_server_without_tls() {
    for security in ["", "security = 'starttls'"] {
        let (port, lines) = mail_server();
        let office = office(port, security);
        office.call(&["run", "pay", "--set", "amount=1", "--set", "requester=zoe wu"]).succeeded();
        assert_eq!(office.results(), ["delayed"]);
        assert!(!lines.try_iter().any(|line| line.starts_with("AUTH") || line.starts_with("MAIL")));
    }
}
