"""Models that learn one weight per feature and label."""
