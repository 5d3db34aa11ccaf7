use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use tilewright::art::Face;
use tilewright::edit::{Catalogue, DraftZone, Edit, EditPlan, EditTarget, Section, TileDraft};
use tilewright::ruleset::Ruleset;

use crate::support::{Desk, bundled};

fn painted(sides: [&str; 4]) -> TileDraft {
    let mut draft = TileDraft::new(bundled("hunters-gatherers", &[])).unwrap();
    sides.iter().enumerate().for_each(|(side, terrain)| draft.set_side(side, terrain).unwrap());
    draft
}

#[test]
fn a_stream_parts_the_ground_and_a_pool_parts_the_stream() {
    let mut draft = painted(["river", "meadow", "river", "forest"]);
    draft.add_mark(2, "deer").unwrap();
    let plain = r#"zones = [
  { terrain = "meadow", ports = "N1 S3" },
  { terrain = "river", ports = "N2 S2" },
  { terrain = "meadow", ports = "N3 E S1", marks = { deer = 1 } },
  { terrain = "forest", ports = "W" },
]
"#;
    assert_eq!(draft.toml(), plain);
    draft.add_pool("lake").unwrap();
    assert_eq!(draft.toml().matches("joins = \"lake\"").count(), 2);
    draft.remove_pool(draft.zones().len() - 1);
    assert_eq!(draft.toml(), plain);
}

#[test]
fn woods_that_are_joined_across_the_tile_part_the_ground() {
    let mut draft = painted(["forest", "meadow", "forest", "meadow"]);
    assert_eq!(draft.zones().len(), 3);
    draft.join(0, 2);
    assert_eq!(
        draft.zones().iter().map(|zone| zone.ports).collect::<Vec<_>>(),
        [0o707, 0o70, 0o7000]
    );
    let mut crossed = draft.clone();
    crossed.join(1, 2);
    assert!(crossed.check().unwrap_err().message().contains("would have to cross"));
    draft.split(0);
    assert_eq!(draft.toml(), painted(["forest", "meadow", "forest", "meadow"]).toml());
}

#[test]
fn every_bundled_tile_is_a_sound_draft_with_the_same_picture() {
    let ruleset = bundled("hunters-gatherers", &[]);
    let catalogue = Catalogue::new(&ruleset, 2);
    for tile in catalogue.components().iter().filter(|it| it.section == Section::Tiles) {
        let draft = TileDraft::of_tile(ruleset.clone(), &tile.id).unwrap();
        assert_eq!(draft.check(), Ok(()), "{}", tile.id);
        assert_eq!(Face::Tile(draft.art()), *tile.face, "{}", tile.id);
    }
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 40, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default()
    })]

    #[test]
    fn whatever_is_clicked_loads(clicks in prop::collection::vec((0..8, 0..12_usize, 0..4_usize), 0..24)) {
        let desk = Desk::new();
        let recipe = desk.copy("hunters-gatherers", "game");
        let mut draft = TileDraft::new(Ruleset::load(&recipe).unwrap()).unwrap();
        for (tool, at, other) in clicks {
            let terrain = ["meadow", "forest", "river", "lake"][other];
            match tool {
                0 | 1 => draft.set_side(at % 4, terrain).unwrap(),
                2 => draft.set_port(at, terrain).unwrap(),
                3 => draft.join(at, other),
                4 => draft.split(at),
                5 => draft.add_pool("lake").unwrap(),
                6 => draft.remove_pool(at),
                _ => {
                    let is_wet = |it: &DraftZone| ["river", "lake"].contains(&it.terrain.as_str());
                    let is_allowed = draft.zones().get(at).is_none_or(is_wet);
                    prop_assert_eq!(draft.add_mark(at, "fish").is_ok(), is_allowed);
                }
            }
        }
        prop_assume!(draft.zones().len() <= 16);
        let edit = Edit::Set { id: "fire".into(), key: "zones".into(), value: draft.value() };
        let plan = EditPlan::new(&recipe, &EditTarget::Ruleset, &[edit]).unwrap();
        prop_assert_eq!(TileDraft::of_tile(plan.ruleset().clone(), "fire").unwrap().art(), draft.art());
    }
}

#[test]
fn ground_between_a_lake_and_a_woods_is_drawn_in_one_piece_and_takes_no_fish() {
    let mut draft = painted(["forest", "river", "meadow", "river"]);
    draft.add_pool("lake").unwrap();
    let find = |draft: &TileDraft, ports| draft.zones().iter().position(|it| it.ports == ports);
    let (strip, lake) = (find(&draft, 0o4010).unwrap(), find(&draft, 0).unwrap());
    assert!(draft.add_mark(strip, "fish").unwrap_err().message().contains("nothing on meadow"));
    for _ in 0..4 {
        assert_eq!(draft.art().shape().outline(strip).len(), 1);
        draft.add_mark(lake, "fish").unwrap();
    }
}
