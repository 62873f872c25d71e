//! Finding a word's letters from its value, instead of its value from its letters.
//!
//! In a word, each coefficient outweighs all the smaller ones together, so a value spells out at
//! most one choice of digits. The value may come from an equation in which nothing else is
//! unknown, or from a series: the squares, cubes, triangular numbers or multiples in range.

use cryptarithm_language::{digits::Digits, functions::Predicate};
use num_integer::{Integer, Roots};
use num_traits::PrimInt;

use crate::{
    filter::Scratch,
    model::{
        Model,
        constraint::Constraint,
        node::{Id, Op, Term, cone, evaluate_small},
        operation::Binary,
    },
};

/// From an equation down to a word: each operation, its known operand, and whether the unknown
/// operand is the left one.
type Path = Vec<(Binary, Id, bool)>;

#[derive(Clone, Debug)]
pub(super) struct Spell {
    /// The constraint that gives the values.
    pub(super) constraint: usize,
    pub(super) places: Vec<Place>,
    constant: i128,
    known: Vec<(usize, i128)>,
    /// What the unknown letters can add, by their domains.
    reach: (i128, i128),
    figure: Option<Predicate>,
    path: Path,
    inputs: Vec<Id>,
    base: u8,
}

#[derive(Clone, Debug)]
pub(super) struct Place {
    pub(super) unknown: usize,
    coefficient: i128,
    /// The extreme sum of the later places that leaves the most for this one.
    offset: i128,
    domain: Digits,
    distinct: bool,
}

/// The values to spell out, numbered from 0.
#[derive(Clone, Copy)]
pub(super) struct Values {
    pub(super) count: u128,
    /// Whether each of them satisfies the constraint.
    pub(super) satisfy: bool,
    series: Series,
    /// The part of the word that is known.
    known: i128,
}

#[derive(Clone, Copy)]
enum Series {
    Steps {
        first: i128,
        step: i128,
    },
    Figures {
        predicate: Predicate,
        first: i128,
    },
    /// Every choice of digits, as when the word is multiplied by 0.
    Any,
}

/// Whether one step of `term` is more than later terms can add, whose coefficients total `smaller`.
pub(super) fn outweighs(term: &Term, smaller: i128, base: u8) -> bool {
    term.coefficient.small.abs() > smaller * i128::from(base - 1)
}

impl Spell {
    /// The step that spells all the unknown letters of a constraint, if there is one.
    pub(super) fn find(model: &Model, index: usize, known: &[bool]) -> Option<Self> {
        let constraint = &model.constraints[index];
        let (atom, nodes) = (constraint.atom()?, &constraint.nodes);
        if !nodes[atom.value].small {
            return None;
        }
        let (leaf, path) = match atom.figure() {
            Some(_) => (atom.value, Vec::new()),
            None => path_to_word(constraint, known)?,
        };
        let linear = nodes[leaf].as_linear()?;
        let (mut places, mut reach) = (Vec::new(), (0, 0));
        let (mut least, mut most, top) = (0, 0, i128::from(model.base - 1));
        for term in linear
            .terms
            .iter()
            .rev()
            .filter(|term| !known[term.unknown])
        {
            if !outweighs(term, (most - least) / top, model.base) {
                return None;
            }
            let (unknown, coefficient) = (term.unknown, term.coefficient.small);
            let (domain, distinct) = (model.domains[unknown], model.distinct[unknown]);
            let offset = if coefficient > 0 { least } else { most };
            places.push(Place {
                unknown,
                coefficient,
                offset,
                domain,
                distinct,
            });
            (least, most) = (
                least + coefficient.min(0) * top,
                most + coefficient.max(0) * top,
            );
            let [a, b] =
                [domain.least(), domain.greatest()].map(|digit| coefficient * i128::from(digit));
            reach = (reach.0 + a.min(b), reach.1 + a.max(b));
        }
        places.reverse();
        // A letter may be left in the constraint although it cancels from the equation.
        let unknowns = constraint
            .unknowns
            .iter()
            .filter(|&&unknown| !known[unknown])
            .count();
        let known = linear.terms.iter().filter(|term| known[term.unknown]);
        (unknowns > 0 && unknowns == places.len()).then(|| Self {
            constraint: index,
            places,
            constant: linear.constant.small,
            known: known
                .map(|term| (term.unknown, term.coefficient.small))
                .collect(),
            reach,
            figure: atom.figure(),
            inputs: cone(nodes, path.iter().map(|&(_, other, _)| other)),
            path,
            base: model.base,
        })
    }

    /// Whether it runs through many values, and so may be worse than trying the letters.
    pub(super) fn is_series(&self) -> bool {
        self.figure.is_some()
            || self
                .path
                .last()
                .is_some_and(|step| step.0 == Binary::Modulo)
    }

