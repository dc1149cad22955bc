//! Symbolic 3x3 and 4x4 matrices. Their known zeros and ones fold away.

use super::{Builder, Float, Input, Vector};

#[derive(Clone)]
pub(crate) struct Matrix<'a> {
    pub(crate) columns: Vec<Vector<'a>>,
}

impl<'a> Matrix<'a> {
    pub(crate) fn from_fn(size: usize, cell: impl Fn(usize, usize) -> Float<'a>) -> Self {
        Matrix { columns: (0..size).map(|column| Vector::from_fn(size, |row| cell(column, row))).collect() }
    }

    pub(crate) fn of(columns: &[Vector<'a>]) -> Self {
        Matrix { columns: columns.to_vec() }
    }

    pub(crate) fn diagonal(scale: Vector<'a>) -> Self {
        let zero = scale.ir().float(0.0);
        Matrix::from_fn(scale.len(), |column, row| if column == row { scale[row] } else { zero })
    }

    pub(crate) fn identity(ir: &'a Builder) -> Self {
        Matrix::diagonal(ir.vector(&[1.0; 3]))
    }

    /// An affine input of twelve floats, such as `Input::View`, as a 4x4 matrix.
    pub(crate) fn input(ir: &'a Builder, input: fn(u8) -> Input) -> Self {
        Matrix::from_fn(4, |column, row| match row {
            3 => ir.float(f32::from(column == 3)),
            _ => ir.input(input((column * 3 + row) as u8)),
        })
    }

    /// The right-handed turn by `angle` radians about a unit axis.
    pub(crate) fn rotation(axis: Vector<'a>, angle: Float<'a>) -> Self {
        let turn = |v: Vector<'a>| {
            let turned = axis * axis.dot(v) + v.across(axis) * angle.cos() + axis.cross(v) * angle.sin();
            turned.map(|part| part.within(-1.0, 1.0))
        };
        Matrix { columns: Matrix::identity(axis.ir()).columns.into_iter().map(turn).collect() }
    }

    /// This 3x3 matrix after a turn of so many degrees about its own Z.
    pub(crate) fn rolled(&self, degrees: Float<'a>) -> Self {
        self.times(&Matrix::rotation(degrees.ir().vector(&[0.0, 0.0, 1.0]), degrees.radians()))
    }

    pub(crate) fn size(&self) -> usize {
        self.columns.len()
    }

    /// The upper left 3x3: rotation and scale without translation.
    pub(crate) fn linear(&self) -> Self {
        Matrix::from_fn(3, |column, row| self.columns[column][row])
    }

    pub(crate) fn translation(&self) -> Vector<'a> {
        match self.columns.get(3) {
            Some(column) => column.to_width(3),
            None => self.columns[0].ir().vector(&[0.0; 3]),
        }
    }

    /// The 4x4 matrix that applies this 3x3 one and then moves by `offset`.
    pub(crate) fn moved(&self, offset: Vector<'a>) -> Self {
        let columns = self.columns.iter().map(|column| column.extend(0.0));
        Matrix { columns: columns.chain([offset.extend(1.0)]).collect() }
    }

    /// Uses as many columns as `v` has components, and gives as many rows.
    pub(crate) fn apply(&self, v: Vector<'a>) -> Vector<'a> {
        Vector::from_fn(v.len(), |row| Vector::from_fn(v.len(), |column| self.columns[column][row]).dot(v))
    }

    pub(crate) fn apply_to_point(&self, point: Vector<'a>) -> Vector<'a> {
        self.apply(point) + self.translation()
    }

    /// The matrix that applies `other` first and this one second.
    pub(crate) fn times(&self, other: &Self) -> Self {
        if self.size() == other.size() {
            return Matrix { columns: other.columns.iter().map(|&column| self.apply(column)).collect() };
        }
        let widen = |m: &Self| if m.size() == 4 { m.clone() } else { m.moved(m.translation()) };
        widen(self).times(&widen(other))
    }

    pub(crate) fn transpose(&self) -> Self {
        Matrix::from_fn(self.size(), |column, row| self.columns[row][column])
    }

    fn cofactor(&self, column: usize, row: usize) -> Float<'a> {
        let skip = |index: usize, skipped: usize| index + usize::from(index >= skipped);
        let minor = Matrix::from_fn(self.size() - 1, |c, r| self.columns[skip(c, column)][skip(r, row)]);
        minor.determinant() * if (column + row).is_multiple_of(2) { 1.0 } else { -1.0 }
    }

    pub(crate) fn determinant(&self) -> Float<'a> {
        let last = self.size() - 1;
        if last == 0 {
            return self.columns[0][0];
        }
        // Along the last row, which is mostly zeros in an affine matrix.
        let term = |column: usize| self.columns[column][last] * self.cofactor(column, last);
        Vector::from_fn(self.size(), term).reduce(|a, b| a + b)
    }

    /// All zeros when there is no inverse.
    pub(crate) fn inverse(&self) -> Self {
        let determinant = self.determinant();
        let scale = determinant.ir().float(1.0).over(determinant);
        Matrix::from_fn(self.size(), |column, row| self.cofactor(row, column) * scale)
    }
}
