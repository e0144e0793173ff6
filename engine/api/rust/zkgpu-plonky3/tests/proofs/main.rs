//! Upstream judges every proof: its verifier must accept it, and its prover must make the same bytes.

mod airs;
mod batch;
mod configs;
mod refusals;
mod uni_stark;
