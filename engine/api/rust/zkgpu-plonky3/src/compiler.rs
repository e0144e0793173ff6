//! Turns an AIR's symbolic constraints into a program for the library.

use std::collections::HashMap;
use std::fmt::{self, Display};
use std::marker::PhantomData;
use std::ptr;

use p3_air::Air;
use p3_air::symbolic::{AirLayout, BaseEntry, BaseLeaf, ExtLeaf, SymbolicAirBuilder, SymbolicExpr};
use p3_field::ExtensionField;

use crate::DeviceField;

/// A term of zkgpu-stark-quotient(1).
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
enum Term {
    Constant(u32),
    Indexed(&'static str, usize),
    Selector(&'static str),
}

const ZERO: Term = Term::Constant(0);
const ONE: Term = Term::Constant(1);

impl Display for Term {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Constant(value) => write!(formatter, "{value}"),
            Self::Indexed(name, index) => write!(formatter, "\"{name}[{index}]\""),
            Self::Selector(name) => write!(formatter, "\"{name}\""),
        }
    }
}

/// An expression's coefficients in the extension's basis. One over the base field has only the first.
type Coefficients = Vec<Term>;

struct Compiler<F, EF> {
    main_width: usize,
    nodes: Vec<(Term, char, Term)>,
    node_numbers: HashMap<(Term, char, Term), usize>,
    /// Expressions share their parts. Walked as trees, Poseidon2's would take 10^27 steps.
    by_address: HashMap<usize, Coefficients>,
    fields: PhantomData<(F, EF)>,
}

impl<F: DeviceField, EF: ExtensionField<F>> Compiler<F, EF> {
    fn node(&mut self, left: Term, operation: char, right: Term) -> Term {
        let key = match (left, operation, right) {
            (ZERO, '*', _) | (_, '*', ZERO) => return ZERO,
            (ZERO, '+', term) | (term, '+' | '-', ZERO) | (ONE, '*', term) | (term, '*', ONE) => return term,
            (_, '-', _) => (left, operation, right),
            _ => (left.min(right), operation, left.max(right)),
        };
        let number = *self.node_numbers.entry(key).or_insert_with(|| {
            self.nodes.push((left, operation, right));
            self.nodes.len() - 1
        });
        Term::Indexed("node", number)
    }

    fn constant(value: EF) -> Coefficients {
        value.as_basis_coefficients_slice().iter().map(|x| Term::Constant(x.as_canonical_u32())).collect()
    }

    fn combine(&mut self, left: &[Term], operation: char, right: &[Term]) -> Coefficients {
        let at = |terms: &[Term], i: usize| terms.get(i).copied().unwrap_or(ZERO);
        let length = left.len().max(right.len());
        if operation != '*' {
            return (0..length).map(|i| self.node(at(left, i), operation, at(right, i))).collect();
        }
        let basis = |i| EF::ith_basis_element(i).expect("an index below the degree");
        let mut product = vec![ZERO; length];
        for (i, &x) in left.iter().enumerate() {
            for (j, &y) in right.iter().enumerate() {
                let term = self.node(x, '*', y);
                for (sum, factor) in product.iter_mut().zip(Self::constant(basis(i) * basis(j))) {
                    let multiple = self.node(term, '*', factor);
                    *sum = self.node(*sum, '+', multiple);
                }
            }
        }
        product
    }

    fn base_leaf(&mut self, leaf: &BaseLeaf<F>) -> Coefficients {
        let cell = |offset, column| Term::Indexed(if offset == 0 { "local" } else { "next" }, column);
        vec![match *leaf {
            BaseLeaf::Constant(value) => Term::Constant(value.as_canonical_u32()),
            BaseLeaf::IsFirstRow => Term::Selector("first_row"),
            BaseLeaf::IsLastRow => Term::Selector("last_row"),
            BaseLeaf::IsTransition => Term::Selector("transition"),
            BaseLeaf::Variable(variable) => match variable.entry {
                BaseEntry::Main { offset } => cell(offset, variable.index),
                BaseEntry::Preprocessed { offset } => cell(offset, self.main_width + variable.index),
                BaseEntry::Periodic => Term::Indexed("periodic", variable.index),
                BaseEntry::Public => Term::Indexed("public", variable.index),
            },
        }]
    }

