"""Operations that only classical theorems speak of: ordered spectra, matrix functions, products."""
