//! A constraint: a test, with the arithmetic that it needs and no more.

use std::{cmp::Ordering, ops::RangeInclusive};

use cryptarithm_language::{
    functions::Predicate,
    limits::TooLarge,
    syntax::{Relation, Span},
};
use itertools::Itertools;
use num_bigint::BigInt;
use num_integer::Roots;

use super::{
    node::{Id, Node, Op, cone, evaluate_big, evaluate_small},
    primes,
};

#[derive(Clone, Debug)]
pub(crate) enum Test {
    Atom(Atom),
    /// So many of the parts hold. This is `and`, `or` and `not` as well.
    Count(RangeInclusive<usize>, Vec<Test>),
}

#[derive(Clone, Debug)]
pub(crate) struct Atom {
    pub(crate) property: Property,
    /// The whole number that must have the property.
    pub(crate) value: Id,
    /// A node of the same sign whose range is sharper.
    pub(crate) written: Id,
    /// The nodes that `value` needs, once the atom is in a constraint.
    cone: Vec<Id>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Property {
    Sign(Signs),
    Is(Predicate),
}

/// The signs that a value may have.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Signs {
    pub(crate) negative: bool,
    pub(crate) zero: bool,
    pub(crate) positive: bool,
}

impl Signs {
    pub(crate) fn of(relation: Relation) -> Self {
        use Relation::{AtLeast, AtMost, Equal, Greater, Less, Unequal};
        Self {
            negative: matches!(relation, Unequal | Less | AtMost),
            zero: matches!(relation, Equal | AtMost | AtLeast),
            positive: matches!(relation, Unequal | Greater | AtLeast),
        }
    }

    /// Whether a value in the range may have an allowed sign, and whether it may have another.
    #[inline]
    pub(crate) fn verdict(self, low: f64, high: f64) -> (bool, bool) {
        let (negative, zero, positive) = (low < 0.0, (low <= 0.0) & (high >= 0.0), high > 0.0);
        (
            negative & self.negative | zero & self.zero | positive & self.positive,
            negative & !self.negative | zero & !self.zero | positive & !self.positive,
        )
    }
}

impl Atom {
    pub(super) fn new(property: Property, value: Id, written: Id) -> Self {
        Self {
            property,
            value,
            written,
            cone: Vec::new(),
        }
    }

    pub(crate) fn is_equation(&self) -> bool {
        self.property == Property::Sign(Signs::of(Relation::Equal))
    }

    /// The predicate, if the numbers that have it can be run through by their roots.
    pub(crate) fn figure(&self) -> Option<Predicate> {
        match self.property {
            Property::Is(predicate) if predicate != Predicate::Prime => Some(predicate),
            _ => None,
        }
    }

    /// The node whose range to look at. With every letter known, an exact one is decisive.
    pub(crate) fn ranged(&self, nodes: &[Node], all_known: bool) -> Id {
        if all_known && nodes[self.value].exact {
            self.value
        } else {
            self.written
        }
    }
}

impl Property {
    #[inline]
    pub(crate) fn holds_small(self, value: i128) -> Result<bool, TooLarge> {
        Ok(match self {
            Self::Sign(signs) => match value.cmp(&0) {
                Ordering::Less => signs.negative,
                Ordering::Equal => signs.zero,
                Ordering::Greater => signs.positive,
            },
            Self::Is(Predicate::Square) => is_square(value),
            Self::Is(Predicate::Triangular) => is_square(8 * value + 1),
            Self::Is(Predicate::Cube) => value.cbrt().pow(3) == value,
            Self::Is(Predicate::Prime) => match u64::try_from(value) {
                Ok(value) => machine_prime::is_prime(value),
                Err(_) => primes::is_prime(&value.into())?,
            },
        })
    }

    fn holds_big(self, value: &BigInt) -> Result<bool, TooLarge> {
        let is_square = |n: &BigInt| *n >= BigInt::ZERO && n.sqrt().pow(2) == *n;
        Ok(match self {
            Self::Sign(_) => self.holds_small(value.cmp(&BigInt::ZERO) as i128)?,
            Self::Is(Predicate::Square) => is_square(value),
            Self::Is(Predicate::Triangular) => is_square(&(value * 8 + 1)),
            Self::Is(Predicate::Cube) => value.cbrt().pow(3) == *value,
            Self::Is(Predicate::Prime) => primes::is_prime(value)?,
        })
    }
}

#[inline]
pub(crate) fn is_square(n: i128) -> bool {
    /// A bit for each remainder that a square can leave modulo 64.
    const ENDINGS: u64 = 0x0202_0212_0203_0213;
    ENDINGS >> (n & 63) & 1 == 1
        && match u64::try_from(n) {
            // A float root is exact when there is a whole one to find.
            Ok(n) => u128::from(((n as f64).sqrt() + 0.5) as u64).pow(2) == n.into(),
            Err(_) => n > 0 && n.isqrt().pow(2) == n,
        }
}

