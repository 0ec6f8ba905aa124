"""Claims about orders of growth: whether a constant stays bounded along rays."""
