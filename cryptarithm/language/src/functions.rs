//! The table of functions, which the parser, the search and the help all read.
//!
//! An entry is a formula in the puzzle language, or arithmetic of its own with bounds on its value.
//! The checker knows each function by its first name, and works it out another way.

use std::{ops::Deref, sync::LazyLock};

use itertools::Itertools;
use num_bigint::BigInt;
use num_integer::{Integer, Roots};
use num_traits::{Signed, ToPrimitive};

use self::Meaning::{Formula, Greatest, Is, Own};
use crate::{
    interval::{EXACT, Interval},
    limits::{COUNTED_PRIME_BITS, FACTORED_BITS, PRIME_BITS, VALUE_BITS},
};

/// What the table says of a function.
pub struct Entry {
    /// The names and the arguments. With `…`, a number folds any more of them, and a condition
    /// holds for each pair.
    usage: &'static str,
    help: &'static str,
    /// How it is worked out.
    pub meaning: Meaning,
}

/// How the search works a function out.
pub enum Meaning {
    /// By a step of its own.
    Is(Predicate),
    /// With X and Y for the arguments. Here `%` has a value only on whole numbers.
    Formula(&'static str),
    /// By this arithmetic.
    Own(Arithmetic),
    /// As the greater of two values.
    Greatest,
}

/// The conditions for which the search has steps of their own.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[expect(missing_docs, reason = "the table describes them")]
pub enum Predicate {
    Square,
    Cube,
    Prime,
    Triangular,
}

/// A function of two whole numbers, the second of which is the base if only one is written. The
/// first is not negative, unless two are written. A condition gives 1 or 0.
pub struct Arithmetic {
    /// Where both numbers and the value fit.
    pub small: fn(i128, i128) -> i128,
    /// On numbers of any size.
    pub big: fn(BigInt, BigInt) -> BigInt,
    /// The range of its value.
    pub bounds: fn(Interval, Interval) -> Interval,
    /// The limit on the first number.
    pub bits: u64,
}

macro_rules! own {
    ($value:ident, $bits:expr, $bounds:expr) => {
        Own(Arithmetic {
            small: $value,
            big: $value,
            bounds: $bounds,
            bits: $bits,
        })
    };
}

const fn entry(usage: &'static str, help: &'static str, meaning: Meaning) -> Entry {
    Entry {
        usage,
        help,
        meaning,
    }
}

#[rustfmt::skip]
static CONDITIONS: &[Entry] = &[
    entry("square(x)", "0, 1, 4, 9, …", Is(Predicate::Square)),
    entry("cube(x)", "0, ±1, ±8, ±27, …", Is(Predicate::Cube)),
    entry("triangular(x)", "0, 1, 3, 6, …", Is(Predicate::Triangular)),
    entry("prime(x)", "2, 3, 5, 7, …", Is(Predicate::Prime)),
    entry("semiprime(x)", "a product of two primes", own!(semiprime, FACTORED_BITS, truth)),
    entry("fibonacci(x)", "0, 1, 2, 3, 5, 8, …", Formula("X >= 0 and (square(5*X*X + 4) or square(5*X*X - 4))")),
    entry("power perfect_power ipower(x)", "0, 1, 4, 8, 9, 16, …", own!(perfect_power, PRIME_BITS, truth)),
    entry("power(x, k)", "a whole number to the power k", Formula("Y > 0 and X^(1/Y) % 1 = 0")),
    entry("odd(x)", "odd", Formula("X % 2 = 1")),
    entry("even(x)", "even", Formula("X % 2 = 0")),
    entry("divides(d, x)", "x is a multiple of d, which is not 0", Formula("Y % X = 0")),
    entry("coprime(x, y, …)", "no two have a common factor", Formula("gcd(X, Y) = 1")),
    entry("all_different distinct(x, y, …)", "no two are equal", Formula("X != Y")),
    entry("palindrome npalindrome(x)", "the same backwards", Formula("reverse(X) = X")),
];

#[rustfmt::skip]
static NUMBERS: &[Entry] = &[
    entry("abs(x)", "without its sign", Formula("max(max(X, -X), 0)")),
    entry("min(x, y, …)", "the least", Formula("-max(-X, -Y)")),
    entry("max(x, y, …)", "the greatest", Greatest),
    entry("gcd hcf(x, y, …)", "greatest common divisor", own!(gcd, VALUE_BITS, |x, y| up_to(x.magnitude().max(y.magnitude())))),
    entry("lcm(x, y, …)", "least common multiple", Formula("abs(X * Y) // max(gcd(X, Y), 1)")),
    entry("digit_sum dsum(x)", "the sum of the digits", own!(digit_sum, VALUE_BITS, |x, base| up_to(length(x.high, base) * base.high))),
    entry("digit_product dprod(x)", "the product of the digits", own!(digit_product, VALUE_BITS, |x, _| up_to(x.high))),
    entry("digit_count ndigits(x)", "how many digits", own!(digit_count, VALUE_BITS, |x, base| up_to(length(x.high, base)))),
    entry("reverse rev nrev nreverse(x)", "the digits backwards", own!(reverse, VALUE_BITS, |x, base| up_to(x.high * base.high))),
    entry("divf(x, y)", "x / y rounded down, also written x // y", Formula("X // Y")),
    entry("divc(x, y)", "x / y rounded up", Formula("-(-X // Y)")),
    entry("div(x, y)", "x / y, if that is whole", Formula("X // Y + X / Y % 1")),
    entry("sqrt(x)", "exact square root, also written √x or x^(1/2)", Formula("X^(1/2)")),
    entry("cbrt(x)", "exact cube root, also written ∛x", Formula("X^(1/3)")),
    entry("root(x, k)", "exact k-th root", Formula("X^(1/Y)")),
    entry("isqrt(x)", "square root, rounded down", own!(isqrt, VALUE_BITS, |x, _| root_bounds(x, Interval::at(2)))),
    entry("iroot(x, k)", "k-th root of |x|, rounded down, with x's sign; 0 if k < 1", own!(iroot, VALUE_BITS, root_bounds)),
    entry("sq(x)", "x²", Formula("X^2")),
    entry("cb(x)", "x³", Formula("X^3")),
    entry("tri(x)", "x(x + 1)/2", Formula("X * (X + 1) / 2")),
    // 2¹³ is past the last number whose factorial is within the limit on values.
    entry("factorial(x)", "also written x!", own!(factorial, 13, factorial_bounds)),
    entry("divisor_count tau(x)", "how many divisors; 0 for 0", own!(divisor_count, FACTORED_BITS, |x, _| up_to(x.high))),
    entry("prime_count(x)", "how many primes are at most x", own!(prime_count, COUNTED_PRIME_BITS, |x, _| up_to(x.high))),
];

/// An entry of the table.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Function(usize);

impl Deref for Function {
    type Target = Entry;

