//! What a pack's cases must score.

use countersign_core::Decimal;

/// The `tests` of `pack.yaml`. Wrong confirmed figures have no threshold here, since none is ever allowed.
#[derive(Clone, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub struct Tests {
    /// The paths of the outputs that are grades. A `*` stands for any one field or position.
    pub grades: Vec<String>,
    /// The least share of all expected values that must be met.
    pub min_accuracy: Decimal,
    /// The same, of the grades alone.
    pub min_agreement: Decimal,
    /// The least share of values that must come out the same in every round.
    pub min_stability: Decimal,
    pub max_omissions: u32,
}

impl Default for Tests {
    /// Nothing may be missed.
    fn default() -> Self {
        let [min_accuracy, min_agreement, min_stability] = [Decimal::ONE; 3];
        Self { grades: Vec::new(), min_accuracy, min_agreement, min_stability, max_omissions: 0 }
    }
}

impl Tests {
    /// Whether the path is that of a grade, or of a part of one.
    pub fn is_grade(&self, path: &str) -> bool {
        self.grades.iter().any(|grade| {
            let mut parts = path.split('.');
            grade.split('.').all(|wanted| parts.next().is_some_and(|part| wanted == "*" || wanted == part))
        })
    }

    #[must_use]
    pub fn stricter(&self, other: &Self) -> Self {
        let added = other.grades.iter().filter(|grade| !self.grades.contains(grade));
        Self {
            grades: self.grades.iter().chain(added).cloned().collect(),
            min_accuracy: self.min_accuracy.max(other.min_accuracy),
            min_agreement: self.min_agreement.max(other.min_agreement),
            min_stability: self.min_stability.max(other.min_stability),
            max_omissions: self.max_omissions.min(other.max_omissions),
        }
    }
}
