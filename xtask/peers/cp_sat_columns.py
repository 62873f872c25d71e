"""Count the solutions of a long division or multiplication with OR-Tools CP-SAT on one worker.

The layout is decimal, with `*` for a hidden digit. A division has its quotient on top, and no
spaces between digits. A multiplication has a partial product for each digit of the multiplier.
"""

import argparse
from pathlib import Path

from ortools.sat.python import cp_model

from cp_sat_count import print_count

Digits = list[cp_model.IntVar]


def value(digits: Digits) -> cp_model.LinearExpr:
    return cp_model.LinearExpr.weighted_sum(digits[::-1], [10**place for place in range(len(digits))])


class Layout:
    """The digits determine every other variable, so the model counts as the puzzle does."""

    def __init__(self, rows: list[str], allowed: list[int], hidden_differ: bool) -> None:
        self.model = cp_model.CpModel()
        self.domain = cp_model.Domain.from_values(allowed)
        self.hidden_differ = hidden_differ
        self.letters = {mark: self.unknown() for mark in sorted(set(filter(str.isupper, "".join(rows))))}
        self.model.add_all_different(self.letters.values())
        if ")" in rows[1]:
            self.division(rows)
        else:
            self.multiplication(rows)

    def unknown(self) -> cp_model.IntVar:
        return self.model.new_int_var_from_domain(self.domain, "")

    def digit(self, mark: str) -> cp_model.IntVar:
        if mark != "*":
            return self.model.new_constant(int(mark)) if mark.isdigit() else self.letters[mark]
        hidden = self.unknown()
        if self.hidden_differ:
            for letter in self.letters.values():
                self.model.add(hidden != letter)
        return hidden

    def number(self, row: str) -> Digits:
        digits = [self.digit(mark) for mark in row if mark not in " ×"]
        if len(digits) > 1:
            self.model.add(digits[0] != 0)
        return digits

    def multiplication(self, rows: list[str]) -> None:
        top, multiplier, *partials, total = map(self.number, rows)
        for digit, partial in zip(reversed(multiplier), partials, strict=True):
            self.model.add_multiplication_equality(value(partial), [value(top), digit])
        self.model.add(value(total) == sum(10**place * value(row) for place, row in enumerate(partials)))

    def division(self, rows: list[str]) -> None:
        """A row belongs to the digit of the quotient in whose column it ends."""
        quotient, (divisor, dividend) = self.number(rows[0]), map(self.number, rows[1].split(")"))
        steps = [(len(rows[1]) - len(row), value(self.number(row))) for row in rows[2:]]
        multiples = dict(steps[::2])
        for place, digit in enumerate(reversed(quotient)):
            if place in multiples:
                self.model.add_multiplication_equality(multiples[place], [value(divisor), digit])
            else:
                self.model.add(digit == 0)

        def left_over(done: int, place: int) -> cp_model.LinearExpr:
            """What remains of the dividend down to this place, once so many rows are written."""
            taken = sum(10 ** (at - place) * multiple for at, multiple in steps[:done:2])
            return value(dividend[: len(dividend) - place]) - taken

        for done in range(1, len(steps), 2):
            place, written = steps[done]
            self.model.add(written == left_over(done, place))
        remainder = left_over(len(steps), 0)
        self.model.add(remainder == 0 if len(steps) % 2 else remainder < value(divisor))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("file", type=Path)
    parser.add_argument("--digits", default="0,1,2,3,4,5,6,7,8,9", help="those that an unknown may be")
    parser.add_argument("--hidden-differ", action="store_true", help="no hidden digit is a letter's")
    args = parser.parse_args()
    lines = args.file.read_text(encoding="utf-8").splitlines()
    rows = [line.rstrip() for line in lines if line.strip(" -") and not line.startswith("#")]
    allowed = [int(digit) for digit in args.digits.split(",")]
    print_count(lambda: Layout(rows, allowed, args.hidden_differ).model)


if __name__ == "__main__":
    main()
