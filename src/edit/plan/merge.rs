//! Joins two changes to one text, where they plainly do not touch.

/// The line ending that most of a text uses.
pub fn line_ending(text: &str) -> &'static str {
    if text.matches("\r\n").count() * 2 > text.matches('\n').count() { "\r\n" } else { "\n" }
}

/// A text with both changes to `base`, unless there is any doubt where one of them belongs.
pub fn merge(base: &str, ours: &str, theirs: &str) -> Option<String> {
    if ours == base || ours == theirs {
        return Some(theirs.to_owned());
    } else if theirs == base {
        return Some(ours.to_owned());
    }
    let [base, ours, theirs] =
        [base, ours, theirs].map(|text| text.split_inclusive('\n').collect::<Vec<_>>());
    transplant(&base, &ours, &theirs).or_else(|| transplant(&base, &theirs, &ours))
}

/// Makes the change from `base` to `changed` in `other`, where the same lines stand exactly once.
fn transplant(base: &[&str], changed: &[&str], other: &[&str]) -> Option<String> {
    const MOST_CONTEXT: usize = 20;
    let head = base.iter().zip(changed).take_while(|(a, b)| a == b).count();
    let tails = base[head..].iter().rev().zip(changed[head..].iter().rev());
    let tail = tails.take_while(|(a, b)| a == b).count();
    let (old, new) = (head..base.len() - tail, &changed[head..changed.len() - tail]);
    (0..=MOST_CONTEXT).find_map(|context| {
        let above = context.min(head);
        let landmark = &base[head - above..old.end + context.min(tail)];
        only_place(base, landmark)?;
        let at = only_place(other, landmark)? + above;
        Some([&other[..at], new, &other[at + old.len()..]].concat().concat())
    })
}

fn only_place(lines: &[&str], wanted: &[&str]) -> Option<usize> {
    let windows = lines.windows(wanted.len().max(1)).enumerate();
    let mut places = windows.filter(|(_, window)| *window == wanted).map(|(at, _)| at);
    places.next().filter(|_| places.next().is_none())
}
