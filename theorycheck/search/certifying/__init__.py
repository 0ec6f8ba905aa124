"""From the points that floats single out to exact decisions, and simple witnesses."""
