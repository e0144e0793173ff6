//! uni-stark's prover, with the quotient on the device:
//!
//! 1. Commit to the trace, and sample alpha.
//! 2. Compute the quotient from the trace's extension, commit to its chunks, and sample zeta.
//! 3. Open the trace, the chunks and the preprocessed columns.
//! 4. Test the constraints at zeta, as the verifier will.

use p3_air::Air;
use p3_air::symbolic::{AirLayout, SymbolicAirBuilder};
use p3_challenger::CanObserve;
use p3_commit::{OpeningRequest, PeriodicColumns, PolynomialSpace};
use p3_field::ExtensionField;
use p3_field::coset::TwoAdicMultiplicativeCoset as Coset;
use p3_matrix::Matrix;
use p3_matrix::dense::RowMajorMatrix;
use p3_uni_stark::{
    Commitments, OpenedValues, PreprocessedOpenedValues, PreprocessedProverData, Proof, StarkGenericConfig,
    StarkProverTranscript, StarkShape, VerifierConstraintFolder, recompose_quotient_from_chunks,
    verify_constraints,
};
use zkgpu::{Order, QuotientOptions, Value, Weights};

use crate::error::require;
use crate::field::canonical;
use crate::program_cache::CompiledAir;
use crate::{Committed, DeviceChallenger, DeviceField, DeviceMmcs, Error, GpuPcs};

/// Does the work of `p3_uni_stark::prove`. The trace is only borrowed, since freeing a large one takes about as long as
/// proving it. A trace that breaks a constraint gives [`Error::Unsatisfied`].
pub fn prove<SC, F, EF, M, C, A>(
    config: &SC,
    air: &A,
    trace: &RowMajorMatrix<F>,
    public_values: &[F],
) -> Result<Proof<SC>, Error>
where
    SC: StarkGenericConfig<Pcs = GpuPcs<F, EF, M>, Challenge = EF, Challenger = C>,
    F: DeviceField,
    EF: ExtensionField<F>,
    M: DeviceMmcs<F>,
    C: DeviceChallenger<F> + CanObserve<M::Commitment>,
    A: Air<SymbolicAirBuilder<F>>
        + Air<SymbolicAirBuilder<F, EF>>
        + for<'a> Air<VerifierConstraintFolder<'a, SC>>,
{
    prove_with_preprocessed(config, air, trace, public_values, None)
}

/// Does the same for an AIR with preprocessed columns, which upstream's `setup_preprocessed` has committed to.
pub fn prove_with_preprocessed<SC, F, EF, M, C, A>(
    config: &SC,
    air: &A,
    trace: &RowMajorMatrix<F>,
    public_values: &[F],
    preprocessed: Option<&PreprocessedProverData<SC>>,
) -> Result<Proof<SC>, Error>
where
    SC: StarkGenericConfig<Pcs = GpuPcs<F, EF, M>, Challenge = EF, Challenger = C>,
    F: DeviceField,
    EF: ExtensionField<F>,
    M: DeviceMmcs<F>,
    C: DeviceChallenger<F> + CanObserve<M::Commitment>,
    A: Air<SymbolicAirBuilder<F>>
        + Air<SymbolicAirBuilder<F, EF>>
        + for<'a> Air<VerifierConstraintFolder<'a, SC>>,
{
    let pcs = config.pcs();
    let (domain, layout) =
        check_inputs(air, trace, public_values, preprocessed.map(|data| (data.width, data.degree_bits)))?;
    let periodic = air.periodic_columns();
    let periodic =
        PeriodicColumns::new(&periodic, domain.size()).map_err(|error| Error::Invalid(error.to_string()))?;
    let fixed: Option<&Committed> = preprocessed.map(|data| &data.prover_data);

    let main = pcs.commit_extensions(vec![pcs.upload_and_extend(domain, trace)?])?;
    // The device builds the tree meanwhile.
    let compiled = pcs.programs.get::<SC, A>(air, layout, domain)?;
    let trace_cap = GpuPcs::<F, EF, M>::cap_of(&main)?;
    let quotient_domain = Coset::new(F::GENERATOR, domain.log_size() + compiled.log_chunks)
        .ok_or_else(|| Error::Invalid("the field has no domain as large as the quotient".into()))?;
    let chunk_domains = quotient_domain.split_domains(1 << compiled.log_chunks);

    let degree_bits = domain.log_size();
    let shape = StarkShape::new::<F, A>(
        air,
        layout.preprocessed_width,
        degree_bits,
        degree_bits,
        chunk_domains.len(),
        false,
        config.ood_proof_of_work_bits(),
    );
    let mut challenger = config.initialise_challenger();
    let mut grinder = pcs.grinder(&mut challenger);
    let mut transcript = StarkProverTranscript::<_, F, EF>::new(&mut grinder, shape.clone());
    let alpha = transcript.constraint_phase(
        trace_cap.clone(),
        preprocessed.map(|data| data.commitment.clone()),
        public_values,
    );

    let extensions: Vec<&Value> =
        [&main].into_iter().chain(fixed).flat_map(|committed| &committed.matrices).collect();
    let (quotient_cap, chunks) = pcs
        .commit_to_quotient(&compiled, &extensions, public_values, alpha, &chunk_domains)
        .inspect_err(|_| transcript.abort())?;
    let (zeta, ood_witness) = transcript.ood_phase(quotient_cap.clone(), None);

    let points = |opens_next: bool| {
        vec![[zeta].into_iter().chain(opens_next.then(|| zeta * domain.subgroup_generator())).collect()]
    };
    let mut requests: Vec<OpeningRequest<'_, Committed, EF>> = vec![
        (&main, points(shape.opens_main_next_row)).into(),
        (&chunks, vec![vec![zeta]; chunk_domains.len()]).into(),
    ];
    requests.extend(fixed.map(|data| (data, points(shape.opens_preprocessed_next_row)).into()));
    let opened = transcript.delegate(|grinder| pcs.open_with(&requests, grinder));
    transcript.finish();
    grinder.outcome?;
    let (values, opening_proof) = opened?;
    let opened_values = named_values(&values);

    let zeros = EF::zero_vec(layout.main_width.max(layout.preprocessed_width));
    verify_constraints::<SC, A, ()>(
        air,
        &opened_values.trace_local,
        opened_values.trace_next.as_deref().unwrap_or(&zeros[..layout.main_width]),
        opened_values.preprocessed_local(),
        fixed.map(|_| opened_values.preprocessed_next().unwrap_or(&zeros[..layout.preprocessed_width])),
        &domain.evaluate_periodic_columns_at(periodic, zeta),
        public_values,
        domain,
        zeta,
        alpha,
        recompose_quotient_from_chunks::<SC>(&chunk_domains, &opened_values.quotient_chunks, zeta),
    )
    .map_err(|_| Error::Unsatisfied)?;

    Ok(Proof {
        commitments: Commitments { trace: trace_cap, quotient_chunks: quotient_cap, random: None },
        opened_values,
        opening_proof,
        degree_bits,
        ood_pow_witness: ood_witness.unwrap_or(F::ZERO),
    })
}

