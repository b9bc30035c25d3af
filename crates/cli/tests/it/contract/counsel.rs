//! What the tests with a stand-in model share.

use serde_json::{Value as Json, json};

use crate::stand_in::Question;

pub(super) const MODEL: [&str; 4] = ["--model", "anthropic", "--set", "side=Buyer"];
pub(super) const CAP: &str = "The Seller's total liability shall not exceed the price of the goods.";

/// A sale under English law. Between its key clauses stand some pages of 3,300 characters.
pub(super) fn sale(pages: usize, last: &str) -> String {
    let opening = format!(
        "SALE AGREEMENT\n\nThis Agreement is made between Example One Ltd (the \"Buyer\") and Example Two Ltd (the \"Seller\").\n\n\
         1. Liability\n\n1.1 {CAP}\n\n2. Law\n\n2.1 This Agreement is governed by the laws of England.\n\n"
    );
    let page = |number: usize| {
        let item = |item| {
            let words =
                "with the markings, papers and fastenings that the carrier usually asks for, ".repeat(7);
            format!("{number}.{item} Crates of lot {number} are packed {words}on racks.\n\n")
        };
        format!("{number}. Packing of lot {number}\n\n{}", (1..=6).map(item).collect::<String>())
    };
    opening + &(3..3 + pages).map(page).collect::<String>() + last
}

pub(super) fn raise(line: &str, severity: &str, changes: &Json) -> Json {
    let mut finding = json!({
        "line": line, "also": [], "position": "", "title": "Unfair term", "reason": "It hurts us.",
        "basis": "playbook", "cites": [], "severity": severity, "wording": "",
    });
    finding.as_object_mut().unwrap().extend(changes.as_object().cloned().unwrap_or_default());
    finding
}

pub(super) fn by_model(run: &Json) -> Vec<&Json> {
    super::findings(run).iter().filter(|finding| finding["by"] == "model").collect()
}

pub(super) fn by_code(run: &Json) -> Vec<&Json> {
    super::findings(run).iter().filter(|finding| finding["by"] == "code").collect()
}

impl Question {
    /// An answer of the shape that is asked for.
    pub(super) fn review(&self, clauses: &[(&str, &str)], findings: &[Json]) -> Json {
        let clause = |(category, words): &(&str, &str)| {
            let (line, _) = self.lines().find(|(_, text)| text.contains(words))?;
            Some(json!({"category": category, "lines": [line]}))
        };
        if self.asks_for_clauses() {
            json!({"clauses": clauses.iter().filter_map(clause).collect::<Vec<_>>(), "findings": findings})
        } else {
            json!({"findings": findings})
        }
    }

    pub(super) fn asks_for_clauses(&self) -> bool {
        self.body()["output_config"]["format"]["schema"]["properties"]["clauses"].is_object()
    }

    pub(super) fn is_deep(&self) -> bool {
        self.body()["model"].as_str().unwrap().contains("opus")
    }

    /// What code said of the last answer, if it refused it.
    pub(super) fn refusal(&self) -> Option<&str> {
        let messages = self.body()["messages"].as_array().unwrap();
        messages.iter().skip(1).next_back()?["content"].as_str()
    }
}
