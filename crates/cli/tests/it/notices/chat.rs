//! Deciding from a card.

use std::sync::Arc;

use countersign::notices::{Declined, Outcome, Request, Response, Unverified};
use countersign::{Config, Countersign, Platform, Reader, Setup};
use serde_json::Value as Json;

use super::Office;
use super::platforms::{SECRETS, cipher, click};
use crate::desk::{memo, text};
use crate::server::site::{Site, send};
use crate::staff::{ADMIN, system_log};

const BEN: [(Platform, &str); 2] = [(Platform::Slack, "U0BEN"), (Platform::Wecom, "ben.li")];

impl Office {
    fn on(platform: Platform, gate_keys: &str) -> Self {
        Self::new(gate_keys, |platforms| platforms.section(platform))
    }

    /// The home is opened anew for each, as after a restart.
    fn handle(&self, platform: Platform, request: &Request) -> (Outcome, Response) {
        let config = Config::read(&self.desk.path("home/config.toml")).unwrap();
        let secret =
            |name: &str| SECRETS.iter().find(|(found, _)| *found == name).map(|(_, secret)| (*secret).into());
        let setup = Setup::new(Reader::in_process(), config).with_notify_secrets(secret);
        let home = Arc::new(Countersign::open(&self.desk.path("home"), setup).unwrap());
        let runtime = tokio::runtime::Runtime::new().unwrap();
        runtime.block_on(async {
            let handled = home.handle_callback(platform, request).await;
            let outcome =
                if let Some(rest) = handled.rest { rest.await.unwrap().unwrap() } else { handled.outcome };
            (outcome, handled.response)
        })
    }

    fn press(&self, (platform, account): (Platform, &str), value: &str) -> Outcome {
        self.handle(platform, &click(platform, account, value, 0)).0
    }

    #[track_caller]
    fn declines(&self, who: (Platform, &str), value: &str, expected: Declined) {
        let outcome = self.press(who, value);
        assert!(matches!(outcome, Outcome::Declined(found) if found == expected), "{outcome:?}");
    }

    fn show(&self, run: &Json) -> Json {
        self.desk.json(&["show", text(&run["run"])])
    }

    fn approving_button(&self, account: &str) -> String {
        self.platforms.buttons(account).unwrap()[0].clone()
    }
}

#[test]
fn a_card_approves_and_every_record_says_that_the_platform_attested_it() {
    for (platform, account) in BEN {
        let office = Office::on(platform, "chat: true");
        office.edit_pack("kind: decide", "kind: sign");
        office.edit_pack("steps:", "reports: [reports/form.html]\nsteps:");
        let form = r#"{% import "builtin/run.jinja" as run %}{{ run.marks | join }}{{ run.signatures() }}"#;
        office.desk.write("pay/reports/form.html", form);
        let run = office.call(&["run", "pay", "--set", "amount=4321", "--out", "out"]).done();
        let (id, button) = (text(&run["run"]), office.approving_button(account));
        office.platforms.take();

        let (outcome, reply) = office.handle(platform, &click(platform, account, &button, 0));
        assert!(matches!(outcome, Outcome::Decided { approved: true }) && reply.status == 200, "{outcome:?}");
        let after = office.platforms.take();
        assert!(after.iter().any(|seen| seen.body.contains("Decided in chat in your name")), "{after:?}");
        if platform == Platform::Slack {
            assert_eq!((after[0].url.as_str(), text(&after[0].json()["ts"])), ("/slack/chat.update", "1.5"));
        } else if !reply.body.is_empty() {
            // It is empty only on a machine so slow that the reply could not wait.
            let encrypted = reply.body.split(['[', ']']).nth(2).unwrap();
            assert!(cipher().decrypt(encrypted).unwrap().contains("<ReplaceName>Approved</ReplaceName>"));
        }

        let (shown, attested) =
            (office.show(&run), format!("attested by {platform}, not a personal signature"));
        assert_eq!((text(&shown["status"]), text(&shown["signatures"][0]["name"])), ("completed", "Ben"));
        let (printed, form) = (office.desk.call(&["show", id]).stdout, memo(&shown, ".html"));
        assert!(printed.contains(&attested) && !printed.contains("Signature"), "{printed}");
        assert!(form.contains(&attested) && form.contains("Ben") && !form.contains("Signed"), "{form}");
        office.desk.call(&["export", id, "-o", "run.zip"]).succeeded();
        let verified = office.desk.call(&["verify", "run.zip"]).succeeded().stdout;
        assert!(verified.contains(&attested) && verified.contains("attested decisions"), "{verified}");
        office.desk.call(&["verify"]).succeeded();
        office.desk.call(&["replay", id]).succeeded();
        assert!(!office.desk.call(&["log", id, "--masked", "--json"]).succeeded().stdout.contains(account));
    }
}

