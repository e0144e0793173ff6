//! Compiling a wide AIR takes longer than proving it, so the last few programs are kept.
//!
//! Two values of one type may have different constraints, so an AIR is recognised by its value at a random point.
//! Two that differ agree there with a chance of about their degree over the size of the challenge field. The prover
//! would then report an error, since it tests each proof against the AIR itself. Two values of one type that write
//! the same constraints with different degrees, by terms that cancel, need a configuration each.

use std::any::type_name;
use std::hash::{BuildHasher, RandomState};
use std::sync::{Arc, Mutex, PoisonError};

use p3_air::symbolic::{AirLayout, SymbolicAirBuilder};
use p3_air::{Air, RowWindow};
use p3_commit::{Pcs, PolynomialSpace};
use p3_field::ExtensionField;
use p3_field::coset::TwoAdicMultiplicativeCoset;
use p3_matrix::dense::RowMajorMatrixView;
use p3_matrix::stack::VerticalPair;
use p3_uni_stark::{StarkGenericConfig, VerifierConstraintFolder, get_log_num_quotient_chunks_for_domain};
use zkgpu::Program;

use crate::compiler::compile;
use crate::{DeviceField, Error};

const MOST_PROGRAMS: usize = 32;

pub(crate) struct CompiledAir {
    pub program: Program,
    pub log_chunks: usize,
    widths: Vec<usize>,
}

impl CompiledAir {
    /// The last constraint has the weight 1, and each earlier one alpha times the next one's. Coefficient j of a
    /// constraint over the extension has that weight times basis element j.
    pub fn weights<F: DeviceField, EF: ExtensionField<F>>(&self, alpha: EF) -> Vec<EF> {
        let powers = alpha.powers().collect_n(self.widths.len());
        let mut weights = Vec::new();
        for (&width, &power) in self.widths.iter().zip(powers.iter().rev()) {
            weights.push(power);
            weights.extend((1..width).filter_map(EF::ith_basis_element).map(|basis| power * basis));
        }
        weights
    }
}

#[derive(PartialEq)]
struct Identity<F, EF> {
    type_name: &'static str,
    sizes: [usize; 4],
    degree_hint: Option<usize>,
    periodic: Vec<Vec<F>>,
    fingerprint: EF,
}

type Entry<F, EF> = (Identity<F, EF>, Arc<CompiledAir>);

pub(crate) struct ProgramCache<F, EF> {
    seed: RandomState,
    /// The one that was used last comes last.
    entries: Mutex<Vec<Entry<F, EF>>>,
}

impl<F, EF> Default for ProgramCache<F, EF> {
    fn default() -> Self {
        Self { seed: RandomState::new(), entries: Mutex::default() }
    }
}

impl<F: DeviceField, EF: ExtensionField<F>> ProgramCache<F, EF> {
    pub fn get<SC, A>(
        &self,
        air: &A,
        layout: AirLayout,
        domain: TwoAdicMultiplicativeCoset<F>,
    ) -> Result<Arc<CompiledAir>, Error>
    where
        SC: StarkGenericConfig<Challenge = EF, Pcs: Pcs<EF, SC::Challenger, Domain: PolynomialSpace<Val = F>>>,
        A: Air<SymbolicAirBuilder<F>>
            + Air<SymbolicAirBuilder<F, EF>>
            + for<'a> Air<VerifierConstraintFolder<'a, SC>>,
    {
        let identity = Identity {
            type_name: type_name::<A>(),
            sizes: [layout.main_width, layout.preprocessed_width, layout.num_public_values, domain.size()],
            degree_hint: air.max_constraint_degree(),
            periodic: air.periodic_columns().into_owned(),
            fingerprint: self.fingerprint::<SC, A>(air, layout),
        };
        let mut entries = self.entries.lock().unwrap_or_else(PoisonError::into_inner);
        let compiled = if let Some(place) = entries.iter().position(|(known, _)| *known == identity) {
            entries.remove(place).1
        } else {
            let source = compile::<F, EF, A>(air, layout);
            let log_chunks = get_log_num_quotient_chunks_for_domain::<F, A>(air, layout, domain, 0);
            Arc::new(CompiledAir {
                program: Program::from_json(&source.json)?,
                log_chunks,
                widths: source.widths,
            })
        };
        if entries.len() == MOST_PROGRAMS {
            entries.remove(0);
        }
        entries.push((identity, Arc::clone(&compiled)));
        Ok(compiled)
    }

    fn fingerprint<SC, A>(&self, air: &A, layout: AirLayout) -> EF
    where
        SC: StarkGenericConfig<Challenge = EF, Pcs: Pcs<EF, SC::Challenger, Domain: PolynomialSpace<Val = F>>>,
        A: for<'a> Air<VerifierConstraintFolder<'a, SC>>,
    {
        let mut elements = (0u64..).map(|counter| F::from_u64(self.seed.hash_one(counter)));
        let public_values: Vec<F> = elements.by_ref().take(layout.num_public_values).collect();
        let mut entry = || EF::from_basis_coefficients_fn(|_| elements.next().unwrap_or(F::ZERO));
        let widths = [
            layout.main_width,
            layout.main_width,
            layout.preprocessed_width,
            layout.preprocessed_width,
            layout.num_periodic_columns,
        ];
        let [local, next, fixed_local, fixed_next, periodic] =
            widths.map(|width| (0..width).map(|_| entry()).collect::<Vec<_>>());
        let pair = |top, bottom| {
            VerticalPair::new(RowMajorMatrixView::new_row(top), RowMajorMatrixView::new_row(bottom))
        };
        let mut folder = VerifierConstraintFolder::<SC> {
            main: pair(&local, &next),
            preprocessed: pair(&fixed_local, &fixed_next),
            preprocessed_window: RowWindow::from_two_rows(&fixed_local, &fixed_next),
            periodic_values: &periodic,
            public_values: &public_values,
            is_first_row: entry(),
            is_last_row: entry(),
            is_transition: entry(),
            alpha: entry(),
            accumulator: EF::ONE,
        };
        air.eval(&mut folder);
        folder.accumulator
    }
}
