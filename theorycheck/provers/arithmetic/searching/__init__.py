"""The search for certificates, on plain polynomials. It knows nothing of terms or theorems."""
