"""Stating a lemma together with its false neighbours."""

import theorycheck as tc


class Chapter:
    def __init__(self):
        self.true, self.false = [], []

    def lemma(self, id, conclusion, *given, shave=None, needs=None):
        """A true claim.

        It is false with its greater side multiplied by `shave`, or without `given[needs]`.
        """
        self.true.append(tc.Inequality(id, conclusion, given=given))
        if shave is not None:
            shaved = tc.Relation(conclusion.kind, conclusion.lhs, shave * conclusion.rhs)
            self.fallacy(f"{id}.shaved", shaved, *given)
        if needs is not None:
            self.fallacy(f"{id}.dropped", conclusion, *given[:needs], *given[needs + 1 :])

    def fallacy(self, id, conclusion, *given):
        self.false.append(tc.Inequality(id, conclusion, given=given, erratum="It is false."))


def fro(matrix):
    return tc.norm(matrix, "fro")


def nuc(matrix):
    return tc.norm(matrix, "nuc")
