//! Upstream's opening proof, step by step under its own transcripts:
//!
//! 1. Evaluate every matrix at its points, observe the values, and sample alpha.
//! 2. Reduce the tallest matrices to one codeword.
//! 3. In each round commit to the codeword, fold it, and take in the matrices of its new height.
//! 4. Send the last polynomial, sample the queries, and open every tree.

use std::mem::ManuallyDrop;

use p3_challenger::{CanObserve, CanSample, CanSampleBits, GrindingChallenger};
use p3_commit::{ExtensionMmcs, OpenedValues, OpeningRequest};
use p3_field::ExtensionField;
use p3_fri::{
    BatchMultiOpening, CommitPhaseMultiStep, FriProof, FriProverError, FriShape, PcsProverTranscript,
    PcsShape, ProverTranscript,
};
use zkgpu::{
    Claims, CosetOptions, FoldOptions, Form, NttOptions, Openings, Order, Shape, Siblings, Tree, Value,
};

use crate::error::require;
use crate::field::{canonical, elements, row_length};
use crate::pcs::OpeningProof;
use crate::{Committed, DeviceField, DeviceMmcs, Error, GpuPcs};

type ValuesAndProof<F, EF, M> = (OpenedValues<EF>, OpeningProof<F, EF, M>);

/// These are the library's limits for one call.
const MOST_POINTS: usize = 64;
const MOST_DOWNLOADS: usize = 1024;

/// One matrix with its points, and the canonical words of its values there.
struct Opened<'a, EF> {
    matrix: &'a Value,
    points: &'a [EF],
    values: &'a [u32],
}

/// What FRI proves to be of low degree.
struct Quotients<'a, EF> {
    matrices: Vec<Opened<'a, EF>>,
    alpha: EF,
}

fn log_height(matrix: &Value) -> usize {
    matrix.shape().rows.ilog2() as usize
}

