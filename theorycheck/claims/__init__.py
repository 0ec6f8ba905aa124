"""What can be claimed: statements with an id, under regions of hypotheses."""
