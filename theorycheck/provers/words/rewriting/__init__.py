"""Equations between words, as rules that rewrite with a certificate."""
