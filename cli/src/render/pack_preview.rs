//! An art pack's sample map, drawn as a game might draw it.

use std::collections::HashMap;

use fwc_runtime::assets::{Art, ArtPack, Filter, MapScene, Projection, Tile, TileMap, Vertex};
use glam::{Quat, Vec2, Vec3};
use image::{RgbaImage, imageops};
use wgpu::FilterMode;

use super::text::TextRasterizer;
use crate::failure::{Failure, Outcome};
use fwc_studio::stage::camera::Camera;
use fwc_studio::stage::scenario::PlacedEffect;
use fwc_studio::stage::scenery::{QUAD, SceneryMesh};

const GLYPH_PIXELS: f32 = 64.0;
/// Metres between the layers of a cell, and between them and its effects.
const LAYER: f32 = 0.002;
/// Every device takes a texture of this side.
const MAX_SIDE: u32 = 8192;

pub struct Preview {
    pack: ArtPack,
    scene: MapScene,
    size: Vec2,
    glyphs: HashMap<char, RgbaImage>,
}

impl Preview {
    /// Of the first of the pack's legends that has a sample map.
    pub fn new(pack: &ArtPack) -> Outcome<Self> {
        let map = pack.legends().find_map(|legend| TileMap::sample(&legend)).ok_or_else(|| {
            Failure::content(format!("none of the legends of the art pack {:?} has a `sample` map to show", pack.id()))
        })?;
        let mut scene = MapScene::default();
        scene.arrange(&map, pack)?;
        let (mut rasterizer, mut glyphs) = (TextRasterizer::new(), HashMap::new());
        for tile in scene.tiles() {
            if let Art::Glyph { glyph, .. } = tile.appearance.art {
                glyphs.entry(glyph).or_insert_with(|| rasterizer.line(&glyph.to_string(), GLYPH_PIXELS));
            }
        }
        Ok(Self { pack: pack.clone(), scene, size: Vec2::new(map.width() as f32, map.height() as f32), glyphs })
    }

    pub fn effects(&self) -> Outcome<Vec<PlacedEffect>> {
        let placements = self.scene.effects().iter();
        placements
            .map(|placed| {
                Ok(PlacedEffect {
                    effect: self.pack.bundle().get(placed.effect)?,
                    pose: placed.pose,
                    parameters: Vec::new(),
                })
            })
            .collect()
    }

    /// The way that the pack's projection looks at a map.
    pub fn direction(&self) -> Camera {
        let (yaw, pitch, fov) = match self.pack.projection() {
            Projection::TopDown => (0.0, 90.0, 0.0),
            Projection::Isometric => (45.0, 30.0, 0.0),
            _ => (20.0, 45.0, 28.0),
        };
        Camera { yaw, pitch, fov, ..Camera::default() }
    }

    pub fn camera(&self, direction: Camera, aspect: f32) -> Camera {
        const WALL: f32 = 1.4;
        let (extent, rotation) = (Vec3::new(self.size.x, WALL, self.size.y), direction.rotation());
        let [width, height] = [Vec3::X, Vec3::Y].map(|axis| (rotation * axis).abs().dot(extent));
        let margin = if direction.fov == 0.0 { 1.15 } else { 1.25 };
        let target = 0.5 * (extent - Vec3::new(1.0, 0.0, 1.0));
        Camera { target, height: margin * height.max(width / aspect), ..direction }
    }

    /// The tiles at a time in seconds, in the scene's own order.
    pub fn props(&self, time: f32) -> Vec<SceneryMesh> {
        self.scene.tiles().iter().flat_map(|tile| self.tile(tile, time).unwrap_or_default()).collect()
    }

    fn tile(&self, tile: &Tile, time: f32) -> Option<Vec<SceneryMesh>> {
        let bundle = self.pack.bundle();
        Some(match tile.appearance.art {
            Art::Glyph { glyph, color, background, .. } => {
                let image = self.glyphs.get(&glyph)?.clone();
                let size = Vec2::new(image.width() as f32 / image.height() as f32, 1.0);
                let glyph = SceneryMesh { vertices: self.card(tile, size, color), image, filter: FilterMode::Linear };
                vec![SceneryMesh::untextured(self.card(tile, Vec2::ONE, background)), glyph]
            }
            Art::Sprite(sprite) => {
                let texture = bundle.get(sprite.texture).ok()?;
                let atlas = image::ImageBuffer::<image::Rgba<u8>, _>::from_raw(
                    texture.width(),
                    texture.height(),
                    texture.mip(0),
                )?;
                let [x, y, width, height] = sprite.frame_at(time.into()).pixels;
                // `max_size` can shrink a frame to less than a pixel.
                let width = width.max(1);
                let frame = imageops::crop_imm(&atlas, x, y, width.min(MAX_SIDE), height.min(MAX_SIDE));
                let image = RgbaImage::from_fn(width.min(MAX_SIDE), height.min(MAX_SIDE), |x, y| {
                    image::GenericImageView::get_pixel(&*frame, x, y)
                });
                let filter = if texture.filter() == Filter::Nearest { FilterMode::Nearest } else { FilterMode::Linear };
                vec![SceneryMesh {
                    vertices: self.card(tile, Vec2::new(1.0, height as f32 / width as f32), [1.0; 4]),
                    image,
                    filter,
                }]
            }
            Art::Model { model, mesh, .. } => {
                let model = bundle.get(model).ok()?;
                let corners = |vertices: Vec<Vertex>, indices: Vec<u32>| {
                    indices.into_iter().map(move |index| vertices[index as usize])
                };
                let corners = match mesh.and_then(|mesh| model.meshes().nth(mesh)) {
                    Some(mesh) => corners(mesh.vertices().collect(), mesh.indices().collect()),
                    None => {
                        let whole = model.geometry();
                        corners(whole.vertices, whole.indices)
                    }
                };
                let turn = Quat::from_rotation_y(tile.appearance.turn.to_radians());
                let place = |vertex: Vertex| Vertex {
                    position: (turn * Vec3::from(vertex.position) + Vec3::from(tile.position())).into(),
                    normal: (turn * Vec3::from(vertex.normal)).into(),
                    ..vertex
                };
                vec![SceneryMesh::untextured(corners.map(place).collect())]
            }
            _ => Vec::new(),
        })
    }

    /// Flat art whose size is in cell widths, standing on the near edge of its cell and facing the projection's camera.
    fn card(&self, tile: &Tile, size: Vec2, color: [f32; 4]) -> Vec<Vertex> {
        let [right, up, back] = Vec3::AXES.map(|axis| self.direction().rotation() * axis);
        let across = |axis: Vec3| axis.x.abs() + axis.z.abs();
        let size = size * across(right);
        let depth = LAYER * (f32::from(tile.layer) + tile.cell[1] as f32 / self.size.y - 10.0);
        let foot = Vec3::from(tile.position()) - 0.5 * (across(up) * up + across(back) * back) + depth * back;
        let vertex = |uv: Vec2| Vertex {
            position: (foot + right * (uv.x - 0.5) * size.x + up * (1.0 - uv.y) * size.y).into(),
            normal: [0.0; 3],
            uv: uv.into(),
            color,
        };
        QUAD.map(vertex).into()
    }
}
