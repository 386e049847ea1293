"""Messages into and out of a node."""
