"""Speed, as ratios taken in one run. See docs/speed.md."""
