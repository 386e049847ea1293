"""The measurements behind docs/results.md. `make bench ONLY=standup` runs one of them."""
