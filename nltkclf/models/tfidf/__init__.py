"""The default model for counts of terms: SVMs on tf-idf weights."""
