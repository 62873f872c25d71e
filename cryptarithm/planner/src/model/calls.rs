//! Functions and fractional powers, as tests and arithmetic on whole numbers.

use cryptarithm_language::{
    Puzzle, Rules,
    functions::{Function, Meaning},
    syntax::{Cell, Condition, Expr, Kind, Operator, Relation},
};
use itertools::Itertools;
use num_integer::Integer;
use num_traits::Zero;
use puzzle_core::input::Source;

use super::{
    constraint::{Atom, Property, Test},
    graph::Whole,
    lower::{Fraction, Lowered, Lowering},
    operation::Binary,
};

impl Lowering<'_> {
    /// Tests that all hold just when the function does, given the guards.
    pub(super) fn holds(&mut self, function: Function, arguments: &[Expr]) -> Lowered<Vec<Test>> {
        let values: Vec<_> = arguments
            .iter()
            .map(|value| self.value(value))
            .try_collect()?;
        match function.meaning {
            Meaning::Is(predicate) => {
                let value = self.as_whole(values[0].clone())?;
                let id = self.graph.node(value);
                Ok(vec![Test::Atom(Atom::new(Property::Is(predicate), id, id))])
            }
            Meaning::Formula(text) => {
                let mut tests = std::mem::take(&mut self.guards);
                for values in values.iter().combinations(function.arity().0) {
                    tests.push(self.within(text, &values, Self::condition)?);
                }
                Ok(tests)
            }
            _ => {
                let truth = self.apply(function, &[&values[0]])?.numerator;
                Ok(vec![self.sign(truth, Relation::Greater, None)])
            }
        }
    }

    pub(super) fn call(&mut self, function: Function, arguments: &[Expr]) -> Lowered<Fraction> {
        // On a word these two are linear, which prunes far better.
        if let ([Expr::Word(word)], true) = (arguments, self.bound.is_empty()) {
            let (cells, base) = (&self.puzzle.words()[*word], self.puzzle.rules().base());
            let is_full =
                matches!(cells[0], Cell::Unknown(first) if !self.graph.domains[first].contains(0));
            match function.name() {
                "digit_sum" => return Ok(self.word(cells.iter(), 1).into()),
                "reverse" if is_full => return Ok(self.word(cells.iter(), base).into()),
                _ => {}
            }
        }
        let first = self.value(&arguments[0])?;
        if arguments.len() == 1 {
            return self.apply(function, &[&first]);
        }
        arguments[1..].iter().try_fold(first, |left, right| {
            let right = self.value(right)?;
            self.apply(function, &[&left, &right])
        })
    }

    fn apply(&mut self, function: Function, values: &[&Fraction]) -> Lowered<Fraction> {
        let (x, y) =
            match (&function.meaning, values) {
                (Meaning::Formula(text), _) => {
                    return self.within(&format!("{text} = 0"), values, |this, equation| {
                        match &equation.kind {
                            Kind::Compare(left, _) => this.value(left),
                            _ => unreachable!("it is an equation"),
                        }
                    });
                }
                (Meaning::Greatest, [a, b]) => return self.greatest(a, b),
                (_, &[x, y]) => (self.as_whole(x.clone())?, self.as_whole(y.clone())?),
                _ => {
                    let x = self.as_whole(values[0].clone())?;
                    self.guard(x.clone(), Relation::AtLeast);
                    (
                        self.graph.binary(x, Binary::Max, Whole::default())?,
                        Whole::constant(self.puzzle.rules().base()),
                    )
                }
            };
        Ok(self.graph.binary(x, Binary::Call(function), y)?.into())
    }

    /// Lowers a formula of the table, with `values` for X and Y.
    fn within<T>(
        &mut self,
        text: &str,
        values: &[&Fraction],
        lower: impl Fn(&mut Self, &Condition) -> T,
    ) -> T {
        let formula = Puzzle::read_as(
            vec![Source::new("formula", text)],
            Rules::default().with_as_written(true),
            true,
        )
        .expect("the table's formulas are well formed");
        let value = |word: &Vec<Cell>| values[usize::from(word[0] != Cell::Unknown(0))].clone();
        let outer = std::mem::replace(&mut self.bound, formula.words().iter().map(value).collect());
        let lowered = lower(self, &formula.syntax()[0].condition);
        self.bound = outer;
        lowered
    }

    /// Fractions are compared over the square of their common denominator, which is positive.
    fn greatest(&mut self, a: &Fraction, b: &Fraction) -> Lowered<Fraction> {
        let graph = &mut self.graph;
        let common = graph.multiply(a.denominator(), b.denominator())?;
        let [x, y] = [(a, b), (b, a)].map(|(own, other)| {
            let scale = graph.multiply(other.denominator(), common.clone())?;
            graph.multiply(own.numerator.clone(), scale)
        });
        let most = graph.binary(x?, Binary::Max, y?)?.into();
        if a.over.is_none() && b.over.is_none() {
            return Ok(most);
        }
        let below = graph.multiply(common.clone(), common)?;
        self.product(most, Operator::Over, below.into())
    }

    /// To the power p/q in lowest terms, a value is the p-th power of its exact q-th root.
    pub(super) fn raise(&mut self, base: Fraction, exponent: Fraction) -> Lowered<Fraction> {
        let below = exponent.denominator();
        let constants = exponent.numerator.as_constant().zip(below.as_constant());
        if exponent.over.is_none()
            || constants.is_some_and(|(p, q)| q.is_zero() || p.is_multiple_of(q))
        {
            let exponent = self.as_whole(exponent)?;
            return self.power(base, exponent);
        }
        self.takes.root = true;
        let ([p, q], is_whole) = (self.lowest_terms(exponent)?, base.over.is_none());
        let [above, below] = self.lowest_terms(base)?.map(|value| {
            let root = self.graph.binary(
                value.clone(),
                Binary::Call(Function::of("iroot")),
                q.clone(),
            )?;
            let power = self.graph.binary(root.clone(), Binary::Power, q.clone())?;
            let difference = self.graph.add(power, Binary::Subtract, value)?;
            self.guard(difference, Relation::Equal);
            Ok(Fraction::from(root))
        });
        let root = if is_whole {
            above?
        } else {
            self.product(above?, Operator::Over, below?)?
        };
        self.power(root, p)
    }

    /// The numerator, and a denominator that is at least 1 even where a guard fails.
    fn lowest_terms(&mut self, value: Fraction) -> Lowered<[Whole; 2]> {
        let (q, graph) = (value.denominator(), &mut self.graph);
        if value.over.is_none() {
            return Ok([value.numerator, q]);
        }
        let gcd = Binary::Call(Function::of("gcd"));
        let (size, common) = (
            graph.binary(q.clone(), gcd, Whole::default())?,
            graph.binary(value.numerator.clone(), gcd, q.clone())?,
        );
        let sign = graph.binary(q, Binary::Quotient, size.clone())?;
        let (p, q) = (
            graph.multiply(value.numerator, sign)?,
            graph.binary(size, Binary::Quotient, common.clone())?,
        );
        Ok([
            graph.binary(p, Binary::Quotient, common)?,
            graph.binary(q, Binary::Max, Whole::constant(1))?,
        ])
    }
}
