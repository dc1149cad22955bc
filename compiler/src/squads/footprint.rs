//! The smallest upright box around a mesh. An artist may have turned the object or its vertices, and this finds either.

use fwc_runtime::squads::CoverBox;
use glam::{DVec2, DVec3, Vec3Swizzles};

/// A round outline has many edges, and any of them will do.
const MAX_EDGES_TRIED: usize = 256;

/// `None` when there are no vertices.
pub fn upright_box(vertices: &[DVec3]) -> Option<CoverBox> {
    let bottom = vertices.iter().map(|vertex| vertex.y).reduce(f64::min)?;
    let top = vertices.iter().map(|vertex| vertex.y).fold(bottom, f64::max);
    let outline = convex_hull(vertices.iter().map(|vertex| vertex.xz()).collect());
    // The smallest rectangle has a side along an edge of the outline.
    let edges = (0..outline.len()).step_by(outline.len().div_ceil(MAX_EDGES_TRIED));
    let headings = edges.map(|edge| (outline[(edge + 1) % outline.len()] - outline[edge]).normalize_or(DVec2::Y));
    let boxes = headings.map(|heading| {
        let ahead = nearest_to_z(heading);
        let right = -ahead.perp();
        let local = outline.iter().map(|corner| DVec2::new(corner.dot(right), corner.dot(ahead)));
        let (low, high) = local.fold((DVec2::MAX, DVec2::MIN), |(low, high), at| (low.min(at), high.max(at)));
        let (middle, size) = ((low + high) / 2.0, high - low);
        let middle = right * middle.x + ahead * middle.y;
        CoverBox::new([middle.x, bottom, middle.y], [size.x, top - bottom, size.y], libm::atan2(ahead.x, ahead.y))
    });
    boxes.min_by(|a, b| (a.size[0] * a.size[2]).total_cmp(&(b.size[0] * b.size[2])))
}

/// Of its four quarter turns. Each edge of a rectangle then gives the same box.
fn nearest_to_z(heading: DVec2) -> DVec2 {
    let turned = if heading.y.abs() >= heading.x.abs() { heading } else { heading.perp() };
    if turned.y < 0.0 { -turned } else { turned }
}

/// Andrew's monotone chain.
fn convex_hull(mut points: Vec<DVec2>) -> Vec<DVec2> {
    points.sort_by(|a, b| a.x.total_cmp(&b.x).then(a.y.total_cmp(&b.y)));
    points.dedup();
    if points.len() < 3 {
        return points;
    }
    let mut hull: Vec<DVec2> = Vec::new();
    for _ in 0..2 {
        let start = hull.len();
        for &point in &points {
            while let [.., a, b] = hull[start..]
                && (b - a).perp_dot(point - a) <= 0.0
            {
                hull.pop();
            }
            hull.push(point);
        }
        hull.pop();
        points.reverse();
    }
    hull
}
