"""What surrounds a robot: boxes, an object or a map. No physics."""
