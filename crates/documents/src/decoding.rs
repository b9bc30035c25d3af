//! A stream of bytes as UTF-8 text, block by block.

use std::io::Read;

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{Decoder, DecoderResult, Encoding, UTF_8};

use crate::Cause;

const BLOCK_BYTES: u64 = 256 << 10;
/// The encoding is judged by this much, from the first byte that is not ASCII.
const SAMPLE_BYTES: usize = 64 << 10;
/// The format is judged by this much.
pub const START_BYTES: usize = 1024;

/// The text of a file in any encoding, with every line ending in a line feed.
pub fn decode(bytes: &[u8]) -> Result<String, Cause> {
    let (mut decoding, mut text) = Decoding::start(bytes)?;
    let mut block = String::new();
    while decoding.next(&mut block)? {
        text += &block;
    }
    Ok(text.replace("\r\n", "\n").replace('\r', "\n"))
}

/// Whether a file starts as HTML or XML does.
pub(crate) fn is_markup(bytes: &[u8]) -> bool {
    const TAGS: [&str; 9] =
        ["<!doctype", "<html", "<?xml", "<table", "<head", "<meta", "<style", "<body", "<workbook"];
    let (start, ..) = UTF_8.decode(bytes.get(..START_BYTES).unwrap_or(bytes));
    let start = start.trim_start().to_ascii_lowercase();
    // Markdown too may start with a comment or a block of HTML.
    TAGS.iter().any(|tag| start.starts_with(tag)) || start.starts_with('<') && start.contains("<table")
}

pub(crate) fn refuse_markup(bytes: &[u8]) -> Result<(), Cause> {
    if is_markup(bytes) { Err(Cause::Unsupported("a web page or XML".to_owned())) } else { Ok(()) }
}

pub(crate) struct Decoding<R> {
    input: R,
    raw: Vec<u8>,
    /// None while all has been ASCII, which says nothing of the encoding.
    decoder: Option<Decoder>,
    has_ended: bool,
}

impl<R: Read> Decoding<R> {
    /// Gives the first block too, unless it shows that this is not plain text.
    pub(crate) fn start(input: R) -> Result<(Self, String), Cause> {
        let mut decoding = Self { input, raw: Vec::new(), decoder: None, has_ended: false };
        let mut text = String::new();
        decoding.next(&mut text)?;
        if decoding.has_ended && text.trim_start().is_empty() {
            Err(Cause::Empty)
        } else {
            Ok((decoding, text))
        }
    }

    /// Replaces `text` by the next block. False at the end.
    pub(crate) fn next(&mut self, text: &mut String) -> Result<bool, Cause> {
        text.clear();
        if self.has_ended {
            return Ok(false);
        }
        self.raw.clear();
        self.fill()?;
        if self.decoder.is_none() && !self.raw.is_ascii() {
            self.fill()?;
            self.decoder = Some(self.guess().new_decoder());
        }
        match &mut self.decoder {
            None => text.push_str(str::from_utf8(&self.raw).map_err(Cause::damaged)?),
            Some(decoder) => {
                text.reserve(decoder.max_utf8_buffer_length_without_replacement(self.raw.len()).unwrap_or(0));
                let (result, _) =
                    decoder.decode_to_string_without_replacement(&self.raw, text, self.has_ended);
                if result != DecoderResult::InputEmpty {
                    return Err(Cause::Damaged(format!(
                        "it is not valid {} text",
                        decoder.encoding().name()
                    )));
                }
            }
        }
        // With no early exit, the compiler tests many bytes at once.
        if text.bytes().fold(false, |found, byte| found | is_control(byte)) {
            return Err(not_text(text));
        }
        Ok(true)
    }

    fn fill(&mut self) -> Result<(), Cause> {
        let count = self.input.by_ref().take(BLOCK_BYTES).read_to_end(&mut self.raw);
        let count = count.map_err(|error| error.downcast().unwrap_or_else(Cause::damaged))?;
        self.has_ended = (count as u64) < BLOCK_BYTES;
        Ok(())
    }

    /// A byte order mark overrides the guess.
    fn guess(&self) -> &'static Encoding {
        let sample = self.raw.get(..Encoding::ascii_valid_up_to(&self.raw) + SAMPLE_BYTES);
        let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
        detector.feed(sample.unwrap_or(&self.raw), sample.is_none());
        detector.guess(may_be_a_few_chinese_words(&self.raw).then_some(b"cn"), Utf8Detection::Allow)
    }
}

/// Two or three Chinese characters are as good Cyrillic or Korean, so the detector needs telling which is likelier.
/// Accented Latin letters stand alone, not in pairs.
fn may_be_a_few_chinese_words(bytes: &[u8]) -> bool {
    const FEW_BYTES: usize = 64;
    let runs = || bytes.split(u8::is_ascii).map(<[u8]>::len);
    runs().sum::<usize>() <= FEW_BYTES && runs().all(|length| length % 2 == 0)
}

fn is_control(byte: u8) -> bool {
    byte < b' ' && !matches!(byte, b'\t'..=b'\r' | 0x1A)
}

/// A few control characters are strays that someone can find and take out.
fn not_text(text: &str) -> Cause {
    const BYTES_FOR_A_STRAY: usize = 20;
    let is_rare = text.bytes().filter(|byte| is_control(*byte)).count() * BYTES_FOR_A_STRAY < text.len();
    let first = text.bytes().enumerate().find(|(_, byte)| is_control(*byte)).filter(|_| is_rare);
    let Some((at, byte)) = first else {
        return Cause::Unsupported("binary data, or UTF-16 text with no byte order mark".to_owned());
    };
    let line = text.get(..at).and_then(|before| before.rsplit('\n').next()).unwrap_or_default();
    Cause::Damaged(format!(
        "the line that starts `{}` holds the control character U+{byte:04X}",
        crate::cells::excerpt(line)
    ))
}
