//! The game's own collision, which in a real game is its physics engine.

use fwc_runtime::assets::Model;
use fwc_runtime::combat::{Contact, Ray};
use glam::{DVec3, Vec3};

/// The triangles of some models.
#[derive(Clone)]
pub struct Walls(Vec<Triangle>);

#[derive(Clone)]
struct Triangle {
    corners: [DVec3; 3],
    normal: DVec3,
}

impl Walls {
    pub fn new(models: &[Model]) -> Self {
        let mut triangles = Vec::new();
        for geometry in models.iter().map(Model::geometry) {
            for indices in geometry.indices.as_chunks::<3>().0 {
                let [a, b, c] = indices.map(|index| Vec3::from(geometry.vertices[index as usize].position).as_dvec3());
                triangles.push(Triangle { corners: [a, b, c], normal: (b - a).cross(c - a).normalize_or_zero() });
            }
        }
        Self(triangles)
    }

    /// The nearest front face along `ray`.
    pub fn cast(&self, ray: &Ray) -> Option<Contact> {
        self.0.iter().filter_map(|triangle| triangle.cast(ray)).min_by(|a, b| a.distance.total_cmp(&b.distance))
    }

    pub fn is_clear(&self, from: DVec3, to: DVec3) -> bool {
        let ray = Ray::new(from.into(), (to - from).normalize_or_zero().into(), from.distance(to));
        self.0.iter().all(|triangle| triangle.cast(&ray).is_none())
    }

    /// Whether nothing stands at knee height between two places on the ground.
    pub fn can_walk(&self, from: DVec3, to: DVec3) -> bool {
        self.is_clear(from.with_y(0.5), to.with_y(0.5))
    }
}

impl Triangle {
    fn cast(&self, ray: &Ray) -> Option<Contact> {
        let Self { corners: [a, b, c], normal } = *self;
        let approach = normal.dot(ray.direction.into());
        let distance = normal.dot(a - DVec3::from(ray.origin)) / approach;
        let is_inside =
            |(from, to): (DVec3, DVec3)| (to - from).cross(DVec3::from(ray.at(distance)) - from).dot(normal) >= 0.0;
        let is_hit = approach < 0.0
            && (0.0..=ray.length).contains(&distance)
            && [(a, b), (b, c), (c, a)].into_iter().all(is_inside);
        is_hit.then(|| Contact::surface(distance).facing(normal.into()))
    }
}
