//! Finding a camera by looking. An effect's compiled bounds hold for every parameter and random
//! value, and are often many times what is ever seen.

use fwc_runtime::render::Renderer;
use glam::{Vec2, Vec3};

use super::camera::Camera;
use super::scenery::Prop;
use super::stage::{Canvas, Stage};
use super::take::{Cast, Take};
use crate::failure::Outcome;

/// Each look is this many times wider than the one inside it.
const ZOOM: f32 = 4.0;
/// Metres across the closest look, at most.
const CLOSEST: f32 = 2.0;
const SMALLEST: f32 = 0.01;
/// How much more than the picture would show is examined.
const OVERSCAN: f32 = 1.6;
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
    /// How much crisp, bright outline it has. By brightness alone, an explosion would always be its first flash.
    interest: f32,
}

impl Survey {
    /// `times` are in order. Of the camera, only the direction and the field of view count.
    pub fn new(stage: &Stage, renderer: &mut Renderer, cast: &Cast, times: &[f32], direction: Camera) -> Outcome<Self> {
        let radii = cast.actors.iter().map(|actor| actor.effect.radius().unwrap_or(WIDEST) * actor.pose.scale);
        let radius = radii.fold(SMALLEST, f32::max).min(WIDEST);
        let eye = Eye { stage, radius, rough: stage.canvas([96; 2], false), fine: stage.canvas([192; 2], false) };
        let mut take = Take::new(&stage.gpu, renderer, cast)?;
        let (mut moments, mut profile) = (Vec::new(), Sight::default());
        for (index, &time) in times.iter().enumerate() {
            take.advance_to(time)?;
            moments.push(Moment { time, sight: eye.examine(&mut take, direction)? });
            if index % 3 == 0 {
                profile.spots.extend(eye.search(&mut take, Camera { pitch: 0.0, ..direction })?.spots);
            }
        }
        // An effect with much of itself below its origin belongs in the air.
        let floor = match (profile.quantile(1, 0.35), profile.bounds()) {
            (Some(third), Some([low, high])) if third < 0.0 => low.y - 0.1 * (high.y - low.y),
            _ => 0.0,
        };
        Ok(Self { direction, moments, floor })
    }

    /// The moment with the most detail.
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
            height: MARGIN * size.y.max(size.x / aspect).max(SMALLEST),
            ..self.direction
        })
    }
}

/// A floor under all that the camera shows, and just below `height` so that decals lie on it.
pub fn floor_for(camera: &Camera, aspect: f32, height: f32) -> Prop {
    let centre = Vec3::new(camera.target.x, height - 1e-3 * camera.height, camera.target.z);
    Prop::floor(centre, 1.6 * camera.height * aspect.max(1.0))
}

/// Takes the pictures that a survey measures.
struct Eye<'a> {
    stage: &'a Stage,
    /// Metres around the origin that hold the whole cast.
    radius: f32,
    rough: Canvas,
    fine: Canvas,
}

impl Eye<'_> {
    /// Takes nested pictures around the origin, and believes the closest one that covers each spot.
    fn search(&self, take: &mut Take, direction: Camera) -> Outcome<Sight> {
        let looks = ((2.0 * self.radius / CLOSEST).log(ZOOM).ceil() as i32 + 1).max(3);
        let mut spots = Vec::new();
        for look in 0..looks {
            let height = 2.0 * self.radius / ZOOM.powi(look);
            let hole = if look + 1 < looks { 0.5 * height / ZOOM } else { 0.0 };
            let seen = self.look(take, Camera { fov: 0.0, ..direction }, Vec2::ZERO, height, &self.rough)?.spots;
            spots.extend(seen.into_iter().filter(|(spot, _)| spot.abs().max_element() > hole));
        }
        Ok(Sight { spots, interest: 0.0 })
    }

    /// Looks again from where a camera would stand, since a search has no perspective and misses thin things.
    fn examine(&self, take: &mut Take, direction: Camera) -> Outcome<Sight> {
        const TRIES: usize = 4;
        let fov = 2.0 * (OVERSCAN * (0.5 * direction.fov).to_radians().tan()).atan().to_degrees();
        let (mut sight, mut previous) = (self.search(take, direction)?, 0.0);
        for _ in 0..TRIES {
            let Some([low, high]) = sight.bounds() else { break };
            let size = (high - low).max_element().max(SMALLEST);
            if (0.6..1.4).contains(&(size / previous)) {
                break;
            }
            let height = OVERSCAN * MARGIN * size;
            let closer = self.look(take, Camera { fov, ..direction }, low.midpoint(high), height, &self.fine)?;
            if closer.spots.is_empty() {
                break;
            }
            (sight, previous) = (closer, size);
        }
        Ok(sight)
    }

    fn look(&self, take: &mut Take, direction: Camera, centre: Vec2, height: f32, canvas: &Canvas) -> Outcome<Sight> {
        let camera = Camera { target: direction.rotation() * centre.extend(0.0), height, ..direction };
        let mut encoder = self.stage.gpu.encoder();
        self.stage.measure(take.renderer, &take.world, &camera, canvas, &mut encoder)?;
        let picture = self.stage.gpu.read(encoder, canvas.picture())?;
        let (side, mut sight) = (picture.width() as usize, Sight::default());
        let pixel = height / side as f32;
        for (index, &[covered, edge, ..]) in picture.as_chunks::<4>().0.iter().enumerate() {
            if covered > 0 {
                let offset = Vec2::new((index % side) as f32, (index / side) as f32) + 0.5 - 0.5 * side as f32;
                sight.spots.push((centre + offset * Vec2::new(pixel, -pixel), pixel * pixel * f32::from(covered)));
                sight.interest += pixel * f32::from(edge).powi(2);
            }
        }
        Ok(sight)
    }
}

impl Sight {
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
