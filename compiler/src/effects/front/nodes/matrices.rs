//! Matrices, for orientations and for moving points between frames.

use super::definition::{AXIS, ORIGIN, Socket, float, node, socket, vec3};
use super::{Call, Family, SocketType, Stage, Value};
use crate::effects::front::codes;
use crate::effects::ir::{Input, Matrix, Vector};

const M: Socket = socket("m", SocketType::Matrix, "");

pub(super) fn family() -> Family {
    let nodes = vec![
        node("Rotation", "A rotation about an axis, anticlockwise when the axis points at you.")
            .takes(&[float("angle", "Degrees."), AXIS])
            .matrix(SocketType::Mat3, |c| Matrix::rotation(c.direction("axis"), c.float("angle").radians())),
        node("Euler", "A rotation about Z, then about X, then about Y: roll, pitch and yaw.")
            .takes(&[vec3("angles", "Degrees about X, Y and Z.")])
            .matrix(SocketType::Mat3, |c| {
                let about = |axis: usize| {
                    Matrix::rotation(Matrix::identity(c.ir).columns[axis], c.vector("angles")[axis].radians())
                };
                let turn = about(1).times(&about(0)).times(&about(2));
                Matrix::from_fn(3, |column, row| turn.columns[column][row].within(-1.0, 1.0))
            }),
        node("Scale", "Scales each axis.").takes(&[vec3("scale", "")]).matrix(SocketType::Mat3, scale),
        node("Translation", "Moves by an offset.")
            .takes(&[vec3("offset", "Metres.")])
            .matrix(SocketType::Mat4, |c| Matrix::identity(c.ir).moved(c.vector("offset"))),
        node("Compose", "Scales, then rotates, then translates.")
            .takes(&[
                vec3("position", "Metres.").or(ORIGIN),
                socket("rotation", SocketType::Mat3, "").optional(),
                vec3("scale", "").or(&[1.0, 1.0, 1.0]),
            ])
            .matrix(SocketType::Mat4, |c| {
                let rotation = c.given("rotation").and_then(Value::matrix).unwrap_or_else(|| Matrix::identity(c.ir));
                rotation.times(&scale(c)).moved(c.vector("position"))
            }),
        node("View", "From the world to the camera, which looks down -Z.")
            .only(Stage::Render)
            .matrix(SocketType::Mat4, |c| Matrix::input(c.ir, Input::View)),
        node("InverseView", "The camera's pose in the world.")
            .only(Stage::Render)
            .matrix(SocketType::Mat4, |c| c.context.camera()),
        node("ToMat3", "A matrix without its translation.")
            .takes(&[M])
            .matrix(SocketType::Mat3, |c| c.matrix("m").linear()),
        node("NormalMatrix", "The inverse transpose of `m`, for transforming normals.")
            .takes(&[M])
            .matrix(SocketType::Mat3, |c| c.matrix("m").linear().inverse().transpose()),
        node("MatrixMultiply", "The product: it applies the last matrix first. A mat3 with a mat4 gives a mat4.")
            .takes(&[socket("a", SocketType::Matrix, ""), socket("b", SocketType::Matrix, "")])
            .variadic()
            .matrix(SocketType::Matrix, |c| {
                c.values("b").filter_map(Value::matrix).fold(c.matrix("a"), |a, b| a.times(&b))
            }),
        node("Transpose", "Swaps rows and columns.")
            .takes(&[M])
            .matrix(SocketType::Matrix, |c| c.matrix("m").transpose()),
        node("Inverse", "The matrix that undoes `m`, or zeros if none does.")
            .takes(&[M])
            .matrix(SocketType::Matrix, |c| c.matrix("m").inverse()),
        node("Determinant", "The factor by which `m` scales volumes.")
            .takes(&[M])
            .float(|c| c.matrix("m").determinant()),
        node("TransformPoint", "A point transformed by `m`, translation included.")
            .takes(&[M, vec3("point", "")])
            .vec3(|c| c.matrix("m").apply_to_point(c.vector("point"))),
        node("TransformDirection", "A direction rotated and scaled by `m`.")
            .takes(&[M, vec3("direction", "")])
            .vec3(|c| c.matrix("m").apply(c.vector("direction"))),
        node(
            "CombineMatrix",
            "A mat3 from three vec3 columns, or a mat4 from four vec4 columns. `Split` takes a column out.",
        )
        .takes(&[
            socket("x", SocketType::Shared, ""),
            socket("y", SocketType::Shared, ""),
            socket("z", SocketType::Shared, ""),
            socket("w", SocketType::Shared, "").optional(),
        ])
        .matrix(SocketType::Matrix, combine),
    ];
    Family { title: "Matrices", about: "Matrices act on column vectors.", nodes }
}

fn scale<'a>(c: &mut Call<'_, 'a>) -> Matrix<'a> {
    let scale = c.vector("scale");
    c.context.has_reflection |= scale.iter().any(|part| part.known().is_none_or(|part| part < 0.0));
    Matrix::diagonal(scale)
}

fn combine<'a>(c: &mut Call<'_, 'a>) -> Matrix<'a> {
    c.context.has_reflection = true;
    let columns: Vec<Vector<'a>> = ["x", "y", "z", "w"].into_iter().filter_map(|name| c.given_vector(name)).collect();
    if columns[0].len() != columns.len() {
        let message = format!(
            "a matrix of {0} columns needs {0} floats in each, but this has {1}",
            columns.len(),
            columns[0].len()
        );
        c.reject(codes::TYPE_MISMATCH, "x", message);
    }
    Matrix { columns }
}