impl<F: DeviceField, EF: ExtensionField<F>, M: DeviceMmcs<F>> GpuPcs<F, EF, M> {
    pub(crate) fn open_with<C>(
        &self,
        requests: &[OpeningRequest<'_, Committed, EF>],
        challenger: &mut C,
    ) -> Result<ValuesAndProof<F, EF, M>, Error>
    where
        C: CanObserve<M::Commitment>
            + CanObserve<F>
            + CanSample<F>
            + CanSampleBits<usize>
            + GrindingChallenger<Witness = F>,
    {
        self.check_requests(requests)?;
        let words = self.evaluate(requests)?;
        let (mut rest, mut matrices, mut opened_values) = (words.as_slice(), Vec::new(), Vec::new());
        for request in requests {
            let mut of_request = Vec::new();
            for (matrix, points) in request.prover_data.matrices.iter().zip(&request.points) {
                let words_a_point = row_length(matrix) * EF::DIMENSION;
                let values;
                (values, rest) = rest.split_at(points.len() * words_a_point);
                of_request.push(values.chunks(words_a_point).map(elements).collect());
                matrices.push(Opened { matrix, points, values });
            }
            opened_values.push(of_request);
        }

        let mut transcript = PcsProverTranscript::<C, F, EF>::new(
            challenger,
            PcsShape::from_opened_values(&self.fri, &opened_values),
        );
        transcript.claimed_openings(&opened_values);
        let (alpha, batch_witness) = transcript.batch_phase();
        let quotients = Quotients { matrices, alpha };
        let proof = transcript.delegate(|challenger| {
            self.prove_fri(requests, &quotients, batch_witness.unwrap_or(F::ZERO), challenger)
        });
        transcript.finish();
        Ok((opened_values, proof?))
    }

    fn check_requests(&self, requests: &[OpeningRequest<'_, Committed, EF>]) -> Result<(), Error> {
        require(!requests.is_empty(), || "there is no commitment to open".into())?;
        let log_final_height = self.fri.log_blowup + self.fri.log_final_poly_len;
        for OpeningRequest { prover_data, points } in requests {
            require(prover_data.matrices.len() == points.len(), || {
                "each matrix needs a list of points".into()
            })?;
            for log_input_height in prover_data.matrices.iter().map(log_height) {
                if self.fri.log_final_poly_len > 0 && log_input_height <= log_final_height {
                    return Err(
                        FriProverError::InputHeightTooSmall { log_input_height, log_final_height }.into()
                    );
                }
            }
        }
        Ok(())
    }

    fn coset<'a>(&'a self, generator: &'a [u8]) -> CosetOptions<'a> {
        CosetOptions {
            order: Some(Order::BitReversed),
            blowup: self.fri.blowup(),
            shift: Some(generator),
            modulus: Some(&self.modulus),
        }
    }

    /// Returns all the values, by request, matrix, point and column.
    fn evaluate(&self, requests: &[OpeningRequest<'_, Committed, EF>]) -> Result<Vec<u32>, Error> {
        let generator = canonical::<F, F>(&[F::GENERATOR]);
        let mut queued = Vec::new();
        for request in requests {
            for (matrix, points) in request.prover_data.matrices.iter().zip(&request.points) {
                for &point in points {
                    queued.push(matrix.evaluate(&canonical(&[point]), &self.coset(&generator))?);
                }
            }
        }
        let mut words = Vec::new();
        for values in queued.chunks(MOST_DOWNLOADS) {
            words.append(&mut Value::download_all(&values.iter().collect::<Vec<_>>(), Form::Canonical)?);
        }
        Ok(words)
    }

    /// Adds `weight` times the quotients of the matrices of that height. The powers of alpha run on from one to the next.
    fn add_quotients(
        &self,
        quotients: &Quotients<'_, EF>,
        log_rows: usize,
        mut weight: EF,
        mut codeword: Option<Value>,
    ) -> Result<Value, Error> {
        let (generator, alpha) = (canonical::<F, F>(&[F::GENERATOR]), canonical(&[quotients.alpha]));
        for opened in quotients.matrices.iter().filter(|opened| log_height(opened.matrix) == log_rows) {
            let columns = row_length(opened.matrix);
            let values = opened.values.chunks(MOST_POINTS * columns * EF::DIMENSION);
            for (points, values) in opened.points.chunks(MOST_POINTS).zip(values) {
                let claims = Claims {
                    points: &canonical(points),
                    values: zkgpu::bytes(values),
                    alpha: &alpha,
                    weight: Some(&canonical(&[weight])),
                };
                codeword = Some(opened.matrix.reduce_openings(
                    codeword.as_ref(),
                    &claims,
                    &self.coset(&generator),
                )?);
                weight *= quotients.alpha.exp_u64((points.len() * columns) as u64);
            }
        }
        codeword
            .ok_or_else(|| Error::Invalid("none of the tallest matrices has a point to be opened at".into()))
    }

    fn prove_fri<C>(
        &self,
        requests: &[OpeningRequest<'_, Committed, EF>],
        quotients: &Quotients<'_, EF>,
        batch_pow_witness: F,
        challenger: &mut C,
    ) -> Result<OpeningProof<F, EF, M>, Error>
    where
        C: CanObserve<M::Commitment>
            + CanObserve<F>
            + CanSample<F>
            + CanSampleBits<usize>
            + GrindingChallenger<Witness = F>,
    {
        let mut log_heights: Vec<usize> =
            quotients.matrices.iter().map(|opened| log_height(opened.matrix)).collect();
        log_heights.sort_unstable_by(|a, b| b.cmp(a));
        log_heights.dedup();
        let shape = FriShape::new(&self.fri, &log_heights, log_heights[0]);
        // Dropping this transcript before its end would panic, and hide the error that cut it short.
        let mut transcript = ManuallyDrop::new(ProverTranscript::<C, F, EF>::new(challenger, shape.clone()));

        let mut codeword = self.add_quotients(quotients, log_heights[0], EF::ONE, None)?;
        let (mut rounds, mut commit_phase_commits, mut commit_pow_witnesses) =
            (Vec::new(), Vec::new(), Vec::new());
        for &log_arity in &shape.log_arities {
            let leaves = codeword.reshape(Shape::new(
                F::TYPE,
                codeword.shape().rows >> log_arity,
                EF::DIMENSION << log_arity,
            ))?;
            let round = self.commit_extensions(vec![leaves])?;
            let cap = Self::cap_of(&round)?;
            let (beta, witness) = transcript.commit_round(cap.clone());
            let folded = codeword.fri_fold(
                &canonical(&[beta]),
                &FoldOptions {
                    arity: 1 << log_arity,
                    order: Some(Order::BitReversed),
                    shift: Some(&canonical::<F, F>(&[F::ONE])),
                    modulus: Some(&self.modulus),
                    ..Default::default()
                },
            )?;
            codeword = self.add_quotients(
                quotients,
                log_height(&folded),
                beta.exp_power_of_2(log_arity),
                Some(folded),
            )?;
            rounds.push(round);
            commit_phase_commits.push(cap);
            commit_pow_witnesses.push(witness.unwrap_or(F::ZERO));
        }

        let final_poly = self.interpolate(&codeword)?;
        let (indices, query_witness) = transcript.query_phase(&final_poly);
        ManuallyDrop::into_inner(transcript).finish();

        let inputs: Vec<&Committed> = requests.iter().map(|request| request.prover_data).collect();
        let mut answers =
            answer_queries(inputs.iter().copied().chain(&rounds), &indices, log_heights[0])?.into_iter();
        let input_openings = inputs
            .iter()
            .zip(&mut answers)
            .map(|(input, answer)| Self::input_opening(input, &answer))
            .collect();
        let commit_phase_openings = (rounds.iter().zip(answers))
            .map(|(round, answer)| Self::round_opening(&round.matrices[0], &answer, &indices, log_heights[0]))
            .collect();
        Ok(FriProof {
            batch_pow_witness,
            commit_phase_commits,
            commit_pow_witnesses,
            input_openings,
            commit_phase_openings,
            final_poly,
            query_pow_witness: query_witness.unwrap_or(F::ZERO),
        })
    }

    /// Any traces at all give a low degree, so a high one is a fault that only a verifier would see.
    fn interpolate(&self, codeword: &Value) -> Result<Vec<EF>, Error> {
        let inverse = NttOptions { inverse: true, in_order: Some(Order::BitReversed), ..Default::default() };
        let mut coefficients: Vec<EF> = elements(&codeword.ntt(&inverse)?.download(Form::Canonical)?);
        let higher = coefficients.split_off(self.fri.final_poly_len());
        require(higher.iter().all(EF::is_zero), || {
            "FRI ended with too high a degree: a committed matrix is no extension, or the device is faulty"
                .into()
        })?;
        Ok(coefficients)
    }

    fn input_opening(input: &Committed, answer: &Openings<u32, u32>) -> BatchMultiOpening<F, M> {
        let rows_at = |mut words: &[u32]| {
            let next_row = |matrix| {
                elements::<F, F>(words.split_off(..row_length(matrix)).expect("a row of each matrix"))
            };
            input.matrices.iter().map(next_row).collect()
        };
        BatchMultiOpening {
            opened_values: answer
                .rows
                .chunks(input.matrices.iter().map(row_length).sum())
                .map(rows_at)
                .collect(),
            opening_proof: M::multi_proof(&answer.siblings),
        }
    }

    /// The verifier computes the query's own entry of each row, so that is left out.
    fn round_opening(
        leaves: &Value,
        answer: &Openings<u32, u32>,
        indices: &[usize],
        index_bits: usize,
    ) -> CommitPhaseMultiStep<EF, ExtensionMmcs<F, EF, M>> {
        let arity = row_length(leaves) / EF::DIMENSION;
        let dropped_bits = index_bits - log_height(leaves) - arity.ilog2() as usize;
        let others = |(words, index): (&[u32], &usize)| {
            let mut row: Vec<EF> = elements(words);
            row.remove((index >> dropped_bits) % arity);
            row
        };
        CommitPhaseMultiStep {
            sibling_values: answer.rows.chunks(row_length(leaves)).zip(indices).map(others).collect(),
            opening_proof: M::multi_proof(&answer.siblings),
        }
    }
}

/// Opens each tree at the high bits of the indices.
fn answer_queries<'a>(
    all: impl Iterator<Item = &'a Committed>,
    indices: &[usize],
    index_bits: usize,
) -> zkgpu::Result<Vec<Openings<u32, u32>>> {
    let queries: Vec<(&Tree, Vec<u64>)> = all
        .map(|committed| {
            let dropped_bits = index_bits - committed.matrices.iter().map(log_height).max().unwrap_or(0);
            (&committed.tree, indices.iter().map(|index| (index >> dropped_bits) as u64).collect())
        })
        .collect();
    let borrowed: Vec<_> = queries.iter().map(|(tree, leaves)| (*tree, leaves.as_slice())).collect();
    Tree::open_all(&borrowed, Siblings::SharedRising)
}
