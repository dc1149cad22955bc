//! Finding a camera by looking. An effect's compiled bounds hold for every parameter and random
//! value, and are often many times what is ever seen.

use fwc_runtime::render::Renderer;
use glam::{Quat, Vec2, Vec3};

use super::camera::Camera;
use super::scenario::{Playback, Scenario};
use super::scenery::SceneryMesh;
use super::{Canvas, Stage};
use anyhow::Result;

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

/// What a scenario looks like from one direction, at several moments.
pub struct Survey {
    direction: Camera,
    /// The point that spots are measured from.
    origin: Vec3,
    moments: Vec<Moment>,
    /// The height of a floor that hides little of it.
    pub floor: f32,
}

struct Moment {
    time: f32,
    coverage: Coverage,
}

/// Spots on the plane through the survey's origin that faces the camera, in metres.
#[derive(Default)]
struct Coverage {
    spots: Vec<(Vec2, f32)>,
    /// How much crisp, bright outline it has. By brightness alone, an explosion would always be its first flash.
    interest: f32,
}

impl Survey {
    /// `times` are in order. Of the camera, only the direction and the field of view count.
    pub fn new(
        stage: &Stage,
        renderer: &mut Renderer,
        scenario: &Scenario,
        times: &[f32],
        direction: Camera,
    ) -> Result<Self> {
        let radii = scenario.effects.iter().map(|placed| placed.effect.radius().unwrap_or(WIDEST) * placed.pose.scale);
        let radius = radii.fold(SMALLEST, f32::max).min(WIDEST);
        let (rough, fine) = (stage.canvas([96; 2], false), stage.canvas([192; 2], false));
        let mut probe = Probe { stage, origin: Vec3::ZERO, radius, rough, fine };
        probe.move_to(first_part(scenario));
        let origin = probe.locate(&mut Playback::new(&stage.gpu, renderer, scenario)?, times, direction)?;
        probe.radius = radius;
        probe.origin = Vec3::ZERO;
        probe.move_to(origin);

        let mut playback = Playback::new(&stage.gpu, renderer, scenario)?;
        let (mut moments, mut profile) = (Vec::new(), Coverage::default());
        for (index, &time) in times.iter().enumerate() {
            playback.advance_to(time)?;
            moments.push(Moment { time, coverage: probe.examine(&mut playback, direction)? });
            if index % 3 == 0 {
                profile.spots.extend(probe.search(&mut playback, Camera { pitch: 0.0, ..direction })?.spots);
            }
        }
        // An effect with much of itself below its origin belongs in the air, unless it marks the ground.
        let floor = match (profile.quantile(1, 0.35), profile.bounds()) {
            _ if scenario.has_decal() => 0.0,
            (Some(third), Some([low, high])) if origin.y + third < 0.0 => origin.y + low.y - 0.1 * (high.y - low.y),
            _ => 0.0,
        };
        Ok(Self { direction, origin, moments, floor })
    }

    /// The moment with the most detail.
    pub fn best_time(&self) -> Option<f32> {
        let visible = self.moments.iter().filter(|moment| !moment.coverage.spots.is_empty());
        visible.max_by(|a, b| a.coverage.interest.total_cmp(&b.coverage.interest)).map(|moment| moment.time)
    }

    /// A camera that holds the moments that `wanted` accepts. `None` when they show nothing.
    pub fn camera(&self, aspect: f32, wanted: impl Fn(f32) -> bool) -> Option<Camera> {
        let coverages = self.moments.iter().filter(|moment| wanted(moment.time)).map(|moment| &moment.coverage);
        let fullest = coverages.clone().map(Coverage::area).fold(0.0, f32::max);
        let bounds = coverages.filter(|coverage| coverage.area() >= 0.05 * fullest).filter_map(Coverage::bounds);
        let [low, high] = bounds.reduce(|[low, high], other| [low.min(other[0]), high.max(other[1])])?;
        let size = high - low;
        Some(Camera {
            target: self.origin + self.direction.rotation() * low.midpoint(high).extend(0.0),
            height: MARGIN * size.y.max(size.x / aspect).max(SMALLEST),
            ..self.direction
        })
    }
}

/// A floor under all that the camera shows, and just below `height` so that decals lie on it.
pub fn floor_for(camera: &Camera, aspect: f32, height: f32) -> SceneryMesh {
    let centre = Vec3::new(camera.target.x, height - 1e-3 * camera.height, camera.target.z);
    SceneryMesh::floor(centre, 1.6 * camera.height * aspect.max(1.0))
}

/// Where the scenario's first emitter or mesh starts. A small thing far from the root is found only by looking there.
fn first_part(scenario: &Scenario) -> Vec3 {
    let Some(placed) = scenario.effects.first() else { return Vec3::ZERO };
    let record = placed.effect.unpack();
    let offset = record
        .parts
        .first()
        .and_then(|part| part.position.first())
        .map_or(Vec3::ZERO, |key| Vec3::from_slice(&key.value));
    Vec3::from(placed.pose.position) + Quat::from_array(placed.pose.rotation) * offset * placed.pose.scale
}