#[test]
fn stale_altered_and_replayed_callbacks_are_refused() {
    for (platform, account) in BEN {
        let office = Office::on(platform, "chat: true");
        let run = office.pay("900");
        let [approve, reject] = office.platforms.buttons(account).unwrap();
        let handle = |request: &Request| office.handle(platform, request).0;
        assert!(matches!(
            handle(&click(platform, account, &approve, 400)),
            Outcome::Unverified(Unverified::Stale)
        ));
        let altered = Request {
            body: click(platform, account, &approve, 0).body,
            ..click(platform, account, &reject, 0)
        };
        assert!(matches!(handle(&altered), Outcome::Unverified(Unverified::Forged)));
        office.declines((platform, account), &reject.replace("reject", "approve"), Declined::NotTheirs);

        // A click that was over the limit does not come to count when the limit is raised.
        office.desk.by(ADMIN, &["user", "set", "ben", "--limit", "100"]).succeeded();
        let early = click(platform, account, &approve, 0);
        assert!(matches!(handle(&early), Outcome::Declined(Declined::NotAuthorised)));
        office.desk.by(ADMIN, &["user", "set", "ben", "--no-limit"]).succeeded();
        assert!(matches!(handle(&early), Outcome::Replayed));
        assert_eq!(office.show(&run)["status"], "waiting");

        assert!(matches!(office.press((platform, account), &reject), Outcome::Decided { approved: false }));
        office.declines((platform, account), &approve, Declined::Closed);
        assert_eq!(office.show(&run)["signatures"][0]["meaning"], "reject");
    }
}

#[test]
fn a_card_works_only_for_its_reader_and_its_content() {
    for ((platform, account), other) in BEN.into_iter().zip(["U0CY", "cy"]) {
        let office = Office::on(platform, "chat: true");
        let (run, ben) = (office.pay("900"), (platform, account));
        let button = office.approving_button(account);
        office.desk.register("cy", &["--role", "officer"]);
        office.desk.by("cy", &["user", "link", &platform.to_string().to_lowercase(), other]).succeeded();
        office.declines((platform, other), &button, Declined::NotTheirs);
        assert_eq!(system_log(&office.desk).last().unwrap(), "refused");

        office.call(&["correct", text(&run["run"]), "inputs.amount", "9000", "--reason", "typo"]).succeeded();
        let renewed = office.approving_button(account);
        office.declines(ben, &button, Declined::Closed);
        office.desk.by(ADMIN, &["user", "revoke", "ben"]).succeeded();
        office.declines(ben, &renewed, Declined::NotLinked);
        assert_eq!(office.show(&run)["status"], "waiting");
    }
}

#[test]
fn one_person_counts_once_however_many_servers_get_the_callback() {
    let (platform, account) = BEN[0];
    let office = Office::on(platform, "chat: true, quorum: 2");
    let (run, button) = (office.pay("900"), office.approving_button(account));
    let request = click(platform, account, &button, 0);
    let replays = std::thread::scope(|scope| {
        let servers: Vec<_> = (0..4).map(|_| scope.spawn(|| office.handle(platform, &request).0)).collect();
        servers.into_iter().map(|it| it.join().unwrap()).filter(|it| matches!(it, Outcome::Replayed)).count()
    });
    assert_eq!(replays, 3);
    office.declines(BEN[0], &button, Declined::AlreadyCounted);
    assert_eq!(office.show(&run)["status"], "waiting");
}

#[test]
fn a_gate_has_no_buttons_unless_it_accepts_chat_and_a_preparer_gets_no_card() {
    for (keys, has_buttons) in
        [("", false), ("chat: inputs.amount < 500", false), ("chat: inputs.amount < 1000", true)]
    {
        let office = Office::on(Platform::Slack, keys);
        office.name_requesters();
        office.call(&["run", "pay", "--set", "amount=900", "--set", "requester=BEN"]).succeeded();
        assert!(office.platforms.take().is_empty());
        office.call(&["run", "pay", "--set", "amount=900", "--set", "requester=zoe"]).succeeded();
        assert_eq!(office.platforms.buttons("U0BEN").is_some(), has_buttons, "{keys}");
        assert_eq!(office.platforms.take().len(), 1);
    }
}

