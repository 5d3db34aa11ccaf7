//! Drops the oldest versions that nobody has a use for.

use std::collections::{HashMap, HashSet};
use std::fs;

use super::{Versions, children};
use crate::limits;

impl Versions {
    /// Over a limit, it goes down to nine tenths, so that it has to read the saves only now and then.
    ///
    /// Whatever cannot be removed now is tried again the next time.
    pub(super) fn prune(&self) {
        let size = |path: std::path::PathBuf| Some((path.clone(), path.metadata().ok()?.len()));
        let sizes: HashMap<_, _> =
            children(&self.folder.join("files")).into_iter().filter_map(size).collect();
        let (mut count, mut bytes) = (self.records().len(), sizes.values().sum::<u64>());
        if count <= limits::VERSIONS && bytes <= limits::VERSION_BYTES {
            return;
        }
        let all = self.list();
        // A record that cannot be read may need any of the files.
        let is_all_known = all.len() == count;
        let mut uses = HashMap::<_, usize>::new();
        all.iter().flat_map(|it| it.hashes()).for_each(|hash| *uses.entry(hash).or_default() += 1);
        let played: HashSet<_> = self.played(&all).iter().map(|game| game.version).collect();
        let older = all.iter().take(all.len().saturating_sub(1));
        for version in older.filter(|it| it.name.is_none() && !played.contains(&it.number)) {
            let has_room =
                count <= limits::VERSIONS / 10 * 9 && bytes <= limits::VERSION_BYTES / 10 * 9;
            if has_room || fs::remove_file(self.record_of(version)).is_err() {
                return;
            }
            count -= 1;
            fs::remove_dir_all(self.unpacked(version)).ok();
            for hash in version.hashes() {
                if *uses.entry(hash).and_modify(|uses| *uses -= 1).or_default() == 0
                    && let Some((path, size)) = sizes.get_key_value(&self.file(hash))
                {
                    bytes -= size;
                    if is_all_known {
                        fs::remove_file(path).ok();
                    }
                }
            }
        }
    }
}
