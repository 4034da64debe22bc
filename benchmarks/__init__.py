"""Speed, as ratios in one run: `uv run --group bench python -m benchmarks.NAME`."""
