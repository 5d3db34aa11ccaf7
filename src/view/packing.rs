//! Packs blocks into rows, columns and players' panels. Only the packing that is chosen is laid out.

use std::rc::Rc;

use super::blocks::{Block, CAPTION, PlaceArea, ShownVariable};
use super::geometry::Rect;
use super::scene::{Caption, Panel};

/// Between parts that lie side by side, and between those that lie one above the other.
const GAPS: TableSize = [14.0, 10.0];
const PADDING: f32 = 10.0;
const HEADER: f32 = 46.0;

pub(super) type TableSize = [f32; 2];

/// The axes of a row and of a column.
pub(super) const ROW: usize = 0;
pub(super) const COLUMN: usize = 1;

/// Some blocks, packed. It is cheap to copy.
#[derive(Clone)]
pub(super) struct Packing {
    pub size: TableSize,
    form: Rc<Form>,
}

enum Form {
    Block(Block),
    Line(usize, Vec<Packing>),
    Scaled(f32, Packing),
    Panel(usize, Packing),
}

/// Where everything is, from the origin.
#[derive(Default)]
pub(super) struct Arrangement {
    pub size: TableSize,
    pub areas: Vec<PlaceArea>,
    pub counters: Vec<ShownVariable>,
    pub captions: Vec<Caption>,
    pub panels: Vec<Panel>,
}

/// The size of two parts, one after the other along an axis.
pub(super) fn joined(axis: usize, one: TableSize, other: TableSize) -> TableSize {
    let mut size = [one[0].max(other[0]), one[1].max(other[1])];
    if one[0] > 0.0 && other[0] > 0.0 {
        size[axis] = one[axis] + GAPS[axis] + other[axis];
    }
    size
}

impl Packing {
    pub fn block(block: Block) -> Self {
        Self { size: block.size, form: Rc::new(Form::Block(block)) }
    }

    /// Puts parts one after another. A column is centred, and a row hangs from the top.
    pub fn line(axis: usize, parts: impl IntoIterator<Item = Self>) -> Self {
        let parts = Vec::from_iter(parts.into_iter().filter(|part| part.size[0] > 0.0));
        let size = parts.iter().fold([0.0; 2], |size, part| joined(axis, size, part.size));
        Self { size, form: Rc::new(Form::Line(axis, parts)) }
    }

    /// Puts parts in rows, starting a new one where the next would pass `width`.
    pub fn flow(parts: &[Self], width: f32) -> Self {
        let (mut rows, mut used) = (Vec::<Vec<Self>>::new(), 0.0);
        for part in parts {
            used += GAPS[ROW] + part.size[0];
            match rows.last_mut().filter(|_| used <= width) {
                Some(row) => row.push(part.clone()),
                None => {
                    rows.push(vec![part.clone()]);
                    used = part.size[0];
                }
            }
        }
        Self::line(COLUMN, rows.into_iter().map(|row| Self::line(ROW, row)))
    }

    /// Some widths at which a flow of these parts breaks differently.
    pub fn breaking_widths(parts: &[Self]) -> impl Iterator<Item = f32> {
        let ends = parts.iter().scan(0.0, |width, part| {
            *width += part.size[0] + GAPS[ROW];
            Some(*width)
        });
        ends.chain(parts.iter().map(|part| part.size[0]))
    }

    pub fn scaled(self, factor: f32) -> Self {
        Self {
            size: self.size.map(|side| side * factor),
            form: Rc::new(Form::Scaled(factor, self)),
        }
    }

    /// A player's places under a header with their name, if they have any to show.
    pub fn in_panel(self, seat: usize) -> Self {
        const NARROWEST: f32 = 280.0;
        if self.size[0] == 0.0 {
            return self;
        }
        let size = [self.size[0].max(NARROWEST) + 2.0 * PADDING, HEADER + self.size[1] + PADDING];
        Self { size, form: Rc::new(Form::Panel(seat, self)) }
    }

    /// None unless it is one block.
    fn has_caption(&self) -> Option<bool> {
        match &*self.form {
            Form::Block(block) => Some(block.caption.is_some()),
            _ => None,
        }
    }

    pub fn lay_out(&self) -> Arrangement {
        let mut arrangement = Arrangement { size: self.size, ..Arrangement::default() };
        self.put(&mut arrangement, [0.0; 2], 1.0);
        arrangement
    }

    fn put(&self, all: &mut Arrangement, [x, y]: [f32; 2], scale: f32) {
        let point = |[dx, dy]: [f32; 2]| [x + dx * scale, y + dy * scale];
        let placed =
            |it: Rect| Rect::new(point([it.x, it.y]), [it.width * scale, it.height * scale]);
        match &*self.form {
            Form::Block(Block { area, counter, caption, .. }) => {
                all.areas.extend(area.map(|it| PlaceArea {
                    rect: placed(it.rect),
                    top: y,
                    card: it.card.map(|side| side * scale),
                    gap: it.gap * scale,
                    ..it
                }));
                all.counters
                    .extend(counter.map(|it| ShownVariable { rect: placed(it.rect), ..it }));
                all.captions
                    .extend(caption.clone().map(|it| Caption { rect: placed(it.rect), ..it }));
            }
            Form::Line(axis, parts) => {
                let mut next = 0.0;
                let has_captions = parts.iter().any(|it| it.has_caption() == Some(true));
                for part in parts {
                    let centred = [(self.size[0] - part.size[0]) / 2.0, next];
                    // Cards stay in line, whether or not their pile has a name.
                    let is_lowered = has_captions
                        && part.has_caption() == Some(false)
                        && part.size[1] + CAPTION <= self.size[1];
                    let hung = [next, if is_lowered { CAPTION } else { 0.0 }];
                    let first = all.areas.len();
                    part.put(all, point(if *axis == ROW { hung } else { centred }), scale);
                    if *axis == ROW && is_lowered {
                        all.areas[first..].iter_mut().for_each(|area| area.top = y);
                    }
                    next += part.size[*axis] + GAPS[*axis];
                }
            }
            Form::Scaled(factor, part) => part.put(all, [x, y], scale * factor),
            Form::Panel(seat, inner) => {
                let header = Rect::new([PADDING, 0.0], [self.size[0] - 2.0 * PADDING, HEADER]);
                let rect = placed(Rect::new([0.0; 2], self.size));
                all.panels.push(Panel { seat: *seat, rect, header: placed(header) });
                inner.put(all, point([(self.size[0] - inner.size[0]) / 2.0, HEADER]), scale);
            }
        }
    }
}
