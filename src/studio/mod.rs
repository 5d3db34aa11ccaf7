//! Edits, exports and prints components.
