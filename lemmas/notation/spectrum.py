"""The ends of the target's spectrum as plain numbers, for the steps that are only arithmetic."""

import theorycheck as tc

sigma_1, sigma_r = tc.scalar("sigma_1", 0), tc.scalar("sigma_r", 0)
eta = tc.named("eta", 1 / (100 * sigma_1))

SPECTRUM = tc.Region("Any spectrum", [sigma_r > 0, sigma_r <= sigma_1])
