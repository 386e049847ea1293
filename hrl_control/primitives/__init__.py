"""Dynamic movement primitives: taught by demonstration, and improved by trial."""
