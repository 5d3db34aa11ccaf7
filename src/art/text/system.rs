//! The fonts of the computer, which are listed only once a character needs them.

use std::collections::HashMap;
use std::sync::{LazyLock, Mutex, PoisonError};

use resvg::usvg::fontdb::{Database, FaceInfo, ID, Style, Weight};
use rustybuzz::ttf_parser::Face;

use super::font::{Font, covers};

#[derive(Default)]
struct System {
    faces: Database,
    loaded: HashMap<ID, Option<Font>>,
    /// By grapheme and boldness.
    found: HashMap<(String, bool), Option<Font>>,
}

static SYSTEM: LazyLock<Mutex<System>> = LazyLock::new(|| {
    let mut system = System::default();
    system.faces.load_system_fonts();
    Mutex::new(system)
});

/// The plainest installed font that has a grapheme. It is the same whatever was asked before.
pub(super) fn font_for(grapheme: &str, bold: bool) -> Option<Font> {
    let mut system = SYSTEM.lock().unwrap_or_else(PoisonError::into_inner);
    let System { faces, loaded, found } = &mut *system;
    let search = || {
        // A Mac's last resort has a labelled box for every character.
        let mut order: Vec<_> =
            faces.faces().filter(|it| !it.post_script_name.contains("LastResort")).collect();
        order.sort_by_key(|face| (oddness(face, bold), &face.post_script_name));
        order.into_iter().find_map(|&FaceInfo { id, .. }| {
            let has_it =
                |data: &[u8], index| Face::parse(data, index).is_ok_and(|it| covers(&it, grapheme));
            faces.with_face_data(id, has_it).filter(|&has_it| has_it)?;
            let load = || faces.with_face_data(id, |data, index| Font::new(data.into(), index))?;
            loaded.entry(id).or_insert_with(load).clone()
        })
    };
    found.entry((grapheme.to_owned(), bold)).or_insert_with(search).clone()
}

/// How unlike the embedded typeface a face is.
fn oddness(face: &FaceInfo, bold: bool) -> (bool, bool, u16) {
    const PLAIN: [&str; 9] = [
        "Sans",
        "Gothic",
        "YaHei",
        "PingFang",
        "Nirmala",
        "Leelawadee",
        "Segoe",
        "Thonburi",
        "Kohinoor",
    ];
    let is_plain = PLAIN.iter().any(|word| face.post_script_name.contains(word));
    let weight = if bold { Weight::BOLD } else { Weight::NORMAL };
    (face.style != Style::Normal, !is_plain, face.weight.0.abs_diff(weight.0))
}
