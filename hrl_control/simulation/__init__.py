"""A simulated robot. No other package steps physics."""
