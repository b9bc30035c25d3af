//! Countersign inside a program of your own, with a tool written in Rust.
//!
//! It works a leave request in a temporary home, has it signed, and traces the result.
//! Run it with `cargo run -p countersign --example embed`.

use std::error::Error;
use std::sync::Arc;

use countersign::system::Terms;
use countersign::{
    Call, Countersign, Date, Decision, Fault, FaultClass, GateId, Outcome, Parameter, Person, Record,
    Request, Setup, Signature, Tool, Type, Value, async_trait,
};

const PACK: &str = r#"
name: leave
version: 1.0.0
roles: [manager]
inputs: {first: date, last: date}
data: {holidays: holidays.yaml}
steps:
  absence:
    tool: calendar.working_days
    with: {first: inputs.first, last: inputs.last, holidays: data.holidays}
  sign_off:
    gate: {kind: sign, role: manager, reason: "Grant {absence.days} days of leave"}
outputs:
  days: absence.days
"#;
const HOLIDAYS: &str = "[2026-12-25, 2027-01-01]";

/// Counts the days from Monday to Friday that are not holidays, both ends included.
struct WorkingDays;

#[async_trait]
impl Tool for WorkingDays {
    fn name(&self) -> &str {
        "calendar.working_days"
    }

    /// Packs are type-checked against this when they load.
    fn signature(&self, _constants: &Record) -> Result<Signature, String> {
        let parameters = [("first", Type::Date), ("last", Type::Date), ("holidays", Type::list(Type::Date))];
        Ok(Signature {
            version: "1".into(),
            parameters: parameters.map(|(name, of_type)| (name.into(), Parameter::required(of_type))).into(),
            returns: Type::record([("days", Type::Number)]),
        })
    }

    async fn call(&self, call: Call) -> Result<Outcome, Fault> {
        // A fault of the class `Data` goes to a person.
        let refused = |message| Fault::new(FaultClass::Data, "bad_period", message);
        let [first, last] = ["first", "last"].map(|name| call.argument(name).as_date());
        let (first, last) = first
            .zip(last)
            .filter(|(first, last)| first <= last)
            .ok_or(refused("the leave ends before it starts"))?;
        let holidays: Option<Vec<Date>> =
            call.argument("holidays").items().map(|day| day.as_date()).collect();
        let holidays = holidays.ok_or(refused("a holiday is unknown"))?;

        let days =
            std::iter::successors(Some(first), |day| day.tomorrow().ok()).take_while(|day| *day <= last);
        let worked = days.filter(|day| day.weekday().to_monday_one_offset() <= 5 && !holidays.contains(day));
        Ok(Value::record([("days", Value::from(worked.map(|_| 1).sum::<u32>()))]).into())
    }
}

/// Takes a request to its signature, and says what came of it.
async fn grant_leave(first: &str, last: &str) -> Result<String, Box<dyn Error>> {
    let setup = Setup::default().with_tool(Arc::new(WorkingDays));
    // `setup.load_pack` takes a folder, or a shipped pack's name.
    let files = [("pack.yaml", PACK), ("holidays.yaml", HOLIDAYS)];
    let pack =
        setup.check_pack(files.into_iter().map(|(path, text)| (path.into(), text.into())).collect())?;
    let folder = tempfile::tempdir()?;
    let home = Countersign::open(folder.path(), setup)?;

    let mut request = Request::new(pack, Person::unauthenticated("employee"));
    request.inputs = vec![format!("first={first}").parse()?, format!("last={last}").parse()?];
    let waiting = home.submit(request).await?;
    let open = waiting.run.open_gates().into_iter().next().ok_or("no gate is open")?;
    let gate = GateId { run: waiting.id, number: open.gate.number };

    // A real program asks the person for their passphrase, which alone opens their signing key.
    let passphrase = "only for this example";
    let terms = Terms { roles: ["manager".into()].into(), ..Terms::default() };
    home.add_user("manager", terms, passphrase, None).await?;
    let manager = home.unlock("manager", passphrase).await?;
    let signed = home.answer(gate, Decision::Approve, &manager, None).await?;

    let days = signed.run.outputs().get("days").and_then(Value::as_number).ok_or("the days are unknown")?;
    let why = serde_json::to_string_pretty(&home.why(signed.id, "days")?)?;
    home.close().await;
    Ok(format!("{}: {days} working days\n{why}", signed.run.status().name()))
}

#[tokio::main]
async fn main() -> Result<(), Box<dyn Error>> {
    println!("{}", grant_leave("2026-12-21", "2027-01-01").await?);
    Ok(())
}

#[tokio::test]
async fn the_example_counts_the_days_and_names_its_tool_as_their_origin() {
    let said = grant_leave("2026-12-21", "2027-01-01").await.unwrap();
    assert!(
        said.starts_with("completed: 8 working days\n") && said.contains("calendar.working_days"),
        "{said}"
    );
}
