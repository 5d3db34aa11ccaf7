//! The sprites of the boards, which lie side by side in one area.

use super::geometry::Rect;
use super::scene::{Caption, Panel, SceneArea, Spot, Sprite};
use super::sprites::Sprites;
use crate::art::Shape;
use crate::geometry::{Tiling, moved};
use crate::state::{At, Object, PlaceId, Placement};

const PIECE: f32 = 30.0;
const HEADER: f32 = 50.0;
const MARGIN: f32 = 20.0;

impl Sprites<'_> {
    /// The tiles in the order in which they were laid, then what stands on them.
    pub fn boards(&mut self) -> SceneArea {
        let (state, mut area) = (self.state, self.lay_out_boards());
        let shape = if state.ruleset().landscape.tiling == Tiling::Squares {
            Shape::Square
        } else {
            Shape::Round
        };
        for laid in &state.board.tiles {
            let sprite = area.sprites.len();
            let zones = state.tile(laid.item).map_or(0, |tile| tile.zones.len());
            let spot_of =
                |zone: usize| (Object::Zone(laid.item, zone as u8), Spot::Zone { sprite, zone });
            self.spots.extend((0..zones).map(spot_of));
            self.spots.insert(Object::Item(laid.item), Spot::Board { sprite });
            area.sprites.push(self.sprite(
                Some(laid.item),
                self.cell_of_board(laid.placement),
                shape,
            ));
        }
        self.tag_zones(&mut area.sprites);
        for (index, &piece) in state.board.pieces.iter().enumerate() {
            let at = state.item(piece).at;
            let At::Zone(tile, zone) = at else { continue };
            let Some(&Spot::Board { sprite }) = self.spots.get(&Object::Item(tile)) else {
                continue;
            };
            let [x, y] = area.sprites[sprite].anchor(zone.into());
            let earlier = state.board.pieces[..index].iter().filter(|&&it| state.item(it).at == at);
            let shift = earlier.count() as f32 * PIECE * 0.6;
            let rect = Rect::around([x + shift, y], [PIECE * state.kind(piece).piece.scale; 2]);
            self.spots.insert(Object::Item(piece), Spot::Board { sprite: area.sprites.len() });
            area.sprites.push(self.sprite(Some(piece), rect, Shape::Round));
        }
        self.add_riders(&mut area.sprites, |sprite| Spot::Board { sprite });
        area
    }

    pub fn cell_of_board(&self, at: Placement) -> Rect {
        let (tiling, origin) = (self.state.ruleset().landscape.tiling, self.origins.get(&at.place));
        let ([x, y], [left, top]) =
            (tiling.position(at.point()), origin.copied().unwrap_or_default());
        Rect::new([left + x, top + y], tiling.cell_size())
    }

    /// A lone board is as large as its tiles. Several each get a title, and room for one more tile.
    fn lay_out_boards(&mut self) -> SceneArea {
        let layout = &self.state.layout;
        let (bounds, panels, captions, sprites) = Default::default();
        let mut area = SceneArea { bounds, panels, captions, sprites };
        if let [only] = layout.boards[..] {
            return SceneArea { bounds: self.reach(only, &[[0, 0]]), ..area };
        }
        let abreast = (layout.boards.len() as f32).sqrt().ceil() as usize;
        for row in layout.boards.chunks(abreast) {
            let [mut x, y] = [0.0, area.bounds.height + MARGIN];
            for &board in row {
                let reach = self.reach(board, layout.ruleset.landscape.tiling.touching());
                self.origins.insert(board, [x + MARGIN - reach.x, y + HEADER - reach.y]);
                let rect =
                    Rect::new([x, y], [reach.width + 2.0 * MARGIN, reach.height + HEADER + MARGIN]);
                let header = Rect::new([x + MARGIN, y], [reach.width, HEADER]);
                match layout.owner(board) {
                    Some(seat) => area.panels.push(Panel { seat: seat.into(), rect, header }),
                    None => {
                        let rect = Rect { height: HEADER * 0.7, ..header };
                        area.captions.push(Caption { rect, text: layout.rule(board).name.clone() });
                    }
                }
                (area.bounds, x) = (area.bounds.union(rect), x + rect.width + MARGIN);
            }
        }
        area
    }

    /// The rectangle around the cells that lie at these steps from a board's tiles or, on an empty
    /// board, from its middle.
    fn reach(&self, board: PlaceId, ways: &[[i32; 2]]) -> Rect {
        let mut cells =
            Vec::from_iter(self.state.board.tiles_on(board).map(|it| it.placement.point()));
        cells.extend(cells.is_empty().then_some([0, 0]));
        let tiling = self.state.ruleset().landscape.tiling;
        let around = cells.iter().flat_map(|&cell| ways.iter().map(move |&way| moved(cell, way)));
        let rects = around.map(|cell| Rect::new(tiling.position(cell), tiling.cell_size()));
        rects.reduce(Rect::union).unwrap_or_default()
    }

    fn tag_zones(&self, sprites: &mut Vec<Sprite>) {
        for (index, laid) in self.state.board.tiles.iter().enumerate() {
            for zone in 0..self.state.tile(laid.item).map_or(0, |tile| tile.zones.len()) {
                let mut label = self.sprite(None, Rect::default(), Shape::Square);
                self.tag(&mut label, Object::Zone(laid.item, zone as u8));
                if label.picture.is_some() {
                    let rect = Rect::around(sprites[index].anchor(zone), [2.0 * PIECE; 2]);
                    sprites.push(Sprite { rect, name: sprites[index].name.clone(), ..label });
                }
            }
        }
    }
}
