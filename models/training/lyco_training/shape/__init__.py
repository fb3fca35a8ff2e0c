"""The shape paper's two networks, for comparison with the forest. The station does not use them."""
