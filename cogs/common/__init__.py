"""What several families of commands share."""
