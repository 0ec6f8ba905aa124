"""True lemmas, each with false neighbours. All are model-written or restated, and model-labelled.

A lemma is a function that gives a conclusion and its hypotheses. Its keywords make the neighbours.
"""

from fractions import Fraction

import theorycheck as tc

LESS, MORE = Fraction(999, 1000), Fraction(1001, 1000)


class Suite:
    """`true` and `false` map names to functions that state the claims."""

    def __init__(self):
        self.true, self.false = {}, {}

    def add(self, name, lemma, true, false):
        """Add a lemma, given the keywords that make it true and those that make it false."""

        def stated(keywords):
            conclusion, given = lemma(**keywords)
            return tc.Inequality(name, conclusion, given=given)

        earlier = sum(key.partition(".")[0] == name for key in self.false)
        self.true[name] = lambda: stated(true)
        self.false[f"{name}.{earlier}" if earlier else name] = lambda: stated(false)
        return lemma

    def false_with(self, **keywords):
        """Decorates a lemma that is true as written. Stack them for several neighbours."""
        return lambda lemma: self.add(lemma.__name__, lemma, {}, keywords)

    def true_with(self, **keywords):
        """Decorates a lemma that is false as written."""
        return lambda lemma: self.add(lemma.__name__, lemma, keywords, {})
