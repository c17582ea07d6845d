"""From feature dicts to one sparse matrix, and what every classifier shares."""
