//! Text files: the one place where bytes become text.

use std::borrow::Cow;
use std::ops::Range;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE};

use crate::{Location, Problem, Result, limits};

/// Has the detector prefer Western Europe among the Latin encodings. A file of rules has too few
/// accents to tell them apart, and "Château" alone would be taken for Latvian.
const WESTERN: Option<&[u8]> = Some(b"fr");

/// A decoded text file that can point at its own lines and be written back as it was encoded.
#[derive(Debug)]
pub(crate) struct TextFile {
    /// The name that messages use.
    pub name: String,
    pub path: Option<PathBuf>,
    pub text: String,
    pub encoding: &'static Encoding,
    has_bom: bool,
    line_starts: Vec<usize>,
}

/// Where in a file a value was written.
#[derive(Clone, Debug)]
pub(crate) struct Origin {
    pub file: Arc<TextFile>,
    pub span: Range<usize>,
}

impl TextFile {
    /// Reads a file of at most `limit` bytes.
    pub fn read(path: &Path, limit: u64) -> Result<Arc<Self>> {
        Self::decode(path.display().to_string(), Some(path.to_owned()), &super::read(path, limit)?)
    }

    /// Refuses bytes that are not text, at their line.
    pub fn decode(name: String, path: Option<PathBuf>, bytes: &[u8]) -> Result<Arc<Self>> {
        Self::decode_from(WESTERN, name, path, bytes)
    }

    /// The same, for a file from the country with this internet domain, or from anywhere.
    pub fn decode_from(
        country: Option<&[u8]>,
        name: String,
        path: Option<PathBuf>,
        bytes: &[u8],
    ) -> Result<Arc<Self>> {
        let (text, encoding, damaged) = decode_from(country, bytes);
        let text = if text.contains('\n') { text.into_owned() } else { text.replace('\r', "\n") };
        let file = Self::new(name, path, text, encoding, Encoding::for_bom(bytes).is_some());
        let fault = file.text.find(|c| c == '\0' || (damaged && c == char::REPLACEMENT_CHARACTER));
        match fault {
            Some(at) => Err(Problem::new("this is not plain text in one encoding")
                .with_help("save the file as plain text, in UTF-8")
                .at(file.locate(at..at))),
            None => Ok(file),
        }
    }

    /// A file that exists only in memory.
    pub fn from_text(name: String, path: Option<PathBuf>, text: String) -> Arc<Self> {
        Self::new(name, path, text, UTF_8, false)
    }

    fn new(
        name: String,
        path: Option<PathBuf>,
        text: String,
        encoding: &'static Encoding,
        has_bom: bool,
    ) -> Arc<Self> {
        let breaks = text.match_indices('\n').map(|(at, _)| at + 1);
        let line_starts = std::iter::once(0).chain(breaks).collect();
        Arc::new(Self { name, path, text, encoding, has_bom, line_starts })
    }

    /// `text` in this file's encoding, or in UTF-8 if it would not be read back the same.
    pub fn encode(&self, text: &str) -> Vec<u8> {
        let marked = if self.has_bom { format!("\u{feff}{text}") } else { text.to_owned() };
        if self.encoding == UTF_16LE {
            marked.encode_utf16().flat_map(u16::to_le_bytes).collect()
        } else if self.encoding == UTF_16BE {
            marked.encode_utf16().flat_map(u16::to_be_bytes).collect()
        } else if let (bytes, ..) = self.encoding.encode(&marked)
            && decode(&bytes) == text
        {
            bytes.into_owned()
        } else {
            marked.into_bytes()
        }
    }

    /// The line on which a range of bytes starts.
    pub fn locate(&self, span: Range<usize>) -> Location {
        let line = self.line_starts.partition_point(|&start| start <= span.start);
        let start = self.line_starts[line - 1];
        let mut location = self.line(line);
        let within = |at: usize| location.text.floor_char_boundary(at.saturating_sub(start));
        location.span = within(span.start)..within(span.end.max(span.start));
        location
    }

    /// A whole line, by its number from 1.
    pub fn line(&self, line: usize) -> Location {
        const LONGEST_QUOTE: usize = 2_000;
        let line = line.clamp(1, self.line_starts.len());
        let rest = &self.text[self.line_starts[line - 1]..];
        let text = rest[..rest.floor_char_boundary(LONGEST_QUOTE)].lines().next().unwrap_or("");
        Location {
            file: self.name.clone(),
            path: self.path.clone(),
            line,
            text: text.to_owned(),
            span: text.len() - text.trim_start().len()..text.len(),
        }
    }

    /// Parses a part of this file that starts on `first_line`.
    pub fn parse_json<T: serde::de::DeserializeOwned>(
        &self,
        json: &str,
        first_line: usize,
    ) -> Result<T> {
        serde_json::from_str(json).map_err(|error| {
            let message = error.to_string();
            let cause = message.rsplit_once(" at line ").map_or(&message[..], |(cause, _)| cause);
            Self::syntax_problem(cause, self.line(first_line + error.line().saturating_sub(1)))
        })
    }

    /// A syntax error, with a hint if a word processor's characters are the likely cause.
    pub fn syntax_problem(message: &str, location: Location) -> Problem {
        const LOOKALIKES: [(&str, &str); 3] = [
            ("“”„‘’«»", "use straight quotes (\") in place of curly ones"),
            ("−–—", "use the keyboard's minus sign (-) in place of a dash"),
            ("\u{a0}\u{202f}\u{200b}", "this line has an unusual space: type the line again"),
        ];
        let hint = LOOKALIKES.iter().find(|(odd, _)| location.text.contains(|c| odd.contains(c)));
        let problem = Problem::new(message).at(location);
        match hint {
            Some((_, help)) => problem.with_help(*help),
            None => problem,
        }
    }
}

/// The text of a file.
pub(crate) fn decode(bytes: &[u8]) -> Cow<'_, str> {
    decode_from(WESTERN, bytes).0
}

/// The text of a file, its encoding, and whether any bytes made no sense in that encoding.
fn decode_from<'a>(
    country: Option<&[u8]>,
    bytes: &'a [u8],
) -> (Cow<'a, str>, &'static Encoding, bool) {
    // The detector says the same of valid UTF-8, but it takes seconds over a large save.
    if str::from_utf8(bytes).is_ok() {
        return UTF_8.decode(bytes);
    }
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(&bytes[..bytes.len().min(limits::FILE_BYTES as usize)], true);
    detector.guess(country, Utf8Detection::Allow).decode(bytes)
}

impl Origin {
    pub fn location(&self) -> Location {
        self.file.locate(self.span.clone())
    }
}
