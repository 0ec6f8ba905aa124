"""The laws of the calculus: which inequalities each way of writing a matrix gives."""
