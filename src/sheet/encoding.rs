//! Finds the encoding of a CSV file, which spreadsheet programs save in that of their country.

use std::path::Path;
use std::sync::Arc;

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{Encoding, MACINTOSH, WINDOWS_1252};
use unicode_script::{Script, UnicodeScript};

use crate::files::TextFile;
use crate::{Problem, Result};

/// Reads Unicode, or Windows-1252 where that makes words. Any other encoding is a guess, and says so.
pub(super) fn decode(
    file: &Path,
    bytes: &[u8],
    warnings: &mut Vec<Problem>,
) -> Result<Arc<TextFile>> {
    let (name, path) = (file.display().to_string(), Some(file.to_owned()));
    let usual = TextFile::decode(name.clone(), path.clone(), bytes);
    let is_unicode =
        Encoding::for_bom(bytes).is_some() || bytes.contains(&0) || str::from_utf8(bytes).is_ok();
    if is_unicode || usual.as_ref().is_ok_and(|file| oddness(&file.text) == 0) {
        return usual;
    }
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(bytes, true);
    let detected = detector.guess(None, Utf8Detection::Deny);
    // Bytes of Chinese or Japanese can look like a little UTF-8. Anything else is a damaged file.
    if usual.is_err() && detected.is_single_byte() {
        return usual;
    }
    let readings = [WINDOWS_1252, detected, MACINTOSH]
        .map(|encoding| (encoding, encoding.decode_without_bom_handling(bytes).0));
    let Some((encoding, text)) = readings.into_iter().min_by_key(|(_, text)| oddness(text)) else {
        return usual;
    };
    let text = TextFile::from_text(name, path, text.replace("\r\n", "\n").replace('\r', "\n"));
    let message = format!("this file is not UTF-8, and was read as {}", encoding.name());
    let help = "if its letters are wrong, save it as \"CSV UTF-8\" or as .xlsx";
    let first = text.text.find(|c: char| !c.is_ascii()).unwrap_or(0);
    warnings.push(Problem::new(message).with_help(help).at(text.locate(first..first)));
    Ok(text)
}

/// How many characters stand where those of a real text would not.
fn oddness(text: &str) -> usize {
    let letters: Vec<char> = " ".chars().chain(text.chars()).chain([' ']).collect();
    let is_accented = |c: char| !c.is_ascii() && c.script() == Script::Latin;
    let is_odd = |&[before, c, after]: &[char; 3]| {
        let (joins_word, is_in_word) = (
            before.is_alphabetic() || after.is_alphabetic(),
            before.is_alphabetic() && after.is_alphabetic(),
        );
        match c {
            _ if c.is_ascii() => false,
            _ if c.is_control() || c == char::REPLACEMENT_CHARACTER => true,
            'ƒ' | 'ˆ' | '˜' | '‰' | '†' | '‡' | '¤' | '¦' | '¨' | '¯' | '¸' | '¶' => {
                joins_word
            }
            '’' | '–' | '—' | '…' | '·' | '´' | '×' | '\u{a0}' | '\u{ad}' => false,
            _ if c.script() == Script::Latin => {
                (c.is_uppercase() && before.is_lowercase())
                    || [before, after].map(is_accented) == [true; 2]
            }
            _ if c.is_alphabetic() => {
                let has_case = c.is_lowercase() || c.is_uppercase();
                let is_latin =
                    |it: char| it.is_ascii_lowercase() || (has_case && it.is_ascii_uppercase());
                is_latin(before) || is_latin(after)
            }
            _ => is_in_word && (before.is_lowercase() || after.is_lowercase()),
        }
    };
    letters.array_windows().filter(|three| is_odd(three)).count()
}
