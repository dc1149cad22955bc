//! A yard of walls for squads to fight in: the game's side of line of sight and of walking.

use fwc_runtime::combat::{Contact, Ray, Scene};
use fwc_runtime::squads::{Cover, CoverBox, CoverPoint, CoverRule, SquadState};

/// How far a walker keeps from a wall's corners.
const CORNER_ROOM: f64 = 0.45;

/// An unturned box that stands on the ground.
#[derive(Debug, Clone, Copy)]
pub struct Wall {
    /// Its lowest x, y and z.
    pub low: [f64; 3],
    /// Its highest.
    pub high: [f64; 3],
}

impl Wall {
    /// A wall of `size` whose middle is at `x` and `z`.
    pub fn new(x: f64, z: f64, [width, height, depth]: [f64; 3]) -> Self {
        Self { low: [x - width / 2.0, 0.0, z - depth / 2.0], high: [x + width / 2.0, height, z + depth / 2.0] }
    }

    /// The share of `path` after which it enters the wall, if that is at most 1.
    fn entry(&self, from: [f64; 3], path: [f64; 3]) -> Option<f64> {
        let (mut enters, mut leaves, mut axis) = (0.0, 1.0, 0);
        while axis < 3 {
            let (a, b) = ((self.low[axis] - from[axis]) / path[axis], (self.high[axis] - from[axis]) / path[axis]);
            let (near, far) = if a < b { (a, b) } else { (b, a) };
            enters = if near > enters { near } else { enters };
            leaves = if far < leaves { far } else { leaves };
            if enters > leaves {
                return None;
            }
            axis += 1;
        }
        Some(enters)
    }
}

/// Some walls, as a scene.
#[derive(Debug, Clone, Default)]
pub struct Yard {
    /// The walls.
    pub walls: Vec<Wall>,
    /// How many times it has been asked for line of sight.
    pub sight_lines: u64,
}

impl Yard {
    /// A yard of these walls.
    pub fn new(walls: impl IntoIterator<Item = Wall>) -> Self {
        Self { walls: walls.into_iter().collect(), sight_lines: 0 }
    }

    /// The points that the default rule puts around its walls.
    pub fn cover_points(&self) -> Vec<CoverPoint> {
        let boxes = self.walls.iter().map(|Wall { low, high }| {
            let size = [0, 1, 2].map(|axis| high[axis] - low[axis]);
            CoverBox::new([low[0] + size[0] / 2.0, low[1], low[2] + size[2] / 2.0], size, 0.0)
        });
        CoverRule::default().points(&boxes.collect::<Vec<_>>()).unwrap()
    }

    /// Those points, indexed.
    pub fn cover(&self) -> Cover {
        Cover::new(self.cover_points()).unwrap()
    }

    /// The first wall on a straight walk.
    fn obstacle(&self, from: [f64; 3], to: [f64; 3]) -> Option<&Wall> {
        let (start, path) = ([from[0], 0.1, from[2]], [to[0] - from[0], 0.0, to[2] - from[2]]);
        let met = self.walls.iter().filter_map(|wall| Some((wall.entry(start, path)?, wall)));
        met.min_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, wall)| wall)
    }

    /// One step of up to `stride` metres toward `to`, round the corners of any wall in the way.
    pub fn step(&self, from: [f64; 3], to: [f64; 3], stride: f64) -> [f64; 3] {
        let mut goal = to;
        if let Some(wall @ Wall { low, high }) = self.obstacle(from, to) {
            let [xs, zs] = [0, 2].map(|axis| [low[axis] - CORNER_ROOM, high[axis] + CORNER_ROOM]);
            let corners = [[xs[0], 0.0, zs[0]], [xs[1], 0.0, zs[0]], [xs[0], 0.0, zs[1]], [xs[1], 0.0, zs[1]]];
            let is_open =
                |a: [f64; 3], b: [f64; 3]| wall.entry([a[0], 0.1, a[2]], [b[0] - a[0], 0.0, b[2] - a[2]]).is_none();
            let rest = |corner| {
                let onward = corners.into_iter().filter(|next| is_open(corner, *next) && is_open(*next, to));
                onward.map(|next| distance(corner, next) + distance(next, to)).fold(f64::INFINITY, f64::min)
            };
            let reachable =
                corners.into_iter().filter(|corner| is_open(from, *corner) && distance(from, *corner) > 1e-6);
            let routes = reachable.map(|corner| (distance(from, corner) + rest(corner), corner));
            goal = routes.min_by(|a, b| a.0.total_cmp(&b.0)).map_or(from, |(_, corner)| corner);
        }
        let left = distance(from, goal);
        if left <= stride { goal } else { [0, 1, 2].map(|axis| from[axis] + (goal[axis] - from[axis]) * stride / left) }
    }

    /// Walks each member toward its destination for `dt` seconds.
    pub fn walk(&self, squad: &mut SquadState, dt: f64) {
        for member in squad.members_mut() {
            if let Some(destination) = member.destination().filter(|destination| *destination != member.position()) {
                member.set_position(self.step(member.position(), destination, member.role().speed() * dt)).unwrap();
            }
        }
    }
}

impl Scene for Yard {
    fn ray(&mut self, ray: &Ray) -> Option<Contact> {
        let path = ray.direction.map(|along| along * ray.length);
        let nearest = self.walls.iter().filter_map(|wall| wall.entry(ray.origin, path)).reduce(f64::min);
        nearest.map(|share| Contact::surface(share * ray.length))
    }

    fn is_clear(&mut self, from: [f64; 3], to: [f64; 3]) -> bool {
        self.sight_lines += 1;
        let path = [to[0] - from[0], to[1] - from[1], to[2] - from[2]];
        !self.walls.iter().any(|wall| wall.entry(from, path).is_some())
    }
}

/// Along the ground.
pub fn distance(a: [f64; 3], b: [f64; 3]) -> f64 {
    ((a[0] - b[0]) * (a[0] - b[0]) + (a[2] - b[2]) * (a[2] - b[2])).sqrt()
}