    #[inline]
    fn deref(&self) -> &Entry {
        CONDITIONS
            .get(self.0)
            .unwrap_or_else(|| &NUMBERS[self.0 - CONDITIONS.len()])
    }
}

impl Function {
    /// Those with this name in small letters, before which `is_` may stand.
    pub fn named(name: &str) -> impl Iterator<Item = Self> {
        let name = name.strip_prefix("is_").unwrap_or(name);
        let all = (0..CONDITIONS.len() + NUMBERS.len()).map(Self);
        all.filter(move |function| function.names().any(|own| own == name))
    }

    /// One that the code itself names.
    pub fn of(name: &str) -> Self {
        Self::named(name).next().expect("the table has it")
    }

    /// Whether it is true or false, and not a number.
    pub fn is_condition(self) -> bool {
        self.0 < CONDITIONS.len()
    }
}

impl Entry {
    fn names(&self) -> impl Iterator<Item = &'static str> + use<> {
        self.usage
            .split('(')
            .take(1)
            .flat_map(str::split_whitespace)
    }

    /// Its first name.
    pub fn name(&self) -> &'static str {
        self.names().next().unwrap_or_default()
    }

    /// How many arguments it takes, and whether it takes more too.
    pub fn arity(&self) -> (usize, bool) {
        (
            1 + usize::from(self.usage.contains(',')),
            self.usage.contains('…'),
        )
    }

    /// That of an entry which has [its own](Meaning::Own).
    #[inline]
    pub fn arithmetic(&self) -> &Arithmetic {
        let Own(arithmetic) = &self.meaning else {
            unreachable!("{} is a formula", self.usage)
        };
        arithmetic
    }
}

/// The functions of the language, a line each.
pub fn help() -> String {
    let line = |entry: &Entry| {
        let call = [entry.name(), entry.usage.trim_start_matches(|c| c != '(')].concat();
        let others = entry
            .names()
            .skip(1)
            .map(|name| format!(" [{name}]"))
            .join("");
        format!("  {call:25}{}{others}\n", entry.help)
    };
    let [conditions, numbers] = [CONDITIONS, NUMBERS].map(|table| table.iter().map(line).join(""));
    format!("Conditions, which may start with `is_`:\n{conditions}\nNumbers:\n{numbers}")
}

