//! Merkle trees.

use bytemuck::Pod;

use crate::error::{Result, bad_input, check};
use crate::handle::{Handle, zeros};
use crate::hash::Instance;
use crate::{Hash, Poseidon2, Value, ffi};

/// The options of [`Tree::commit`].
#[derive(Clone, Copy, Debug, Default)]
pub struct TreeOptions<'a> {
    /// Whether each row is a leaf as it stands.
    pub rows_are_digests: bool,
    /// A leaf covers 2 to this many rows.
    pub log_rows_per_leaf: u32,
    /// The tree stops so many levels under the root.
    pub cap_height: u32,
    /// An instance that takes the place of the hash's permutation.
    pub constants: Option<&'a Poseidon2>,
    /// An instance of width 24 that hashes the rows.
    pub row_constants: Option<&'a Poseidon2>,
}

/// The sizes of what a tree gives.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct TreeSizes {
    /// Of the root, or of the whole cap.
    pub cap_bytes: usize,
    /// Of the rows at one index.
    pub rows_bytes: usize,
    /// Of one index's whole path.
    pub path_bytes: usize,
}

/// How the openings of several leaves give their siblings.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Siblings {
    /// Each leaf has its whole path.
    FullPaths,
    /// They are listed once, layer by layer, and in a layer by rising index. This is Plonky3's order.
    SharedRising,
    /// The same, but by falling index. This is Triton VM's order.
    SharedFalling,
}

/// Some leaves of a tree, in canonical form.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Openings<Element, Word> {
    /// For each index, the leaf's rows or one row of each matrix.
    pub rows: Vec<Element>,
    /// The words of the siblings' digests.
    pub siblings: Vec<Word>,
}

/// A Merkle tree, which keeps its matrices so that it can be opened later.
pub struct Tree {
    handle: Handle,
    sizes: TreeSizes,
}

impl Tree {
    /// Commits to matrices of one context.
    pub fn commit(matrices: &[&Value], hash: Hash, options: &TreeOptions<'_>) -> Result<Self> {
        let constants = Instance::new(options.constants, hash)?;
        let row_constants = Instance::new(options.row_constants, hash)?;
        let options = ffi::TreeOptions {
            size: ffi::size::<ffi::TreeOptions>(),
            hash: hash as u32,
            rows_are_digests: options.rows_are_digests.into(),
            log_rows_per_leaf: options.log_rows_per_leaf,
            cap_height: options.cap_height,
            reserved: 0,
            constants: constants.pointer(),
            row_constants: row_constants.pointer(),
        };
        let pointers = Value::pointers(matrices);
        // SAFETY: The list has the length that is given, and the instances outlive the call.
        let handle = Handle::made_by(ffi::zkgpu_tree_free, |made| unsafe {
            ffi::zkgpu_commit(pointers.as_ptr(), pointers.len(), &options, made)
        })?;
        let mut sizes = ffi::TreeSizes::default();
        // SAFETY: The handle is a tree.
        check(unsafe { ffi::zkgpu_tree_measure(handle.pointer(), &mut sizes) })?;
        let ffi::TreeSizes { cap_bytes, rows_bytes, path_bytes } = sizes;
        Ok(Self { handle, sizes: TreeSizes { cap_bytes, rows_bytes, path_bytes } })
    }

    /// Returns the sizes of the cap and of an opening.
    pub fn sizes(&self) -> TreeSizes {
        self.sizes
    }

    /// Waits for the tree, and returns the words of its root or its cap.
    pub fn cap<Word: Pod>(&self) -> Result<Vec<Word>> {
        let mut cap: Vec<Word> = zeros(self.sizes.cap_bytes)?;
        // SAFETY: The memory has the length that is given.
        check(unsafe {
            ffi::zkgpu_tree_cap(self.handle.pointer(), cap.as_mut_ptr().cast(), self.sizes.cap_bytes)
        })?;
        Ok(cap)
    }

    fn room_for<Element: Pod, Word: Pod>(&self, indices: &[u64]) -> Result<Openings<Element, Word>> {
        let bytes = |each: usize| {
            each.checked_mul(indices.len())
                .ok_or_else(|| bad_input("the openings would not fit in memory".into()))
        };
        Ok(Openings {
            rows: zeros(bytes(self.sizes.rows_bytes)?)?,
            siblings: zeros(bytes(self.sizes.path_bytes)?)?,
        })
    }

    /// Opens leaves, each with its whole path.
    pub fn open<Element: Pod, Word: Pod>(&self, indices: &[u64]) -> Result<Openings<Element, Word>> {
        let Openings::<Element, Word> { mut rows, mut siblings } = self.room_for(indices)?;
        // SAFETY: Each list has the length that is given.
        check(unsafe {
            ffi::zkgpu_tree_open(
                self.handle.pointer(),
                indices.as_ptr(),
                indices.len(),
                rows.as_mut_ptr().cast(),
                size_of_val(&*rows),
                siblings.as_mut_ptr().cast(),
                size_of_val(&*siblings),
            )
        })?;
        Ok(Openings { rows, siblings })
    }

    /// Opens several trees of one context, and waits for the device only once.
    pub fn open_all<Element: Pod, Word: Pod>(
        queries: &[(&Self, &[u64])],
        siblings: Siblings,
    ) -> Result<Vec<Openings<Element, Word>>> {
        let mut answers: Vec<Openings<Element, Word>> =
            queries.iter().map(|(tree, indices)| tree.room_for(indices)).collect::<Result<_>>()?;
        let mut asked: Vec<ffi::Query> = (queries.iter().zip(&mut answers))
            .map(|((tree, indices), answer)| ffi::Query {
                tree: tree.handle.pointer(),
                indices: indices.as_ptr(),
                count: indices.len(),
                rows_bytes: size_of_val(&*answer.rows),
                siblings_bytes: size_of_val(&*answer.siblings),
                rows: answer.rows.as_mut_ptr().cast(),
                siblings: answer.siblings.as_mut_ptr().cast(),
                siblings_written: 0,
            })
            .collect();
        // SAFETY: Each list has the length that is given.
        check(unsafe { ffi::zkgpu_tree_open_all(asked.as_mut_ptr(), asked.len(), siblings as u32) })?;
        for (answer, query) in answers.iter_mut().zip(&asked) {
            answer.siblings.truncate(query.siblings_written.div_ceil(size_of::<Word>()));
        }
        Ok(answers)
    }
}
