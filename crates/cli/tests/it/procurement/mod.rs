//! The procurement pack, through the command. All people and firms are fictional.

mod batches;
mod erp;
mod requests;
mod scenarios;

use serde_json::Value as Json;

use crate::desk::{Desk, text};

const BUDGETS: &str = "cost_centre,currency,budget,spent\nFacilities,USD,1000000,0\nStudio,USD,150000,50000\nKiosk,USD,5000,0\n";
const SUPPLIERS: &str = "supplier,group,status,bank_account\n\
    Quillon,,approved,5550 1234\nTarnwick Computers,Tarnwick,approved,\nTarnwick Leasing,Tarnwick,approved,\nVexley,,under review,\n";
const FIELDS: [&str; 7] = [
    "date=2026-03-02",
    "requester=Mira",
    "cost_centre=Facilities",
    "supplier=Quillon",
    "category=stationery",
    "amount=200",
    "currency=USD",
];
/// She has every role.
const BOSS: &str = "olga";

/// A desk with reference tables under `data`.
fn office() -> Desk {
    stocked(Desk::new())
}

fn stocked(desk: Desk) -> Desk {
    desk.write("data/budgets.csv", BUDGETS);
    desk.write("data/suppliers.csv", SUPPLIERS);
    desk
}

fn with_boss(desk: Desk) -> Desk {
    let roles = ["buyer", "lawyer", "manager", "budget_owner", "director", "executive", "controller"];
    desk.register(BOSS, &roles.map(|role| ["--role", role]).concat());
    desk
}

/// The arguments for a small order of stationery, but for these settings.
fn arguments<'a>(pack: &'a str, settings: &[&'a str]) -> Vec<&'a str> {
    let name = |setting: &'a str| setting.split('=').next();
    let kept = FIELDS.into_iter().filter(|field| settings.iter().all(|setting| name(setting) != name(field)));
    let settings = kept.chain(settings.iter().copied()).flat_map(|setting| ["--set", setting]);
    ["run", pack, "--data", "data"].into_iter().chain(settings).collect()
}

impl Desk {
    fn request(&self, settings: &[&str]) -> Json {
        self.json(&arguments("procurement", settings))
    }

    fn show(&self, run: &Json) -> Json {
        self.json(&["show", text(&run["run"])])
    }

    /// Approves one gate after another.
    fn approve_all(&self, mut run: Json) -> Json {
        while run["status"] == "waiting" {
            run = self.approve(BOSS, &run).done();
        }
        run
    }

    fn reject(&self, run: &Json) -> Json {
        self.by(BOSS, &["decide", gate(run), "reject"]).done()
    }

    /// What a request of this cost centre finds left, without using any of it.
    fn available(&self, cost_centre: &str) -> String {
        let probe =
            self.request(&[&format!("cost_centre={cost_centre}"), "amount=99000000", "requester=probe"]);
        self.json(&["stop", text(&probe["run"])]);
        text(&probe["outputs"]["budget"]["available"]).into()
    }

    /// The run replays, and its bundle verifies.
    fn assert_sound(&self, run: &Json) {
        self.call(&["replay", text(&run["run"])]).succeeded();
        self.call(&["export", text(&run["run"]), "-o", "bundle.zip"]).succeeded();
        self.call(&["verify", "bundle.zip"]).succeeded();
        std::fs::remove_file(self.path("bundle.zip")).unwrap();
    }
}

fn gate(run: &Json) -> &str {
    text(&run["gates"][0]["id"])
}

fn flags(run: &Json) -> Vec<&str> {
    run["outputs"]["flags"].as_array().unwrap().iter().map(text).collect()
}

fn lane(run: &Json) -> &str {
    text(&run["outputs"]["lane"])
}

fn budget(run: &Json) -> &str {
    text(&run["outputs"]["budget"]["status"])
}

fn linked(run: &Json) -> Vec<&str> {
    run["outputs"]["split"]["linked"].as_array().unwrap().iter().map(|other| text(&other["id"])).collect()
}

fn sample(name: &str) -> String {
    format!("{}/../../packs/procurement/samples/{name}", env!("CARGO_MANIFEST_DIR"))
}