/// `i128` or `BigInt`.
trait Int: Integer + Roots + Signed + ToPrimitive + Clone + From<u32> {}
impl<T: Integer + Roots + Signed + ToPrimitive + Clone + From<u32>> Int for T {}

/// From the last to the first. 0 has one.
fn digits<T: Int>(x: T, base: T) -> impl Iterator<Item = T> {
    let mut rest = Some(x);
    std::iter::from_fn(move || {
        let (above, digit) = rest.take()?.div_rem(&base);
        rest = Some(above).filter(|above| !above.is_zero());
        Some(digit)
    })
}

fn digit_sum<T: Int>(x: T, base: T) -> T {
    digits(x, base).fold(T::zero(), T::add)
}

fn digit_product<T: Int>(x: T, base: T) -> T {
    digits(x, base).fold(T::one(), T::mul)
}

fn digit_count<T: Int>(x: T, base: T) -> T {
    (digits(x, base).count() as u32).into()
}

fn reverse<T: Int>(x: T, base: T) -> T {
    digits(x, base.clone()).fold(T::zero(), |sum, digit| sum * base.clone() + digit)
}

fn gcd<T: Int>(x: T, y: T) -> T {
    x.gcd(&y)
}

fn isqrt<T: Int>(x: T, _: T) -> T {
    x.sqrt()
}

fn iroot<T: Int>(x: T, k: T) -> T {
    match k.is_positive() {
        true => x.abs().nth_root(k.to_u32().unwrap_or(u32::MAX)) * x.signum(),
        false => T::zero(),
    }
}

fn factorial<T: Int>(x: T, _: T) -> T {
    (2..=x.to_u32().unwrap_or(0))
        .map(T::from)
        .fold(T::one(), T::mul)
}

fn perfect_power<T: Int>(x: T, _: T) -> T {
    let mut roots = (2..)
        .map(|k| (x.nth_root(k), k as usize))
        .take_while(|(root, _)| *root > T::one());
    u32::from(x <= T::one() || roots.any(|(root, k)| num_traits::pow(root, k) == x)).into()
}

/// The prime factors, in rising order.
fn factors(x: impl Int) -> impl Iterator<Item = u64> {
    let (mut rest, mut least) = (x.to_u64().unwrap_or(0), 2);
    std::iter::from_fn(move || {
        let is_last = (rest > 1).then(|| machine_prime::is_prime(rest))?;
        least = if is_last {
            rest
        } else {
            (least..).find(|factor| rest % factor == 0)?
        };
        rest /= least;
        Some(least)
    })
}

fn semiprime<T: Int>(x: T, _: T) -> T {
    u32::from(factors(x).take(3).count() == 2).into()
}

fn divisor_count<T: Int>(x: T, _: T) -> T {
    let exponents = factors(x.clone()).dedup_with_count();
    x.signum()
        * exponents
            .map(|(exponent, _)| exponent as u32 + 1)
            .product::<u32>()
            .into()
}

fn prime_count<T: Int>(x: T, _: T) -> T {
    static PRIMES: LazyLock<Vec<u64>> = LazyLock::new(|| {
        (0..1 << COUNTED_PRIME_BITS)
            .filter(|&n| machine_prime::is_prime(n))
            .collect()
    });
    (PRIMES.partition_point(|&prime| Some(prime) <= x.to_u64()) as u32).into()
}

fn up_to(most: f64) -> Interval {
    Interval::new(0.0, most)
}

fn truth(_: Interval, _: Interval) -> Interval {
    up_to(1.0)
}

/// At least the number of digits of `x`.
fn length(x: f64, base: Interval) -> f64 {
    if x < 1e38 {
        f64::from((x as u128).max(1).ilog(base.high as u128) + 1)
    } else {
        x
    }
}

fn root_bounds(x: Interval, k: Interval) -> Interval {
    let root = |x: f64, k: i64| iroot(x as i128, k.into()) as f64;
    match k.point().filter(|_| x.magnitude() < EXACT) {
        Some(k) => Interval::new(root(x.low, k), root(x.high, k)),
        None => Interval::new(x.low.min(0.0), x.high.max(0.0)),
    }
}

/// From 171 on a factorial is past the largest float.
fn factorial_bounds(x: Interval, _: Interval) -> Interval {
    let of = |x: f64| (2..=x.min(171.0) as u32).map(f64::from).product::<f64>();
    Interval::new(
        of(x.low.min(17.0)),
        of(x.high) * if x.high > 17.0 { 1.01 } else { 1.0 },
    )
}
