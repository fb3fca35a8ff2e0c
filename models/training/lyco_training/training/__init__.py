"""Recipes, augmented views, the training loop and its checkpoints."""