impl Test {
    pub(crate) fn all(parts: Vec<Test>) -> Self {
        let is_true = |part: &Test| matches!(part, Self::Count(wanted, parts) if parts.is_empty() && wanted.contains(&0));
        match <[_; 1]>::try_from(
            parts
                .into_iter()
                .filter(|part| !is_true(part))
                .collect_vec(),
        ) {
            Ok([only]) => only,
            Err(parts) => Self::Count(parts.len()..=parts.len(), parts),
        }
    }

    pub(crate) fn constant(holds: bool) -> Self {
        Self::Count(usize::from(!holds)..=usize::from(!holds), Vec::new())
    }

    pub(crate) fn negated(self) -> Self {
        match self {
            Self::Atom(mut atom) if matches!(atom.property, Property::Sign(_)) => {
                if let Property::Sign(Signs {
                    negative,
                    zero,
                    positive,
                }) = atom.property
                {
                    atom.property = Property::Sign(Signs {
                        negative: !negative,
                        zero: !zero,
                        positive: !positive,
                    });
                }
                Self::Atom(atom)
            }
            test => Self::Count(0..=0, vec![test]),
        }
    }

    /// Tests that all hold just when this one does.
    pub(crate) fn conjuncts(self, out: &mut Vec<Test>) {
        match self {
            Self::Count(wanted, parts) if *wanted.start() == parts.len() && !wanted.is_empty() => {
                parts.into_iter().for_each(|part| part.conjuncts(out));
            }
            Self::Count(wanted, parts) if wanted == (0..=0) => {
                out.extend(parts.into_iter().map(Self::negated))
            }
            test => out.push(test),
        }
    }

    pub(crate) fn atoms<'a>(&'a self, visit: &mut dyn FnMut(&'a Atom)) {
        match self {
            Self::Atom(atom) => visit(atom),
            Self::Count(_, parts) => parts.iter().for_each(|part| part.atoms(visit)),
        }
    }

    fn atoms_mut(&mut self, visit: &mut dyn FnMut(&mut Atom)) {
        match self {
            Self::Atom(atom) => visit(atom),
            Self::Count(_, parts) => parts.iter_mut().for_each(|part| part.atoms_mut(visit)),
        }
    }
}

/// The source and the bytes of it that a constraint comes from.
pub(crate) type Origin = (usize, Span);

#[derive(Debug)]
pub(crate) struct Constraint {
    pub(crate) nodes: Vec<Node>,
    pub(crate) test: Test,
    pub(crate) unknowns: Vec<usize>,
    /// The nodes whose ranges the test reads: while some letter is unknown, and once none is.
    pub(crate) ranged: [Vec<Id>; 2],
    pub(crate) origin: Origin,
}

impl Constraint {
    /// Takes a copy of what `test` uses of `nodes`.
    pub(crate) fn new(nodes: &[Node], mut test: Test, origin: Origin) -> Self {
        let mut roots = Vec::new();
        test.atoms(&mut |atom| roots.extend([atom.value, atom.written]));
        let kept = cone(nodes, roots);
        let renumber = |id: &mut Id| *id = kept.partition_point(|earlier| earlier < id);
        let mut nodes = kept.iter().map(|&id| nodes[id].clone()).collect_vec();
        for node in &mut nodes {
            if let Op::Binary(_, left, right) = &mut node.op {
                renumber(left);
                renumber(right);
            }
        }
        test.atoms_mut(&mut |atom| {
            renumber(&mut atom.value);
            renumber(&mut atom.written);
            atom.cone = cone(&nodes, [atom.value]);
        });
        let ranged = [false, true].map(|all_known| {
            let mut roots = Vec::new();
            test.atoms(&mut |atom| roots.push(atom.ranged(&nodes, all_known)));
            cone(&nodes, roots)
        });
        let unknowns = nodes.iter().flat_map(Node::terms).map(|term| term.unknown);
        let unknowns = unknowns.sorted_unstable().dedup().collect();
        Self {
            nodes,
            test,
            unknowns,
            ranged,
            origin,
        }
    }

    pub(crate) fn atom(&self) -> Option<&Atom> {
        match &self.test {
            Test::Atom(atom) => Some(atom),
            Test::Count(..) => None,
        }
    }

    /// The nodes of a value that must be 0. The value is the last of them.
    pub(crate) fn equation(&self) -> Option<&[Id]> {
        self.atom()
            .filter(|atom| atom.is_equation())
            .map(|atom| atom.cone.as_slice())
    }

    /// Decides an atom exactly, with all its letters known. `values` is room for the nodes.
    pub(crate) fn decide(
        &self,
        atom: &Atom,
        digits: &[u8],
        values: &mut [i128],
    ) -> Result<bool, TooLarge> {
        if self.nodes[atom.value].small {
            evaluate_small(&self.nodes, &atom.cone, digits, values);
            return atom.property.holds_small(values[atom.value]);
        }
        atom.property
            .holds_big(&evaluate_big(&self.nodes, &atom.cone, digits)?)
    }
}
