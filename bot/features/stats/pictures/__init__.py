"""The pictures of profiles and head-to-head records."""