    fn extension_leaf(&mut self, leaf: &ExtLeaf<F, EF>) -> Coefficients {
        match leaf {
            ExtLeaf::Base(expression) => self.lower(expression, Self::base_leaf),
            ExtLeaf::ExtConstant(value) => Self::constant(*value),
            ExtLeaf::ExtVariable(_) => {
                unreachable!("a layout of uni-stark has no columns over the extension")
            }
        }
    }

    /// This keeps a stack of its own, since a sum over a wide row is a deep expression.
    fn lower<Leaf>(
        &mut self,
        root: &SymbolicExpr<Leaf>,
        lower_leaf: fn(&mut Self, &Leaf) -> Coefficients,
    ) -> Coefficients {
        let address = |expression: &SymbolicExpr<Leaf>| ptr::from_ref(expression).addr();
        let mut waiting = vec![root];
        while let Some(&expression) = waiting.last() {
            let (left, operation, right) = match expression {
                SymbolicExpr::Leaf(leaf) => {
                    let coefficients = lower_leaf(self, leaf);
                    self.by_address.insert(address(expression), coefficients);
                    waiting.pop();
                    continue;
                }
                SymbolicExpr::Add { x, y, .. } => (Some(&**x), '+', &**y),
                SymbolicExpr::Sub { x, y, .. } => (Some(&**x), '-', &**y),
                SymbolicExpr::Mul { x, y, .. } => (Some(&**x), '*', &**y),
                SymbolicExpr::Neg { x, .. } => (None, '-', &**x),
            };
            if let Some(missing) =
                left.into_iter().chain([right]).find(|part| !self.by_address.contains_key(&address(part)))
            {
                waiting.push(missing);
                continue;
            }
            let left = left.map_or(vec![ZERO], |part| self.by_address[&address(part)].clone());
            let right = self.by_address[&address(right)].clone();
            let coefficients = self.combine(&left, operation, &right);
            self.by_address.insert(address(expression), coefficients);
            waiting.pop();
        }
        self.by_address[&address(root)].clone()
    }
}

/// An AIR as the library takes it.
pub(crate) struct Source {
    pub json: String,
    /// For each of the AIR's constraints, how many of the program's stand for it: one for each coefficient.
    pub widths: Vec<usize>,
}

fn list<T>(items: impl IntoIterator<Item = T>, separator: &str, print: impl Fn(T) -> String) -> String {
    format!("[{}]", items.into_iter().map(print).collect::<Vec<_>>().join(separator))
}

pub(crate) fn compile<F, EF, A>(air: &A, layout: AirLayout) -> Source
where
    F: DeviceField,
    EF: ExtensionField<F>,
    A: Air<SymbolicAirBuilder<F, EF>>,
{
    let mut builder = SymbolicAirBuilder::<F, EF>::new(layout);
    air.eval(&mut builder);
    let (base, extension, order) =
        (builder.base_constraints(), builder.extension_constraints(), builder.constraint_layout());

    let mut compiler = Compiler::<F, EF> {
        main_width: layout.main_width,
        nodes: Vec::new(),
        node_numbers: HashMap::new(),
        by_address: HashMap::new(),
        fields: PhantomData,
    };
    let mut constraints = vec![Coefficients::new(); base.len() + extension.len()];
    for (expression, &place) in base.iter().zip(&order.base_indices) {
        constraints[place] = compiler.lower(expression, Compiler::base_leaf);
    }
    for (expression, &place) in extension.iter().zip(&order.ext_indices) {
        constraints[place] = compiler.lower(expression, Compiler::extension_leaf);
    }

    let json = format!(
        "{{\"version\": 1, \"field\": \"{}\", \"columns\": {}, \"public_values\": {},\n \"periodic\": {},\n \"nodes\": {},\n \"constraints\": {}}}\n",
        F::NAME,
        layout.main_width + layout.preprocessed_width,
        layout.num_public_values,
        list(air.periodic_columns().iter(), ", ", |period| list(period, ", ", |x| x
            .as_canonical_u32()
            .to_string())),
        list(&compiler.nodes, ",\n  ", |(left, operation, right)| format!(
            "[{left}, \"{operation}\", {right}]"
        )),
        list(constraints.iter().flatten(), ", ", Term::to_string),
    );
    Source { json, widths: constraints.iter().map(Vec::len).collect() }
}

/// Returns an AIR over the base field as a program for zkgpu-stark-quotient(1). The preprocessed columns follow the
/// trace's own.
pub fn program_json<F: DeviceField, A: Air<SymbolicAirBuilder<F>>>(air: &A) -> String {
    compile::<F, F, A>(air, AirLayout::from_air(air)).json
}
