//! The page that a reader of a bundle opens first.

use countersign_core::{CheckResult, Timestamp};
use countersign_reports::{html_text, url_of};
use minijinja::value::Serde;
use minijinja::{AutoEscape, Environment, Error, UndefinedBehavior, Value as Shown, context};

use crate::dossier::Dossier;

pub(crate) fn render<'r>(
    dossier: &Dossier,
    reports: impl Iterator<Item = &'r String>,
) -> Result<String, Error> {
    let mut environment = Environment::new();
    environment.set_undefined_behavior(UndefinedBehavior::Strict);
    environment.set_auto_escape_callback(|_| AutoEscape::None);
    // The template has no way to print anything but text.
    environment.set_formatter(|out, _, value| Ok(out.write_str(&html_text(&value.to_string()))?));
    let is_chinese = dossier.run.language() == countersign_core::Language::Zh;
    environment.add_function("t", move |en: String, zh: String| if is_chinese { zh } else { en });
    environment.add_filter("url", |path: &str| url_of(path));
    let page = context! { reports => reports.collect::<Shown>(), ..facts(dossier) };
    environment.render_str(include_str!("index.html"), page)
}

fn facts(Dossier { stream, run, acts, sources, key, checkpoint, .. }: &Dossier) -> Shown {
    let (submission, language) = (run.submission(), run.language());
    let outputs = run.outputs().into_iter().filter_map(|(name, value)| {
        let text = value.to_text().or_else(|| value.field(language.code()).to_text())?;
        Some(context! { name, text })
    });
    let checks = |result| {
        let with_result = run.checks().into_iter().filter(move |check| check.result == result);
        let shown = with_result.map(|check| {
            context! {
                id => &check.id,
                title => check.title.get(language),
                reason => check.reason.get(language),
                mandatory => check.mandatory,
                waived => run.waivers().iter().any(|waiver| waiver.check == check.id),
            }
        });
        shown.collect::<Shown>()
    };
    let acts = acts.iter().map(|act| {
        let platform = act.attested_by.map(|platform| platform.to_string());
        context! { act => Serde(act), at => time(act.at), reset => act.key_reset.map(time), platform }
    });
    let files = run
        .files()
        .into_iter()
        .map(|file| context! { path => sources.get(&file.digest), file => Serde(file) });
    context! {
        language => language.code(),
        run => stream.run.to_string(),
        pack => Serde(&submission.pack),
        status => run.status().name(),
        version => run.version(),
        submitter => Serde(&submission.by),
        started => stream.events.first().map(|first| time(first.at)),
        model => submission.options.model.as_deref(),
        canary => submission.options.canary.as_ref().zip(run.variant()).map(|(canary, variant)| {
            let changed = variant.model.iter().chain(variant.scripts.keys()).chain(variant.tools.keys());
            context! {
                number => canary.number,
                changed => changed.collect::<Shown>(),
                fell_back => run.fall_backs().iter().map(|it| it.instance.slot.to_string()).collect::<Shown>(),
            }
        }),
        released => submission.is_released(),
        overridden => submission.params.keys().collect::<Shown>(),
        outputs => outputs.collect::<Shown>(),
        not_checked => checks(CheckResult::NotChecked),
        failed => checks(CheckResult::Fail),
        passed => checks(CheckResult::Pass).len(),
        acts => acts.collect::<Shown>(),
        files => files.collect::<Shown>(),
        events => stream.events.len(),
        key => key.to_string(),
        tree_size => checkpoint.tree().size,
    }
}

fn time(at: Timestamp) -> String {
    at.strftime("%Y-%m-%d %H:%M:%S UTC").to_string()
}
