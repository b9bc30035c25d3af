//! Skills belong to the program, so the same pack can give another result after an upgrade.

use std::sync::Arc;

use countersign::impact::Question;
use countersign::{
    Call, Countersign, Fault, Outcome, Person, Record, Request, Setup, Signature, Tool, Type, Value,
    async_trait,
};

use crate::desk::Desk;

struct Count {
    version: &'static str,
    gives: u32,
}

#[async_trait]
impl Tool for Count {
    fn name(&self) -> &str {
        "stock.count"
    }

    fn signature(&self, _: &Record) -> Result<Signature, String> {
        Ok(Signature { version: self.version.into(), parameters: Default::default(), returns: Type::Number })
    }

    async fn call(&self, _: Call) -> Result<Outcome, Fault> {
        Ok(Value::from(self.gives).into())
    }
}

#[tokio::test]
async fn a_skill_is_run_again_only_if_its_version_has_changed() {
    let desk = Desk::new();
    desk.write("stock/pack.yaml", "name: stock\nversion: '1'\nroles: [clerk]\nsteps: {count: {tool: stock.count}}\noutputs: {count: count}\n");
    let open = |version, gives| {
        let setup = Setup::default().with_tool(Arc::new(Count { version, gives }));
        let pack = setup.load_pack(desk.path("stock").to_str().unwrap()).unwrap();
        (Countersign::open(&desk.path("home"), setup).unwrap(), pack)
    };
    let (home, pack) = open("1", 7);
    home.submit(Request::new(pack, Person::unauthenticated("clerk"))).await.unwrap();

    for thorough in [false, true] {
        let (home, pack) = open("1", 8);
        assert_eq!(home.impact(Question { thorough, ..Question::new(pack) }).await.unwrap().unchanged, 1);
        let (home, pack) = open("2", 8);
        let impact = home.impact(Question { thorough, ..Question::new(pack) }).await.unwrap();
        let change = &impact.flipped[0].changes[0];
        assert_eq!(
            [&change.from, &change.to, &change.rule].map(Option::as_deref),
            ["7", "8", "stock.count"].map(Some)
        );
    }
}
