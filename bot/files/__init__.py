"""Readers and writers for what users upload and download."""
