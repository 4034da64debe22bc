"""What seasons held, when they are to end, and where their podiums are posted."""