/// Takes the pictures that a survey measures.
struct Probe<'a> {
    stage: &'a Stage,
    origin: Vec3,
    /// Metres around the origin that hold the whole scenario.
    radius: f32,
    rough: Canvas,
    fine: Canvas,
}

impl Probe<'_> {
    fn move_to(&mut self, origin: Vec3) {
        self.radius += origin.distance(self.origin);
        self.origin = origin;
    }

    /// The middle of what is seen, from the front and from the side, or the root if that is near enough. A camera that is
    /// aimed at the right spot of the wrong plane stands too near the effect, or past it.
    fn locate(&self, playback: &mut Playback, times: &[f32], direction: Camera) -> Result<Vec3> {
        let views = [0.0, 90.0].map(|turn| Camera { yaw: direction.yaw + turn, pitch: 0.0, ..direction });
        let mut seen = [Coverage::default(), Coverage::default()];
        for &time in times.iter().skip(times.len() / 4).step_by(times.len().div_ceil(2)) {
            playback.advance_to(time)?;
            for (coverage, view) in seen.iter_mut().zip(views) {
                coverage.spots.extend(self.search(playback, view)?.spots);
            }
        }
        let Some([low, high]) = seen[0].bounds().or(seen[1].bounds()) else { return Ok(self.origin) };
        // A flat thing may be seen from only one of the two.
        let across = |side: usize| views[side].rotation() * Vec3::X * seen[side].quantile(0, 0.5).unwrap_or(0.0);
        let middle = self.origin + across(0) + across(1) + Vec3::Y * low.midpoint(high).y;
        Ok(if middle.length() > (high - low).max_element() { middle } else { Vec3::ZERO })
    }

    /// Takes nested pictures around the origin, and believes the closest one that covers each spot.
    fn search(&self, playback: &mut Playback, direction: Camera) -> Result<Coverage> {
        let looks = ((2.0 * self.radius / CLOSEST).log(ZOOM).ceil() as i32 + 1).max(3);
        let mut spots = Vec::new();
        for look in 0..looks {
            let height = 2.0 * self.radius / ZOOM.powi(look);
            let hole = if look + 1 < looks { 0.5 * height / ZOOM } else { 0.0 };
            let seen = self.look(playback, Camera { fov: 0.0, ..direction }, Vec2::ZERO, height, &self.rough)?.spots;
            spots.extend(seen.into_iter().filter(|(spot, _)| spot.abs().max_element() > hole));
        }
        Ok(Coverage { spots, interest: 0.0 })
    }

    /// Looks again from where a camera would stand, since a search has no perspective and misses thin things.
    fn examine(&self, playback: &mut Playback, direction: Camera) -> Result<Coverage> {
        const TRIES: usize = 4;
        let fov = 2.0 * (OVERSCAN * (0.5 * direction.fov).to_radians().tan()).atan().to_degrees();
        let (mut coverage, mut previous) = (self.search(playback, direction)?, 0.0);
        for _ in 0..TRIES {
            let Some([low, high]) = coverage.bounds() else { break };
            let size = (high - low).max_element().max(SMALLEST);
            if (0.6..1.4).contains(&(size / previous)) {
                break;
            }
            let height = OVERSCAN * MARGIN * size;
            let closer = self.look(playback, Camera { fov, ..direction }, low.midpoint(high), height, &self.fine)?;
            if closer.spots.is_empty() {
                break;
            }
            coverage = closer;
            previous = size;
        }
        Ok(coverage)
    }

    fn look(
        &self,
        playback: &mut Playback,
        direction: Camera,
        centre: Vec2,
        height: f32,
        canvas: &Canvas,
    ) -> Result<Coverage> {
        let camera = Camera { target: self.origin + direction.rotation() * centre.extend(0.0), height, ..direction };
        let mut encoder = self.stage.gpu.encoder();
        self.stage.measure(playback.renderer, &playback.world, &camera, canvas, &mut encoder)?;
        let picture = self.stage.gpu.read(encoder, canvas.picture())?;
        let (side, mut coverage) = (picture.width() as usize, Coverage::default());
        let pixel = height / side as f32;
        for (index, &[covered, edge, ..]) in picture.as_chunks::<4>().0.iter().enumerate() {
            if covered > 0 {
                let offset = Vec2::new((index % side) as f32, (index / side) as f32) + 0.5 - 0.5 * side as f32;
                coverage.spots.push((centre + offset * Vec2::new(pixel, -pixel), pixel * pixel * f32::from(covered)));
                coverage.interest += pixel * f32::from(edge).powi(2);
            }
        }
        Ok(coverage)
    }
}

impl Coverage {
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
