//! Each call against its definition or a prover's own result. They run on the reference, since only the wrapper
//! is under test.

use zkgpu::ElementType::{BabyBear, Bn254Fr, Bn254G1};
use zkgpu::*;

const P: u32 = 2013265921;
const T: [u32; 4] = [0, 1, 0, 0];

fn open() -> Context {
    Context::open(&ContextOptions { device: Some("cpu"), ..Default::default() }).unwrap()
}

fn fixture(name: &str) -> String {
    format!("{}/../../../../fixtures/{name}", env!("CARGO_MANIFEST_DIR"))
}

fn matrix(context: &Context, columns: usize, elements: &[u32]) -> Value {
    context
        .upload(Shape::new(BabyBear, elements.len() / columns, columns), Form::Canonical, elements)
        .unwrap()
}

fn words(value: Result<Value>) -> Vec<u32> {
    value.unwrap().download(Form::Canonical).unwrap()
}

fn status<T>(result: Result<T>) -> Status {
    result.err().expect("an error").status
}

#[test]
fn the_crate_declares_every_function_of_the_header() {
    let declared = include_str!("../src/ffi.rs");
    let called = include_str!("../../../zkgpu.h").split("zkgpu_").filter_map(|rest| rest.split_once('('));
    let names: Vec<&str> =
        called.map(|(name, _)| name).filter(|name| !name.contains(char::is_whitespace)).collect();
    assert!(names.len() > 40);
    for name in names {
        assert!(declared.contains(&format!("fn zkgpu_{name}(")), "{name}");
    }
}

#[test]
fn a_value_outlives_its_context_and_crosses_threads() {
    let value = matrix(&open(), 1, &[5, 3]);
    assert_eq!(std::thread::spawn(move || words(value.ntt(&NttOptions::default()))).join().unwrap(), [8, 2]);
}

#[test]
fn values_change_their_form_and_shape() {
    let (context, shape) = (open(), Shape::new(BabyBear, 1, 1));
    assert_eq!(status(context.upload(shape, Form::Canonical, &[P + 3])), Status::BadInput);
    assert_eq!(words(context.upload_reduced(shape, Form::Canonical, &[P + 3])), [3]);
    assert_eq!(matrix(&context, 1, &[1]).download::<u32>(Form::Montgomery).unwrap(), [268435454]);

    let value = matrix(&context, 1, &[1, 2, 3, 4, 5, 6, 7, 8]).reshape(Shape::new(BabyBear, 4, 2)).unwrap();
    let (turned, middle) = (value.convert(true, true).unwrap(), value.row_range(1, 2).unwrap());
    assert!(turned.shape().by_columns);
    let both: Vec<u32> = Value::download_all(&[&turned, &middle], Form::Canonical).unwrap();
    assert_eq!(both, [1, 5, 3, 7, 2, 6, 4, 8, 3, 4, 5, 6]);
}

#[test]
fn a_slice_of_the_wrong_length_is_refused_before_the_library_reads_it() {
    let (context, short) = (open(), Some(&[1_u8][..]));
    let value = matrix(&context, 4, &[1; 8]);
    let refusals = [
        status(value.ntt(&NttOptions { root: short, ..Default::default() })),
        status(value.ntt(&NttOptions { shift: short.map(Shift::Given), ..Default::default() })),
        status(value.fri_fold(bytes(&T), &FoldOptions { modulus: short, ..Default::default() })),
        status(value.evaluate(bytes(&T), &CosetOptions { shift: short, ..Default::default() })),
        status(value.download_into(Form::Canonical, &mut [0_u32; 7])),
        status(value.download::<[u8; 3]>(Form::Canonical)),
        status(context.upload(Shape::new(BabyBear, 4, 1), Form::Canonical, &[1_u32])),
    ];
    assert_eq!(refusals, [Status::BadInput; 7]);
    let absent = ContextOptions { device: Some("no such device"), ..Default::default() };
    assert_eq!(status(Context::open(&absent)), Status::System);
}

#[test]
fn polynomials_are_multiplied_folded_and_opened() {
    let context = open();
    let (a, b) = (matrix(&context, 2, &[1, 2]), matrix(&context, 2, &[3, 4]));
    assert_eq!(words(a.ring_mul(&b, RingOperation::Multiply)), [P - 5, 10]);

    // These are the values of 5 + 3x at 1 and -1. It folds with t to 5 + 3t, and its quotient by x - t is 3.
    let codeword = matrix(&context, 4, &[8, 0, 0, 0, 2, 0, 0, 0]);
    assert_eq!(words(codeword.fri_fold(bytes(&T), &FoldOptions::default())), [5, 3, 0, 0]);
    let (column, coset) = (matrix(&context, 1, &[8, 2]), CosetOptions::default());
    let values = words(column.evaluate(bytes(&T), &coset));
    assert_eq!(values, [5, 3, 0, 0]);
    let claims =
        Claims { points: bytes(&T), values: bytes(&values), alpha: bytes(&T), weight: Some(bytes(&T)) };
    assert_eq!(words(column.reduce_openings(Some(&codeword), &claims, &coset)), [8, 3, 0, 0, 2, 3, 0, 0]);
}

