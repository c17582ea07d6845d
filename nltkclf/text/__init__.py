"""From raw text to tokens, features and labels."""
