//! Names some bytes by their contents.

use sha2::{Digest, Sha256};

/// The first half of a SHA-256, as 32 hexadecimal digits. Stored names depend on it.
pub(crate) fn digest(bytes: &[u8]) -> String {
    Sha256::digest(bytes).iter().take(16).map(|byte| format!("{byte:02x}")).collect()
}
