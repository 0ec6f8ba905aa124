"""What is true in place of each result that is false as printed."""
