"""Ways to improve a primitive by trial. All are told of one roll-out at a time."""
