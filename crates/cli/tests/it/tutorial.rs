//! The tutorial, followed to the letter.
//!
//! A block of `sh` is run, and a block of `text` holds words that it must have printed. Any other block is the file
//! that its paragraph names last, or for `diff`, a change to that file.

use std::fs;
use std::path::Path;
use std::process::Command;

use pulldown_cmark::{CodeBlockKind, Event, Parser, Tag, TagEnd};
use serde_json::json;

use crate::desk::{Desk, text};
use crate::stand_in::StandIn;

const TUTORIAL: &str = include_str!("../../../../docs/tutorial.md");
const WITH_A_MODEL: &str = "## 7. Ask a model";

struct Reader {
    desk: Desk,
    /// The `export` lines so far, since each block has a shell of its own.
    exports: String,
    printed: String,
    /// Of the first run, for the words `GATE` and `RUN`.
    gate: Option<String>,
}

impl Reader {
    fn new(desk: Desk) -> Self {
        Self { desk, exports: String::new(), printed: String::new(), gate: None }
    }

    fn follow(&mut self, page: &str) {
        let (mut named, mut block) = (String::new(), String::new());
        let mut language = None;
        for event in Parser::new(page) {
            match event {
                Event::Code(code) => named = code.into_string(),
                Event::Start(Tag::CodeBlock(CodeBlockKind::Fenced(info))) => language = Some(info),
                Event::Text(text) if language.is_some() => block += &text,
                Event::End(TagEnd::CodeBlock) => {
                    let block = std::mem::take(&mut block);
                    match &*language.take().unwrap() {
                        "sh" => self.run(&block),
                        "text" => self.see(&block),
                        "diff" => self.change(&named, &block),
                        // It makes no folder that the page does not tell the reader to make.
                        _ => fs::write(self.desk.path(&named), block).unwrap(),
                    }
                }
                _ => {}
            }
        }
    }

    fn run(&mut self, commands: &str) {
        let ours = self.desk.command(&[]);
        let installed = Path::new(ours.get_program()).parent().unwrap();
        let output = Command::new("/bin/sh")
            .args(["-ec", &format!("{}{}", self.exports, self.with_ids(commands))])
            .current_dir(self.desk.path(""))
            .env_clear()
            .envs(ours.get_envs().filter_map(|(name, value)| Some((name, value?))))
            // The tutorial must choose its own home.
            .env_remove("COUNTERSIGN_HOME")
            .env("HOME", self.desk.path("user"))
            .env("PATH", format!("{}:/usr/bin:/bin", installed.display()))
            .envs(
                ["COUNTERSIGN_PASSPHRASE", "COUNTERSIGN_NEW_PASSPHRASE"]
                    .map(|name| (name, "typed at the prompt")),
            )
            .output()
            .unwrap();
        self.printed = String::from_utf8(output.stdout).unwrap();
        assert!(
            output.status.success(),
            "{commands}{}{}",
            self.printed,
            String::from_utf8_lossy(&output.stderr)
        );
        self.exports.extend(commands.split_inclusive('\n').filter(|line| line.starts_with("export ")));
        let opened = self.printed.lines().find_map(|line| line.strip_prefix("Gate ")?.split(' ').next());
        self.gate = self.gate.take().or(opened.map(String::from));
    }

    fn with_ids(&self, text: &str) -> String {
        let Some(gate) = &self.gate else { return text.into() };
        text.replace("GATE", gate).replace("RUN", gate.rsplit_once('-').unwrap().0)
    }

    fn see(&self, lines: &str) {
        let words = |text: &str| text.split_whitespace().collect::<Vec<_>>().join(" ");
        for line in self.with_ids(lines).lines() {
            assert!(words(&self.printed).contains(&words(line)), "`{line}` is not in:\n{}", self.printed);
        }
    }

    fn change(&self, file: &str, diff: &str) {
        let side =
            |sign| diff.split_inclusive('\n').filter_map(|line| line.strip_prefix(sign)).collect::<String>();
        let before = fs::read_to_string(self.desk.path(file)).unwrap();
        assert_eq!(before.matches(&side('-')).count(), 1, "{diff}");
        self.desk.write(file, before.replace(&side('-'), &side('+')));
    }
}

#[test]
fn the_tutorial_gives_a_working_tested_pack() {
    let (without, with) = TUTORIAL.split_once(WITH_A_MODEL).unwrap();
    let model = StandIn::answering(|_| json!({"category": "travel"}));
    let mut reader = Reader::new(Desk::with_model(&model));

    reader.follow(without);
    assert!(model.questions().is_empty() && !reader.desk.path("user").exists());
    reader.desk.variables.push(("COUNTERSIGN_CONFIG", "config.toml".into()));
    let impact = reader.desk.json(&["impact", "expenses"]);
    assert_eq!((&impact["runs"], &impact["unchanged"]), (&json!(4), &json!(3)), "{impact}");
    let flipped = reader.desk.json(&["show", text(&impact["flipped"][0]["run"])]);
    assert_eq!([&flipped["outputs"]["claimant"], &flipped["outputs"]["euros"]], ["Chen", "74.88"]);

    reader.follow(with);
    let questions = model.questions();
    assert_eq!(questions.len(), 1, "the reply is recorded");
    assert!(questions[0].brief().contains("Two nights") && !questions[0].body().to_string().contains("310"));

    reader.desk.write("expenses/prompts/review.md", "Say what kind of expense this is.");
    assert_eq!(reader.desk.call(&["test", "expenses"]).code, Some(1), "the recording is stale");
}
