//! Live formulas: a small part of the spreadsheet's language, over cells that the template has named.
//!
//! Each is parsed and worked out here in exact decimals. So its stored result is right before any spreadsheet has opened
//! the file, and no text that is not such a formula can become one.

use countersign_core::{Decimal, numeral};

const MAX_BYTES: usize = 4_000;
const MAX_DEPTH: usize = 32;
const FUNCTIONS: &str = "SUM, MIN, MAX, COUNT, N, ABS, ROUND, ISNUMBER, IF, AND, OR and NA";

/// Counting from 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Position {
    pub sheet: usize,
    pub row: u32,
    pub column: u16,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Piece {
    Text(String),
    Cell(Position),
    Range(Position, Position),
}

/// What a formula can refer to.
pub(super) trait Cells {
    fn named(&self, name: &str) -> Option<Position>;
    fn number(&self, position: Position) -> Option<Decimal>;
}

#[derive(Clone, Debug)]
enum Worth {
    /// Truth is 1, and falsehood 0.
    Number(Decimal),
    /// One or more cells. Those that hold words have no number.
    Cells(Vec<Option<Decimal>>),
    Error,
}

impl Worth {
    fn number(&self) -> Option<Decimal> {
        match self {
            Self::Number(number) => Some(*number),
            Self::Cells(cells) => cells.first().copied().flatten().filter(|_| cells.len() == 1),
            Self::Error => None,
        }
    }

    /// As `SUM` sees it: words are passed over, and errors are not.
    fn numbers(&self) -> Option<Vec<Decimal>> {
        match self {
            Self::Cells(cells) => Some(cells.iter().copied().flatten().collect()),
            other => other.number().map(|number| vec![number]),
        }
    }

    fn of(number: Option<Decimal>) -> Self {
        number.map_or(Self::Error, Self::Number)
    }
}

/// The formula in pieces, and its result unless that is an error.
pub(super) fn work_out(text: &str, cells: &dyn Cells) -> Result<(Vec<Piece>, Option<Decimal>), String> {
    if text.len() > MAX_BYTES {
        return Err(format!("a formula has at most {MAX_BYTES} bytes"));
    }
    let mut parser = Parser { rest: text, cells, pieces: Vec::new(), depth: 0 };
    let worth = parser.comparison().map_err(|cause| format!("the formula `{text}`: {cause}"))?;
    match parser.rest.trim() {
        "" => Ok((parser.pieces, worth.number())),
        rest => Err(format!("the formula `{text}`: `{rest}` is not understood")),
    }
}

struct Parser<'f> {
    rest: &'f str,
    cells: &'f dyn Cells,
    pieces: Vec<Piece>,
    depth: usize,
}

