use crate::ffi;

/// What a value's elements are: those of a field, or affine points of a group.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
#[allow(missing_docs)]
pub enum ElementType {
    Goldilocks = 1,
    BabyBear,
    KoalaBear,
    Bn254Fr,
    Bls12_381Fr,
    Bn254G1 = 64,
    Bn254G2,
    Bls12_381G1,
    Bls12_381G2,
}

impl ElementType {
    /// Returns the size of an element in host memory.
    pub const fn bytes(self) -> usize {
        match self {
            Self::BabyBear | Self::KoalaBear => 4,
            Self::Goldilocks => 8,
            Self::Bn254Fr | Self::Bls12_381Fr => 32,
            Self::Bn254G1 => 64,
            Self::Bn254G2 => 128,
            Self::Bls12_381G1 => 96,
            Self::Bls12_381G2 => 192,
        }
    }

    pub(crate) fn numbered(number: u32) -> Self {
        use ElementType::*;
        let all = [
            Goldilocks,
            BabyBear,
            KoalaBear,
            Bn254Fr,
            Bls12_381Fr,
            Bn254G1,
            Bn254G2,
            Bls12_381G1,
            Bls12_381G2,
        ];
        all.into_iter().find(|&known| known as u32 == number).expect("a type that this crate can name")
    }
}

/// A matrix of `rows` by `columns` entries, each of `degree` adjacent elements.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(missing_docs)]
pub struct Shape {
    pub element_type: ElementType,
    pub rows: usize,
    pub columns: usize,
    pub degree: usize,
    /// Whether it is stored column after column, and not row after row.
    pub by_columns: bool,
}

impl Shape {
    /// Returns the shape of single elements, stored by rows.
    pub const fn new(element_type: ElementType, rows: usize, columns: usize) -> Self {
        Self { element_type, rows, columns, degree: 1, by_columns: false }
    }

    /// Returns the size of the matrix in host memory.
    pub const fn bytes(&self) -> usize {
        self.rows * self.columns * self.degree * self.element_type.bytes()
    }

    pub(crate) fn to_c(self) -> ffi::Shape {
        ffi::Shape {
            element_type: self.element_type as u32,
            by_columns: self.by_columns.into(),
            rows: self.rows as u64,
            columns: self.columns as u64,
            degree: self.degree as u64,
        }
    }

    pub(crate) fn from_c(shape: &ffi::Shape) -> Self {
        Self {
            element_type: ElementType::numbered(shape.element_type),
            rows: shape.rows as usize,
            columns: shape.columns as usize,
            degree: shape.degree as usize,
            by_columns: shape.by_columns != 0,
        }
    }
}

/// How host memory holds an element x.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Form {
    /// As x itself.
    Canonical,
    /// As x R mod p, where R is 2 to the bits of an element.
    Montgomery,
}

/// The order in which rows are stored.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(missing_docs)]
pub enum Order {
    Natural = 1,
    BitReversed,
}

pub(crate) fn order_number(order: Option<Order>) -> u32 {
    order.map_or(0, |order| order as u32)
}
