//! The lines of a proof in VeriPB's format, version 3.

use std::{
    io::{self, Write},
    mem,
};

/// A variable that is true just when a sum of elements reaches a bound.
#[derive(Clone, Copy)]
pub struct Threshold {
    pub variable: u32,
    pub bound: u64,
    /// The constraint "if the variable holds, the sum reaches the bound".
    pub promised: u64,
    /// The constraint "if the sum reaches the bound, the variable holds".
    pub reached: u64,
}

/// The text that is not written yet, and the numbers that later lines refer to. Each method
/// appends to the current line.
#[derive(Default)]
pub struct Proof {
    pub(super) text: Vec<u8>,
    pub(super) constraints: u64,
    variables: u32,
    /// The problem's number for each element, and the constraint for each set, of the graph at
    /// hand.
    pub(super) elements: Vec<usize>,
    pub(super) sets: Vec<u64>,
}

impl Proof {
    #[inline]
    pub fn word(&mut self, word: &str) -> &mut Self {
        self.text.extend_from_slice(word.as_bytes());
        self
    }

    #[inline]
    fn digits(&mut self, number: u64) -> &mut Self {
        self.word(itoa::Buffer::new().format(number))
    }

    #[inline]
    pub fn number(&mut self, number: u64) -> &mut Self {
        self.word(" ").digits(number)
    }

    /// The name of an element of the graph at hand.
    pub fn element(&mut self, element: u32) -> &mut Self {
        self.original(self.elements[element as usize])
    }

    /// The name of an element of the problem.
    pub(super) fn original(&mut self, element: usize) -> &mut Self {
        self.word("x").digits(element as u64 + 1)
    }

    /// A variable of the proof, as a term of a clause.
    #[inline]
    pub fn holds(&mut self, variable: u32) -> &mut Self {
        self.word(" 1 y").digits(variable.into())
    }

    /// The same, negated.
    #[inline]
    pub fn fails(&mut self, variable: u32) -> &mut Self {
        self.word(" 1 ~y").digits(variable.into())
    }

    /// Ends a line that adds a constraint, and gives that constraint's number.
    #[inline]
    pub fn end(&mut self) -> u64 {
        self.word(";\n");
        self.constraints += 1;
        self.constraints
    }

    /// Ends a clause that unit propagation finds from these constraints, in this order.
    #[inline]
    pub fn end_clause(&mut self, hints: &[u64]) -> u64 {
        self.word(" >= 1 : ~");
        for &hint in hints {
            self.number(hint);
        }
        self.end()
    }

    /// The constraint of a set of the graph at hand.
    pub fn set(&self, set: usize) -> u64 {
        self.sets[set]
    }

    /// Adds a multiple of a constraint to the sum in a `pol` line.
    pub fn add(&mut self, constraint: u64, times: u64) -> &mut Self {
        match times {
            0 => self,
            1 => self.number(constraint).word(" +"),
            _ => self.number(constraint).number(times).word(" * +"),
        }
    }

    pub fn add_set(&mut self, set: usize, price: u32) -> &mut Self {
        self.add(self.sets[set], price.into())
    }

    pub fn delete(&mut self, constraints: impl ExactSizeIterator<Item = u64>) {
        if constraints.len() > 0 {
            self.word("del id");
            constraints.for_each(|constraint| _ = self.number(constraint));
            self.word(";\n");
        }
    }

    /// Defines a variable for a sum of elements with their weights. The bound is from 1 to the
    /// total of the weights.
    pub fn threshold(
        &mut self,
        terms: impl Iterator<Item = (u32, u32)> + Clone,
        bound: u64,
    ) -> Threshold {
        self.variables += 1;
        let variable = self.variables;
        let total: u64 = terms.clone().map(|(_, weight)| u64::from(weight)).sum();
        let mut define = |degree: u64, own_sign: &str, sign: &str, value: &str| {
            self.word("red")
                .number(degree)
                .word(own_sign)
                .digits(variable.into());
            for (element, weight) in terms.clone() {
                self.number(weight.into()).word(sign).element(element);
            }
            self.word(" >=").number(degree);
            self.word(" : y").digits(variable.into()).word(value).end()
        };
        Threshold {
            variable,
            bound,
            promised: define(bound, " ~y", " ", " -> 0"),
            reached: define(total - bound + 1, " y", " ~", " -> 1"),
        }
    }

    /// From the constraint that a threshold holds, the one that its sum reaches its bound.
    pub fn unfold(&mut self, threshold: Threshold, holds: u64) -> u64 {
        self.word("pol").number(threshold.promised);
        self.add(holds, threshold.bound).end()
    }
}

/// A proof on its way to a file.
pub(super) struct Log<'a> {
    pub proof: Proof,
    out: &'a mut dyn Write,
    written: io::Result<()>,
}

impl<'a> Log<'a> {
    /// A search logs under a megabyte in this much work, so the text stays in the cache.
    pub const WORK_PER_FLUSH: u64 = 500_000;

    pub fn new(out: &'a mut dyn Write) -> Self {
        Self {
            proof: Proof::default(),
            out,
            written: Ok(()),
        }
    }

    pub fn close(mut self) -> io::Result<()> {
        let proof = self.lend();
        self.restore(proof);
        self.written
    }

    /// Lends the proof to a search, which can then pause without holding on to the file.
    pub fn lend(&mut self) -> Proof {
        mem::take(&mut self.proof)
    }

    /// Writes out the text of the proof that was lent, and says whether all is well.
    pub fn flush(&mut self, proof: &mut Proof) -> bool {
        if self.written.is_ok() {
            self.written = self.out.write_all(&proof.text);
        }
        proof.text.clear();
        self.written.is_ok()
    }

    pub fn restore(&mut self, mut proof: Proof) {
        self.flush(&mut proof);
        self.proof = proof;
    }
}