impl<'f> Parser<'f> {
    /// Takes the first of these signs that comes next.
    fn sign(&mut self, signs: &[&'static str]) -> Option<&'static str> {
        let (sign, rest) =
            signs.iter().find_map(|sign| Some((*sign, self.rest.trim_start().strip_prefix(sign)?)))?;
        self.rest = rest;
        self.pieces.push(Piece::Text(sign.into()));
        Some(sign)
    }

    fn word(&mut self, belongs: fn(char) -> bool) -> &'f str {
        let text = self.rest.trim_start();
        let (word, rest) = text.split_at(text.find(|c| !belongs(c)).unwrap_or(text.len()));
        self.rest = rest;
        self.pieces.push(Piece::Text(word.into()));
        word
    }

    fn close(&mut self) -> Result<(), String> {
        self.sign(&[")"]).map(drop).ok_or_else(|| "a bracket is not closed".into())
    }

    fn chain(
        &mut self,
        signs: &[&'static str],
        part: fn(&mut Self) -> Result<Worth, String>,
    ) -> Result<Worth, String> {
        let mut worth = part(self)?;
        while let Some(sign) = self.sign(signs) {
            let operands = worth.number().zip(part(self)?.number());
            worth = Worth::of(operands.and_then(|(left, right)| operate(sign, left, right)));
        }
        Ok(worth)
    }

    fn comparison(&mut self) -> Result<Worth, String> {
        self.chain(&["<=", ">=", "<>", "<", ">", "="], |it| {
            it.chain(&["+", "-"], |it| it.chain(&["*", "/"], Self::operand))
        })
    }

    fn operand(&mut self) -> Result<Worth, String> {
        self.depth += 1;
        let worth = match self.rest.trim_start().chars().next() {
            _ if self.depth > MAX_DEPTH => return Err("it is nested too deeply".into()),
            _ if self.sign(&["-"]).is_some() => Worth::of(self.operand()?.number().map(|number| -number)),
            _ if self.sign(&["("]).is_some() => {
                self.comparison().and_then(|worth| self.close().map(|()| worth))?
            }
            Some('{') => self.reference()?,
            Some('0'..='9') => {
                let digits = self.word(|c| c.is_ascii_digit() || c == '.');
                Worth::Number(digits.parse().map_err(|_| format!("`{digits}` is not a number"))?)
            }
            _ => self.call()?,
        };
        self.depth -= 1;
        Ok(worth)
    }

    fn position(&mut self) -> Result<Position, String> {
        let braced = self.rest.trim_start().strip_prefix('{').and_then(|rest| rest.split_once('}'));
        let (name, rest) = braced.ok_or("write a cell's name as {name}")?;
        self.rest = rest;
        self.cells.named(name).ok_or_else(|| format!("no cell before it is named `{name}`"))
    }

    fn reference(&mut self) -> Result<Worth, String> {
        let first = self.position()?;
        let Some(rest) = self.rest.strip_prefix(':') else {
            self.pieces.push(Piece::Cell(first));
            return Ok(Worth::Cells(vec![self.cells.number(first)]));
        };
        self.rest = rest;
        let last = self.position()?;
        if (first.sheet, first.column) != (last.sheet, last.column) || first.row > last.row {
            return Err("a range must run down one column".into());
        }
        self.pieces.push(Piece::Range(first, last));
        Ok(Worth::Cells(
            (first.row..=last.row).map(|row| self.cells.number(Position { row, ..first })).collect(),
        ))
    }

    fn call(&mut self) -> Result<Worth, String> {
        let (name, mut arguments) = (self.word(|c| c.is_ascii_uppercase()), Vec::new());
        self.sign(&["("]).ok_or("a number, a {cell} or a function is wanted")?;
        while !self.rest.trim_start().starts_with(')')
            && (arguments.is_empty() || self.sign(&[","]).is_some())
        {
            arguments.push(self.comparison()?);
        }
        self.close()?;
        apply(name, &arguments)
            .ok_or_else(|| format!("`{name}` is not one of {FUNCTIONS}, or has the wrong arguments"))
    }
}

fn operate(sign: &str, left: Decimal, right: Decimal) -> Option<Decimal> {
    let is_true = match sign {
        "+" => return left.checked_add(right),
        "-" => return left.checked_sub(right),
        "*" => return left.checked_mul(right),
        "/" => return left.checked_div(right),
        "<" => left < right,
        "<=" => left <= right,
        ">" => left > right,
        ">=" => left >= right,
        "<>" => left != right,
        _ => left == right,
    };
    Some(truth(is_true))
}

fn truth(is_true: bool) -> Decimal {
    u8::from(is_true).into()
}

fn apply(name: &str, arguments: &[Worth]) -> Option<Worth> {
    let all = || arguments.iter().map(Worth::numbers).collect::<Option<Vec<_>>>().map(|it| it.concat());
    let number = match (name, arguments) {
        ("SUM", [_, ..]) => {
            all().and_then(|all| all.into_iter().try_fold(Decimal::ZERO, Decimal::checked_add))
        }
        ("MIN", [_, ..]) => all().map(|all| all.into_iter().min().unwrap_or_default()),
        ("MAX", [_, ..]) => all().map(|all| all.into_iter().max().unwrap_or_default()),
        ("AND", [_, ..]) => all().map(|all| truth(all.iter().all(|it| !it.is_zero()))),
        ("OR", [_, ..]) => all().map(|all| truth(all.iter().any(|it| !it.is_zero()))),
        ("COUNT", [_, ..]) => Some(arguments.iter().filter_map(Worth::numbers).flatten().count().into()),
        ("N", [only]) => only.numbers().map(|numbers| numbers.first().copied().unwrap_or_default()),
        ("ISNUMBER", [only]) => Some(truth(only.number().is_some())),
        ("ABS", [only]) => only.number().map(|number| number.abs()),
        ("ROUND", [number, decimals]) => {
            let decimals = decimals.number().and_then(|it| u32::try_from(it).ok());
            number.number().zip(decimals).map(|(number, decimals)| numeral::round(number, decimals))
        }
        ("IF", [test, yes, no]) => {
            return Some(
                test.number().map_or(Worth::Error, |test| if test.is_zero() { no } else { yes }.clone()),
            );
        }
        ("NA", []) => None,
        _ => return None,
    };
    Some(Worth::of(number))
}