    pub(super) fn values(&self, constraint: &Constraint, scratch: &mut Scratch) -> Values {
        scratch.work +=
            (20 + 10 * (self.inputs.len() + self.path.len()) + 2 * self.known.len()) as u64;
        let digits = &scratch.digits;
        let known = self.known.iter().fold(self.constant, |sum, &(unknown, c)| {
            sum + c * i128::from(digits[unknown])
        });
        let (low, high) = (known + self.reach.0, known + self.reach.1);
        let values = |series, count: i128, satisfy| Values {
            count: count.max(0) as u128,
            satisfy,
            series,
            known,
        };
        if let Some(predicate) = self.figure {
            let first = root_below(predicate, low - 1) + 1;
            return values(
                Series::Figures { predicate, first },
                root_below(predicate, high) + 1 - first,
                true,
            );
        }
        evaluate_small(&constraint.nodes, &self.inputs, digits, &mut scratch.values);
        let none = values(Series::Any, 0, false);
        let any = || {
            values(
                Series::Any,
                i128::from(self.base).pow(self.places.len() as u32),
                false,
            )
        };
        let mut target: i128 = 0;
        for &(operation, other, on_left) in &self.path {
            let other = scratch.values[other];
            target = match operation {
                Binary::Add => target - other,
                Binary::Subtract if on_left => target + other,
                Binary::Subtract => other - target,
                Binary::Multiply if other == 0 => return if target == 0 { any() } else { none },
                Binary::Multiply => match divide(target, other) {
                    quotient if quotient * other == target => quotient,
                    _ => return none,
                },
                Binary::Power if other == 0 => return if target == 1 { any() } else { none },
                Binary::Power if target < 0 => return none,
                Binary::Power => match target.nth_root(other.min(128) as u32) {
                    root if Binary::Power.small(root, other) == target => root,
                    _ => return none,
                },
                _ if other == 0 => return any(),
                _ => {
                    let step = other.abs();
                    let first = low + (target - low).mod_floor(&step);
                    let count = Integer::div_floor(&(high - first), &step) + 1;
                    return values(Series::Steps { first, step }, count, false);
                }
            };
            // No small node reaches this far, and going further could overflow.
            if target.abs() >> 122 != 0 {
                return none;
            }
        }
        values(
            Series::Steps {
                first: target,
                step: 0,
            },
            (low..=high).contains(&target).into(),
            true,
        )
    }

    /// Writes the digits of value number `index`, and gives the digits that are still free.
    #[inline]
    pub(super) fn write(
        &self,
        values: &Values,
        mut index: u128,
        digits: &mut [u8],
        free: Digits,
    ) -> Option<Digits> {
        let rest = match values.series {
            Series::Steps { first, step } => first + step * index as i128 - values.known,
            Series::Figures { predicate, first } => {
                figure(predicate, first + index as i128) - values.known
            }
            Series::Any => self.places.iter().fold(0, |sum, place| {
                let digit;
                (index, digit) = index.div_rem(&self.base.into());
                sum + place.coefficient * digit as i128
            }),
        };
        if (rest.unsigned_abs() | self.places[0].coefficient.unsigned_abs()) >> 54 == 0 {
            self.write_value(rest as i64, |number| number as i64, digits, free)
        } else {
            self.write_value(rest, |number| number, digits, free)
        }
    }

    /// Spells `rest` in a type that is wide enough, to which `cast` converts.
    #[inline]
    fn write_value<T: PrimInt + From<u8>>(
        &self,
        mut rest: T,
        cast: impl Fn(i128) -> T,
        digits: &mut [u8],
        mut free: Digits,
    ) -> Option<Digits> {
        for place in &self.places {
            let coefficient = cast(place.coefficient);
            let digit = ((rest - cast(place.offset)) / coefficient).to_u8()?;
            let allowed = if place.distinct {
                place.domain & free
            } else {
                place.domain
            };
            if digit >= self.base || !allowed.contains(digit) {
                return None;
            }
            free -= Digits(u64::from(place.distinct) << digit);
            digits[place.unknown] = digit;
            rest = rest - coefficient * digit.into();
        }
        rest.is_zero().then_some(free)
    }
}

/// The one leaf of an equation that has unknown letters, if every step to it can be undone.
fn path_to_word(constraint: &Constraint, known: &[bool]) -> Option<(Id, Path)> {
    let (ids, nodes) = (constraint.equation()?, &constraint.nodes);
    let is_open = |id: Id| nodes[id].terms().iter().any(|term| !known[term.unknown]);
    let mut leaves = ids.iter().filter(|&&id| is_open(id));
    let (&leaf, None) = (leaves.next()?, leaves.next()) else {
        return None;
    };
    let (mut path, mut open) = (Vec::new(), vec![leaf]);
    for &id in ids {
        let Op::Binary(operation, left, right) = nodes[id].op else {
            continue;
        };
        let on_left = match (open.contains(&left), open.contains(&right)) {
            (false, false) => continue,
            (true, true) => return None,
            (on_left, _) => on_left,
        };
        let undoable = match operation {
            Binary::Add | Binary::Subtract | Binary::Multiply => true,
            Binary::Power => on_left && nodes[left].range.low >= 0.0,
            Binary::Modulo => left == leaf,
            _ => false,
        };
        if !undoable || open.last() != Some(if on_left { &left } else { &right }) || path.len() > 64
        {
            return None;
        }
        path.push((operation, if on_left { right } else { left }, on_left));
        open.push(id);
    }
    path.reverse();
    Some((leaf, path))
}

/// Division toward zero, in one instruction where the numbers allow.
#[inline]
fn divide(a: i128, b: i128) -> i128 {
    match (i64::try_from(a), i64::try_from(b)) {
        (Ok(a), Ok(b)) if a != i64::MIN => (a / b).into(),
        _ => a / b,
    }
}

#[inline]
fn figure(predicate: Predicate, root: i128) -> i128 {
    match predicate {
        Predicate::Cube => root * root * root,
        Predicate::Triangular => (root * (root + 1)) >> 1,
        _ => root * root,
    }
}

/// The greatest root whose figure is at most `limit`; -1 if there is none.
fn root_below(predicate: Predicate, limit: i128) -> i128 {
    let root = match predicate {
        Predicate::Cube => limit.cbrt(),
        _ if limit < 0 => return -1,
        Predicate::Triangular => (2 * limit).isqrt(),
        _ => limit.isqrt(),
    };
    root - i128::from(figure(predicate, root) > limit)
}
