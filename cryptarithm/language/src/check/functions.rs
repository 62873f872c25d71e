//! The checker's own arithmetic for each function, by the plainest method.

use itertools::Itertools;
use num_bigint::{BigInt, Sign};
use num_traits::{Signed, Zero};

use super::{fraction::Value, primes::is_prime};
use crate::{
    functions::{Function, Meaning},
    limits::TooLarge,
};

/// The value of a function, if it has one. That of a condition shows that it holds: it is the
/// root or the index of a figure, and otherwise the first argument.
pub(crate) fn call(
    function: Function,
    values: &[Value],
    base: u32,
) -> Result<Option<Value>, TooLarge> {
    let (x, y) = (&values[0], &values[values.len() - 1]);
    let root = |k: Option<Value>| k.map_or(Ok(None), |k| x.raised(&k));
    let ratio = || y.inverse().map(|inverse| x.times(&inverse)).transpose();
    Ok(match function.name() {
        "abs" => Some(Value(x.0.abs())),
        "min" => values.iter().min().cloned(),
        "max" => values.iter().max().cloned(),
        "divf" => ratio()?.map(|ratio| Value(ratio.0.floor())),
        "divc" => ratio()?.map(|ratio| Value(ratio.0.ceil())),
        "div" => ratio()?.filter(|ratio| ratio.0.is_integer()),
        "sqrt" => root(Value::whole(2).inverse())?,
        "cbrt" => root(Value::whole(3).inverse())?,
        "root" => root(y.inverse())?,
        "power" if values.len() == 2 => {
            root(y.inverse().filter(|_| y.0.is_positive()))?.filter(|root| root.0.is_integer())
        }
        "sq" => Some(x.times(x)?),
        "cb" => Some(x.times(x)?.times(x)?),
        "tri" => Some(Value(x.times(x)?.plus(x)?.0 / BigInt::from(2))),
        "all_different" => values.iter().all_unique().then(|| x.clone()),
        _ => match values
            .iter()
            .map(Value::as_whole)
            .collect::<Option<Vec<_>>>()
        {
            Some(wholes) => on_wholes(function, &wholes, base)?
                .map(|n| Value::whole(n).within_limit())
                .transpose()?,
            None => None,
        },
    })
}

fn on_wholes(
    function: Function,
    values: &[&BigInt],
    base: u32,
) -> Result<Option<BigInt>, TooLarge> {
    let (n, last, name) = (values[0], values[values.len() - 1], function.name());
    if let Meaning::Own(own) = &function.meaning
        && n.bits() > own.bits
        && n.is_positive()
    {
        return Err(TooLarge::Argument(name, own.bits));
    }
    let (holds, digits) = (
        |holds: bool| holds.then(|| n.clone()),
        || n.to_radix_be(base).1,
    );
    let fold =
        |f: fn(&BigInt, &BigInt) -> BigInt| values.iter().map(|x| x.abs()).reduce(|a, b| f(&a, &b));
    let small = u64::try_from(n).unwrap_or(0);
    let low_divisors = || (1..=small.isqrt()).filter(|divisor| small % divisor == 0);
    Ok(match name {
        "cube" => Some(n.cbrt()).filter(|root| root.pow(3) == *n),
        "odd" | "even" => holds(n.bit(0) == (name == "odd")),
        "divides" => holds(!n.is_zero() && (last % n).is_zero()),
        "coprime" => holds(
            values
                .iter()
                .array_combinations()
                .all(|[a, b]| euclid(a, b) == 1.into()),
        ),
        "gcd" => fold(euclid),
        "lcm" => fold(|a, b| a * b / euclid(a, b).max(1.into())),
        "iroot" if !last.is_positive() => Some(BigInt::ZERO),
        "iroot" => Some(BigInt::from_biguint(
            n.sign(),
            n.magnitude().nth_root(last.try_into().unwrap_or(u32::MAX)),
        )),
        _ if n.is_negative() => None,
        "square" => Some(n.sqrt()).filter(|root| root * root == *n),
        "triangular" => Some((n * 2_u8).sqrt()).filter(|k| k * (k + 1_u8) == n * 2_u8),
        "prime" => holds(is_prime(n)?),
        "semiprime" => match low_divisors().nth(1) {
            Some(least) => holds(is_prime(&(n / least))?),
            None => None,
        },
        "fibonacci" => {
            let pairs =
                itertools::iterate((BigInt::ZERO, BigInt::from(1)), |(a, b)| (b.clone(), a + b));
            pairs
                .map(|pair| pair.0)
                .find(|term| term >= n)
                .filter(|term| term == n)
        }
        "power" => holds((2..=n.bits().max(2) as u32).any(|k| n.nth_root(k).pow(k) == *n)),
        "palindrome" => holds(digits().iter().eq(digits().iter().rev())),
        "digit_sum" => Some(digits().into_iter().sum()),
        "digit_product" => Some(digits().into_iter().product()),
        "digit_count" => Some(digits().len().into()),
        "reverse" => BigInt::from_radix_le(Sign::Plus, &digits(), base),
        "isqrt" => Some(n.sqrt()),
        "factorial" => Some((1..=small).product()),
        "divisor_count" => Some(
            low_divisors()
                .map(|low| 1 + u8::from(low * low != small))
                .sum(),
        ),
        "prime_count" => {
            let mut is_struck = vec![false; small as usize + 1];
            for factor in 2..=small.isqrt() as usize {
                is_struck[factor * factor..]
                    .iter_mut()
                    .step_by(factor)
                    .for_each(|struck| *struck = true);
            }
            Some(
                is_struck
                    .iter()
                    .skip(2)
                    .filter(|struck| !**struck)
                    .count()
                    .into(),
            )
        }
        _ => unreachable!("the checker does not know `{name}`"),
    })
}

fn euclid(a: &BigInt, b: &BigInt) -> BigInt {
    let (mut a, mut b) = (a.abs(), b.abs());
    while !b.is_zero() {
        (b, a) = (a % &b, b);
    }
    a
}
