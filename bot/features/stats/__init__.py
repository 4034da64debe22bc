"""Profiles and head-to-head records."""
