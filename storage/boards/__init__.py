"""Live boards and weekly recaps."""
