use std::collections::HashMap;
use std::sync::mpsc;

use egui::emath::GuiRounding;
use egui::{
    Color32, ColorImage, Context, Painter, Rect, TextureHandle, TextureOptions, Vec2, pos2,
};
use tilewright::art::Picture;

/// Beyond this many faces, those that are not on screen are forgotten.
const MOST_FACES: usize = 600;
const SIZES_OF_A_FACE: usize = 4;
const WIDEST: f32 = 1024.0;

/// The textures of faces. They are rasterised on another thread, and meanwhile the nearest size
/// stands in.
pub struct TextureGallery {
    context: Context,
    faces: HashMap<Picture, Textures>,
    orders: mpsc::Sender<(Picture, u32)>,
    deliveries: mpsc::Receiver<(Picture, u32, Option<ColorImage>)>,
    frame: u64,
}

#[derive(Default)]
struct Textures {
    /// By width, oldest first. A face that cannot be drawn has none, and is not tried again.
    sizes: Vec<(u32, Option<TextureHandle>)>,
    is_on_order: bool,
    last_drawn: u64,
}

impl TextureGallery {
    pub fn new(context: &Context) -> Self {
        let (orders, queue) = mpsc::channel::<(Picture, u32)>();
        let (deliver, deliveries) = mpsc::channel();
        let window = context.clone();
        std::thread::spawn(move || {
            for (face, width) in queue {
                let image = rasterise(&face, width);
                if deliver.send((face, width, image)).is_err() {
                    break;
                }
                // Waiting a little lets one frame take in several faces.
                window.request_repaint_after_secs(0.04);
            }
        });
        Self { context: context.clone(), faces: HashMap::new(), orders, deliveries, frame: 0 }
    }

    pub fn begin_frame(&mut self) {
        if self.faces.len() > MOST_FACES {
            self.faces.retain(|_, textures| textures.last_drawn == self.frame);
        }
        self.frame += 1;
        for (face, width, image) in self.deliveries.try_iter() {
            let Some(textures) = self.faces.get_mut(&face) else { continue };
            if textures.sizes.len() == SIZES_OF_A_FACE {
                textures.sizes.remove(0);
            }
            let load = |image| self.context.load_texture("face", image, TextureOptions::LINEAR);
            textures.sizes.push((width, image.map(load)));
            textures.is_on_order = false;
        }
    }

    /// Draws a face as large as fits in `area`.
    pub fn paint(&mut self, painter: &Painter, face: impl Into<Picture>, area: Rect) {
        self.paint_tinted(painter, face, area, Color32::WHITE);
    }

    pub fn paint_tinted(
        &mut self,
        painter: &Painter,
        face: impl Into<Picture>,
        area: Rect,
        tint: Color32,
    ) {
        self.draw(painter, &face.into(), area, tint, 1.0);
    }

    /// Draws a card that is being turned over, of whose width only a share is seen.
    pub fn paint_turning(&mut self, painter: &Painter, face: &Picture, area: Rect, share: f32) {
        self.draw(painter, face, area, Color32::WHITE, share);
    }

    fn draw(&mut self, painter: &Painter, face: &Picture, area: Rect, tint: Color32, share: f32) {
        // An edge that two tiles share must not round both ways when it falls between two pixels.
        let rect = fitted(face, area).expand(0.01).round_to_pixels(painter.pixels_per_point());
        if !painter.clip_rect().intersects(rect) {
            return;
        }
        let width = quantised(fitted(face, area).width() * painter.pixels_per_point());
        let textures = self.faces.entry(face.clone()).or_default();
        // A face that is shown at many sizes at once makes do with those that it has.
        let is_crowded =
            textures.last_drawn == self.frame && textures.sizes.len() == SIZES_OF_A_FACE;
        textures.last_drawn = self.frame;
        let nearest = textures.sizes.iter().min_by_key(|(size, _)| size.abs_diff(width));
        if nearest.is_none_or(|(size, _)| *size != width) && !textures.is_on_order && !is_crowded {
            textures.is_on_order = self.orders.send((face.clone(), width)).is_ok();
        }
        if let Some((_, Some(texture))) = nearest {
            let whole = Rect::from_min_max(pos2(0.0, 0.0), pos2(1.0, 1.0));
            painter.image(
                texture.id(),
                rect.scale_from_center2(Vec2::new(share, 1.0)),
                whole,
                tint,
            );
        }
    }
}

/// The part of `area` that a face covers, in its own proportions.
pub fn fitted(face: &Picture, area: Rect) -> Rect {
    let size = Vec2::from(face.size());
    Rect::from_center_size(area.center(), size * (area.size() / size).min_elem())
}

/// Small faces are drawn pixel for pixel to keep their text sharp, and large ones in a few steps.
fn quantised(width: f32) -> u32 {
    let stepped = ((width.log2() * 4.0).ceil() / 4.0).exp2().min(WIDEST);
    (if width <= 160.0 { width } else { stepped }).round().max(1.0) as u32
}

pub fn rasterise(face: &Picture, width: u32) -> Option<ColorImage> {
    let pixels = face.pixels(width).ok()?;
    let size = [pixels.width as usize, pixels.height as usize];
    Some(ColorImage::from_rgba_premultiplied(size, &pixels.rgba))
}
