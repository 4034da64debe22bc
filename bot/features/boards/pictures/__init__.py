"""The picture of a recap."""
