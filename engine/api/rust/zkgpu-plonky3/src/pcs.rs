//! The commitment scheme, whose data stays on the device.

use std::sync::Arc;

use p3_challenger::CanObserve;
use p3_commit::{
    CommitmentOpening, ExtensionMmcs, Mmcs, OpenedValues, OpeningRequest, Pcs, PeriodicLdeTable,
    PolynomialSpace, UnivariateStarkPcs,
};
use p3_dft::Radix2Bowers;
use p3_field::ExtensionField;
use p3_field::coset::TwoAdicMultiplicativeCoset;
use p3_fri::verifier::FriError;
use p3_fri::{BatchMultiOpening, FriParameters, FriProof, TwoAdicFriPcs};
use p3_matrix::bitrev::{BitReversedMatrixView, BitReversibleMatrix};
use p3_matrix::dense::RowMajorMatrix;
use zkgpu::{NttOptions, Order, Shift, Tree, Value};

use crate::error::require;
use crate::field::{canonical, download, modulus, upload};
use crate::grinding::Grinder;
use crate::program_cache::ProgramCache;
use crate::{Constants, Device, DeviceChallenger, DeviceField, DeviceMmcs, Error};

type Coset<F> = TwoAdicMultiplicativeCoset<F>;
type HostPcs<F, EF, M> = TwoAdicFriPcs<F, Radix2Bowers, M, ExtensionMmcs<F, EF, M>>;
pub(crate) type OpeningProof<F, EF, M> =
    FriProof<EF, ExtensionMmcs<F, EF, M>, F, Vec<BatchMultiOpening<F, M>>>;

/// Upstream's `TwoAdicFriPcs`, with the prover's work on a device. It verifies on the host, with upstream's code.
#[derive(Clone)]
pub struct GpuPcs<F, EF, M> {
    pub(crate) device: Device,
    pub(crate) fri: FriParameters<ExtensionMmcs<F, EF, M>>,
    pub(crate) modulus: Vec<u8>,
    pub(crate) programs: Arc<ProgramCache<F, EF>>,
    constants: Constants,
    cap_height: usize,
    host: HostPcs<F, EF, M>,
}

/// The prover's data: low-degree extensions in bit-reversed order, and their tree.
pub struct Committed {
    pub(crate) matrices: Vec<Value>,
    pub(crate) tree: Tree,
}

impl<F: DeviceField, EF: ExtensionField<F>, M: DeviceMmcs<F>> GpuPcs<F, EF, M> {
    /// Takes the arguments of `TwoAdicFriPcs::new`, with a device in the place of the DFT. The trees must hash with
    /// Keccak, or with the field's default Poseidon2 of width 16.
    pub fn new(device: Device, mmcs: M, fri: FriParameters<ExtensionMmcs<F, EF, M>>) -> Result<Self, Error> {
        Self::with_constants(device, mmcs, fri, Constants::default())
    }

    /// Does the same for trees that hash with other instances of Poseidon2.
    pub fn with_constants(
        device: Device,
        mmcs: M,
        fri: FriParameters<ExtensionMmcs<F, EF, M>>,
        constants: Constants,
    ) -> Result<Self, Error> {
        let is_in_range = |log| (1..=F::TWO_ADICITY).contains(&log);
        require(
            fri.num_queries > 0 && is_in_range(fri.log_blowup) && is_in_range(fri.max_log_arity),
            || format!("FRI needs a query, and log_blowup and max_log_arity from 1 to {}", F::TWO_ADICITY),
        )?;
        require(fri.log_final_poly_len <= F::TWO_ADICITY && mmcs.cap_height() <= 16, || {
            format!("log_final_poly_len is at most {}, and the cap's height at most 16", F::TWO_ADICITY)
        })?;
        let pcs = Self {
            device,
            fri: fri.clone(),
            modulus: modulus::<F, EF>()?,
            programs: Arc::default(),
            constants,
            cap_height: mmcs.cap_height(),
            host: HostPcs::new(Radix2Bowers, mmcs.clone(), fri),
        };
        pcs.compare_trees(&mmcs)?;
        Ok(pcs)
    }

