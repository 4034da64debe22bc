"""Publishing a server on the web, the keys of its API, and what a key writes."""
