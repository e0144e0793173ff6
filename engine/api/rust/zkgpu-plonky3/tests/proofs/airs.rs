//! Small AIRs that between them use everything that uni-stark offers.

use std::borrow::Cow;

use p3_air::{Air, AirBuilder, BaseAir, ExtensionBuilder, WindowAccess};
use p3_field::{Field, PrimeCharacteristicRing};
use p3_matrix::dense::RowMajorMatrix;

/// Each row is (b, a + factor b) of the one before. The public values are the first row, and the very last cell.
#[derive(Clone)]
pub struct Fibonacci {
    pub factor: u32,
}

impl Fibonacci {
    pub fn trace<F: Field>(&self, rows: usize) -> (RowMajorMatrix<F>, Vec<F>) {
        let step = |&[a, b]: &[F; 2]| Some([b, a + b * F::from_u32(self.factor)]);
        let cells: Vec<F> =
            std::iter::successors(Some([F::ZERO, F::ONE]), step).take(rows).flatten().collect();
        let public_values = vec![cells[0], cells[1], cells[2 * rows - 1]];
        (RowMajorMatrix::new(cells, 2), public_values)
    }
}

impl<F> BaseAir<F> for Fibonacci {
    fn width(&self) -> usize {
        2
    }

    fn num_public_values(&self) -> usize {
        3
    }
}

impl<AB: AirBuilder> Air<AB> for Fibonacci {
    fn eval(&self, builder: &mut AB) {
        let main = builder.main();
        let (local, next, public) =
            (main.current_slice(), main.next_slice(), builder.public_values().to_vec());
        builder.when_first_row().assert_eq(local[0], public[0]);
        builder.when_first_row().assert_eq(local[1], public[1]);
        builder.when_transition().assert_eq(next[0], local[1]);
        builder.when_transition().assert_eq(next[1], local[0] + local[1] * AB::Expr::from_u32(self.factor));
        builder.when_last_row().assert_eq(local[1], public[2]);
    }
}

/// The next cell is x^exponent + p q + f', with periodic columns p and q, and the next row's preprocessed cell f'.
#[derive(Clone)]
pub struct Rounds {
    pub rows: usize,
    pub exponent: u64,
}

impl Rounds {
    pub fn trace<F: Field>(&self) -> RowMajorMatrix<F> {
        let mut cells = vec![F::TWO];
        for row in 0..self.rows - 1 {
            let periodic: Vec<F> = self.periodic_values(row);
            cells.push(
                cells[row].exp_u64(self.exponent)
                    + periodic[0] * periodic[1]
                    + F::from_usize(3 * (row + 1) + 2),
            );
        }
        RowMajorMatrix::new_col(cells)
    }
}

impl<F: Field> BaseAir<F> for Rounds {
    fn width(&self) -> usize {
        1
    }

    fn preprocessed_width(&self) -> usize {
        3
    }

    fn preprocessed_trace(&self) -> Option<RowMajorMatrix<F>> {
        Some(RowMajorMatrix::new((0..3 * self.rows).map(F::from_usize).collect(), 3))
    }

    fn num_periodic_columns(&self) -> usize {
        2
    }

    fn periodic_columns(&self) -> Cow<'_, [Vec<F>]> {
        vec![[5, 7].map(F::from_u32).to_vec(), (1..=8).map(F::from_u32).collect()].into()
    }
}

impl<AB: AirBuilder<F: Field>> Air<AB> for Rounds {
    fn eval(&self, builder: &mut AB) {
        let (main, fixed) = (builder.main(), builder.preprocessed().next_slice()[2]);
        let [p, q]: [AB::Expr; 2] = [0, 1].map(|i| builder.periodic_values()[i].into());
        let power = main.current_slice()[0].into().exp_u64(self.exponent);
        builder.when_transition().assert_eq(main.next_slice()[0], power + p * q + fixed);
    }
}

/// Holds x, y, x^2, 2 x y and y^2, and says so in one constraint over the extension between two ordinary ones. It reads no
/// next row.
pub struct Squares;

impl Squares {
    pub fn trace<F: Field>(rows: usize) -> RowMajorMatrix<F> {
        let row = |i| (F::from_usize(i), F::from_usize(i * i + 3));
        RowMajorMatrix::new(
            (0..rows).map(row).flat_map(|(x, y)| [x, y, x * x, (x * y).double(), y * y]).collect(),
            5,
        )
    }
}

impl<F> BaseAir<F> for Squares {
    fn width(&self) -> usize {
        5
    }

    fn main_next_row_columns(&self) -> Vec<usize> {
        Vec::new()
    }
}

impl<AB: ExtensionBuilder> Air<AB> for Squares {
    fn eval(&self, builder: &mut AB) {
        let main = builder.main();
        let local = main.current_slice();
        let cell = |i: usize| AB::ExprEF::from(local[i].into());
        let g = AB::EF::GENERATOR.exp_u64(1000);
        builder.when_first_row().assert_zero(local[0]);
        builder.assert_eq_ext((cell(0) + cell(1) * g).square(), cell(2) + cell(3) * g + cell(4) * g.square());
        builder.assert_zero(-(local[0] * local[0]) + local[2]);
    }
}
