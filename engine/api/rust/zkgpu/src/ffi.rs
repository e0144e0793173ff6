//! The declarations of zkgpu.h, in its order.

use std::ffi::{c_char, c_int, c_void};

pub type Status = i32;

pub type Context = c_void;
pub type Value = c_void;
pub type Program = c_void;
pub type Key = c_void;
pub type Tree = c_void;
/// The place for a new handle.
pub type Made = *mut *mut c_void;

/// Returns what goes into the first member of an options struct.
pub const fn size<T>() -> u32 {
    size_of::<T>() as u32
}

#[repr(C)]
pub struct Device {
    pub size: u32,
    pub index: u32,
    pub name: *const c_char,
    pub driver: *const c_char,
    pub kind: *const c_char,
    pub unusable: *const c_char,
    pub memory_bytes: u64,
}

#[repr(C)]
pub struct ContextOptions {
    pub size: u32,
    pub threads: u32,
    pub device: *const c_char,
    pub like: *const c_char,
    pub cache_folder: *const c_char,
    pub max_memory_bytes: u64,
    pub verify: u64,
    pub log: Option<extern "C" fn(*mut c_void, *const c_char)>,
    pub user: *mut c_void,
}

#[repr(C)]
#[derive(Default)]
pub struct Shape {
    pub element_type: u32,
    pub by_columns: u32,
    pub rows: u64,
    pub columns: u64,
    pub degree: u64,
}

#[repr(C)]
pub struct NttOptions {
    pub size: u32,
    pub inverse: u32,
    pub blowup: u32,
    pub shift_kind: u32,
    pub in_order: u32,
    pub out_order: u32,
    pub padded_rows: u64,
    pub shift: *const u8,
    pub root: *const u8,
}

#[repr(C)]
pub struct RingOptions {
    pub size: u32,
    pub operation: u32,
}

#[repr(C)]
pub struct FoldOptions {
    pub size: u32,
    pub arity: u32,
    pub order: u32,
    pub halvings_before: u32,
    pub shift: *const u8,
    pub root: *const u8,
    pub modulus: *const u8,
}

#[repr(C)]
pub struct CosetOptions {
    pub size: u32,
    pub order: u32,
    pub blowup: u64,
    pub shift: *const u8,
    pub modulus: *const u8,
}

#[repr(C)]
pub struct Claims {
    pub size: u32,
    pub point_count: u32,
    pub entry_bytes: usize,
    pub points: *const u8,
    pub values: *const u8,
    pub values_bytes: usize,
    pub alpha: *const u8,
    pub weight: *const u8,
}

#[repr(C)]
#[derive(Default)]
pub struct ProgramInfo {
    pub size: u32,
    pub field: u32,
    pub columns: u64,
    pub public_values: u64,
    pub constraints: u64,
}

#[repr(C)]
pub struct QuotientOptions {
    pub size: u32,
    pub degree: u32,
    pub blowup: u64,
    pub chunks: u64,
    pub shift: *const u8,
    pub alpha: *const u8,
    pub modulus: *const u8,
    pub weights: *const u8,
    pub public_values: *const u8,
    pub weights_bytes: usize,
    pub public_bytes: usize,
}

#[repr(C)]
pub struct ConvertOptions {
    pub size: u32,
    pub reverse_rows: u32,
    pub switch_layout: u32,
}

#[repr(C)]
pub struct Poseidon2 {
    pub size: u32,
    pub width: u32,
    pub initial_rounds: u32,
    pub partial_rounds: u32,
    pub final_rounds: u32,
    pub sbox: u32,
    pub round_constants: *const u8,
    pub round_constants_bytes: usize,
    pub m4: *const u8,
    pub diagonal: *const u8,
}

#[repr(C)]
pub struct PermuteOptions {
    pub size: u32,
    pub hash: u32,
    pub constants: *const Poseidon2,
}

#[repr(C)]
pub struct Groth16HOptions {
    pub size: u32,
    pub form: u32,
    pub out_order: u32,
    pub unchecked: u32,
}

#[repr(C)]
#[derive(Default)]
pub struct Groth16Info {
    pub size: u32,
    pub field: u32,
    pub wires: u64,
    pub public_values: u64,
    pub proof_bytes: u64,
}

#[repr(C)]
pub struct Groth16Options {
    pub size: u32,
    pub unchecked: u32,
    pub blinding: *const u8,
    pub insecure_key: u64,
}

#[repr(C)]
pub struct VerifyOptions {
    pub size: u32,
    pub insecure_key: u32,
    pub ethereum: u32,
}

#[repr(C)]
pub struct TreeOptions {
    pub size: u32,
    pub hash: u32,
    pub rows_are_digests: u32,
    pub log_rows_per_leaf: u32,
    pub cap_height: u32,
    pub reserved: u32,
    pub constants: *const Poseidon2,
    pub row_constants: *const Poseidon2,
}

#[repr(C)]
#[derive(Default)]
pub struct TreeSizes {
    pub cap_bytes: usize,
    pub rows_bytes: usize,
    pub path_bytes: usize,
}

#[repr(C)]
pub struct Query {
    pub tree: *const Tree,
    pub indices: *const u64,
    pub count: usize,
    pub rows: *mut u8,
    pub siblings: *mut u8,
    pub rows_bytes: usize,
    pub siblings_bytes: usize,
    pub siblings_written: usize,
}

#[repr(C)]
pub struct Sponge {
    pub size: u32,
    pub hash: u32,
    pub duplex: u32,
    pub absorbed: u32,
    pub state: *const u8,
    pub pending: *const u8,
    pub state_bytes: usize,
    pub pending_bytes: usize,
    pub constants: *const Poseidon2,
}