#[test]
fn a_quotient_is_the_weighted_constraint_over_the_vanishing_polynomial() {
    let program = Program::from_json(
        r#"{"version": 1, "field": "babybear", "columns": 1, "public_values": 1,
            "nodes": [["local[0]", "-", "public[0]"]], "constraints": ["node[0]"]}"#,
    )
    .unwrap();
    // On the coset of the one point 3, the quotient is 7 (15 - 5) / (3 - 1).
    let options = QuotientOptions {
        public_values: bytes(&[5_u32]),
        blowup: 1,
        chunks: 1,
        shift: Some(bytes(&[3_u32])),
    };
    let weights = Weights::Given { weights: bytes(&[7_u32]), degree: 1 };
    assert_eq!(words(program.quotient(&[&matrix(&open(), 1, &[15])], weights, &options)), [35]);
}

#[test]
fn a_root_is_the_permutation_of_its_children() {
    let (context, hash) = (open(), Hash::Poseidon2BabyBear);
    let leaves: Vec<u32> = (0..16).collect();
    let options = TreeOptions { rows_are_digests: true, ..Default::default() };
    let tree = Tree::commit(&[&matrix(&context, 8, &leaves)], hash, &options).unwrap();
    assert_eq!(tree.cap::<u32>().unwrap(), words(matrix(&context, 16, &leaves).permute(hash, None))[..8]);
    assert_eq!(
        tree.open(&[1]).unwrap(),
        Openings { rows: leaves[8..].to_vec(), siblings: leaves[..8].to_vec() }
    );
    let shared = Tree::open_all::<u32, u32>(&[(&tree, &[0, 1])], Siblings::SharedRising).unwrap();
    assert_eq!(shared, [Openings { rows: leaves, siblings: vec![] }]);
}

#[test]
fn a_witness_gives_a_sample_with_low_zeros() {
    let (context, hash) = (open(), Hash::Poseidon2BabyBear);
    let witness =
        context.grind(hash, &Sponge { pending: bytes(&[9_u32]), ..Default::default() }, 10).unwrap();
    let mut state = [0; 16];
    state[..2].copy_from_slice(&[9, witness as u32]);
    assert_eq!(words(matrix(&context, 16, &state).permute(hash, None))[7] % 1024, 0);
}

#[test]
fn curves_have_sums_and_quotients() {
    let context = open();
    let wide = |kind, numbers: &[u64]| {
        let elements: Vec<[u64; 4]> = numbers.iter().map(|&number| [number, 0, 0, 0]).collect();
        let rows = size_of_val(&*elements) / ElementType::bytes(kind);
        context.upload(Shape::new(kind, rows, 1), Form::Canonical, &elements).unwrap()
    };
    let sum = wide(Bn254G1, &[1, 2, 0, 0]).msm(&wide(Bn254Fr, &[1, 9])).unwrap();
    assert_eq!(sum.download::<u64>(Form::Canonical).unwrap(), [1, 0, 0, 0, 2, 0, 0, 0]);

    // With a = b = 5 + 3x at 1 and -1, the quotient of a b by x^2 - 1 is 9.
    let (a, options) = (wide(Bn254Fr, &[8, 2]), HOptions::default());
    assert_eq!(words(Value::groth16_h(&a, &a, Some(&wide(Bn254Fr, &[64, 4])), &options))[0], 9);
    assert_eq!(status(Value::groth16_h(&a, &a, Some(&a), &options)), Status::CheckFailed);
}

#[test]
fn groth16_proofs_verify_for_their_own_public_values_alone() {
    let read = |ending: &str| std::fs::read(fixture(&format!("circom/horner-bn254{ending}"))).unwrap();
    let key = open().load_key_file(fixture("circom/horner-bn254.zkey")).unwrap();
    assert!(key.matches(&read(".zkey")) && !key.matches(&read(".wtns")));
    let verify =
        |public: &[u8], proof: &[u8]| verify_groth16(&read("-vk.json"), public, proof, &Default::default());

    let wtns = read(".wtns");
    let (proof, public) = key.prove_json(&wtns, &ProveOptions::default()).unwrap();
    verify(public.as_bytes(), proof.as_bytes()).unwrap();
    assert_eq!(status(verify(br#"["1", "2", "3"]"#, proof.as_bytes())), Status::CheckFailed);

    let key = open().load_key(&read(".zkey")).unwrap();
    let wires = &wtns[wtns.len() - 32 * key.info().wires..];
    verify(&read("-public.json"), &key.prove(wires, &ProveOptions::default()).unwrap()).unwrap();
}
