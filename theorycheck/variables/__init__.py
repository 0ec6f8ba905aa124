"""The sets that variables range over, and how users declare them."""
