"""What every R value has: a type, a shape, names and other attributes."""
