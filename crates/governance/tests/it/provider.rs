//! What a provider's word can and cannot do.

use countersign_core::system::{Grant, Measure, Provider, Terms, Vouched};
use countersign_governance::{Actor, Denied};

use crate::office::{Office, START, approval, at, key, signer};

const ISSUER: &str = "https://id.example";

fn provider(issuer: &str) -> Measure {
    let grant = |role: &str, limit: Option<u32>| Grant {
        roles: [role.into()].into(),
        limit: limit.map(Into::into),
        ..Grant::default()
    };
    let groups = [("juniors".into(), grant("officer", Some(10))), ("staff".into(), grant("clerk", None))];
    Measure::SetProvider { provider: Some(Provider { issuer: issuer.into(), groups: groups.into() }) }
}

fn said(subject: &str, name: &str, groups: &[&str]) -> Vouched {
    let groups = groups.iter().map(|&group| group.into()).collect();
    Vouched { issuer: ISSUER.into(), subject: subject.into(), printed_name: name.into(), groups }
}

impl Office {
    fn trusting() -> Self {
        let mut office = Self::new();
        office.order("ada", provider(ISSUER), START).unwrap();
        office
    }

    fn record(&mut self, vouched: Vouched) -> Result<(), Denied> {
        let (event, _) =
            self.directory.order(Measure::Vouch(vouched), &Actor::Local("sso".into()), None, at(START))?;
        self.directory.apply(&event).map_err(|unsound| unsound.cause)
    }

    /// Gives the name that they have here.
    fn sign_on(&mut self, said: &Vouched) -> String {
        let news = self.directory.news_in(said).unwrap().unwrap();
        self.record(news.clone()).unwrap();
        news.printed_name
    }
}

#[test]
fn it_counts_only_once_an_administrator_has_signed_for_it() {
    let mut office = Office::new();
    assert!(office.record(said("1", "eve", &["staff"])).is_err());
    assert_eq!(office.order("ben", provider(ISSUER), START), Err(Denied::NotAdministrator("ben".into())));
    office.order("ada", provider(ISSUER), START).unwrap();
    assert!(office.record(said("1", "eve", &["staff", "board"])).is_err());
    assert_eq!(office.directory.news_in(&said("1", "eve", &["board"])), Ok(None));
    office.sign_on(&said("1", "eve", &["staff", "board"]));

    office.order("ada", provider("https://other.example"), START).unwrap();
    assert_eq!(office.directory.user("eve").unwrap().terms, Terms::default());
}

#[test]
fn a_name_at_the_provider_never_reaches_another_user() {
    let mut office = Office::trusting();
    assert!(office.record(said("1", "ada", &["staff"])).is_err());
    let first = office.sign_on(&said("1", "ＡＤＡ", &["staff"]));
    let second = office.sign_on(&said("2", "ada", &["staff"]));
    assert!(first.starts_with("ＡＤＡ.") && second.starts_with("ada."), "{first} {second}");
    assert_eq!(office.sign_on(&said("2", "ben", &["juniors"])), second);
    assert_eq!(office.sign_on(&said("3", "policy:S1", &["staff"])), "user");
    assert_eq!((office.directory.users().count(), office.directory.administrators().count()), (7, 1));
}

#[test]
fn groups_give_and_take_roles_and_a_first_key_is_taken_once() {
    let mut office = Office::trusting();
    office.sign_on(&said("1", "eve", &["juniors", "staff"]));
    let approves = |office: &Office, amount| {
        office.directory.warrant(&approval(amount), &signer("eve"), &[], at(START)).is_ok()
    };
    assert!(!approves(&office, 10));
    office.order("eve", Measure::ChangeKey { key: key("eve").public() }, START).unwrap();
    assert!(approves(&office, 10) && !approves(&office, 11));

    let thief = Actor::Signer { name: "eve".into(), key: key("thief").into() };
    let again = Measure::ChangeKey { key: key("thief").public() };
    assert_eq!(
        office.directory.order(again, &thief, None, at(START)).map(drop),
        Err(Denied::WrongKey("eve".into()))
    );
    let by_hand = Measure::SetUser { user: "eve".into(), terms: Terms::default() };
    assert!(office.order("ada", by_hand, START).unwrap_err().to_string().contains("come from their groups"));

    office.sign_on(&said("1", "eve", &["staff"]));
    assert!(!approves(&office, 10));
}