#[test]
fn an_administrator_cannot_link_an_account_to_someone_else_unnoticed() {
    let office = Office::new("chat: true", |it| it.section(Platform::Slack) + "people.ben = 'U0ADA'\n");
    office.desk.by(ADMIN, &["user", "link", "slack", "u0ben"]).refused("has linked that account");
    office.desk.by(ADMIN, &["user", "link", "wecom", "@all"]).refused("WeCom UserID");
    office.desk.by("ben", &["user", "unlink", "slack", ADMIN]).refused("not an administrator");

    // A reset ends the link, and the operator's address takes notices but gets no buttons.
    office.desk.by(ADMIN, &["user", "reset", "ben"]).succeeded();
    office.pay("1");
    assert!(office.platforms.buttons("U0ADA").is_none());
    assert_eq!(office.platforms.take()[0].json()["channel"], "U0ADA");

    office.desk.with_passphrases("new", "", &["user", "link", "slack", "U0ADA", "--as", "ben"]).succeeded();
    let run = office.pay("2");
    office.press((Platform::Slack, "U0ADA"), &office.approving_button("U0ADA"));
    assert_eq!(office.show(&run)["signatures"][0]["key_reset"]["by"][0], ADMIN);
}

#[test]
fn a_standard_purchase_is_approved_in_chat_and_its_requester_told() {
    let office =
        Office::new("", |it| it.section(Platform::Wecom) + "people.Mira = 'mira'\nclasses = ['internal']\n");
    office.desk.by(ADMIN, &["user", "set", "ben", "--role", "manager", "budget_owner"]).succeeded();
    office.desk.write("data/budgets.csv", "cost_centre,currency,budget,spent\nKiosk,USD,1000,0\n");
    office.desk.write("data/suppliers.csv", "supplier,group,status\nQuillon,,approved\n");
    let request = |settings: &str| {
        let all = format!(
            "date=2026-03-02 requester=Mira cost_centre=Kiosk supplier=Quillon category=paper currency=USD {settings}"
        );
        let settings = all.split(' ').flat_map(|setting| ["--set", setting]);
        office
            .call(&["run", "procurement", "--data", "data"].into_iter().chain(settings).collect::<Vec<_>>())
            .done()
    };
    let run = request("id=PR-7 amount=200");
    office.press(BEN[1], &office.approving_button("ben.li"));
    assert_eq!(office.show(&run)["outputs"]["outcome"], "approved");
    let seen = office.platforms.take();
    assert!(seen.iter().all(|seen| !seen.body.contains("Quillon")));
    assert!(
        seen.iter()
            .any(|seen| ["\"mira\"", "Approved: ", "id: PR-7"].iter().all(|it| seen.body.contains(it)))
    );

    assert_eq!(request("amount=850 over_budget_reason=urgent")["outputs"]["route"], "grey");
    assert!(office.platforms.buttons("ben.li").is_none() && !office.platforms.take().is_empty());
}

#[test]
fn a_card_stops_working_when_its_gate_no_longer_accepts_chat() {
    let office = Office::on(Platform::Slack, "chat: inputs.urgent");
    office.edit_pack("inputs: {", "inputs: {urgent: boolean, ");
    let run = office.call(&["run", "pay", "--set", "amount=1", "--set", "urgent=true"]).done();
    let button = office.approving_button("U0BEN");
    office.call(&["correct", text(&run["run"]), "inputs.urgent", "false", "--reason", "not so"]).succeeded();
    let outcome = office.press(BEN[0], &button);
    assert!(matches!(outcome, Outcome::Declined(Declined::NeedsSignature | Declined::Closed)), "{outcome:?}");
}

#[test]
fn the_server_takes_a_press_on_the_platforms_signature_alone() {
    for (platform, account) in BEN {
        let office = Office::on(platform, "chat: true");
        let (run, config) = (office.pay("900"), office.platforms.section(platform));
        let Request { query, headers, body, .. } =
            click(platform, account, &office.approving_button(account), 0);
        let site = Site::with_variables(office.desk, &config, &SECRETS);
        let post = |body: Vec<u8>| {
            let path = format!("chat/{}?{query}", platform.to_string().to_lowercase());
            let request = site.nobody().request(reqwest::Method::POST, &path).body(body);
            send(headers.iter().fold(request, |request, (name, value)| request.header(name, value)))
        };
        let status = || site.desk.json(&["show", text(&run["run"])])["status"].clone();

        let mut altered = body.clone();
        altered[40] ^= 1;
        post(altered).refused(401, "unverified");
        assert_eq!(status(), "waiting");
        post(body).ok();
        assert!((0..600).any(|_| status() == "completed"));
    }
}
