//! From a shot to its pictures.

use fwc_runtime::render::Renderer;
use image::RgbaImage;

use super::CameraArgs;
use super::pack_preview::Preview;
use crate::failure::Outcome;
use fwc_studio::stage::Stage;
use fwc_studio::stage::camera::Camera;
use fwc_studio::stage::framing::{Survey, floor_for};
use fwc_studio::stage::scenario::{Playback, Scenario, Span};

const SURVEYED_MOMENTS: u32 = 12;

pub struct Shot {
    pub name: String,
    pub scenario: Scenario,
    /// An art pack's map, which has a camera of its own.
    pub map: Option<Preview>,
}

/// The moments to take pictures of.
pub enum When {
    /// The one with the most detail.
    Best,
    /// Seconds, in order.
    At(Vec<f32>),
}

pub struct Capture<'a> {
    pub size: [u32; 2],
    pub camera: &'a CameraArgs,
    pub has_floor: bool,
}

pub struct Picture {
    pub time: f32,
    pub image: RgbaImage,
}

impl Capture<'_> {
    /// The renderer must have the shot's effects, and be made for `Stage::target`.
    pub fn pictures(
        &self,
        stage: &mut Stage,
        renderer: &mut Renderer,
        shot: &Shot,
        when: When,
    ) -> Outcome<Vec<Picture>> {
        if stage.grade.is_transparent && shot.scenario.has_look(|look| look.reads_color) {
            warning!("{:?} distorts what is behind it, and a --transparent picture cannot show that", shot.name);
        }
        stage.shows_props = self.has_floor || shot.map.is_some();
        let canvas = stage.canvas(self.size, true);
        let (aspect, span) = (canvas.aspect(), shot.scenario.span());
        let (camera, times) = match &shot.map {
            Some(map) => {
                let times = if let When::At(times) = when { times } else { vec![span.start] };
                (self.adjusted(map.camera(self.turned(map.direction()), aspect)), times)
            }
            None => self.frame(stage, renderer, shot, when, span, aspect)?,
        };
        let mut playback = Playback::new(&stage.gpu, renderer, &shot.scenario)?;
        let picture = |time| {
            if let Some(map) = &shot.map {
                stage.set_props(&map.props(time));
            }
            playback.advance_to(time)?;
            let mut encoder = stage.gpu.encoder();
            stage.draw(playback.renderer, &playback.world, &camera, &canvas, &mut encoder)?;
            Ok(Picture { time, image: stage.gpu.read(encoder, canvas.picture())? })
        };
        times.into_iter().map(picture).collect()
    }

    fn frame(
        &self,
        stage: &mut Stage,
        renderer: &mut Renderer,
        shot: &Shot,
        when: When,
        span: Span,
        aspect: f32,
    ) -> Outcome<(Camera, Vec<f32>)> {
        let direction = self.turned(Camera::default());
        let surveyed: Vec<_> = match &when {
            When::Best => span.moments(SURVEYED_MOMENTS).collect(),
            When::At(times) => times.iter().copied().step_by(times.len().div_ceil(SURVEYED_MOMENTS as usize)).collect(),
        };
        let survey = Survey::new(stage, renderer, &shot.scenario, &surveyed, direction)?;
        let times = match when {
            When::Best => vec![survey.best_time().unwrap_or(span.start)],
            When::At(times) => times,
        };
        let camera = survey.camera(aspect, |time| times.contains(&time)).unwrap_or_else(|| {
            let ending = if span.ends { format!("; it lasts {:.2} s", span.length) } else { String::new() };
            warning!("{:?} shows nothing at {:.2} s{ending}", shot.name, times[0]);
            direction
        });
        let camera = self.adjusted(camera);
        let needs_floor = self.has_floor || shot.scenario.has_decal();
        stage.set_props(needs_floor.then(|| floor_for(&camera, aspect, survey.floor)).as_slice());
        Ok((camera, times))
    }

    fn turned(&self, camera: Camera) -> Camera {
        let CameraArgs { yaw, pitch, fov, .. } = *self.camera;
        // Below a degree, a perspective camera is too far away for its depth to be of use.
        let fov = fov.map_or(camera.fov, |fov| if fov < 1.0 { 0.0 } else { fov });
        Camera { yaw: yaw.unwrap_or(camera.yaw), pitch: pitch.unwrap_or(camera.pitch), fov, ..camera }
    }

    fn adjusted(&self, camera: Camera) -> Camera {
        let CameraArgs { zoom, distance, look_at, .. } = *self.camera;
        let zoom = distance.map(|distance| camera.distance() / distance).or(zoom).unwrap_or(1.0);
        Camera { target: look_at.unwrap_or(camera.target), height: camera.height / zoom, ..camera }
    }
}