    /// Upstream's hashes cannot be inspected, so this builds one small tree in all three ways.
    fn compare_trees(&self, mmcs: &M) -> Result<(), Error> {
        let entries_in_row = 9;
        let entry = |i| EF::from_basis_coefficients_fn(|j| F::from_usize(i * EF::DIMENSION + j));
        let entries = RowMajorMatrix::new(
            (0..entries_in_row << (self.cap_height + 1)).map(entry).collect(),
            entries_in_row,
        );
        let elements = entries.clone().flatten_to_base::<F>();
        let cap = Self::cap_of(&self.commit_extensions(vec![upload(&self.device, &elements)?])?)?;
        require(mmcs.commit_matrix(elements).0 == cap, || {
            "the MMCS hashes in another way than the device. It needs Keccak as in upstream's examples, or Poseidon2 \
             with a PaddingFreeSponge and a TruncatedPermutation; for other constants than the defaults of width 16, \
             use GpuPcs::with_constants".into()
        })?;
        require(self.fri.mmcs.commit_matrix(entries).0 == cap, || {
            "FRI's MMCS must have the same hash and cap as the traces'".into()
        })
    }

    pub(crate) fn grinder<'a, C>(&'a self, challenger: &'a mut C) -> Grinder<'a, C> {
        Grinder { challenger, context: self.device.context(), constants: &self.constants, outcome: Ok(()) }
    }

    /// Extends values on a coset of that shift to the generator's coset, in bit-reversed order.
    pub(crate) fn extend(&self, values: &Value, shift: F, in_order: Order) -> Result<Value, Error> {
        Ok(values.ntt(&NttOptions {
            blowup: self.fri.blowup() as u32,
            shift: Some(Shift::Given(&canonical::<F, F>(&[F::GENERATOR / shift]))),
            in_order: Some(in_order),
            out_order: Some(Order::BitReversed),
            ..Default::default()
        })?)
    }

    pub(crate) fn upload_and_extend(
        &self,
        domain: Coset<F>,
        matrix: &RowMajorMatrix<F>,
    ) -> Result<Value, Error> {
        let values = upload(&self.device, matrix)?;
        let rows = values.shape().rows;
        require(rows == domain.size(), || {
            format!("a matrix has {rows} rows, and its domain {} points", domain.size())
        })?;
        self.extend(&values, domain.shift(), Order::Natural)
    }

    /// Queues the tree, and does not wait for it.
    pub(crate) fn commit_extensions(&self, matrices: Vec<Value>) -> Result<Committed, Error> {
        let tree = self.constants.commit(&matrices.iter().collect::<Vec<_>>(), M::HASH, self.cap_height)?;
        Ok(Committed { matrices, tree })
    }

    pub(crate) fn cap_of(committed: &Committed) -> Result<M::Commitment, Error> {
        Ok(M::commitment(&committed.tree.cap()?))
    }

    pub(crate) fn commit_all(
        &self,
        extensions: impl Iterator<Item = Result<Value, Error>>,
    ) -> Result<(M::Commitment, Committed), Error> {
        let committed = self.commit_extensions(extensions.collect::<Result<_, _>>()?)?;
        Ok((Self::cap_of(&committed)?, committed))
    }

    /// Returns an extension's polynomials on any coset, in bit-reversed order.
    fn values_on(&self, extension: &Value, domain: Coset<F>) -> Result<RowMajorMatrix<F>, Error> {
        if domain.shift() == F::GENERATOR && domain.size() <= extension.shape().rows {
            return download(&extension.row_range(0, domain.size())?);
        }
        let rows = extension.shape().rows >> self.fri.log_blowup;
        let coefficients = extension.row_range(0, rows)?.ntt(&NttOptions {
            inverse: true,
            shift: Some(Shift::Generator),
            in_order: Some(Order::BitReversed),
            ..Default::default()
        })?;
        download(&coefficients.row_range(0, rows.min(domain.size()))?.ntt(&NttOptions {
            shift: Some(Shift::Given(&canonical::<F, F>(&[domain.shift()]))),
            padded_rows: domain.size(),
            out_order: Some(Order::BitReversed),
            ..Default::default()
        })?)
    }
}

