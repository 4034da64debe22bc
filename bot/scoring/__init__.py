"""Pure maths: no I/O, no clock, no storage."""