unsafe extern "C" {
    pub fn zkgpu_last_error() -> *const c_char;
    pub fn zkgpu_version() -> *const c_char;
    pub fn zkgpu_list_devices(each: extern "C" fn(*mut c_void, &Device), user: *mut c_void) -> Status;
    pub fn zkgpu_open(options: &ContextOptions, context: Made) -> Status;
    pub fn zkgpu_device_name(context: *const Context) -> *const c_char;
    pub fn zkgpu_wait(context: *mut Context) -> Status;
    pub fn zkgpu_close(context: *mut Context);

    pub fn zkgpu_upload(
        context: *mut Context,
        shape: &Shape,
        form: u32,
        from: *const u8,
        bytes: usize,
        value: Made,
    ) -> Status;
    pub fn zkgpu_download(value: *const Value, form: u32, to: *mut u8, bytes: usize) -> Status;
    pub fn zkgpu_download_all(
        values: *const *const Value,
        count: usize,
        form: u32,
        to: *mut u8,
        bytes: usize,
    ) -> Status;
    pub fn zkgpu_row_range(value: *const Value, first: u64, count: u64, result: Made) -> Status;
    pub fn zkgpu_reshape(value: *const Value, shape: &Shape, result: Made) -> Status;
    pub fn zkgpu_value_shape(value: *const Value, shape: &mut Shape) -> Status;
    pub fn zkgpu_value_free(value: *mut Value);

    pub fn zkgpu_ntt(input: *const Value, options: &NttOptions, result: Made) -> Status;
    pub fn zkgpu_ring_mul(a: *const Value, b: *const Value, options: &RingOptions, result: Made) -> Status;
    pub fn zkgpu_fri_fold(
        codeword: *const Value,
        challenge: *const u8,
        bytes: usize,
        options: &FoldOptions,
        result: Made,
    ) -> Status;
    pub fn zkgpu_evaluate(
        matrix: *const Value,
        point: *const u8,
        bytes: usize,
        options: &CosetOptions,
        result: Made,
    ) -> Status;
    pub fn zkgpu_reduce_openings(
        matrix: *const Value,
        codeword: *const Value,
        claims: &Claims,
        options: &CosetOptions,
        result: Made,
    ) -> Status;
    pub fn zkgpu_program_load(json: *const u8, bytes: usize, program: Made) -> Status;
    pub fn zkgpu_program_describe(program: *const Program, info: &mut ProgramInfo) -> Status;
    pub fn zkgpu_program_free(program: *mut Program);
    pub fn zkgpu_stark_quotient(
        program: *const Program,
        matrices: *const *const Value,
        count: usize,
        options: &QuotientOptions,
        result: Made,
    ) -> Status;
    pub fn zkgpu_convert(input: *const Value, options: &ConvertOptions, result: Made) -> Status;
    pub fn zkgpu_permute(states: *const Value, options: &PermuteOptions, result: Made) -> Status;
    pub fn zkgpu_groth16_h(
        a: *const Value,
        b: *const Value,
        c: *const Value,
        options: &Groth16HOptions,
        result: Made,
    ) -> Status;
    pub fn zkgpu_msm(points: *const Value, scalars: *const Value, result: Made) -> Status;

    pub fn zkgpu_groth16_load(context: *mut Context, zkey: *const u8, bytes: usize, key: Made) -> Status;
    pub fn zkgpu_groth16_load_file(context: *mut Context, path: *const c_char, key: Made) -> Status;
    pub fn zkgpu_groth16_matches(key: *const Key, zkey: *const u8, bytes: usize) -> c_int;
    pub fn zkgpu_groth16_describe(key: *const Key, info: &mut Groth16Info) -> Status;
    pub fn zkgpu_groth16_prove(
        key: *const Key,
        witness: *const u8,
        witness_bytes: usize,
        options: &Groth16Options,
        proof: *mut u8,
        proof_bytes: usize,
    ) -> Status;
    pub fn zkgpu_groth16_prove_json(
        key: *const Key,
        wtns: *const u8,
        bytes: usize,
        options: &Groth16Options,
        proof_json: &mut *mut c_char,
        public_json: &mut *mut c_char,
    ) -> Status;
    pub fn zkgpu_text_free(text: *mut c_char);
    pub fn zkgpu_groth16_free(key: *mut Key);
    pub fn zkgpu_groth16_verify(
        key: *const u8,
        key_bytes: usize,
        public_values: *const u8,
        public_bytes: usize,
        proof: *const u8,
        proof_bytes: usize,
        options: &VerifyOptions,
    ) -> Status;

    pub fn zkgpu_commit(
        matrices: *const *const Value,
        count: usize,
        options: &TreeOptions,
        tree: Made,
    ) -> Status;
    pub fn zkgpu_tree_measure(tree: *const Tree, sizes: &mut TreeSizes) -> Status;
    pub fn zkgpu_tree_cap(tree: *const Tree, cap: *mut u8, bytes: usize) -> Status;
    pub fn zkgpu_tree_open(
        tree: *const Tree,
        indices: *const u64,
        count: usize,
        rows: *mut u8,
        rows_bytes: usize,
        paths: *mut u8,
        paths_bytes: usize,
    ) -> Status;
    pub fn zkgpu_tree_open_all(queries: *mut Query, count: usize, siblings: u32) -> Status;
    pub fn zkgpu_tree_free(tree: *mut Tree);
    pub fn zkgpu_grind(context: *mut Context, sponge: &Sponge, bits: u32, witness: &mut u64) -> Status;
}
