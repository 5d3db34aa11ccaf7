use egui::{Pos2, Rect, Response, Ui, Vec2, vec2};
use tilewright::view::{self, FEEL, Landing, Scene, Spot};

const GLIDE_SECONDS: f32 = 0.25;

/// Maps the units of a scene to the screen.
#[derive(Clone, Copy, Debug)]
pub struct Lens {
    origin: Pos2,
    pub scale: f32,
}

impl Lens {
    /// Centres `bounds` in `room`, as large as fits.
    pub fn fitting(bounds: view::Rect, room: Rect, largest: f32) -> Self {
        let scale = (room.size() / vec2(bounds.width, bounds.height)).min_elem().min(largest);
        Self { origin: room.center() - Vec2::from(bounds.centre()) * scale, scale }
    }

    pub fn point(self, point: [f32; 2]) -> Pos2 {
        self.origin + Vec2::from(point) * self.scale
    }

    pub fn rect(self, rect: view::Rect) -> Rect {
        Rect::from_min_size(
            self.point([rect.x, rect.y]),
            vec2(rect.width, rect.height) * self.scale,
        )
    }

    /// The point of the scene that is shown at a point of the screen.
    pub fn under(self, point: Pos2) -> [f32; 2] {
        ((point - self.origin) / self.scale).into()
    }

    fn zoomed(self, factor: f32, about: Pos2) -> Self {
        let scale =
            (self.scale * factor).clamp(FEEL.smallest_scale.min(self.scale), FEEL.largest_scale);
        Self { origin: about - (about - self.origin) * (scale / self.scale), scale }
    }
}

/// Where the parts of a scene are on the screen.
#[derive(Clone, Copy)]
pub struct Lenses {
    pub table: Lens,
    /// With the part of the screen that shows it.
    pub board: Option<(Lens, Rect)>,
}

impl Lenses {
    pub fn of(self, spot: Spot) -> Option<Lens> {
        match spot {
            Spot::Table { .. } | Spot::Seat { .. } => Some(self.table),
            _ => Some(self.board?.0),
        }
    }

    pub fn rect(self, scene: &Scene, spot: Spot) -> Option<Rect> {
        Some(self.of(spot)?.rect(match spot {
            Spot::Table { .. } | Spot::Board { .. } => scene.sprite(spot)?.rect,
            Spot::Zone { zone, .. } => {
                view::Rect::around(scene.sprite(spot)?.anchor(zone), [FEEL.zone_dot; 2])
            }
            Spot::Square { rect, .. } => rect,
            Spot::Seat { seat } => scene.table.panels.iter().find(|it| it.seat == seat)?.header,
        }))
    }

    /// As much of that as is in sight.
    pub fn shown(self, scene: &Scene, spot: Spot) -> Option<Rect> {
        let is_on_board = !matches!(spot, Spot::Table { .. } | Spot::Seat { .. });
        self.clipped(self.rect(scene, spot)?, is_on_board)
    }

    pub fn landing(self, landing: &Landing) -> Option<Rect> {
        let lens = if landing.is_on_board { self.board?.0 } else { self.table };
        self.clipped(lens.rect(landing.rect), landing.is_on_board)
    }

    fn clipped(self, rect: Rect, is_on_board: bool) -> Option<Rect> {
        let room = self.board.filter(|_| is_on_board).map_or(rect, |(_, room)| room);
        Some(rect.intersect(room)).filter(Rect::is_positive)
    }

    /// The sprite that is seen at a point of the screen.
    pub fn sprite_at(self, scene: &Scene, point: Pos2) -> Option<Spot> {
        let table = (0..scene.table.sprites.len()).map(|sprite| Spot::Table { sprite });
        let board = scene.board.iter().flat_map(|it| 0..it.sprites.len());
        let mut all = table.chain(board.map(|sprite| Spot::Board { sprite }));
        all.rfind(|&spot| self.shown(scene, spot).is_some_and(|rect| rect.contains(point)))
    }
}

/// The view of the board. It keeps every tile in sight until the user pans or zooms.
#[derive(Default)]
pub struct Camera {
    held: Option<Lens>,
    /// Whether a drag carries a thing, and so does not move the view.
    pub is_still: bool,
}

impl Camera {
    /// Follows drags and the wheel on `ground`, and gives the lens for this frame.
    pub fn steer(&mut self, ui: &Ui, ground: &Response, bounds: view::Rect) -> Lens {
        // One more square on each side, where the next tile may go.
        let bounds = view::Rect::around(
            bounds.centre(),
            [bounds.width, bounds.height].map(|side| side + 2.0 * FEEL.tile),
        );
        let target = self.held.unwrap_or(Lens::fitting(
            bounds,
            ground.rect.shrink(FEEL.margin),
            FEEL.largest_fit,
        ));
        let seconds = if self.held.is_some() { 0.0 } else { GLIDE_SECONDS };
        let glide = |name, value| {
            ui.ctx().animate_value_with_time(ui.scope_id().with(name), value, seconds)
        };
        let origin = Pos2::new(glide("x", target.origin.x), glide("y", target.origin.y));
        let gliding = Lens { origin, scale: glide("scale", target.scale) };
        let mut lens = self.held.unwrap_or(gliding);

        let (wheel, pinch, pointer) = ui.input(|input| {
            (input.smooth_scroll_delta().y, input.zoom_delta(), input.pointer.hover_pos())
        });
        let factor = pinch * (wheel / 300.0).exp();
        if let Some(pointer) = pointer.filter(|_| factor != 1.0 && ground.contains_pointer()) {
            lens = *self.held.insert(lens.zoomed(factor, pointer));
        }
        // A mere click counts as a drag too, and must not stop the view from following the board.
        let is_panning = ground.dragged() && !self.is_still;
        if is_panning && ui.input(|input| input.pointer.is_decidedly_dragging()) {
            lens = *self.held.insert(Lens { origin: lens.origin + ground.drag_delta(), ..lens });
        }
        lens
    }

    /// The buttons for those without a wheel, and the way back to the whole board.
    pub fn buttons(&mut self, ui: &mut Ui, lens: Lens) {
        let area = ui.max_rect();
        let corner = egui::UiBuilder::new().max_rect(area.shrink(8.0));
        let mut ui = ui.new_child(corner.layout(egui::Layout::right_to_left(egui::Align::Max)));
        if ui.add_enabled(self.held.is_some(), egui::Button::new("Fit")).clicked() {
            self.held = None;
        }
        for (symbol, name, factor) in
            [("+", "Zoom in", FEEL.zoom_step), ("−", "Zoom out", 1.0 / FEEL.zoom_step)]
        {
            if ui.button(symbol).accessible_name(name).clicked() {
                self.held = Some(lens.zoomed(factor, area.center()));
            }
        }
    }
}
