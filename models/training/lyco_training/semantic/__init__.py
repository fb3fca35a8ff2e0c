"""Networks that give each pixel a class: the ripeness paper's, and its baselines."""
