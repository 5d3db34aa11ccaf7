//! What would not come out as the designer means it: words, and parts of images.

use super::PageSetup;
use crate::Problem;
use crate::art::image_flaws;
use crate::edit::{Catalogue, Component};
use crate::ruleset::{Ruleset, appearance};

/// The smallest size that can be read at arm's length.
const SMALLEST_POINTS: f32 = 7.0;
const POINTS_PER_MM: f32 = 72.0 / 25.4;

impl PageSetup {
    /// Characters that no font has, text that is too small to read, and what is left out of images.
    pub fn warnings(&self, ruleset: &Ruleset) -> Vec<Problem> {
        let catalogue = Catalogue::new(ruleset, *ruleset.players().end());
        let words = catalogue.components().iter().flat_map(|it| self.warnings_of_words(it));
        words.chain(image_warnings(ruleset, |_| true)).collect()
    }

    /// Those of the [warnings](Self::warnings) that are about one component.
    pub fn warnings_of(&self, ruleset: &Ruleset, component: &Component) -> Vec<Problem> {
        let prefix = format!("{}.{}.", component.section.key(), component.id);
        [self.warnings_of_words(component), image_warnings(ruleset, |key| key.starts_with(&prefix))]
            .concat()
    }

    fn warnings_of_words(
        &self,
        Component { id, picture, location, .. }: &Component,
    ) -> Vec<Problem> {
        const MOST_LISTED: usize = 8;
        let picture = self.sized(picture);
        let (words, mut warnings) = (picture.legibility(), Vec::new());
        if !words.missing.is_empty() {
            let mut letters: Vec<_> =
                words.missing.iter().map(String::as_str).take(MOST_LISTED).collect();
            letters.extend((words.missing.len() > MOST_LISTED).then_some("…"));
            let message = format!("\"{id}\" shows empty boxes: no font has {}", letters.join(" "));
            let help = "put a font that has them into the game's folder, and name it under [fonts]";
            warnings.push(Problem::new(message).with_help(help));
        }
        let points = words.smallest.map(|share| share * self.size_of(&picture)[0] * POINTS_PER_MM);
        if let Some(points) = points.filter(|&points| points < SMALLEST_POINTS) {
            let points = (points * 10.0).floor() / 10.0;
            let message =
                format!("the text of \"{id}\" is too small to read in print: {points} points");
            let help = format!(
                "it needs {SMALLEST_POINTS}: shorten it, or choose a larger size or another layout"
            );
            warnings.push(Problem::new(message).with_help(help));
        }
        warnings.into_iter().map(|warning| warning.at(location.clone())).collect()
    }
}

/// The flaws of the images that some dotted keys name, each at the first of those.
fn image_warnings(ruleset: &Ruleset, is_wanted: impl Fn(&str) -> bool) -> Vec<Problem> {
    let (mut seen, mut warnings) = (std::collections::HashSet::new(), Vec::new());
    for (key, node) in ruleset.tree.leaves().into_iter().filter(|(key, _)| is_wanted(key)) {
        let Some(name) =
            node.to_json().as_str().filter(|it| appearance::names_an_image(it)).map(str::to_owned)
        else {
            continue;
        };
        let layer = ruleset.packages.iter().find(|layer| layer.holds(&node.origin.file));
        let file = layer
            .and_then(|layer| Some((&layer.id, layer.files().find(|(file, _)| *file == name)?.1)));
        if let Some((_, bytes)) = file.filter(|(layer, _)| seen.insert((*layer, name.clone()))) {
            warnings.extend(
                image_flaws(bytes).iter().map(|flaw| node.problem(format!("{key}: {name} {flaw}"))),
            );
        }
    }
    warnings
}
