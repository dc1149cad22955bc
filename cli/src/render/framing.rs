//! Finding a camera by looking. An effect's compiled bounds hold for every parameter and random
//! value, and are often many times what is ever seen.

use fwc_runtime::render::Renderer;
use glam::{Vec2, Vec3};

use super::camera::Camera;
use super::scenery::Prop;
use super::stage::{Canvas, Stage};
use super::take::{Cast, Take};
use crate::failure::Outcome;

const SIDE: u32 = 128;
/// Each look is this many times wider than the one inside it.
const ZOOM: f32 = 4.0;
const LOOKS: i32 = 4;
/// Metres that are searched around an effect with no bounds.
const WIDEST: f32 = 500.0;
/// The share of what is seen that may fall off each side: a stray spark should not shrink the rest.
const STRAY: f32 = 0.004;
const MARGIN: f32 = 1.2;

/// What a cast looks like from one direction, at several moments.
pub struct Survey {
    direction: Camera,
    moments: Vec<Moment>,
    /// The height of a floor that hides little of it.
    pub floor: f32,
}

struct Moment {
    time: f32,
    sight: Sight,
}

/// Spots on the plane through the origin that faces the camera, in metres.
#[derive(Default)]
struct Sight {
    spots: Vec<(Vec2, f32)>,
    /// How much it draws the eye.
    interest: f32,
}

impl Survey {
    /// `times` are in order. Of the camera, only the direction and the field of view count.
    pub fn new(stage: &Stage, renderer: &mut Renderer, cast: &Cast, times: &[f32], direction: Camera) -> Outcome<Self> {
        let radii = cast.actors.iter().map(|actor| actor.effect.radius().unwrap_or(WIDEST) * actor.pose.scale);
        let radius = radii.fold(0.01, f32::max).min(WIDEST);
        let from = |pitch| Camera { target: Vec3::ZERO, pitch, height: 2.0 * radius, fov: 0.0, ..direction };
        let canvas = stage.canvas([SIDE; 2], false);
        let mut take = Take::new(&stage.gpu, renderer, cast)?;
        let (mut moments, mut profile) = (Vec::new(), Sight::default());
        for (index, &time) in times.iter().enumerate() {
            take.advance_to(time)?;
            moments.push(Moment { time, sight: Sight::new(stage, &mut take, from(direction.pitch), &canvas)? });
            if index % 3 == 0 {
                profile.spots.extend(Sight::new(stage, &mut take, from(0.0), &canvas)?.spots);
            }
        }
        // An effect with much of itself below its origin belongs in the air.
        let floor = match (profile.quantile(1, 0.35), profile.bounds()) {
            (Some(third), Some([low, high])) if third < 0.0 => low.y - 0.1 * (high.y - low.y),
            _ => 0.0,
        };
        Ok(Self { direction, moments, floor })
    }

    /// The moment that shows the most.
    pub fn best_time(&self) -> Option<f32> {
        let visible = self.moments.iter().filter(|moment| !moment.sight.spots.is_empty());
        visible.max_by(|a, b| a.sight.interest.total_cmp(&b.sight.interest)).map(|moment| moment.time)
    }

    /// A camera that holds the moments that `wanted` accepts. `None` when they show nothing.
    pub fn camera(&self, aspect: f32, wanted: impl Fn(f32) -> bool) -> Option<Camera> {
        let sights = self.moments.iter().filter(|moment| wanted(moment.time)).map(|moment| &moment.sight);
        let fullest = sights.clone().map(Sight::area).fold(0.0, f32::max);
        let bounds = sights.filter(|sight| sight.area() >= 0.05 * fullest).filter_map(Sight::bounds);
        let [low, high] = bounds.reduce(|[low, high], other| [low.min(other[0]), high.max(other[1])])?;
        let size = high - low;
        Some(Camera {
            target: self.direction.rotation() * low.midpoint(high).extend(0.0),
            height: MARGIN * size.y.max(size.x / aspect).max(0.01),
            ..self.direction
        })
    }
}

/// A floor under all that the camera shows, and just below `height` so that decals lie on it.
pub fn floor_for(camera: &Camera, aspect: f32, height: f32) -> Prop {
    let centre = Vec3::new(camera.target.x, height - 1e-3 * camera.height, camera.target.z);
    Prop::floor(centre, 1.6 * camera.height * aspect.max(1.0))
}

impl Sight {
    /// Takes nested pictures, and believes the closest one that covers each spot.
    fn new(stage: &Stage, take: &mut Take, widest: Camera, canvas: &Canvas) -> Outcome<Self> {
        let mut sight = Self::default();
        for look in 0..LOOKS {
            let camera = Camera { height: widest.height / ZOOM.powi(look), ..widest };
            let mut encoder = stage.gpu.encoder();
            stage.measure(take.renderer, &take.world, &camera, canvas, &mut encoder)?;
            let picture = stage.gpu.read(encoder, canvas.picture())?;
            let area = (camera.height / SIDE as f32).powi(2);
            for (index, &[covered, bright, ..]) in
                picture.as_chunks::<4>().0.iter().enumerate().filter(|(_, pixel)| pixel[0] > 0)
            {
                let pixel = Vec2::new((index as u32 % SIDE) as f32, (index as u32 / SIDE) as f32);
                let spot = ((pixel + 0.5) / SIDE as f32 - 0.5) * Vec2::new(1.0, -1.0);
                if look == LOOKS - 1 || spot.abs().max_element() > 0.5 / ZOOM {
                    sight.spots.push((spot * camera.height, area * f32::from(covered)));
                    sight.interest += area * f32::from(bright);
                }
            }
        }
        Ok(sight)
    }

    fn area(&self) -> f32 {
        self.spots.iter().map(|(_, area)| area).sum()
    }

    /// The coordinate on an axis that a share of the area lies below.
    fn quantile(&self, axis: usize, share: f32) -> Option<f32> {
        let mut along: Vec<_> = self.spots.iter().map(|(spot, area)| (spot[axis], *area)).collect();
        along.sort_unstable_by(|a, b| a.0.total_cmp(&b.0));
        let mut left = share * self.area();
        along.into_iter().find_map(|(coordinate, area)| {
            left -= area;
            (left <= 0.0).then_some(coordinate)
        })
    }

    fn bounds(&self) -> Option<[Vec2; 2]> {
        let corner = |share| Some(Vec2::new(self.quantile(0, share)?, self.quantile(1, share)?));
        Some([corner(STRAY)?, corner(1.0 - STRAY)?])
    }
}
