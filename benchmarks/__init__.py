"""Speed, as ratios against baselines measured in the same run. `./bench` runs them."""
