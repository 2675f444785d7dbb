"""What is measured. Each work is a function from a bench and a size to the figures of one run."""