impl<F, EF, M, C> Pcs<EF, C> for GpuPcs<F, EF, M>
where
    F: DeviceField,
    EF: ExtensionField<F>,
    M: DeviceMmcs<F>,
    C: DeviceChallenger<F> + CanObserve<M::Commitment>,
{
    type Domain = Coset<F>;
    type Commitment = M::Commitment;
    type ProverData = Committed;
    type Proof = OpeningProof<F, EF, M>;
    type Error = FriError<M::Error, M::Error>;
    type ProverError = Error;

    fn natural_domain_for_degree(&self, degree: usize) -> Coset<F> {
        Pcs::<EF, C>::natural_domain_for_degree(&self.host, degree)
    }

    fn commit(
        &self,
        evaluations: impl IntoIterator<Item = (Coset<F>, RowMajorMatrix<F>)>,
    ) -> Result<(M::Commitment, Committed), Error> {
        self.commit_all(
            evaluations.into_iter().map(|(domain, matrix)| self.upload_and_extend(domain, &matrix)),
        )
    }

    fn open(
        &self,
        requests: Vec<OpeningRequest<'_, Committed, EF>>,
        challenger: &mut C,
    ) -> Result<(OpenedValues<EF>, Self::Proof), Error> {
        let mut grinder = self.grinder(challenger);
        let opened = self.open_with(&requests, &mut grinder)?;
        grinder.outcome?;
        Ok(opened)
    }

    fn verify(
        &self,
        claims: Vec<CommitmentOpening<EF, M::Commitment, Coset<F>>>,
        proof: &Self::Proof,
        challenger: &mut C,
    ) -> Result<(), Self::Error> {
        self.host.verify(claims, proof, challenger)
    }
}

impl<F, EF, M, C> UnivariateStarkPcs<EF, C> for GpuPcs<F, EF, M>
where
    F: DeviceField,
    EF: ExtensionField<F>,
    M: DeviceMmcs<F>,
    C: DeviceChallenger<F> + CanObserve<M::Commitment>,
{
    type EvaluationsOnDomain<'a> = BitReversedMatrixView<RowMajorMatrix<F>>;
    const ZK: bool = false;

    fn log_max_trace_height(&self) -> usize {
        UnivariateStarkPcs::<EF, C>::log_max_trace_height(&self.host)
    }

    fn log_min_trace_height(&self) -> usize {
        UnivariateStarkPcs::<EF, C>::log_min_trace_height(&self.host)
    }

    // The default would pass the extensions through the host.
    fn commit_quotient(
        &self,
        domain: Coset<F>,
        quotient: RowMajorMatrix<F>,
        chunks: usize,
    ) -> Result<(M::Commitment, Committed), Error> {
        Pcs::<EF, C>::commit(
            self,
            domain.split_domains(chunks).into_iter().zip(domain.split_evals(chunks, quotient)),
        )
    }

    fn get_quotient_ldes(
        &self,
        evaluations: impl IntoIterator<Item = (Coset<F>, RowMajorMatrix<F>)>,
        _chunks: usize,
    ) -> Result<Vec<RowMajorMatrix<F>>, Error> {
        evaluations
            .into_iter()
            .map(|(domain, matrix)| download(&self.upload_and_extend(domain, &matrix)?))
            .collect()
    }

    fn commit_ldes(&self, extensions: Vec<RowMajorMatrix<F>>) -> Result<(M::Commitment, Committed), Error> {
        self.commit_all(extensions.iter().map(|matrix| upload(&self.device, matrix)))
    }

    /// # Panics
    /// Where the device fails, since upstream's trait gives this method no error.
    fn get_evaluations_on_domain<'a>(
        &self,
        committed: &'a Committed,
        index: usize,
        domain: Coset<F>,
    ) -> Self::EvaluationsOnDomain<'a> {
        self.values_on(&committed.matrices[index], domain)
            .expect("the device to return an extension")
            .bit_reverse_rows()
    }

    fn build_periodic_lde_table(
        &self,
        columns: &[Vec<F>],
        trace_domain: Coset<F>,
        quotient_domain: Coset<F>,
    ) -> PeriodicLdeTable<F> {
        UnivariateStarkPcs::<EF, C>::build_periodic_lde_table(
            &self.host,
            columns,
            trace_domain,
            quotient_domain,
        )
    }
}
