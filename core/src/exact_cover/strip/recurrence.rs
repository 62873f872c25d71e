//! The shortest linear recurrence of a transfer matrix's counts, with its proof.
//!
//! Berlekamp and Massey's algorithm finds it modulo some primes, and the remainders are put
//! together. Its errors are themselves counts of the same matrix, with other weights. So by the
//! Cayley–Hamilton theorem they are 0 for ever once they have been 0 for as many terms as there are
//! states, and that is checked in whole numbers. A shorter one would have held modulo the prime too.

use std::fmt;

use itertools::Itertools;
use num_bigint::BigInt;
use num_integer::Integer as _;
use num_traits::{One, Signed, ToPrimitive, Zero};
use serde::{Serialize, Serializer, ser};
use serde_json::value::RawValue;

use crate::search::{Runner, Stop};

/// A whole number of any size and sign. In JSON it is a number, written in full.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Integer(BigInt);

/// a(n) = c₁ a(n − 1) + … + c_d a(n − d), where a(n) counts a strip of n slices and a(0) the empty
/// one. [`Strip`](super::Strip) has an example.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Recurrence {
    /// c₁ to c_d. The last is not 0.
    pub coefficients: Vec<Integer>,
    /// That of the generating function, from x⁰ up. The denominator is 1 − c₁x − … − c_d xᵈ.
    pub numerator: Vec<Integer>,
    /// The first n from which it holds.
    pub from: usize,
    /// The states of the transfer matrix, and so the terms that were checked to prove it.
    pub states: usize,
}

/// `counts` are those of a matrix with so many `states`, from a(0) on.
pub fn shortest(
    counts: &mut dyn Iterator<Item = Vec<u64>>,
    states: usize,
    runner: &Runner,
) -> Result<Recurrence, Stop> {
    let (mut terms, mut denominator) = (Vec::<BigInt>::new(), vec![BigInt::ZERO]);
    let mut modulus = BigInt::one();
    let is_prime = |&odd: &u64| {
        (3..=odd.isqrt())
            .step_by(2)
            .all(|it| !odd.is_multiple_of(it))
    };
    for prime in (3..1 << 31).rev().step_by(2).filter(is_prime) {
        let mut found = Massey::new(prime);
        while found.terms.len() < (states + found.order.max(denominator.len())).max(terms.len()) {
            runner.stopped().map_or(Ok(()), Err)?;
            if found.terms.len() == terms.len() {
                runner.note(format_args!("term {} of {states} and more", terms.len()));
                let digits = counts.next().expect("the counts have no end");
                terms.push(
                    digits
                        .iter()
                        .rfold(BigInt::ZERO, |high, &low| (high << 64) + low),
                );
            }
            found.push(remainder(&terms[found.terms.len()], prime));
        }
        // Modulo an unlucky prime it is too short.
        if found.order + 1 > denominator.len() {
            (denominator, modulus) = (vec![BigInt::ZERO; found.order + 1], BigInt::one());
        } else if found.order + 1 < denominator.len() {
            continue;
        }
        let (inverse, mut is_settled) = (invert(remainder(&modulus, prime), prime), true);
        for (place, known) in denominator.iter_mut().enumerate() {
            let wanted = found.denominator.get(place).copied().unwrap_or(0);
            let step = (wanted + prime - remainder(known, prime)) * inverse % prime;
            is_settled &= step == 0;
            *known += &modulus * (step as i64 - if step > prime / 2 { prime as i64 } else { 0 });
        }
        modulus *= prime;
        // A coefficient of the product of the denominator and the series.
        let product = |n: usize| -> BigInt {
            let pairs = denominator.iter().zip(terms[..=n].iter().rev());
            pairs.map(|(a, b)| a * b).sum()
        };
        if is_settled && (found.order..terms.len()).all(|n| product(n).is_zero()) {
            runner.note("");
            return Ok(Recurrence {
                coefficients: trimmed(denominator[1..].iter().map(|it| -it).collect()),
                numerator: trimmed((0..found.order).map(product).collect()),
                from: found.order,
                states,
            });
        }
    }
    unreachable!("no coefficient has billions of digits")
}

