"""The two ways to solve the programs without planted, each to its usual tolerance.

Both take W with a zero diagonal and the name of a program, and return Y.
"""
import cvxpy
import numpy as np

TOLERANCE = 1e-4


def shrink_to_total(spectrum, total):
    """Soft-threshold the eigenvalues until their sizes sum to at most total."""
    sizes = -np.sort(-np.abs(spectrum))
    threshold = max(0.0, ((sizes.cumsum() - total) / np.arange(1, sizes.size + 1)).max())
    return spectrum - spectrum.clip(-threshold, threshold)


def admm(weights, program):
    """The published algorithm: one LAPACK eigendecomposition a step."""
    size = np.linalg.norm
    boxed, multiplier, penalty = np.zeros_like(weights), np.zeros_like(weights), 1.0
    for _ in range(5000):
        spectrum, basis = np.linalg.eigh(boxed - multiplier + weights / penalty)
        spectrum = spectrum.clip(min=0) if program == "psd" else shrink_to_total(spectrum, len(weights))
        live = np.flatnonzero(spectrum)
        basis = basis[:, live]
        spectral = (basis * spectrum[live]) @ basis.T

        update = (spectral + multiplier).clip(0, 1)
        mismatch = spectral - update
        apart, moved = size(mismatch), size(update - boxed)
        boxed = update
        multiplier += mismatch
        if apart <= TOLERANCE * max(size(spectral), size(boxed)) and moved <= TOLERANCE * size(multiplier):
            break
        # Keep the two residuals within a factor of ten of each other.
        dual = penalty * moved
        change = 2.0 if apart > 10 * dual else 0.5 if dual > 10 * apart else 1.0
        if change != 1.0:
            penalty *= change
            multiplier /= change
    return boxed


def scs(weights, program):
    """CVXPY with SCS, for the psd program."""
    assert program == "psd"
    together = cvxpy.Variable(weights.shape, PSD=True)
    gain = cvxpy.sum(cvxpy.multiply(weights, together))
    cvxpy.Problem(cvxpy.Maximize(gain), [together >= 0, cvxpy.diag(together) == 1]).solve(solver="SCS", eps=TOLERANCE)
    return together.value
