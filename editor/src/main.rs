//! The Tilewright editor.

fn main() {}