/// Returns the trace's domain and the AIR's layout. `preprocessed` is a width and the bits of a height.
fn check_inputs<F: DeviceField>(
    air: &impl p3_air::BaseAir<F>,
    trace: &RowMajorMatrix<F>,
    public_values: &[F],
    preprocessed: Option<(usize, usize)>,
) -> Result<(Coset<F>, AirLayout), Error> {
    let rows = trace.height();
    let domain = rows.is_power_of_two().then(|| Coset::new(F::ONE, rows.ilog2() as usize)).flatten();
    let domain = domain.ok_or_else(|| {
        Error::Invalid(format!(
            "the trace has {rows} rows, which is no power of two up to 2^{}",
            F::TWO_ADICITY
        ))
    })?;
    require(trace.width() == air.width(), || {
        format!("the trace has {} columns, and the AIR {}", trace.width(), air.width())
    })?;
    require(public_values.len() == air.num_public_values(), || {
        format!(
            "there are {} public values, and the AIR takes {}",
            public_values.len(),
            air.num_public_values()
        )
    })?;
    require(air.public_boundary_io().is_empty(), || {
        "uni-stark has no boundary public values; bind them with constraints".into()
    })?;
    require(preprocessed.is_some() || air.preprocessed_width() == 0, || {
        "the AIR has preprocessed columns; call setup_preprocessed, and then prove_with_preprocessed".into()
    })?;
    let (preprocessed_width, degree_bits) = preprocessed.unwrap_or((0, domain.log_size()));
    require(degree_bits == domain.log_size(), || {
        format!("the trace has {rows} rows, and the preprocessed columns 2^{degree_bits}")
    })?;
    Ok((domain, AirLayout { preprocessed_width, ..AirLayout::from_air(air) }))
}

/// Takes the values by commitment, matrix and point. The commitments are the trace, the chunks and any preprocessed
/// columns.
fn named_values<EF: Clone>(values: &p3_commit::OpenedValues<EF>) -> OpenedValues<EF> {
    let trace = &values[0][0];
    OpenedValues {
        trace_local: trace[0].clone(),
        trace_next: trace.get(1).cloned(),
        preprocessed: values.get(2).map(|fixed| PreprocessedOpenedValues {
            local: fixed[0][0].clone(),
            next: fixed[0].get(1).cloned(),
        }),
        quotient_chunks: values[1].iter().map(|chunk| chunk[0].clone()).collect(),
        random: None,
    }
}

impl<F: DeviceField, EF: ExtensionField<F>, M: DeviceMmcs<F>> GpuPcs<F, EF, M> {
    fn commit_to_quotient(
        &self,
        compiled: &CompiledAir,
        extensions: &[&Value],
        public_values: &[F],
        alpha: EF,
        chunk_domains: &[Coset<F>],
    ) -> Result<(M::Commitment, Committed), Error> {
        let quotient = compiled.program.quotient(
            extensions,
            Weights::Given { weights: &canonical(&compiled.weights(alpha)), degree: EF::DIMENSION as u32 },
            &QuotientOptions {
                public_values: &canonical::<F, F>(public_values),
                blowup: self.fri.blowup(),
                chunks: chunk_domains.len(),
                shift: None,
            },
        )?;
        // In bit-reversed order, chunk k is the block of adjacent rows whose number is k's reversal.
        let extended = chunk_domains.iter().enumerate().map(|(k, domain)| {
            let block = k.reverse_bits().unbounded_shr(usize::BITS - compiled.log_chunks as u32);
            self.extend(
                &quotient.row_range(block * domain.size(), domain.size())?,
                domain.shift(),
                Order::BitReversed,
            )
        });
        self.commit_all(extended)
    }
}