/// The shortest recurrence of the terms so far, modulo a prime below 2³¹.
struct Massey {
    prime: u64,
    terms: Vec<u64>,
    order: usize,
    denominator: Vec<u64>,
    /// The denominator before the order last grew, scaled to an error of 1, and how long ago.
    former: Vec<u64>,
    age: usize,
}

impl Massey {
    fn new(prime: u64) -> Self {
        Self {
            prime,
            terms: Vec::new(),
            order: 0,
            denominator: vec![1],
            former: vec![1],
            age: 0,
        }
    }

    fn push(&mut self, term: u64) {
        let prime = self.prime;
        self.terms.push(term);
        self.age += 1;
        let pairs = self.denominator.iter().zip(self.terms.iter().rev());
        let error =
            (pairs.map(|(a, b)| u128::from(a * b)).sum::<u128>() % u128::from(prime)) as u64;
        if error == 0 {
            return;
        }
        let mut mended = self.denominator.clone();
        mended.resize(mended.len().max(self.former.len() + self.age), 0);
        for (own, former) in mended[self.age..].iter_mut().zip(&self.former) {
            *own = (*own + (prime - error) * former) % prime;
        }
        let old = std::mem::replace(&mut self.denominator, mended);
        if 2 * self.order < self.terms.len() {
            let inverse = invert(error, prime);
            self.former = old.iter().map(|it| it * inverse % prime).collect();
            (self.order, self.age) = (self.terms.len() - self.order, 0);
        }
    }
}

fn remainder(number: &BigInt, prime: u64) -> u64 {
    let remainder = number.mod_floor(&prime.into());
    remainder.to_u64().expect("it is below the prime")
}

fn invert(number: u64, prime: u64) -> u64 {
    let inverse = (number as i64).extended_gcd(&(prime as i64)).x;
    inverse.rem_euclid(prime as i64) as u64
}

fn trimmed(mut numbers: Vec<BigInt>) -> Vec<Integer> {
    while numbers.pop_if(|it| it.is_zero()).is_some() {}
    numbers.into_iter().map(Integer).collect()
}

impl Recurrence {
    /// The sum of a(n) xⁿ in lowest terms, as computer algebra reads it.
    pub fn generating_function(&self) -> String {
        let polynomial = |factors: Vec<BigInt>| {
            let text = sum(&factors, |power| match power {
                0 => String::new(),
                1 => "x".into(),
                _ => format!("x^{power}"),
            });
            if text.contains(' ') {
                format!("({text})")
            } else {
                text
            }
        };
        let numerator = self.numerator.iter().map(|it| it.0.clone());
        let denominator = self.coefficients.iter().map(|it| -&it.0);
        let denominator = std::iter::once(BigInt::one()).chain(denominator);
        format!(
            "{} / {}",
            polynomial(numerator.collect()),
            polynomial(denominator.collect())
        )
    }
}

impl fmt::Display for Recurrence {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let factors = self
            .coefficients
            .iter()
            .map(|it| it.0.clone())
            .collect_vec();
        write!(
            f,
            "a(n) = {}",
            sum(&factors, |place| format!("a(n-{})", place + 1))
        )
    }
}

/// Each factor times the name of its place, without what is plain.
fn sum(factors: &[BigInt], name: impl Fn(usize) -> String) -> String {
    let mut text = String::new();
    for (place, factor) in factors.iter().enumerate().filter(|it| !it.1.is_zero()) {
        text += match (text.is_empty(), factor.is_negative()) {
            (true, false) => "",
            (true, true) => "-",
            (false, false) => " + ",
            (false, true) => " - ",
        };
        text += &match (factor.abs(), name(place)) {
            (size, name) if name.is_empty() => size.to_string(),
            (size, name) if size.is_one() => name,
            (size, name) => format!("{size}*{name}"),
        };
    }
    if text.is_empty() { "0".into() } else { text }
}

impl fmt::Display for Integer {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

impl PartialEq<i64> for Integer {
    fn eq(&self, other: &i64) -> bool {
        self.0.to_i64() == Some(*other)
    }
}

impl Serialize for Integer {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self.0.to_i64() {
            Some(small) => serializer.serialize_i64(small),
            None => RawValue::from_string(self.to_string())
                .map_err(ser::Error::custom)?
                .serialize(serializer),
        }
    }
}
