"""Recurrences that use one another have the values that a plain loop gives."""

import pytest

import theorycheck as tc

a, T = tc.scalar("a"), tc.dim("T", 3, 3)
doubling = tc.recurrence("x", a, lambda t, x: 2 * x + t)


def loop(first, step, count):
    for t in range(count):
        first = step(t, first)
    return first


def doubled(count):
    return loop(a, lambda t, x: 2 * x + t, count)


def restarted(first):
    return tc.recurrence("x", first, lambda t, x: 3 * x)[T]


s = tc.index("s", T)
CASES = {
    "a step uses another's values": (
        tc.recurrence("y", 0, lambda t, y: y + (t + 1) * doubling[t + 1])[T],
        loop(0, lambda t, y: y + (t + 1) * doubled(t + 1), 3),
    ),
    "an inner loop uses the outer step": (
        tc.recurrence("u", a, lambda t, u: tc.recurrence("r", u, lambda k, r: t * r + k + u)[2])[T],
        loop(a, lambda t, u: loop(u, lambda k, r: t * r + k + u, 2), 3),
    ),
    "two have one name": (restarted(restarted(a)) + doubling[2], 729 * a + doubled(2)),
    "one depends on an index": (
        tc.sum(tc.recurrence("z", s * a, lambda t, z: z + s * t)[s + 1], over=s),
        sum(loop(k * a, lambda t, z, k=k: z + k * t, k + 1) for k in range(3)),
    ),
}


@pytest.mark.parametrize("case", CASES)
def test_it_is_what_a_loop_gives(case):
    recurrent, looped = CASES[case]
    assert tc.Identity("same", recurrent, looped).check(effort="quick").passed
    assert tc.Identity("off", recurrent, looped + 1).check(effort="quick").verdict == "refuted"


def test_a_recurrence_that_starts_from_a_complex_state_is_complex():
    z = tc.scalar("z", field="complex")
    x = tc.recurrence("x", z, lambda _, x: tc.conj(tc.recurrence("y", x, lambda _, y: y)[1]))
    assert tc.Identity("conjugated", x[1], tc.conj(z)).check(effort="quick").passed
