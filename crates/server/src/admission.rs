//! What a client may put into a run. The library trusts its caller with paths and with other runs; a server cannot.

use countersign::{Pack, Request, Setting, Type};
use indexmap::IndexMap;

use crate::Problem;
use crate::access::{Action, Caller};
use crate::app::App;
use crate::form::{Form, Given};

const MOST_KEY_BYTES: usize = 255;

impl App {
    /// The request that a form makes. Its files last as long as the second value.
    pub(crate) async fn request(
        &self,
        caller: &Caller,
        mut form: Form,
        key: Option<String>,
    ) -> Result<(Request, Given), Problem> {
        if key.as_ref().is_some_and(|key| key.is_empty() || key.len() > MOST_KEY_BYTES) {
            return Err(Problem::invalid(format_args!("an idempotency key has 1 to {MOST_KEY_BYTES} bytes")));
        }
        let name = form.take("pack")?.ok_or_else(|| Problem::invalid("give `pack`"))?;
        let offer = self.packs.get(&name)?;
        let team = caller.team_for(&offer.pack, form.take("team")?.as_deref())?;
        let model = offer.model(form.take("model")?.as_deref())?;
        let given = form.into_given()?;
        let fields: IndexMap<String, Type> =
            offer.pack.inputs.iter().map(|(name, input)| (name.clone(), input.of_type.clone())).collect();
        self.admit(caller, &offer.pack, &fields, &given).await?;
        let request = Request {
            paths: given.paths.clone(),
            inputs: given.settings(),
            data: Some(offer.data.clone()),
            model,
            team,
            key,
            live_only: true,
            ..Request::new(offer.pack.clone(), caller.actor())
        };
        Ok((request, given))
    }

    /// `fields` are all that is asked for, in order. Those of a gate need not be inputs.
    pub(crate) async fn admit(
        &self,
        caller: &Caller,
        pack: &Pack,
        fields: &IndexMap<String, Type>,
        given: &Given,
    ) -> Result<(), Problem> {
        let holds_files = |name: &str| fields.get(name).is_some_and(holds_files);
        let first_of_files = fields.keys().find(|name| holds_files(name)).filter(|_| !given.paths.is_empty());
        for name in given.uploaded.iter().map(|setting| &setting.name).chain(first_of_files) {
            refuse_reference(pack, name)?;
            if fields.contains_key(name) && !holds_files(name) {
                return Err(Problem::invalid(format_args!("`{name}` takes a value, not a file")));
            }
        }
        for Setting { name, value } in &given.typed {
            refuse_reference(pack, name)?;
            if pack.inputs.get(name).is_some_and(|input| input.from_run.is_some()) {
                let earlier =
                    value.parse().map_err(|_| Problem::invalid(format_args!("`{value}` is no run's id")))?;
                self.case(caller, earlier, Action::Read).await?;
            } else if holds_files(name) {
                return Err(Problem::invalid(format_args!(
                    "`{name}` takes a file: upload it as `file:{name}`"
                )));
            }
        }
        Ok(())
    }
}

/// Text given for such a value would be taken as a path on the server.
pub(crate) fn holds_files(of_type: &Type) -> bool {
    match of_type {
        Type::File => true,
        Type::List(item) => holds_files(item),
        Type::Record(fields) => fields.values().any(holds_files),
        _ => false,
    }
}

pub(crate) fn refuse_reference(pack: &Pack, input: &str) -> Result<(), Problem> {
    if pack.is_reference(input) {
        return Err(Problem::forbidden(format_args!(
            "`{input}` belongs to the organisation's reference tables, which only the server's operator provides"
        )));
    }
    Ok(())
}
