"""Trees, rival stumps and their arithmetic, as records and as text."""
