"""Pick-up queues and their games."""
