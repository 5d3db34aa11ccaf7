//! Rebuilds the crate when a bundled ruleset changes, which `include_dir!` cannot see by itself.

fn main() {
    println!("cargo::rerun-if-changed=rulesets");
}
